package primaldual

import (
	"context"
	"math"
	"slices"

	"rhoscope/dynamics/primaldual"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var run = model.Figure[problem]{
	Name: "run", Summary: "a noisy run with a non-smooth penalty, under the same bound", Animated: true,
	Draw: drawRun,
	Lesson: `
Here the constraint Tx = 0 is replaced by the chosen penalty g, and the flow
minimises xᵀQx/2 + g(Tx). It is no longer linear, so there is no formula for
J, but the bound still holds (Theorem 5.3):

  J ≤ (n·s₁ + k·s₂)/2m

Several paths start at the minimum, x = 0. The blue trace is their mean of
‖x‖²; a single path, in grey, may cross the bound for a while. A heavy l1
or a narrow box approaches the exact J under Tx = 0, which is drawn as a
dotted line unless the mean lies on it.

A run that ends before its slowest multipliers have spread out gives no J.
Press s to play the run.`,
}

var multipliers = model.Figure[problem]{
	Name: "multipliers", Summary: "each constraint and its multiplier during that run, around the graph of ∂g", Animated: true,
	Draw: drawMultipliers,
	Lesson: `
Each dot is an entry of Tx with its multiplier ν. At rest ν would be a slope
of g at Tx, on the yellow curve. Where that curve is upright the entry is
held in place and its multiplier is free to wander; where it is flat the
multiplier is held and the entry is free.

The curve only ever rises, because g is convex. That is all that the proof
of Theorem 5.3 uses, so its bound is the same for every g.`,
}

// mostToRun limits the nodes and edges of a simulated graph, together.
const mostToRun = 50_000

func (s source) canRun() bool {
	n, k := s.size()
	return n+k <= mostToRun
}

func (s source) system(ctx context.Context) (*primaldual.System, error) {
	if s.isGraph() {
		levels, err := s.network.Spectrum.Summary(ctx, 0)
		if err != nil {
			return nil, err
		}
		return primaldual.GraphSystem(s.network.Graph(), s.m, levels), nil
	}
	q, err := s.quadratic(ctx)
	if err != nil {
		return nil, err
	}
	return q.System(), nil
}

var noisyRun = task.Task[problem, *primaldual.Run]{
	Label: "simulating the flow",
	Run: func(job *task.Job[*primaldual.Run], p problem) (*primaldual.Run, error) {
		system, err := p.system(job)
		if err != nil {
			return nil, err
		}
		return system.Simulate(job, p.flow, p.penalty, p.seed, job.Progress)
	},
}

// run is nil while it is being simulated, and if the graph is too large.
func (p problem) run(w *task.Work) *primaldual.Run {
	if !p.canRun() {
		return nil
	}
	r, _ := noisyRun.Get(w, p)
	return r
}

func (p problem) ofRun(w *task.Work, of func(*primaldual.Run) float64) float64 {
	if r := p.run(w); r != nil {
		return of(r)
	}
	return math.NaN()
}

func timeline(*task.Work, problem) model.Timeline {
	return model.Timeline{Steps: primaldual.Frames, PerFrame: 1}
}

// frame starts an animated figure, and returns the run and the frame of it to show.
func (p problem) frame(w *task.Work, title string, r model.Request) (figure.Figure, *primaldual.Run, int) {
	f := figure.Figure{Title: title + map[string]string{l1: ", l1 penalty", box: ", box", equality: ", Tx = 0"}[p.penaltyName]}
	if !p.canRun() {
		f.Notice = "runs take up to 50,000 nodes and edges"
	} else if p.bound() == 0 {
		f.Notice = noNoise
	}
	return f, p.run(w), max(0, min(r.Playhead, primaldual.Frames))
}

func drawRun(w *task.Work, p problem, r model.Request) figure.Figure {
	f, run, now := p.frame(w, "noisy run", r)
	bound, exact := p.bound(), p.solved(w).j
	f.X, f.Y = figure.Axis{Label: "t", Max: primaldual.Lifetimes / p.m}, figure.Axis{Label: "‖x‖²", Max: 1.25 * bound}
	f.Stats = []figure.Stat{{Label: "run's J", Value: math.NaN(), Role: figure.Main}, {Label: "bound", Value: bound, Role: figure.Bound}}
	if run != nil {
		f.X.Max, f.Stats[0].Value = run.Times[primaldual.Frames], run.J
		f.Stats[0].Note = "± " + figure.Digits(run.Stderr, 1)
		if math.IsNaN(run.J) {
			f.Stats[0].Text, f.Stats[0].Note = "none", "(the run is too short to settle)"
		}
		f.Add(figure.Series{Name: "one path", Role: figure.Faint, X: run.Times[:now+1], Y: run.First[:now+1], Priority: figure.Detail})
	}
	r.Widen(&f)
	f.Add(figure.Segment("bound", 0, bound, f.X.Max, bound, figure.Bound))
	f.Stats = append(f.Stats, figure.Stat{Label: "J if Tx = 0", Like: "J", Value: exact, Priority: figure.Detail})
	if run != nil && !(math.Abs(run.J-exact) < bound/10) { // or the mean would hide it
		f.Stats[2].Role = figure.Third
		f.Add(figure.Segment("J if Tx = 0", 0, exact, f.X.Max, exact, figure.Third).Dash())
	}
	if run != nil {
		f.Add(figure.Series{Name: "mean", Role: figure.Main, X: run.Times[:now+1], Y: run.Mean[:now+1]}.Pin())
	}
	return f
}

func drawMultipliers(w *task.Work, p problem, r model.Request) figure.Figure {
	f, run, now := p.frame(w, "multipliers", r)
	f.X.Label, f.Y.Label = "Tx", "ν"
	if run == nil {
		return f
	}
	reach := func(frames [][]float64) float64 {
		most := 0.0
		for _, values := range frames {
			most = max(most, slices.Max(values), -slices.Min(values))
		}
		return figure.RoundUp(0.7 * most)
	}
	f.X.Max, f.Y.Max = reach(run.Tx), reach(run.Nu)
	f.X.Min, f.Y.Min = -f.X.Max, -f.Y.Max
	r.Widen(&f)
	x, y, size := f.X.Max, f.Y.Max, p.penalty.Size
	slopes := figure.Series{Name: "∂g", Role: figure.Bound, X: []float64{-size, -size, size, size}, Y: []float64{-y, 0, 0, y}}
	if p.penalty.Kind == primaldual.L1 {
		slopes.X, slopes.Y = []float64{-x, 0, 0, x}, []float64{-size, -size, size, size}
	}
	f.Add(figure.Series{Name: "constraints", Kind: figure.Dots, Role: figure.Main, X: run.Tx[now], Y: run.Nu[now]}.Pin(), slopes)
	f.Stats = []figure.Stat{{Label: "t", Value: run.Times[now]}}
	return f
}
