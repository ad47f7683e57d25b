package certify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/lmi"
)

// check builds the inequality of program afresh at a point, from the iteration and with no rounding at all.
// It must be definite by more than the final rounding of its entries can hide.
func (l lifted) check(z []float64) (margin float64, ok bool) {
	if sum := floats.Sum(z); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, false
	}
	n, alpha, m := l.states(), lift(l.Alpha), lift(l.M())
	unit, zero := axes(n + 1)
	x, d, u := unit[position], unit[velocity], unit[l.excess(0)]
	y := x.plus(lift(l.Gamma), d)
	gradient := zero.plus(m, y).plus(lift(l.L).minus(m), u)
	step := zero.plus(lift(l.Beta), d).plus(alpha.negative(), gradient)

	next, v := make([]combination, n), []combination{y.plus(minusOne, u)}
	next[position], next[velocity] = x.plus(one, step), step
	push := alpha.times(m.minus(lift(l.L)))
	oldX, oldD, newer := x, d, step.plus(minusOne, d).plus(push.negative(), u)
	for k := 1; k <= l.memory; k++ {
		next[l.change(k)], next[l.excess(k)], newer = newer, unit[l.excess(k-1)], unit[l.change(k)]
		oldX, oldD = oldX.plus(minusOne, oldD), oldD.plus(minusOne, newer.plus(push, unit[l.excess(k)]))
		v = append(v, oldX.plus(lift(l.Gamma), oldD).plus(minusOne, unit[l.excess(k)]))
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
		rise := v[0].plus(minusOne, v[k])
		sum.add(lift(z[2*k-1]), u, rise)
		sum.add(lift(-z[2*k]), unit[l.excess(k)], rise)
	}
	margin, ok = lmi.Definite(sum.matrix(-1))
	return margin, ok && slices.Min(z) >= 0
}
