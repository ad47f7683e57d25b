package lmi

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/parallel"
)

const (
	maxSteps = 60
	nearEdge = 0.97 // the share of the way to the edge of the cone that a step may go
)

// path follows the central path XZ = μI of a program and its dual, by Mehrotra's predictor and corrector
// along the direction of Helmberg, Kojima and Monteiro.
//
// It keeps X = LLᵀ and LᵀZL = RRᵀ as factors, and works where X is I. With W = LR⁻ᵀ, the Newton step is a
// least-squares problem in the Lᵀ·row·W. That is solved by an orthogonal factorisation, since the normal
// equations would square its condition number.
type path struct {
	*program
	steps             int
	value, gap, lower float64 // the cost, ⟨X, Z⟩, and the cost of the latest dual point that was feasible

	basis  [][]float64 // orthonormal, for the scaled rows
	misses []float64   // how far along each of those X is from meeting the equations

	unit, l, lT, r, rT, rInverse, rInverseT, z []float64
	excess                                     []float64 // Lᵀ(cost − Z)W, less its part in the rows
	aim, dx, dz, dzOverR, one, two             []float64
}

// newPath starts on the path's condition, at a positive definite X.
func newPath(p *program, x []float64) *path {
	w := &path{program: p, lower: math.Inf(-1), unit: p.identity(), basis: p.zeros(len(p.rows)), misses: make([]float64, len(p.rows))}
	matrices := []*[]float64{&w.l, &w.lT, &w.r, &w.rT, &w.rInverse, &w.rInverseT, &w.z, &w.excess, &w.aim, &w.dx, &w.dz, &w.dzOverR, &w.one, &w.two}
	for i, room := range p.zeros(len(matrices)) {
		*matrices[i] = room
	}
	p.cholesky(w.l, x, 0, x) // if it fails, so does linearize
	p.transpose(w.lT, w.l)
	w.scale(w.two, p.cost, w.l)
	floats.ScaleTo(w.z, floats.Norm(w.two, 2)/math.Sqrt(float64(p.order)), w.unit)
	return w
}

// scale sets dst to Lᵀ·a·right.
func (w *path) scale(dst, a, right []float64) {
	w.multiply(w.one, a, right)
	w.multiply(dst, w.lT, w.one)
}

func (w *path) point() []float64 {
	x := make([]float64, w.entries)
	w.multiply(x, w.l, w.lT)
	return x
}

// linearize factors the Newton system by modified Gram–Schmidt. It fails if that is singular.
func (w *path) linearize() bool {
	if !w.cholesky(w.r, w.z, 0, w.z) {
		return false
	}
	w.invert(w.rInverse, w.r)
	w.transpose(w.rInverseT, w.rInverse)
	w.transpose(w.rT, w.r)
	right := w.two
	w.multiply(right, w.l, w.rInverseT)
	w.scale(w.excess, w.cost, right)
	w.value, w.gap = floats.Dot(w.excess, w.r)+w.offset, floats.Dot(w.r, w.r)
	floats.Sub(w.excess, w.r)
	lower := w.value - w.gap
	for j, q := range w.basis {
		w.scale(q, w.rows[j], right)
		miss := w.sides[j] - floats.Dot(q, w.r)
		for i, earlier := range w.basis[:j] {
			miss -= takeOut(q, earlier, 0) * w.misses[i]
		}
		norm := math.Sqrt(floats.Dot(q, q))
		floats.Scale(1/norm, q)
		w.misses[j] = miss / norm
		lower += takeOut(w.excess, q, 0) * w.misses[j]
	}
	// Z + excess satisfies the dual's equations, and is still positive if the excess is small beside Z.
	w.multiply(w.one, w.rInverse, w.excess)
	if floats.Dot(w.one, w.one) < 1 {
		w.lower = lower - floats.Dot(w.excess, w.r)
	}
	return finite(w.excess) && finite(w.misses)
}

// takeOut leaves v with just so much along the unit vector q, and returns what it had.
func takeOut(v, q []float64, left float64) float64 {
	along := floats.Dot(v, q)
	floats.AddScaled(v, left-along, q)
	return along
}

// direct finds the steps with dx·R + dz·R⁻ᵀ = aim, up to symmetry, that meet the equations on both sides.
func (w *path) direct() {
	u := floats.SubTo(w.one, w.aim, w.excess)
	for j := len(w.basis) - 1; j >= 0; j-- {
		takeOut(u, w.basis[j], w.misses[j])
	}
	w.multiply(w.dx, u, w.rInverse)
	w.multiply(w.dz, floats.SubTo(w.dzOverR, w.aim, u), w.rT)
	w.symmetrize(w.dx)
	w.symmetrize(w.dz)
}

// step fails when it can make no progress, or the context has ended.
func (w *path) step(ctx context.Context) bool {
	if w.steps == maxSteps || parallel.Checkpoint(ctx) != nil {
		return false
	}
	w.steps++
	floats.ScaleTo(w.aim, -1, w.r)
	w.direct()
	primal, dual := w.reach(w.unit, w.dx, 1, 3, w.one), w.reach(w.z, w.dz, 1, 3, w.one)
	left := floats.Dot(floats.AddScaledTo(w.one, w.unit, primal, w.dx), floats.AddScaledTo(w.two, w.z, dual, w.dz)) / w.gap

	w.multiply(w.one, w.dx, w.dzOverR)
	floats.Sub(w.aim, w.one)
	floats.AddScaled(w.aim, min(left*left, 1)*w.gap/float64(w.order), w.rInverseT)
	w.direct()
	primal, dual = nearEdge*w.reach(w.unit, w.dx, 1/nearEdge, 5, w.one), nearEdge*w.reach(w.z, w.dz, 1/nearEdge, 5, w.one)

	change, changeT := w.two, w.aim
	if max(primal, dual) < 1e-6 || !w.cholesky(change, w.unit, primal, w.dx) {
		return false
	}
	w.transpose(changeT, change)
	floats.AddScaled(w.z, dual, w.dz)
	w.multiply(w.one, w.z, change)
	w.multiply(w.z, changeT, w.one)
	w.multiply(w.one, w.l, change)
	copy(w.l, w.one)
	w.transpose(w.lT, w.l)
	return true
}
