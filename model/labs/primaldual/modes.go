package primaldual

import (
	"math"
	"math/cmplx"
	"slices"

	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var noise = model.Figure[problem]{
	Name: "noise", Summary: "the variance of each mode against its eigenvalue of TᵀT",
	Draw: drawNoise,
	Lesson: `
The flow minimises xᵀQx/2 subject to Tx = 0 by moving x downhill and a
multiplier ν uphill, with noise on both. When Q = mI it splits into a mode
for each eigenvalue λ of TᵀT, which on a graph is the Laplacian:

  Ĵ(λ) = (s₁ + s₂) / (2(m + λ/μ))     Ĵ(0) = s₁/2m

A direction that T does not see, such as a graph's average, has no
multiplier and feels only s₁: that is the green mark. Any other also takes in
its multiplier's noise, but the penalty adds λ/μ to its curvature. No mode
passes the yellow line, which gives the bound (5.14).

For a general Q the marks come from a Lyapunov equation, and the dotted curve
is what Q = mI would give. On a large graph, near eigenvalues share a mark.`,
}

var poles = model.Figure[problem]{
	Name: "poles", Summary: "how fast each mode decays and swings",
	Draw: drawPoles,
	Lesson: `
Each mode is a mass on a spring: the multiplier is the position and x the
velocity. Its poles solve

  s² + (m + λ/μ)·s + λ = 0

Across is a pole's rate of decay, and up is its frequency. A small μ damps x
hard, which lowers the noise, but then the multiplier creeps, at about the
rate μ. A large μ leaves only the damping m, and the modes ring.`,
}

var torusLevels = task.Task[spectrum.Spectrum, []spectrum.Level]{
	Label: "grouping the modes",
	Run: func(job *task.Job[[]spectrum.Level], s spectrum.Spectrum) ([]spectrum.Level, error) {
		return s.Summary(job, 2)
	},
}

// levels stands for a graph's non-zero eigenvalues.
func (p problem) levels(w *task.Work) []spectrum.Level {
	s := p.network.Spectrum
	if s.Len() > 0 {
		return quadratic.Shown(s, figure.Axis{Min: s.M(), Max: s.L()}, 80)
	}
	levels, _ := torusLevels.Get(w, s)
	return levels
}

func drawNoise(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "modal noise", X: figure.Axis{Label: "λ"}, Y: figure.Axis{Label: "Ĵ(λ)"}}
	if p.bound() == 0 {
		f.Notice = noNoise
		return f
	}
	s, ceiling := p.solved(w), p.flow.Constrained(p.m, 0)
	modes := figure.Series{Name: "modes", Kind: figure.Marks, Marker: figure.Bullet, Role: figure.Main}
	free := figure.Series{Name: "free", Kind: figure.Marks, Marker: figure.Diamond, Role: figure.Third}
	if p.isGraph() {
		for _, level := range p.levels(w) {
			modes.Append(level.Lambda, p.flow.Constrained(p.m, level.Lambda))
		}
		free.Name, free.X, free.Y = "average", []float64{0}, []float64{p.flow.Free(p.m)}
	}
	for i, variance := range s.variances {
		if i < s.rank {
			modes.Append(s.problem.Singular[i]*s.problem.Singular[i], variance)
		} else {
			free.Append(0, variance)
		}
	}
	if len(modes.X) <= 12 {
		modes.Marker = figure.Disc
	}
	f.X.Max, f.Y.Max = figure.RoundUp(slices.Max(append([]float64{0}, modes.X...))), figure.RoundUp(ceiling)
	r.Widen(&f)
	curve := figure.Curve("Q = mI", figure.Guide, f.X.Samples(r.Resolution), func(lambda float64) float64 { return p.flow.Constrained(p.m, lambda) })
	curve.Legend, free.Unlisted = figure.Detail, len(free.X) == 0
	if p.isGraph() {
		curve.Name = "at any λ"
	}
	f.Add(figure.Segment("bound per mode", 0, ceiling, f.X.Max, ceiling, figure.Bound), curve.Dash(), modes.Pin(), free.Pin())
	f.Stats = p.noiseStats(w)
	if p.isGraph() {
		f.Stats = append(f.Stats, figure.Stat{Label: "average", Value: s.free, Role: figure.Third}, figure.Stat{Label: "deviation", Like: "J_deviation", Value: s.constrained})
	}
	return f
}

func (p problem) noiseStats(w *task.Work) []figure.Stat {
	return []figure.Stat{{Label: "J", Value: p.solved(w).j, Role: figure.Main}, {Label: "bound", Value: p.bound(), Role: figure.Bound}}
}

// mostForPoles keeps the dense eigenvalue problem, which cannot be interrupted, short.
const mostForPoles = 100

var densePoles = task.Task[setup, []complex128]{
	Label: "finding the poles",
	Run: func(job *task.Job[[]complex128], s setup) ([]complex128, error) {
		q, err := s.quadratic(job)
		if err != nil {
			return nil, err
		}
		return q.Poles(s.flow), nil
	},
}

func drawPoles(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: "poles", X: figure.Axis{Label: "decay", Log: true}, Y: figure.Axis{Label: "frequency"}}
	var all []complex128
	switch n, _ := p.size(); {
	case p.isGraph():
		all = []complex128{complex(-p.m, 0)}
		for _, level := range p.levels(w) {
			slow, fast := p.flow.Poles(p.m, level.Lambda)
			all = append(all, slow, fast)
		}
	case n > mostForPoles:
		f.Notice = "poles are drawn for up to 100 variables"
		return f
	default:
		all, _ = densePoles.Get(w, p.setup)
	}
	marks := figure.Series{Name: "poles", Unlisted: true, Kind: figure.Marks, Marker: figure.Cross, Role: figure.Main}
	slowest, highest := math.NaN(), 0.0
	blur := 0.0 // a dense solver's poles decay at least this fast if they have three digits
	for i := 0; !p.isGraph() && i < len(all); i++ {
		blur = max(blur, 1e-12*cmplx.Abs(all[i]))
	}
	for _, pole := range all {
		if !(-real(pole) > blur) {
			continue
		}
		if math.Abs(imag(pole)) < -1e-7*real(pole) { // rounding splits a repeated pole
			pole = complex(real(pole), 0)
		}
		marks.Append(-real(pole), imag(pole))
		highest = max(highest, imag(pole))
	}
	if len(marks.X) > 0 {
		slowest = slices.Min(marks.X)
	}
	f.Y.Max = figure.RoundUp(highest)
	f.Y.Min = -f.Y.Max
	f.Add(marks.Pin())
	f.Stats = []figure.Stat{{Label: "slowest decay", Value: slowest, Role: figure.Main}, {Label: "top frequency", Value: highest}}
	if len(marks.X) < len(all) {
		f.Stats[0].Value, f.Stats[0].Text = math.NaN(), "under "+figure.Up(1.01*blur, 1)
	}
	return f
}
