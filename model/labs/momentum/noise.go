package momentum

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var noise = model.Figure[problem]{
	Name: "noise", Summary: "the noise that each mode holds, and their total J",
	Draw: drawNoise,
	Lesson: `
With noise in every step the iterates never arrive: they wander around the
minimiser. Each column is the mean square Ĵ of that wandering along one
eigenvector, on a log scale, and J is their sum.

  Ĵ(λ) = σw² (1/d + 1/l) / (2h)

d, h and l are the mode's margins in the (b, a) plane, so a mode is noisy
when it is near an edge. That is usually at m, at L, or both. J_min and
J_max are the least and the most that J could be if the eigenvalues
between m and L lay elsewhere.

The noise model sets σw: σ for iterate noise, ασ for gradient noise and
√α·σ for Langevin noise. It can reverse which method is the quieter, since
only the last two reward a short step.`,
}

func drawNoise(w *task.Work, p problem, r model.Request) figure.Figure {
	f := quadratic.Picture(p.Spectrum, r, p.J(w, p.noise), func(level spectrum.Level) float64 { return p.steady.ModalJ(p.Method.Mode(level)) })
	f.Title = "modal noise, " + string(p.noise.Model)
	labelRepeats(&f, p.Spectrum)
	switch {
	case !p.steady.Stable:
		quadratic.MarkUnbounded(&f)
		p.lightColumn(&f)
		return f
	case p.noise.Sigma == 0:
		f.Notice = quadratic.NoNoise
		return f
	}
	if ratio := p.againstGradient(w); p.tuning != dynamics.Gradient && !math.IsNaN(ratio) {
		f.Stats[0].Note = figure.Times(ratio) + " gradient descent"
	}
	extremes := p.steady.Range()
	f.Stats = append(f.Stats, figure.Stat{Label: "J_min", Value: extremes.Min}, figure.Stat{Label: "J_max", Value: extremes.Max})
	if where := p.loudest(w, f.X); where != "" {
		f.Stats = slices.Insert(f.Stats, 3, figure.Remark(where))
	}
	p.lightColumn(&f)
	return f
}

// labelRepeats says how many modes a column stands for, when there are only the two ends.
func labelRepeats(f *figure.Figure, s spectrum.Spectrum) {
	if s.Len() != 2 {
		return
	}
	for i, side := range []figure.Side{figure.Right, figure.Left} {
		if level := s.At(i); level.Count > 1 {
			f.Labels = append(f.Labels, figure.Label{Text: figure.Number(level.Count) + " modes", X: level.Lambda, Y: f.Series[0].Y[i], Side: side, Role: figure.Main})
		}
	}
}

// lightColumn paints the chosen mode's column, and puts its noise after J.
func (p problem) lightColumn(f *figure.Figure) {
	if c := p.chosen; c != nil {
		p.lightColumnTo(f, p.steady.ModalJ(c.Mode))
	}
}

func (p problem) lightColumnTo(f *figure.Figure, noise float64) {
	quadratic.LightColumn(f, p.chosen.Level.Lambda, noise, chosenRole)
	f.Stats = slices.Insert(f.Stats, 1, figure.Stat{Label: p.chosen.name(), Value: noise, Role: chosenRole})
}

// againstGradient is J over that of tuned gradient descent, whatever σ is.
func (p problem) againstGradient(w *task.Work) float64 {
	unit := dynamics.Noise{Model: p.noise.Model, Sigma: 1}
	return p.J(w, unit) / p.Tuned(dynamics.Gradient).J(w, unit)
}

type thirds struct {
	quadratic.Setup
	edges [4]float64
}

var shares = task.Task[thirds, []float64]{
	Label: "summing the modes", Quick: thirds.Small,
	Run: func(job *task.Job[[]float64], t thirds) ([]float64, error) {
		return t.Steady(dynamics.UnitNoise).Shares(job, t.edges[:])
	},
}

// loudest says which third of the axis holds most of J.
func (p problem) loudest(w *task.Work, axis figure.Axis) string {
	if p.Spectrum.Kappa() < 1.01 {
		return ""
	}
	edges := [4]float64(axis.Samples(4))
	share, ready := shares.Get(w, thirds{p.Setup, edges})
	if !ready {
		return ""
	}
	low, high := figure.Digits(edges[1], 2), figure.Digits(edges[2], 2)
	most := slices.Index(share, slices.Max(share))
	where := []string{"λ < " + low, low + " < λ < " + high, "λ > " + high}
	return figure.Percent(share[max(most, 0)]) + " of J from " + where[max(most, 0)]
}
