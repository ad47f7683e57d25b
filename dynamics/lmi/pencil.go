package lmi

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	lapackgonum "gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// rounding bounds the relative error of an entry of F(z) and of its eigenvalues.
const rounding = 1e-15

// The matrices are tiny, so the unblocked routines are called on reused buffers.
var kernels lapackgonum.Implementation

// block locates a diagonal block, stored whole and by rows, in a flat slice.
type block struct{ start, order int }

func (b block) of(flat []float64) []float64 { return flat[b.start : b.start+b.order*b.order] }

// pencil is the block-diagonal matrix function F(z) = constant + Σ zᵢ·terms[i].
type pencil struct {
	blocks   []block
	constant []float64
	terms    [][]float64
	identity []float64

	value, size, values, work []float64 // scratch
}

// newPencil returns the zero pencil with blocks of the given orders.
func newPencil(orders []int, variables int) *pencil {
	p := &pencil{terms: make([][]float64, variables)}
	entries, order := 0, 0
	for _, n := range orders {
		p.blocks = append(p.blocks, block{entries, n})
		entries, order = entries+n*n, order+n
	}
	for _, flat := range []*[]float64{&p.constant, &p.identity, &p.value, &p.size} {
		*flat = make([]float64, entries)
	}
	for i := range p.terms {
		p.terms[i] = make([]float64, entries)
	}
	for _, b := range p.blocks {
		for i := range b.order {
			b.of(p.identity)[i*b.order+i] = 1
		}
	}
	p.values, p.work = make([]float64, order), make([]float64, 3*order)
	return p
}

// pack joins the constraints into one pencil in at least the given number of variables.
func pack(variables int, constraints []Inequality) *pencil {
	orders := make([]int, len(constraints))
	for i, c := range constraints {
		variables = max(variables, len(c.Terms))
		orders[i] = c.order()
	}
	p := newPencil(orders, variables)
	for i, b := range p.blocks {
		b.fill(p.constant, constraints[i].Constant)
		for j, term := range constraints[i].Terms {
			b.fill(p.terms[j], term)
		}
	}
	return p
}

func (c Inequality) order() int {
	for _, m := range append([]mat.Symmetric{c.Constant}, c.Terms...) {
		if m != nil {
			return m.SymmetricDim()
		}
	}
	return 1
}

func (b block) fill(flat []float64, m mat.Symmetric) {
	if m == nil {
		return
	}
	if m.SymmetricDim() != b.order {
		panic(mat.ErrShape)
	}
	for k := range b.of(flat) {
		flat[b.start+k] = m.At(k/b.order, k%b.order)
	}
}

// at sets dst to F(z).
func (p *pencil) at(dst, z []float64) {
	copy(dst, p.constant)
	for i, term := range p.terms {
		floats.AddScaled(dst, z[i], term)
	}
}

// eigenvalues returns those of a finite matrix, which it destroys, or nil if they do not add up
// to its trace and its norm.
func (p *pencil) eigenvalues(flat []float64) []float64 {
	if !finite(flat) {
		return nil
	}
	rest, trace, norm := p.values, floats.Dot(flat, p.identity), 0.0
	for _, b := range p.blocks {
		norm = math.Hypot(norm, kernels.Dlansy(lapack.Frobenius, blas.Lower, b.order, b.of(flat), b.order, nil))
		if !kernels.Dsyev(lapack.EVNone, blas.Lower, b.order, b.of(flat), b.order, rest, p.work, len(p.work)) {
			return nil
		}
		rest = rest[b.order:]
	}
	if off := math.Abs(floats.Sum(p.values)-trace) + math.Abs(floats.Norm(p.values, 2)-norm); !(off <= 1e-13*norm+1e-300) {
		return nil
	}
	return p.values
}

// verify scales F(z) to a unit diagonal and returns its least eigenvalue, and whether that
// is more than rounding could have produced from terms of this size.
func (p *pencil) verify(z []float64) (margin float64, ok bool) {
	p.at(p.value, z)
	for k, c := range p.constant {
		p.size[k] = math.Abs(c)
		for i, term := range p.terms {
			p.size[k] += math.Abs(z[i] * term[k])
		}
	}
	for _, b := range p.blocks {
		value, size, scale := b.of(p.value), b.of(p.size), p.work
		for i := range b.order {
			scale[i] = 1 / math.Sqrt(value[i*b.order+i])
		}
		for k := range value {
			s := scale[k/b.order] * scale[k%b.order]
			value[k] *= s
			size[k] *= s
		}
	}
	values := p.eigenvalues(p.value)
	if values == nil {
		return 0, false
	}
	margin = floats.Min(values)
	return margin, margin > rounding*floats.Norm(p.size, 2)
}

func finite(x []float64) bool {
	sum := floats.Sum(x)
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
