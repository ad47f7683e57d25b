package certify

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/lmi"
)

// combination is a linear form in (s, u) with exact weights, by their places.
type combination map[int]exact

func (p combination) plus(c exact, q combination) combination {
	sum := maps.Clone(p)
	for i, weight := range q {
		if own, has := p[i]; has {
			sum[i] = own.plus(c.times(weight))
		} else {
			sum[i] = c.times(weight)
		}
	}
	return sum
}

// check builds the inequality of program afresh at a point, from the iteration and with no rounding at all.
// It must be definite by more than the final rounding of its entries can hide.
func (l lifted) check(z []float64) (margin float64, ok bool) {
	if sum := floats.Sum(z); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, false
	}
	n, one, minus := l.states(), lift(1), lift(-1)
	alpha, m := lift(l.Alpha), lift(l.M())
	unit := make([]combination, n+1)
	for i := range unit {
		unit[i] = combination{i: one}
	}
	x, d, u := unit[position], unit[velocity], unit[l.excess(0)]
	y := x.plus(lift(l.Gamma), d)
	gradient := combination{}.plus(m, y).plus(lift(l.L).minus(m), u)
	step := combination{}.plus(lift(l.Beta), d).plus(alpha.negative(), gradient)

	next, v := make([]combination, n), []combination{y.plus(minus, u)}
	next[position], next[velocity] = x.plus(one, step), step
	push := alpha.times(m.minus(lift(l.L)))
	oldX, oldD, newer := x, d, step.plus(minus, d).plus(push.negative(), u)
	for k := 1; k <= l.memory; k++ {
		next[l.change(k)], next[l.excess(k)], newer = newer, unit[l.excess(k-1)], unit[l.change(k)]
		oldX, oldD = oldX.plus(minus, oldD), oldD.plus(minus, newer.plus(push, unit[l.excess(k)]))
		v = append(v, oldX.plus(lift(l.Gamma), oldD).plus(minus, unit[l.excess(k)]))
	}

	sum := newTally(n + 1)
	output := x.plus(lift(l.ahead), d)
	sum.add(one, output, output)
	for i := n - 1; i >= 0; i-- {
		for j := i; j >= 0; j, z = j-1, z[1:] {
			entry := lift(z[0])
			sum.add(entry, next[i], next[j])
			sum.add(entry.negative(), unit[i], unit[j])
		}
	}
	sum.add(lift(z[0]), u, v[0])
	for k := 1; k <= l.memory; k++ {
		rise := v[0].plus(minus, v[k])
		sum.add(lift(z[2*k-1]), u, rise)
		sum.add(lift(-z[2*k]), unit[l.excess(k)], rise)
	}
	margin, ok = lmi.Definite(sum.negated())
	return margin, ok && slices.Min(z) >= 0
}

// tally is a quadratic form, by the weights of its monomials in a lower triangle.
type tally struct {
	order         int
	weights       []exact
	part, product exact // scratch
}

func newTally(order int) *tally {
	t := &tally{order, make([]exact, order*(order+1)/2), lift(0), lift(0)}
	for i := range t.weights {
		t.weights[i] = lift(0)
	}
	return t
}

func (t *tally) at(i, j int) exact { return t.weights[max(i, j)*(max(i, j)+1)/2+min(i, j)] }

func (t *tally) add(weight exact, p, q combination) {
	for i, a := range p {
		t.part.Mul(weight.Float, a.Float)
		for j, b := range q {
			t.at(i, j).Add(t.at(i, j).Float, t.product.Mul(t.part.Float, b.Float))
		}
	}
}

func (t *tally) negated() *mat.SymDense {
	var f lmi.Form
	for i := range t.order {
		for j := range i + 1 {
			f = append(f, lmi.Monomial{I: i, J: j, Weight: -t.at(i, j).rounded()})
		}
	}
	return f.Matrix(t.order)
}
