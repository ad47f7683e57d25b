package control

import (
	"fmt"
	"math"
	"slices"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Solving is the notice of a figure whose problem is not ready.
const Solving = "solving the Riccati equation…"

// curvePoints is the most points of a run that a figure shows.
const curvePoints = 2000

// Gap draws the relative gap against the iteration.
func Gap(title string, whole *History, r model.Request) figure.Figure {
	f := figure.Figure{Title: title, X: figure.Axis{Label: "iteration", Whole: true}, Y: figure.Axis{Label: "gap", Log: true}}
	if whole == nil {
		f.Notice = Solving
		return f
	}
	h := whole.Until(r.Playhead)
	now, lowest, highest := h.Points[h.Last()], 0.1, 1.0
	curve := figure.Series{Name: "gap", Role: figure.Main, Pinned: true, Unlisted: true, Extra: []figure.Column{{Name: "cost"}, {Name: "step"}}}
	for _, k := range spread(0, whole.Last(), curvePoints) { // the scale is the whole run's, so it holds still during a replay
		gap, point := whole.GapAt(k), whole.Points[k]
		if gap > 0 {
			lowest, highest = min(lowest, gap), max(highest, gap)
		}
		if k <= h.Last() {
			curve.Append(float64(k), gap, point.Cost, point.Step)
		}
	}
	if whole.Stop == descent.Unstable { // room to leave by
		highest *= 10
	}
	f.X.Max, f.Y = float64(max(whole.extent(), 1)), f.Y.Spanning(lowest, highest)
	r.Widen(&f)
	if exact := slices.IndexFunc(curve.Y, func(gap float64) bool { return gap <= 0 }); exact > 0 { // no place on a log scale
		f.Add(figure.Series{Role: figure.Main, X: []float64{curve.X[exact-1], curve.X[exact], float64(h.Last())}, Y: []float64{curve.Y[exact-1], f.Y.Min, f.Y.Min}})
	}
	f.Add(curve, figure.Point("", 0, h.GapAt(0), figure.Bullet, figure.Main), figure.Point("", float64(h.Last()), max(h.GapAt(h.Last()), f.Y.Min), figure.Disc, figure.Main))

	f.Stats = []figure.Stat{
		h.RatioStat(),
		h.verdict(),
		{Label: "gap", Value: h.GapAt(h.Last()), Role: figure.Main},
		{Label: "after", Value: float64(h.Last()), Text: fmt.Sprint(h.Last())},
		{Label: "f", Value: now.Cost, Text: figure.Digits(now.Cost, 5)},
		{Label: "f*", Value: h.OptimalCost, Text: figure.Digits(h.OptimalCost, 5), Role: figure.Third},
	}
	if perDecade := h.Trend().PerDecade(); perDecade > 0 {
		f.Stats = append(f.Stats, figure.Stat{Label: "iterations a digit", Value: perDecade})
	}
	if now.Step > 0 {
		f.Stats = append(f.Stats, figure.Stat{Label: "last step", Value: now.Step})
	}
	switch {
	case h.Stop == descent.Unstable:
		end := float64(h.Last())
		f.Add(figure.Point("unstable", end, f.Y.Max, figure.Cross, figure.Bad).Unlist())
		f.Labels = []figure.Label{{Text: "unstable", X: end, Y: f.Y.Max, Side: figure.Left, Role: figure.Bad}}
		f.Stats[0].Role, f.Stats[2].Text = figure.Bad, "∞"
	case math.IsNaN(h.GapAt(0)):
		f.Notice = "the start is already optimal"
	}
	return f
}

// RatioStat is f/f* at the latest iterate.
func (h *History) RatioStat() figure.Stat {
	ratio := h.Ratio(h.Points[h.Last()].Cost)
	stat := figure.Stat{Label: "f/f*", Value: ratio, Role: figure.Main}
	if ratio < 1.5 && !h.Converged() {
		stat.Text = figure.NearOne(1 - ratio)
	}
	return stat
}

func (h *History) verdict() figure.Stat {
	if h.Converged() {
		return figure.Remark("converged")
	}
	return figure.Remark("not converged")
}

// SmallGain writes out a gain of up to eight entries.
func SmallGain(name string, gain *linalg.Matrix, role figure.Role) []figure.Stat {
	if gain.Rows()*gain.Cols() > 8 {
		return nil
	}
	return []figure.Stat{{Label: name, Value: math.NaN(), Text: figure.Matrix(gain.ToRows(), 3), Role: role}}
}

// DominanceCurve is ‖∇f‖² against f − f* along a run.
func DominanceCurve(name string, role figure.Role, h *History) figure.Series {
	curve := figure.Series{Name: name, Role: role}
	early := min(h.Last(), curvePoints/4) // most of the way is covered early
	for _, k := range append(spread(0, early, curvePoints), spread(early, h.Last(), curvePoints)[1:]...) {
		if point := h.Points[k]; h.Measurable(point.Cost) {
			curve.Append(point.Cost-h.OptimalCost, point.GradientSquared)
		}
	}
	return curve
}

// Dominance draws ‖∇f‖² against f − f* along a run, over the series behind.
func Dominance(name string, whole *History, r model.Request, behind ...figure.Series) figure.Figure {
	f := figure.Figure{Title: "gradient dominance", X: figure.Axis{Label: "f − f*", Log: true}, Y: figure.Axis{Label: "‖∇f‖²", Log: true}}
	if whole == nil {
		f.Notice = Solving
		return f
	}
	f.Add(behind...)
	f.Add(DominanceCurve(name, figure.Main, whole))
	f.Fit()
	r.Widen(&f)
	h := whole.Until(r.Playhead)
	now := h.Points[h.Last()]
	f.Series = append(behind[:len(behind):len(behind)], DominanceCurve(name, figure.Main, h).Pin())
	f.Series[len(behind)].Unlisted = len(behind) == 0
	if h.Measurable(now.Cost) {
		f.Add(figure.Point("", now.Cost-h.OptimalCost, now.GradientSquared, figure.Disc, figure.Main))
	}
	switch least := now.LeastDominance; {
	case math.IsInf(least, 1):
		f.Notice = "the start is already optimal"
	case least == 0:
		f.Stats = []figure.Stat{{Label: "least ‖∇f‖²/(f − f*)", Value: 0, Role: figure.Bad}}
	default:
		f.Series = append([]figure.Series{figure.Segment("least ratio", f.X.Min, least*f.X.Min, f.X.Max, least*f.X.Max, figure.Guide).Dash().Unlist()}, f.Series...)
		f.Stats = []figure.Stat{{Label: "least ‖∇f‖²/(f − f*)", Value: least, Note: "(the dotted line)"}}
	}
	return f
}

// Compact makes details of all but the first two stats of each figure.
func Compact[P Subject](figures []model.Figure[P]) []model.Figure[P] {
	figures = slices.Clone(figures)
	for i, declared := range figures {
		figures[i].Draw = func(w *task.Work, p P, r model.Request) figure.Figure {
			f := declared.Draw(w, p, r)
			for i := 2; i < len(f.Stats); i++ {
				f.Stats[i].Priority = figure.Detail
			}
			return f
		}
	}
	return figures
}
