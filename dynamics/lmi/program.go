package lmi

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// program asks for the least ⟨cost, X⟩ + offset over the X ≻ 0 with ⟨rows[j], X⟩ = sides[j].
type program struct {
	shape
	rows   [][]float64
	sides  []float64
	cost   []float64
	offset float64
}

// interior looks for a feasible X, and returns nil if it finds none.
//
// It makes the equations homogeneous in Y = diag(X, 1)·τ, and minimises θ subject to Y + θI ≻ 0 with a
// fixed trace. That set is bounded and holds I, so the answer does not depend on the scale of the solution.
// The last two entries of the relaxed matrix are τ + θ and 1 + θ.
func (p *program) interior(ctx context.Context) (x []float64, steps int, infeasible bool) {
	relaxed := &program{shape: p.with(1).with(1), offset: -1}
	tau, shifted, unit := p.entries, p.entries+1, relaxed.identity()
	relaxed.rows, relaxed.cost = relaxed.zeros(len(p.rows)), make([]float64, len(unit))
	for j, row := range relaxed.rows {
		copy(row, p.rows[j])
		row[tau] = -p.sides[j]
		row[shifted] = -floats.Dot(row, unit)
		relaxed.sides = append(relaxed.sides, row[shifted])
	}
	start := relaxed.identity()
	relaxed.cost[shifted], start[shifted], unit[shifted] = 1, 2, 0
	relaxed.rows, relaxed.sides = append(relaxed.rows, unit), append(relaxed.sides, floats.Sum(unit))

	path := newPath(relaxed, start)
	for path.linearize() && path.lower <= 0 && path.gap > 1e-15 && path.step(ctx) {
		// Rounding alone gives θ < 0 when the problem is only just infeasible.
		y := path.point()
		if theta := y[shifted] - 1; theta < -1e-14 {
			floats.AddScaled(y, -theta, unit)
			floats.Scale(1/y[tau], y)
			return y[:tau], path.steps, false
		}
	}
	return nil, path.steps, path.lower > 1e-14
}

// descend returns the points on the way from a feasible start to the optimum, and a lower bound on that.
func (p *program) descend(ctx context.Context, start []float64) (visited [][]float64, lower float64) {
	path := newPath(p, start)
	visited = append(visited, start)
	for path.linearize() && math.Abs(path.value-path.lower) > 0.9*Tolerance*math.Abs(path.value) && path.step(ctx) {
		visited = append(visited, path.point())
	}
	return visited, path.lower
}
