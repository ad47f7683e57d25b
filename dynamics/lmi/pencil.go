package lmi

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	lapackgonum "gonum.org/v1/gonum/lapack/gonum"
)

// rounding bounds the relative error of an entry of F(z) and of its eigenvalues.
const rounding = 1e-15

var kernels lapackgonum.Implementation

// share is a part of an entry on or under the diagonal.
type share struct {
	place int
	value float64
}

// pencil is the block-diagonal matrix function F(z) = constant + Σ zᵢ·terms[i].
type pencil struct {
	shape
	constant []share
	terms    [][]share
}

// pack joins the constraints into one pencil in at least the given number of variables.
// It scales each row and column by a power of two, to bring the diagonal near 1.
func pack(variables int, constraints []Inequality) *pencil {
	p, count := &pencil{}, 0
	var units []float64
	for _, c := range constraints {
		variables, p.shape, count = max(variables, len(c.Terms)), p.with(len(c.Sizes)), count+len(c.Constant)
		for _, term := range c.Terms {
			count += len(term)
		}
		for _, size := range c.Sizes {
			_, exponent := math.Frexp(size)
			units = append(units, math.Ldexp(1, -exponent/2))
		}
	}
	room := make([]share, 0, count)
	gather := func(of func(*Inequality) Form) []share {
		from, unit := len(room), units
		for i, b := range p.blocks {
			for _, m := range of(&constraints[i]) {
				room = append(room, share{b.start + max(m.I, m.J)*b.order + min(m.I, m.J), m.entry() * unit[m.I] * unit[m.J]})
			}
			unit = unit[b.order:]
		}
		return room[from:]
	}
	p.constant, p.terms = gather(func(c *Inequality) Form { return c.Constant }), make([][]share, variables)
	for i := range p.terms {
		p.terms[i] = gather(func(c *Inequality) Form {
			if i < len(c.Terms) {
				return c.Terms[i]
			}
			return nil
		})
	}
	return p
}

// at returns F(z), and the sum of the sizes of what each entry is made of.
func (p *pencil) at(z []float64) (value, size []float64) {
	value, size = make([]float64, p.entries), make([]float64, p.entries)
	add := func(weight float64, term []share) {
		for _, s := range term {
			value[s.place] += weight * s.value
			size[s.place] += math.Abs(weight * s.value)
		}
	}
	add(1, p.constant)
	for i, weight := range z {
		add(weight, p.terms[i])
	}
	for k, opposite := range p.mirror {
		if k < opposite {
			value[k], size[k] = value[opposite], size[opposite]
		}
	}
	return value, size
}

// eigenvalues returns those of a finite matrix, which it destroys, or nil if they do not add up
// to its trace and its norm.
func (p *pencil) eigenvalues(flat []float64) []float64 {
	if !finite(flat) {
		return nil
	}
	values, work := make([]float64, p.order), make([]float64, 3*p.order)
	rest, trace, norm := values, floats.Dot(flat, p.identity()), 0.0
	for _, b := range p.blocks {
		norm = math.Hypot(norm, kernels.Dlansy(lapack.Frobenius, blas.Lower, b.order, b.of(flat), b.order, nil))
		if !kernels.Dsyev(lapack.EVNone, blas.Lower, b.order, b.of(flat), b.order, rest, work, len(work)) {
			return nil
		}
		rest = rest[b.order:]
	}
	if off := math.Abs(floats.Sum(values)-trace) + math.Abs(floats.Norm(values, 2)-norm); !(off <= 1e-13*norm+1e-300) {
		return nil
	}
	return values
}

// verify scales F(z) to a unit diagonal and returns its least eigenvalue, and whether that
// is more than rounding could have produced from terms of this size.
func (p *pencil) verify(z []float64) (margin float64, ok bool) {
	whole, sizes := p.at(z)
	scale := make([]float64, p.order)
	for _, b := range p.blocks {
		value, size := b.of(whole), b.of(sizes)
		for i := range b.order {
			scale[i] = 1 / math.Sqrt(value[i*b.order+i])
		}
		for k := range value {
			s := scale[k/b.order] * scale[k%b.order]
			value[k] *= s
			size[k] *= s
		}
	}
	values := p.eigenvalues(whole)
	if values == nil {
		return 0, false
	}
	margin = floats.Min(values)
	return margin, margin > rounding*floats.Norm(sizes, 2)
}

func finite(x []float64) bool {
	sum := floats.Sum(x)
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
