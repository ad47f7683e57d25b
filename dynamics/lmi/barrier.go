package lmi

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

const (
	maxSteps    = 100
	centred     = 0.9 // a Newton decrement below 1 yields a dual point
	growth      = 50  // of τ, each time that the point is centred
	longestStep = 1000
)

// barrier follows the minimisers of τ·cᵀz − log det F(z) as τ grows.
//
// With F(z) = RRᵀ and Gᵢ = R⁻¹FᵢR⁻ᵀ, the Newton step is a least-squares problem in the Gᵢ. It is
// solved by an orthogonal factorisation, since the normal equations would square its condition number.
type barrier struct {
	*pencil
	c, z  []float64
	tau   float64
	steps int

	root    []float64 // R
	scaled  []float64 // the Gᵢ, one to a row
	factor  []float64 // LQ factors of those rows and of I below them
	p, q, d []float64 // the Newton step is L⁻ᵀd, with d = p − τq
	lq      []float64 // scratch
}

// newBarrier starts at a copy of z, which must be strictly feasible.
func newBarrier(f *pencil, c, z []float64) *barrier {
	k, entries := len(z), len(f.constant)
	b := &barrier{
		pencil: f, c: c, z: slices.Clone(z),
		root: make([]float64, entries), scaled: make([]float64, k*entries), factor: make([]float64, (k+1)*entries),
		q: make([]float64, k), d: make([]float64, k), lq: make([]float64, 2*(k+1)),
	}
	b.p = b.factor[k*entries:][:min(k, entries)]
	return b
}

// linearize factors the Newton system at z. It fails if F(z) or that system is singular.
func (b *barrier) linearize() bool {
	k, entries := len(b.z), len(b.constant)
	if k == 0 || k > entries {
		return false
	}
	b.at(b.root, b.z)
	for _, blk := range b.blocks {
		if !kernels.Dpotf2(blas.Lower, blk.order, blk.of(b.root), blk.order) {
			return false
		}
	}
	for i, term := range b.terms {
		row := b.scaled[i*entries:][:entries]
		copy(row, term)
		for _, blk := range b.blocks {
			n, root, g := blk.order, blk.of(b.root), blk.of(row)
			blas64.Implementation().Dtrsm(blas.Left, blas.Lower, blas.NoTrans, blas.NonUnit, n, n, 1, root, n, g, n)
			blas64.Implementation().Dtrsm(blas.Right, blas.Lower, blas.Trans, blas.NonUnit, n, n, 1, root, n, g, n)
		}
	}
	if !finite(b.scaled) {
		return false
	}
	copy(b.factor, b.scaled)
	copy(b.factor[k*entries:], b.identity)
	kernels.Dgelq2(k+1, entries, b.factor, entries, b.lq[:min(k+1, entries)], b.lq[k+1:])
	copy(b.q, b.c)
	b.solve(blas.NoTrans, b.q)
	if b.tau == 0 {
		b.tau = 1 / floats.Norm(b.q, 2)
	}
	floats.AddScaledTo(b.d, b.p, -b.tau, b.q)
	return finite(b.d)
}

func (b *barrier) solve(t blas.Transpose, x []float64) {
	blas64.Implementation().Dtrsv(blas.Lower, t, blas.NonUnit, len(x), b.factor, len(b.constant), x, 1)
}

// tighten raises τ while z is centred and its relative gap exceeds the tolerance.
// It returns a lower bound on the optimum, which is −Inf if z was not centred.
func (b *barrier) tighten(tolerance float64) (lower float64) {
	lower = math.Inf(-1)
	cost := floats.Dot(b.c, b.z)
	for floats.Norm(b.d, 2) < centred {
		gap := (float64(len(b.values)) - floats.Dot(b.p, b.d)) / b.tau
		lower = cost - gap
		if gap <= tolerance*math.Abs(cost) {
			break
		}
		b.tau *= growth
		floats.AddScaledTo(b.d, b.p, -b.tau, b.q)
	}
	return lower
}

// step moves z to the minimum along the Newton direction. It fails when it can make no progress.
func (b *barrier) step() bool {
	b.steps++
	if b.steps > maxSteps {
		return false
	}
	direction, entries := b.d, len(b.constant)
	b.solve(blas.Trans, direction)
	clear(b.value)
	for i, d := range direction {
		floats.AddScaled(b.value, d, b.scaled[i*entries:][:entries])
	}
	mu := b.eigenvalues(b.value)
	if mu == nil {
		return false
	}
	h := lineMinimum(b.tau*floats.Dot(b.c, direction), mu)
	floats.AddScaled(b.z, h, direction)
	return h > 0
}

// lineMinimum bisects for the minimiser of slope·h − Σ log(1 + h·μⱼ), erring towards 0.
func lineMinimum(slope float64, mu []float64) float64 {
	low, high := 0.0, float64(longestStep)
	if least := floats.Min(mu); least < 0 {
		high = min(high, -1/least)
	}
	for range 20 {
		h, pull := (low+high)/2, 0.0
		for _, m := range mu {
			pull += m / (1 + h*m)
		}
		if pull > slope {
			low = h
		} else {
			high = h
		}
	}
	return low
}
