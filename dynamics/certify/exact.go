package certify

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/lmi"
)

// exact is a number whose sums and products are never rounded.
type exact struct{ *big.Float }

func fresh() *big.Float { return new(big.Float).SetPrec(big.MaxPrec) }

var one, minusOne = lift(1), lift(-1)

func lift(x float64) exact          { return exact{fresh().SetFloat64(x)} }
func (a exact) plus(b exact) exact  { return exact{fresh().Add(a.Float, b.Float)} }
func (a exact) minus(b exact) exact { return exact{fresh().Sub(a.Float, b.Float)} }
func (a exact) times(b exact) exact { return exact{fresh().Mul(a.Float, b.Float)} }
func (a exact) negative() exact     { return exact{fresh().Neg(a.Float)} }
func (a exact) size() exact         { return exact{fresh().Abs(a.Float)} }

func (a exact) rounded() float64 {
	x, _ := a.Float64()
	return x
}

func (a exact) roundedUp() float64 {
	x, accuracy := a.Float64()
	if accuracy == big.Below {
		return math.Nextafter(x, math.Inf(1))
	}
	return x
}

// combination is a linear form. Its weights that are unset are zero.
type combination []exact

// axes returns the forms that pick each of some coordinates, and the one that is zero.
func axes(count int) (unit []combination, zero combination) {
	unit = make([]combination, count)
	for i := range unit {
		unit[i] = make(combination, count)
		unit[i][i] = one
	}
	return unit, make(combination, count)
}

func (p combination) plus(c exact, q combination) combination {
	sum := slices.Clone(p)
	for i, weight := range q {
		switch {
		case weight.Float == nil:
		case p[i].Float == nil:
			sum[i] = c.times(weight)
		default:
			sum[i] = p[i].plus(c.times(weight))
		}
	}
	return sum
}

// tally is a quadratic form, by the weights of its monomials. It adds in place, since allocating is most of big's cost.
type tally struct {
	order              int
	weights            []exact
	part, product, sum exact // scratch
}

func newTally(order int) *tally {
	t := &tally{order, make([]exact, order*(order+1)/2), lift(0), lift(0), lift(0)}
	for i := range t.weights {
		t.weights[i] = lift(0)
	}
	return t
}

// at is the weight of the product of two coordinates.
func (t *tally) at(i, j int) *exact { return &t.weights[max(i, j)*(max(i, j)+1)/2+min(i, j)] }

// add adds weight·p·q.
func (t *tally) add(weight exact, p, q combination) {
	for i, a := range p {
		if a.Float == nil {
			continue
		}
		t.part.Mul(weight.Float, a.Float)
		for j, b := range q {
			if entry := t.at(i, j); b.Float != nil {
				t.sum.Add(entry.Float, t.product.Mul(t.part.Float, b.Float))
				*entry, t.sum = t.sum, *entry
			}
		}
	}
}

// matrix returns the form's matrix, or with a sign of −1 its negative, with each entry rounded once.
func (t *tally) matrix(sign float64) *mat.SymDense {
	var f lmi.Form
	for i := range t.order {
		for j := range i + 1 {
			f = append(f, lmi.Monomial{I: i, J: j, Weight: sign * t.at(i, j).rounded()})
		}
	}
	return f.Matrix(t.order)
}
