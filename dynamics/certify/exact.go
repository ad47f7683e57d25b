package certify

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
)

// exact is a number whose sums and products are never rounded.
type exact struct{ *big.Float }

func fresh() *big.Float { return new(big.Float).SetPrec(big.MaxPrec) }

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
	one, alpha, m, l := lift(1), lift(method.Alpha), lift(method.M()), lift(method.L)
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
	zero := lift(0)
	storage := form{{p.x1, p.x0, zero}, {p.x0, p.x2, zero}, {zero, zero, zero}}
	if p.l1.Sign() < 0 || p.l2.Sign() < 0 || !storage.semidefinite() || !p.decrease(method).semidefinite() {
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

// decrease is −L·W of (2.24), on (x_t, x_{t+1}, w) with u = (L − m)·w.
func (p point) decrease(method dynamics.Method) *form {
	zero, one, two := lift(0), lift(1), lift(2)
	alpha, beta, gamma := lift(method.Alpha), lift(method.Beta), lift(method.Gamma)
	m, l := lift(method.M()), lift(method.L)
	before, x, w := row{one, zero, zero}, row{zero, one, zero}, row{zero, zero, one}
	v := x.plus(one.negative(), before)
	y := x.plus(gamma, v)
	gradient := row{zero, zero, l.minus(m)}.plus(m, y)
	descent := row{zero, zero, zero}.plus(alpha.negative(), gradient)
	ahead := y.plus(one.negative(), x)
	move := descent.plus(beta, v)
	next := x.plus(one, move)

	f := &form{{zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}}
	f.subtract(l.times(p.x1.minus(p.x2)), x, x)
	f.subtract(l.times(p.x2), next, next)
	f.subtract(l.times(one.minus(p.x1)), before, before)
	f.subtract(l.times(two).times(p.x0), x, next.plus(one.negative(), before))
	f.subtract(l.times(two).times(p.l1), w, y.plus(one.negative(), w))
	f.subtract(p.l2.times(l), descent, descent)
	f.subtract(p.l2.times(two), move, gradient)
	f.subtract(p.l2.times(m).negative(), ahead, ahead)
	return f
}

// Inequality returns W of (2.24) at a point, on (x_t, x_{t+1}, u). It needs κ > 1 and finite multipliers.
func Inequality(method dynamics.Method, at Multipliers) *mat.SymDense {
	spread := lift(method.L).minus(lift(method.M()))
	f := point{
		lift(at.X1), lift(at.X0), lift(at.X2),
		lift(at.Lambda1).times(spread).times(spread), lift(at.Lambda2).times(lift(method.L)),
	}.decrease(method)
	w, unit := mat.NewSymDense(3, nil), linear{1, 1, spread.rounded()}
	for i := range 3 {
		for j := i; j < 3; j++ {
			w.SetSym(i, j, -f[i][j].rounded()/method.L/unit[i]/unit[j])
		}
	}
	return w
}

type (
	row  [3]exact
	form [3]row
)

func (p row) plus(c exact, q row) row {
	for i := range p {
		p[i] = p[i].plus(c.times(q[i]))
	}
	return p
}

// subtract takes the quadratic form weight·p·q from f.
func (f *form) subtract(weight exact, p, q row) {
	half := weight.times(lift(0.5))
	for i := range 3 {
		for j := i; j < 3; j++ {
			f[i][j] = f[i][j].minus(half.times(p[i].times(q[j]).plus(p[j].times(q[i]))))
			f[j][i] = f[i][j]
		}
	}
}

// semidefinite reports whether no principal minor is negative.
func (f *form) semidefinite() bool {
	determinant := lift(0)
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		if f[i][i].Sign() < 0 || f[j][j].times(f[k][k]).minus(f[j][k].times(f[j][k])).Sign() < 0 {
			return false
		}
		determinant = determinant.plus(f[0][i].times(f[1][j].times(f[2][k]).minus(f[1][k].times(f[2][j]))))
	}
	return determinant.Sign() >= 0
}
