package lqr

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/lqr"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

// The thresholds that Figure 7.4 marks.
const (
	printedMu1 = 0.1
	printedMu2 = 35
)

const estimateLesson = "Random search draws N directions U and starts x, rolls the plant out under K + rU and K − rU for a time τ, and averages " +
	"Ḡ = Σ (c⁺ − c⁻)U/(2rN). With an endless horizon and a vanishing radius the same samples give Ĝ, whose mean is ∇f. Everything here is measured at the first gain.\n\n"

var estimateFigures = []model.Figure[problem]{
	{
		Name: "bias", Summary: "the bias of the gradient estimate against the horizon",
		Lesson: estimateLesson + "The bias ‖Ḡ − Ĝ‖/‖Ĝ‖ falls exponentially with τ, at twice the rate of the slowest pole, down to a floor that grows like r² " +
			"(Figures 6.3 and 7.2). The whole error ‖Ḡ − ∇f‖/‖∇f‖ stays large, because N is far below the number of entries of K. The search converges anyway.",
		Draw: drawBias,
	},
	{
		Name: "bias-radius", Summary: "the bias of the gradient estimate against the radius",
		Lesson: estimateLesson + "A two-sided difference cancels the curvature, so the bias grows like r²: a slope of 2 here. " +
			"To the left it meets the floor that the horizon leaves, or round-off, which grows like 1/r. To the right the probes leave the stable set.",
		Draw: drawBiasByRadius,
	},
	{
		Name: "histogram", Summary: "how well unbiased estimates point along the gradient",
		Lesson: estimateLesson + "An estimate need not be near the gradient to be useful. It must point downhill: ⟨Ĝ, ∇f⟩ ≥ μ₁‖∇f‖², the event M₁ of (7.10). " +
			"The ratio has the mean 1, and more samples gather it there. The line is μ₁ = 0.1 of Figure 7.4.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			t, ready := p.drawn(w)
			f := histogram("estimates: alignment", "⟨Ĝ,∇f⟩/‖∇f‖²", t.alignments, ready, printedMu1, r)
			if len(t.alignments) > 0 {
				f.Stats = append([]figure.Stat{figure.Share("above 0.1", 1-atMost(t.alignments, printedMu1), figure.Bound)}, f.Stats...)
			}
			return f
		},
	},
	{
		Name: "histogram-size", Summary: "how long unbiased estimates are beside the gradient",
		Lesson: estimateLesson + "An estimate must also not be too long: ‖Ĝ‖² ≤ μ₂‖∇f‖², the event M₂ of (7.10). A safe step shrinks like μ₁/μ₂, " +
			"and the ratio falls like 1/N. The line is μ₂ = 35 of Figure 7.4.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			t, ready := p.drawn(w)
			f := histogram("estimates: size", "‖Ĝ‖²/‖∇f‖²", t.sizes, ready, printedMu2, r)
			if len(t.sizes) > 0 {
				f.Stats = append([]figure.Stat{figure.Share("under 35", atMost(t.sizes, printedMu2), figure.Bound)}, f.Stats...)
				f.Stats = append(f.Stats, figure.Stat{Label: "99% under", Value: stat.Quantile(0.99, stat.Empirical, t.sizes, nil)})
			}
			return f
		},
	},
}

func (c curves) series(which int, name string, role figure.Role, pick func(lqr.Accuracy) float64) figure.Series {
	s := figure.Series{Name: name, Role: role, X: c.at}
	for _, accuracy := range c.accuracy[which*len(c.at):][:len(c.at)] {
		s.Y = append(s.Y, pick(accuracy))
	}
	return s
}

func biasOf(a lqr.Accuracy) float64  { return a.Bias }
func errorOf(a lqr.Accuracy) float64 { return a.Error }

