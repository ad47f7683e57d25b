package planttest

import (
	"math/big"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Exact is a matrix of 400-bit numbers. It shares no arithmetic with linalg, and solves Lyapunov
// equations by elimination on all their entries at once.
type Exact [][]*big.Float

func number(x float64) *big.Float { return new(big.Float).SetPrec(400).SetFloat64(x) }

func build(rows, cols int, entry func(i, j int) *big.Float) Exact {
	a := make(Exact, rows)
	for i := range a {
		for j := range cols {
			a[i] = append(a[i], entry(i, j))
		}
	}
	return a
}

// From returns a copy of a.
func From(a *linalg.Matrix) Exact {
	return build(a.Rows(), a.Cols(), func(i, j int) *big.Float { return number(a.At(i, j)) })
}

// Rounded returns a in doubles.
func (a Exact) Rounded() *linalg.Matrix {
	m := linalg.New(len(a), len(a[0]))
	for i, row := range a {
		for j, entry := range row {
			m.Row(i)[j], _ = entry.Float64()
		}
	}
	return m
}

// Trace returns the sum of the diagonal.
func (a Exact) Trace() float64 {
	sum := number(0)
	for i, row := range a {
		sum.Add(sum, row[i])
	}
	rounded, _ := sum.Float64()
	return rounded
}

// T returns a′.
func (a Exact) T() Exact {
	return build(len(a[0]), len(a), func(i, j int) *big.Float { return a[j][i] })
}

// Plus returns a + factor·b.
func (a Exact) Plus(factor float64, b Exact) Exact {
	return build(len(a), len(a[0]), func(i, j int) *big.Float {
		sum := number(factor)
		return sum.Add(sum.Mul(sum, b[i][j]), a[i][j])
	})
}

// Times returns ab.
func (a Exact) Times(b Exact) Exact {
	return build(len(a), len(b[0]), func(i, j int) *big.Float {
		sum, term := number(0), number(0)
		for k := range b {
			sum.Add(sum, term.Mul(a[i][k], b[k][j]))
		}
		return sum
	})
}

// Beside returns [a b].
func (a Exact) Beside(b Exact) Exact { return append(a.T(), b.T()...).T() }

// Solve returns a⁻¹b.
func (a Exact) Solve(b Exact) Exact {
	n, term := len(a), number(0)
	all := a.Beside(b)
	all = all.Plus(0, all) // a copy
	for k := range n {
		for i := k + 1; i < n; i++ {
			if number(0).Abs(all[i][k]).Cmp(term.Abs(all[k][k])) > 0 {
				all[i], all[k] = all[k], all[i]
			}
		}
		for i, row := range all {
			if factor := number(0).Quo(row[k], all[k][k]); i != k && factor.Sign() != 0 {
				for j := k; j < len(row); j++ {
					row[j].Sub(row[j], term.Mul(factor, all[k][j]))
				}
			}
		}
	}
	return build(n, len(b[0]), func(i, j int) *big.Float { return number(0).Quo(all[i][n+j], all[i][i]) })
}

// Lyapunov returns the symmetric X with FX + XF′ + W = 0, or FXF′ − X + W = 0.
func Lyapunov(time linalg.Time, F, W Exact) Exact {
	n := len(F)
	unknown := func(i, j int) int { return max(i, j)*(max(i, j)+1)/2 + min(i, j) }
	zero := func(int, int) *big.Float { return number(0) }
	operator, right := build(unknown(n, 0), unknown(n, 0), zero), build(unknown(n, 0), 1, zero)
	for i := range n {
		for j := range i + 1 {
			row := operator[unknown(i, j)]
			add := func(k, l int, term *big.Float) { row[unknown(k, l)].Add(row[unknown(k, l)], term) }
			right[unknown(i, j)][0].Neg(W[i][j])
			if time == linalg.Discrete {
				add(i, j, number(-1))
			}
			for k := range n {
				if time == linalg.Continuous {
					add(k, j, F[i][k])
					add(i, k, F[j][k])
					continue
				}
				for l := range n {
					add(k, l, number(0).Mul(F[i][k], F[j][l]))
				}
			}
		}
	}
	x := operator.Solve(right)
	return build(n, n, func(i, j int) *big.Float { return x[unknown(i, j)][0] })
}

// Regulate returns the cost of a stabilising gain, its gradient, and the gain that a step of
// Newton's method makes of it.
func Regulate(p *plant.Plant, gain *linalg.Matrix) (cost float64, gradient, better *linalg.Matrix) {
	A, B, K, S := From(p.A), From(p.B), From(gain), From(p.R)
	F := A.Plus(-1, B.Times(K))
	P := Lyapunov(p.Time, F.T(), From(p.Q).Plus(1, K.T().Times(S).Times(K)))
	target := B.T().Times(P)
	if p.Time == linalg.Discrete {
		S, target = S.Plus(1, target.Times(B)), target.Times(A)
	}
	gradient = S.Times(K).Plus(-1, target).Times(Lyapunov(p.Time, F, From(p.Omega))).Rounded().Scale(2)
	return P.Times(From(p.Omega)).Trace(), gradient, S.Solve(target).Rounded()
}
