package linalg

import "math"

// ExpDegree is the degree of the Taylor series of a short step.
const ExpDegree = 9

// Exponential computes exp(hF) for short steps h and keeps its scratch space. The zero value is ready.
type Exponential struct {
	powers [3]Matrix // F, F² and F³
	tail   Matrix
}

// Prepare takes F and returns how many short steps make up a unit of time: 5‖F³‖^⅓, which leaves
// the series an error under 3e-14.
func (e *Exponential) Prepare(F *Matrix) (stepsPerUnit float64) {
	e.powers[0].Copy(F)
	e.powers[1].Mul(F, F)
	return 5 * math.Cbrt(e.powers[2].Mul(&e.powers[1], F).RowSumNorm())
}

// Step sets dst = exp(hF) for a short step h, by Paterson and Stockmeyer's rule, and returns dst.
func (e *Exponential) Step(dst *Matrix, h float64) *Matrix {
	c := [ExpDegree + 1]float64{1}
	for j := 1; j <= ExpDegree; j++ {
		c[j] = c[j-1] * h / float64(j)
	}
	withTerms := func(m *Matrix, j int) *Matrix {
		return m.Add(c[j+2], &e.powers[1]).Add(c[j+1], &e.powers[0]).AddDiagonal(c[j])
	}
	cube := &e.powers[2]
	withTerms(dst.Copy(cube).Scale(c[9]), 6)
	withTerms(e.tail.Mul(dst, cube), 3)
	return withTerms(dst.Mul(&e.tail, cube), 0)
}

// Exp returns exp(F), by a short step and repeated squaring.
func Exp(F *Matrix) *Matrix {
	var e Exponential
	_, squarings := math.Frexp(e.Prepare(F))
	squarings = max(squarings, 0)
	power, next := e.Step(new(Matrix), math.Ldexp(1, -squarings)), new(Matrix)
	for range squarings {
		power, next = next.Mul(power, power), power
	}
	return power
}
