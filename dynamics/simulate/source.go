package simulate

import (
	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/objective"
)

// Source is where an experiment's gradients come from. It must be comparable.
type Source interface {
	// Open returns the gradients of one part's lanes. bend bounds how far they may stray from those of
	// a quadratic in the method's class, so that a bounded swing is not taken for divergence.
	Open(e *Experiment, p Part) (g Gradients, bend float64)
}

// Gradients sets dst to the gradient at a point of each run in a part, run after run. It is called once
// a step, and dst may be at.
type Gradients interface{ Gradients(dst, at []float64) }

// Part is a share of an experiment: Width coordinates from First on, in each of some runs.
type Part struct {
	Index, Runs  int
	First, Width int
	endsRun      bool
}

// Quadratic is the objective whose Hessian has the experiment's spectrum, along the axes in ascending order.
type Quadratic struct{}

// Open gives each lane its eigenvalue.
func (Quadratic) Open(e *Experiment, p Part) (Gradients, float64) {
	s, lambdas := &e.Spectrum, make(curvatures, p.Runs*p.Width)
	for lane := range p.Width {
		lambdas[lane] = s.Nth(p.First + lane)
	}
	for run := 1; run < p.Runs; run++ {
		copy(lambdas[run*p.Width:], lambdas[:p.Width])
	}
	return lambdas, 0
}

type curvatures []float64

func (c curvatures) Gradients(dst, at []float64) {
	floats.MulTo(dst, c, at)
}

// Curved is the same function in every coordinate, with a curvature between the method's m and L.
type Curved struct{ Shape objective.Shape }

// Open returns that function.
func (c Curved) Open(e *Experiment, _ Part) (Gradients, float64) {
	f := objective.Function{Shape: c.Shape, M: e.Method.M(), L: e.Method.L}
	if c.Shape == objective.OneSided { // it has no scale of its own
		return f, 0
	}
	return f, f.L
}