// biasFigure is what the two figures of the bias share. It marks the scenario's own estimate at x.
func biasFigure(w *task.Work, p problem, title string, axis figure.Axis, x float64, c curves, series ...figure.Series) figure.Figure {
	now := lqr.Accuracy{Bias: math.NaN(), Error: math.NaN()}
	if c.accuracy != nil {
		now = c.accuracy[len(c.accuracy)-1]
	}
	f := figure.Figure{Title: title, X: axis, Y: figure.Axis{Label: "bias", Log: true}, Series: series}
	f.Add(figure.Point("", x, now.Bias, figure.Disc, figure.Main))
	f.Stats = []figure.Stat{{Label: "bias", Value: now.Bias, Role: figure.Main}, {Label: "whole error", Value: now.Error}}
	f.Fit()
	f.Y = f.Y.Spanning(min(f.Y.Min, 0.1), min(f.Y.Max, 1e3)) // unstable probes give anything
	switch s := p.solved(w); {
	case c.accuracy == nil:
		f.Notice = "rolling out…"
	case s.InitialGradient.Norm() == 0:
		f.Notice = "the gradient is zero at the start"
	case now.Drowned:
		f.Stats[1] = figure.Stat{Note: "lost in round-off", Role: figure.Bad}
	case now.Bias > 1e3 || math.IsNaN(now.Bias):
		f.Stats[1] = figure.Stat{Note: "unstable probes", Role: figure.Bad}
		f.Add(figure.Point("", x, f.Y.Max, figure.Cross, figure.Bad))
	}
	if samples := p.settings.Sampling.Samples; c.share > 0 && c.share < 1 {
		f.Stats = slices.Insert(f.Stats, 1, figure.Remark(fmt.Sprintf("from %.0f of %d samples", c.share*float64(samples), samples)))
	}
	return f
}

func drawBias(w *task.Work, p problem, _ model.Request) figure.Figure {
	s := p.settings.Sampling
	c, _ := ask(w, p, horizonsTask, s, 0)
	return biasFigure(w, p, "estimate's bias by horizon", figure.Axis{Label: "τ", Max: 2 * s.Horizon}, s.Horizon, c,
		c.series(1, "r "+figure.Number(widerBy*s.Radius), figure.Second, biasOf),
		c.series(0, "error", figure.Guide, errorOf).Dash(),
		c.series(0, "r "+figure.Number(s.Radius), figure.Main, biasOf).Pin())
}

func drawBiasByRadius(w *task.Work, p problem, _ model.Request) figure.Figure {
	s, axis := p.settings.Sampling, radii
	axis.Label = "r"
	c, _ := ask(w, p, radiiTask, s, 0)
	return biasFigure(w, p, "estimate's bias by radius", axis, s.Radius, c,
		c.series(0, "error", figure.Guide, errorOf).Dash(), c.series(0, "bias", figure.Main, biasOf).Pin())
}

// histogram draws ascending values, with a line at a threshold. The last bin holds all beyond it.
func histogram(title, label string, sorted []float64, ready bool, threshold float64, r model.Request) figure.Figure {
	f := figure.Figure{Title: title, X: figure.Axis{Label: label}, Y: figure.Axis{Label: "%"}}
	if len(sorted) == 0 {
		f.Notice = "drawing estimates…"
		if ready {
			f.Notice = "the gradient is zero at the start"
		}
		return f
	}
	f.X = control.Snug(f.X, min(0, sorted[0]), max(1.2*threshold, stat.Quantile(0.995, stat.Empirical, sorted, nil)))
	r.Widen(&f)
	const bins = 40
	columns := figure.Series{Name: "share of trials (%)", Unlisted: true, Kind: figure.Columns, Role: figure.Main, Pinned: true}
	var below, tallest float64
	for i := range bins {
		upTo := 1.0
		if i < bins-1 {
			upTo = atMost(sorted, f.X.At(float64(i+1)/float64(bins)))
		}
		columns.Append(f.X.At((float64(i)+0.5)/float64(bins)), 100*(upTo-below))
		below, tallest = upTo, math.Max(tallest, 100*(upTo-below))
	}
	f.Y = control.Snug(f.Y, 0, tallest)
	r.Widen(&f)
	f.Add(columns, figure.Segment("threshold of Figure 7.4", threshold, 0, threshold, f.Y.Max, figure.Bound))
	f.Stats = []figure.Stat{{Label: "mean", Value: stat.Mean(sorted, nil)}, figure.Remark(fmt.Sprintf("%d trials", len(sorted)))}
	return f
}
