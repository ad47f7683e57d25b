package certify

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
)

// point holds the unknowns of (2.24), with l1 = λ1·(L − m)² and l2 = λ2·L so that nothing is divided.
type point struct{ x1, x0, x2, l1, l2 exact }

// fromVelocity converts a solution of noiseProgram.
func fromVelocity(z []float64) point {
	y11, y12, y22, l2 := lift(z[0]), lift(z[1]), lift(z[2]), lift(0)
	if len(z) > 4 {
		l2 = lift(z[4])
	}
	return point{x1: y22, x0: y12.plus(y22).negative(), x2: y11.plus(y12).plus(y12).plus(y22), l1: lift(z[3]), l2: l2}
}

// contraction is the optimal certificate of gradient descent, whose bound is 1/(1 − ρ²).
func contraction(method dynamics.Method) (Certificate, bool) {
	const slack = 1e-12 // covers the one division
	alpha, m, l := lift(method.Alpha), lift(method.M()), lift(method.L)
	rho := one.minus(alpha.times(m)).size()
	if atL := one.minus(alpha.times(l)).size(); atL.Cmp(rho.Float) > 0 {
		rho = atL
	}
	bound := (1 + slack) / one.minus(rho.times(rho)).rounded()
	if bound < 0 || math.IsInf(bound, 0) {
		return Certificate{}, false
	}
	x2 := lift(bound)
	c, ok := point{x1: one, x0: lift(0), x2: x2, l1: x2.times(rho).times(alpha).times(l.minus(m)), l2: lift(0)}.certify(method)
	c.Gap = 2 * slack * bound
	return c, ok
}

// certify checks the point against (2.24) as the thesis prints it, with no rounding at all.
func (p point) certify(method dynamics.Method) (Certificate, bool) {
	stores := p.x1.Sign() >= 0 && p.x2.Sign() >= 0 && p.x1.times(p.x2).Cmp(p.x0.times(p.x0).Float) >= 0
	if p.l1.Sign() < 0 || p.l2.Sign() < 0 || !stores || !neverPositive(p.change(method)) {
		return Certificate{}, false
	}
	c := Certificate{Bound: p.x2.plus(p.l2).roundedUp(), Multipliers: Multipliers{
		X1: p.x1.rounded(), X0: p.x0.rounded(), X2: p.x2.rounded(), Lambda2: p.l2.rounded() / method.L,
	}}
	if spread := method.L - method.M(); spread > 0 {
		c.Lambda1 = p.l1.rounded() / spread / spread
	}
	return c, true
}

// change is L·W of (2.24), on (x_t, x_{t+1}, w) with u = (L − m)·w.
func (p point) change(method dynamics.Method) *tally {
	alpha, beta, gamma := lift(method.Alpha), lift(method.Beta), lift(method.Gamma)
	m, l, two := lift(method.M()), lift(method.L), lift(2)
	unit, zero := axes(3)
	before, x, w := unit[0], unit[1], unit[2]
	v := x.plus(minusOne, before)
	ahead := zero.plus(gamma, v)
	y := ahead.plus(one, x)
	gradient := zero.plus(m, y).plus(l.minus(m), w)
	descent := zero.plus(alpha.negative(), gradient)
	move := descent.plus(beta, v)
	next := move.plus(one, x)

	f := newTally(3)
	f.add(l.times(p.x1.minus(p.x2)), x, x)
	f.add(l.times(p.x2), next, next)
	f.add(l.times(one.minus(p.x1)), before, before)
	f.add(l.times(two).times(p.x0), x, next.plus(minusOne, before))
	f.add(l.times(two).times(p.l1), w, y.plus(minusOne, w))
	f.add(p.l2.times(l), descent, descent)
	f.add(p.l2.times(two), move, gradient)
	f.add(p.l2.times(m).negative(), ahead, ahead)
	return f
}

// Inequality returns W of (2.24) at a point, on (x_t, x_{t+1}, u). It needs κ > 1 and finite multipliers.
func Inequality(method dynamics.Method, at Multipliers) *mat.SymDense {
	spread := lift(method.L).minus(lift(method.M()))
	f := point{
		lift(at.X1), lift(at.X0), lift(at.X2),
		lift(at.Lambda1).times(spread).times(spread), lift(at.Lambda2).times(lift(method.L)),
	}.change(method).matrix(1)
	w, unit := mat.NewSymDense(3, nil), linear{1, 1, spread.rounded()}
	for i := range 3 {
		for j := i; j < 3; j++ {
			w.SetSym(i, j, f.At(i, j)/method.L/unit[i]/unit[j])
		}
	}
	return w
}

// neverPositive reports whether a form in three coordinates is negative semidefinite, by all its principal minors.
func neverPositive(f *tally) bool {
	var twice [3][3]exact // of its matrix
	for i := range 3 {
		for j := range 3 {
			twice[i][j] = *f.at(i, j)
		}
		twice[i][i] = twice[i][i].plus(twice[i][i])
	}
	determinant := lift(0)
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		if twice[i][i].Sign() > 0 || twice[j][j].times(twice[k][k]).Cmp(twice[j][k].times(twice[j][k]).Float) < 0 {
			return false
		}
		determinant = determinant.plus(twice[0][i].times(twice[1][j].times(twice[2][k]).minus(twice[1][k].times(twice[2][j]))))
	}
	return determinant.Sign() <= 0
}
