package primaldual

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/primaldual"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// source says where Q and T come from: a file, a recipe, or else a graph. It is comparable.
type source struct {
	m       float64
	file    *primaldual.Quadratic
	random  recipe
	network knobs.Network
}

type recipe struct {
	n, k   int
	spread float64
	seed   uint64
}

func (s source) isGraph() bool { return s.file == nil && s.random == recipe{} }

// size is the number of variables and of rows in T.
func (s source) size() (n, k float64) {
	switch {
	case s.file != nil:
		variables, rows := s.file.Size()
		return float64(variables), float64(rows)
	case !s.isGraph():
		return float64(s.random.n), float64(s.random.k)
	}
	n = float64(s.network.Nodes())
	switch s.network.Kind {
	case "":
		return n, float64(len(s.network.Edges.Graph.Edges))
	case knobs.Path, knobs.Star:
		return n, n - 1
	case knobs.Complete:
		return n, n * (n - 1) / 2
	}
	return n, n * float64(s.network.Dim)
}

// quadratic returns dense matrices, so a graph must be small.
func (s source) quadratic(ctx context.Context) (*primaldual.Quadratic, error) {
	switch r := s.random; {
	case s.file != nil:
		return s.file, nil
	case s.isGraph():
		return primaldual.OnGraph(ctx, s.network.Graph(), s.m)
	default:
		return primaldual.Random(ctx, r.n, r.k, s.m, r.spread, r.seed)
	}
}

// setup is a flow on a problem: all that J depends on.
type setup struct {
	source
	flow primaldual.Flow
}

func (s setup) bound() float64 {
	n, k := s.size()
	return s.flow.Bound(s.m, n, k)
}

// unconstrained is J of the plain gradient flow on m‖x‖²/2.
func (s setup) unconstrained() float64 {
	n, _ := s.size()
	return n * s.flow.Free(s.m)
}

// solution is the steady state under Tx = 0.
type solution struct {
	j float64
	// free and constrained split j between the null space of T and the rest.
	free, constrained float64
	rank              int
	// These are given when the Lyapunov equation was solved.
	problem   *primaldual.Quadratic
	variances []float64
}

var unknown = solution{j: math.NaN(), free: math.NaN(), constrained: math.NaN()}

// solve takes a graph's J from its spectrum, and any other from a Lyapunov equation.
func (s setup) solve(ctx context.Context) (solution, error) {
	if !s.isGraph() {
		return s.solveDense(ctx)
	}
	average, deviation, err := s.flow.Network(ctx, s.m, s.network.Spectrum)
	return solution{j: average + deviation, free: average, constrained: deviation, rank: s.network.Spectrum.N()}, err
}

func (s setup) solveDense(ctx context.Context) (solution, error) {
	q, err := s.quadratic(ctx)
	if err != nil {
		return unknown, err
	}
	variances, err := q.Variances(ctx, s.flow)
	if errors.Is(err, primaldual.ErrStiff) {
		return unknown, model.Impossible("", "%w%s", err, whyStiff(ctx, q, s.flow))
	} else if err != nil {
		return unknown, err
	}
	rank := len(q.Singular)
	return solution{floats.Sum(variances), floats.Sum(variances[rank:]), floats.Sum(variances[:rank]), rank, q, variances}, nil
}

// whyStiff offers a μ at which J was found, or else names the scales of Q and T as the cause.
func whyStiff(ctx context.Context, q *primaldual.Quadratic, f primaldual.Flow) string {
	if len(q.Singular) == 0 {
		return ": the eigenvalues of Q run from " + figure.Number(q.M) + " to " + figure.Number(q.L)
	}
	strongest := q.Singular[0]
	for _, mu := range []float64{strongest, strongest * strongest / q.L} { // the penalty damps critically, or as much as Q
		f.Mu = max(smallest, min(figure.RoundUp(mu), largest))
		if _, err := q.Variances(ctx, f); err == nil {
			return ": at μ = " + figure.Exact(f.Mu) + " they are not"
		}
	}
	return fmt.Sprintf(": the eigenvalues of Q run from %s to %s, and the singular values of T from %s to %s",
		figure.Number(q.M), figure.Number(q.L), figure.Number(q.Singular[len(q.Singular)-1]), figure.Number(strongest))
}

var (
	steadyState = task.Task[setup, solution]{
		Label: "solving for J",
		Quick: func(s setup) bool { n, _ := s.size(); return s.isGraph() && n <= 5000 || n <= 10 },
		Needs: setup.denseBytes, Keeps: solutionBytes,
		Run: func(job *task.Job[solution], s setup) (solution, error) { return s.solve(job) },
	}
	denseState = task.Task[setup, solution]{
		Label: "solving a Lyapunov equation",
		Needs: setup.denseBytes, Keeps: solutionBytes,
		Run: func(job *task.Job[solution], s setup) (solution, error) { return s.solveDense(job) },
	}
)

// denseBytes is about what a Lyapunov equation in the variables and the multipliers works in.
func (s setup) denseBytes() int {
	n, k := s.size()
	if s.isGraph() { // only a small one is solved this way
		return 0
	}
	return int(8 * (64*math.Pow(n+min(n, k), 2) + 2*n*k))
}

func solutionBytes(s setup, result solution) int {
	if result.problem == nil {
		return 0
	}
	n, k := s.size()
	return int(8 * n * (4*n + k))
}

func (s setup) solved(w *task.Work) solution { return s.from(w, &steadyState) }

func (s setup) from(w *task.Work, task *task.Task[setup, solution]) solution {
	if result, ready := task.Get(w, s); ready {
		return result
	}
	return unknown
}
