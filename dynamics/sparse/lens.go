package sparse

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// lens magnifies the ends of a spectrum, by a pole just beyond each. Lanczos's method is run on the rising function
// x(λ) = λ + Σ strength/(pole − λ) of the matrix, in which it finds the ends in hundreds of times fewer steps. The
// term λ keeps the middle in sight, so one rule still serves every sum. With no poles, x is λ.
type lens []pole

type pole struct {
	*factor
	strength        float64
	solution, wrong []across // scratch
}

// poleDistance is a share of the largest eigenvalue. The ends take steps in proportion to its root, and the middle inversely so.
const poleDistance = 0x1p-16

// newLens has a pole under the ends that a plain run has come near, and one above unless it has found L to stand
// apart. It is nil if an eigenvalue lies beyond a pole.
func (d *dissection) newLens(ctx context.Context, plain *quadrature) lens {
	const apart = 1e-4
	e, nodes := plain.ends, plain.rules[0]
	distance := poleDistance * e.size()
	shifts := []float64{min(0, e.lowest[0].Lambda) - distance}
	if e.highest.Doubt > 1e-14*e.size() || nodes.gap(len(nodes)-1) < apart*e.size() {
		shifts = append(shifts, e.highest.Lambda+distance)
	}
	var poles lens
	for i, shift := range shifts {
		f, err := d.factorise(ctx, plain.run.unit, shift)
		if err != nil || f.below != i*d.a.rows() {
			return nil
		}
		poles = append(poles, pole{f, distance * e.size(), make([]across, d.a.rows()), make([]across, d.a.rows())})
	}
	return poles
}

// solveWork measures what a pole adds to a step, in entries of the matrix.
func (d *dissection) solveWork() int { return 3*d.entries + 10*d.a.stepWork() }

// add puts p times the poles' share of x(A)u onto w, and returns u times what it added. One step of refinement takes
// out the factor's rounding, which would cost m a digit for each of κ's.
func (poles lens) add(w, u []across, p *across) (dot across) {
	for _, pole := range poles {
		copy(pole.solution, u)
		pole.solve(pole.solution)
		pole.residual(pole.wrong, u, pole.solution)
		pole.solve(pole.wrong)
		var scale across
		floats.ScaleTo(scale[:], -pole.strength*pole.unit, p[:])
		for i := range w {
			for l := range lanes {
				term := scale[l] * (pole.solution[i][l] + pole.wrong[i][l])
				w[i][l] += term
				dot[l] += term * u[i][l]
			}
		}
	}
	return dot
}

// image is x(λ).
func (poles lens) image(lambda float64) float64 {
	x := lambda
	for _, pole := range poles {
		x += pole.strength / (pole.shift - lambda)
	}
	return x
}

// power is the slope of x(λ).
func (poles lens) power(lambda float64) float64 {
	slope := 1.0
	for _, pole := range poles {
		slope += pole.strength / (pole.shift - lambda) / (pole.shift - lambda)
	}
	return slope
}

// source is the λ of an x, by bisection.
func (poles lens) source(x float64) float64 {
	if len(poles) == 0 {
		return x
	}
	low, high := poles[0].shift, 2.0
	if len(poles) > 1 {
		high = poles[1].shift
	}
	for range 90 {
		if middle := (low + high) / 2; poles.image(middle) < x {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// sources is a rule with its nodes at their λ.
func (poles lens) sources(r rule) rule {
	moved := make(rule, len(r))
	for i, node := range r {
		moved[i] = ritz{lambda: poles.source(node.lambda), weight: node.weight}
	}
	return moved
}

// gatherZeros moves together the nodes of a matrix's zeros, which rounding has scattered and a lens would tell apart.
func (poles lens) gatherZeros(r rule) rule {
	if len(poles) == 0 || poles[0].a.laplacian {
		return r
	}
	reach := roundedZero * math.Sqrt(poles[0].strength/poleDistance)
	low, zero, high := poles.image(-reach), poles.image(0), poles.image(reach)
	for i, node := range r {
		if low < node.lambda && node.lambda < high {
			r[i].lambda = zero
		}
	}
	return r
}
