package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var noise = model.Figure[problem]{
	Name: "noise", Summary: "which modes hold the noise",
	Draw: drawNoise,
	Lesson: `
With noise at every node the network never quite agrees. J is the mean
square of its distance from the average, summed over the nodes:

  J = Σ Ĵ(λ) over the non-zero eigenvalues

Ĵ(λ) is the same as in the momentum lab. Each column is the share of J that
one bin of eigenvalues holds: how noisy its modes are, times how many.

On a ring a few smooth modes near m hold most of it. In more dimensions
smooth modes grow scarce, and J passes to the crowd in the middle. Tuned
gradient descent and heavy-ball take steps so long that the jagged modes
near L are as noisy as the smooth ones; Nesterov's method calms them.`,
}

var cumulative = model.Figure[problem]{
	Name: "cumulative", Summary: "the shares of the noise and of the modes that lie below each λ",
	Draw: drawCumulative,
	Lesson: `
Going right from m, the blue curve adds up the share of J and the grey one
the share of the modes. If every mode were equally noisy they would be one
curve. Where blue rises and grey does not, a few modes hold much of the
noise, and it is their damping that is worth buying.`,
}

// noiseFrame is the title, stats and notices that both pictures of the noise have.
func (p problem) noiseFrame(w *task.Work, title string, axis figure.Axis) figure.Figure {
	f := figure.Figure{
		Title: title + ", " + string(p.noise.Model), X: axis, Y: figure.Axis{Label: "% of J", Max: 100},
		Stats: []figure.Stat{
			{Label: "J", Value: p.J(w, p.noise), Role: figure.Main},
			{Label: "per node", Like: "J", Value: p.perNode(w, p.Setup), Role: figure.Main},
		},
	}
	if !p.Method.Stable() {
		f.Notice = "unbounded: the nodes never agree"
		f.Stats[0].Role, f.Stats[1].Role = figure.Bad, figure.Bad
	} else if p.noise.Sigma == 0 {
		f.Notice = quadratic.NoNoise
	}
	if where := p.loudest(w); f.Notice == "" && where != "" {
		f.Stats = append(f.Stats, figure.Remark(where))
	}
	return f
}

func drawNoise(w *task.Work, p problem, _ model.Request) figure.Figure {
	axis, bins := p.binned(true)
	f := p.noiseFrame(w, "where the noise is", axis)
	if shares := bins.noiseShares(w); shares != nil && f.Notice == "" {
		f.Y = f.Y.Spanning(0, 100*slices.Max(shares))
		f.Add(bins.columns("% of J", shares, 100))
	}
	return f
}

func drawCumulative(w *task.Work, p problem, _ model.Request) figure.Figure {
	axis, bins := p.binned(true)
	f := p.noiseFrame(w, "noise below λ", axis)
	f.Y.Label = "%"
	running := func(name string, role figure.Role, shares []float64) figure.Series {
		sums := make([]float64, len(shares)+1)
		floats.CumSum(sums[1:], shares)
		floats.Scale(100, sums)
		return figure.Series{Name: name, Role: role, X: bins.edges()[:len(sums)], Y: sums}
	}
	if f.Notice == "" {
		f.Add(running("modes", figure.Guide, bins.modeShares(w)).Dash(), running("J", figure.Main, bins.noiseShares(w)).Pin())
	}
	return f
}

// band is a stretch of the spectrum, with its shares of J and of the modes.
type band struct{ noise, modes float64 }

// bands returns the smooth modes and the jagged ones, with shares of NaN while they are being computed.
func (p problem) bands(w *task.Work) (smooth, jagged band) {
	three := binning{Setup: p.Setup}
	noise, modes := three.noiseShares(w), three.modeShares(w)
	if noise == nil || modes == nil {
		return band{math.NaN(), math.NaN()}, band{math.NaN(), math.NaN()}
	}
	return band{noise[0], modes[0]}, band{noise[2], modes[2]}
}

// loudest says how much of J lies at each end of the spectrum.
func (p problem) loudest(w *task.Work) string {
	smooth, jagged := p.bands(w)
	if !(smooth.modes > 0) {
		return ""
	}
	return figure.Percent(smooth.noise) + " below L/10, " + figure.Percent(jagged.noise) + " above 0.9L"
}
