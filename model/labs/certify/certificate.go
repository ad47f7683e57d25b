package certify

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var certificate = model.Figure[problem]{
	Name: "certificate", Summary: "what is proved, and the storage function that proves the noise bound",
	Draw: drawCertificate,
	Lesson: `
A certificate is a storage function of the last two iterates ψ = (x₋, x):

  V = ψᵀXψ + 2·λ₂·f(x)

Without noise, every step lowers V by at least x₋², whichever function of
the class f is. Noise raises it by at most σw²(x₂ + L·λ₂), where x₂ is X's
last entry. V cannot fall for ever, so that number bounds the mean of x².

"For every f" becomes one 3×3 matrix inequality, (2.24), in which λ₁ weighs
the fact that the gradient lies between m·x and L·x. The solver picks the X
and λ with the least bound. The margin is how far inside the inequality they
are: tiny, since the optimum is on its edge. Before a bound is shown, its
point is checked against (2.24) in arithmetic that does not round.
The tight bound's storage function also holds the last few steps.

A larger pane follows V along the noiseless run, where it stays above the sum
of all the x² still to come. Where both lemmas fail it shows instead up to which
κ a rate is proved.`,
}

func drawCertificate(w *task.Work, p problem, r model.Request) figure.Figure {
	m, c := p.Method, p.certificate(w)
	tight, _ := p.tight(w)
	if !p.solved(w) {
		return figure.Figure{Title: "certificate", Notice: figure.Waiting}
	}
	quadratic := figure.Number(p.total(m, worstQuadratic(m)))
	shown := func(value float64, as func(float64) string) string {
		if math.IsNaN(value) {
			return "none"
		}
		return as(value)
	}
	gap := 1 - rateBound(m)
	var plot figure.Figure
	if c != nil && (p.x0 != 0 || p.x1 != 0) {
		plot = p.drawStorage(w, c)
	} else {
		plot = drawRate(w, p, r)
	}
	f := figure.Figure{Title: "certificate", X: plot.X, Y: plot.Y, Series: plot.Series, Table: []figure.Row{
		{Cells: []string{"", "every f", "quadratic", "proved by"}},
		{Cells: []string{"J, tight", shown(p.total(m, p.tightBound(w)), provedNumber), quadratic, p.tightSource(tight)}},
		{Cells: []string{"J, thesis", shown(p.total(m, boundOf(c)), provedNumber), quadratic, p.noiseSource(c)}},
		{Cells: []string{"rate ρ", shown(gap, provedRate), figure.NearOne(m.Gap), source(gap, "Lessard et al. (2016)", "no rate passes")}},
		{Cells: []string{"peak growth", shown(p.peakBound(), provedNumber), figure.Number(p.quadraticPeak(w)), source(p.peakBound(), "Theorem 4.4", p.whyNoPeak())}},
		{Cells: []string{""}, Priority: figure.Detail},
	}}
	if c != nil {
		f.Table = append(f.Table, pointRows(c)...)
		return f
	}
	if tight != nil {
		f.Table = append(f.Table, tightRows(tight)...)
		return f
	}
	f.Stats = []figure.Stat{verdictStat(p.ruling(w))}
	return f
}

func (p problem) tightSource(t *certify.Tight) string {
	switch {
	case t == nil:
		return fmt.Sprintf("memory %d fails", p.memory)
	case meetsQuadratic(p.Method, t.Bound):
		return "no f is worse"
	}
	return fmt.Sprintf("memory %d", p.memory)
}

func tightRows(t *certify.Tight) []figure.Row {
	const holds = "checked in exact arithmetic"
	found := fmt.Sprintf("found in %d Newton steps", t.Steps)
	return []figure.Row{
		{Cells: []string{"the tight bound is " + holds + "; margin " + figure.Digits(t.Margin, 1)}, Short: holds},
		{Cells: []string{found + nearOptimum(t.Gap, t.Bound)}, Short: found, Priority: figure.Detail},
	}
}

func nearOptimum(gap, bound float64) string {
	if math.IsInf(gap, 1) {
		return ""
	}
	return ", within " + figure.Digits(gap/bound, 1) + " of the optimum"
}

// drawStorage shows the certificate at work on the noiseless run: V pays for all the x² still to come.
func (p problem) drawStorage(w *task.Work, c *certify.Certificate) figure.Figure {
	r := p.run(w)
	f := figure.Figure{X: figure.Axis{Label: "t", Max: math.Ceil(r.steps / 4), Whole: true}, Y: figure.Axis{Label: "V"}}
	storage, toCome := figure.Series{Name: "V along the run", Role: figure.Bound}, figure.Series{Name: "Σ x² still to come", Role: figure.Main}
	for i, state := range r.states {
		storage.Append(r.times[i], p.Storage(c.Multipliers, state[0], state[1]))
		toCome.Append(r.times[i], floats.Sum(r.squares[i:]))
	}
	f.Y.Max = figure.RoundUpClosely(p.Storage(c.Multipliers, p.x0, p.x1))
	f.Add(toCome.Pin(), storage.Pin())
	return f
}

func source(bound float64, proof, whyNot string) string {
	if math.IsNaN(bound) {
		return whyNot
	}
	return proof
}

func lemma(c *certify.Certificate) string {
	if c.Test == certify.Objective {
		return "Lemma 2.2"
	}
	return "Lemma 2.1"
}

func (p problem) noiseSource(c *certify.Certificate) string {
	switch {
	case c != nil:
		return lemma(c)
	case p.Method.Gamma != p.Method.Beta:
		return "Lemma 2.2 needs γ = β"
	}
	return "both lemmas fail"
}

func (p problem) whyNoPeak() string {
	switch m := p.Method; {
	case m.Gamma != m.Beta:
		return "needs γ = β"
	case m.Beta <= 0 || m.Beta >= 1:
		return "needs 0 < β < 1"
	}
	return "needs α ≤ 1/L"
}

func pointRows(c *certify.Certificate) []figure.Row {
	const holds = "(2.24) holds in exact arithmetic"
	margin, found, within := "margin "+figure.Digits(c.Margin, 1), fmt.Sprintf("found in %d Newton steps", c.Steps), nearOptimum(c.Gap, c.Bound)
	if c.Steps == 0 {
		margin, found, within = "closed form", "optimal: a quadratic attains it", ""
	}
	store := "V = ψᵀXψ + 2λ₂·f(x)"
	if c.Lambda2 == 0 {
		store = "V = ψᵀXψ"
	}
	three, six := figure.Number, func(v float64) string { return figure.Digits(v, 6) }
	return []figure.Row{
		{Cells: []string{store + ", with ψ = (x₋, x)"}, Priority: figure.Detail},
		{Cells: []string{fmt.Sprintf("X = [ %11s %11s ]   λ₁ = %s", six(c.X1), six(c.X0), six(c.Lambda1))},
			Short: fmt.Sprintf("X [%s %s; %[2]s %s]", three(c.X1), three(c.X0), three(c.X2))},
		{Cells: []string{fmt.Sprintf("    [ %11s %11s ]   λ₂ = %s", six(c.X0), six(c.X2), six(c.Lambda2))},
			Short: fmt.Sprintf("λ₁ %s  λ₂ %s  %s", three(c.Lambda1), three(c.Lambda2), margin)},
		{Cells: []string{holds + "; " + margin}, Short: holds, Priority: figure.Detail},
		{Cells: []string{found + within}, Short: found, Priority: figure.Detail},
	}
}

var rate = model.Figure[problem]{
	Name: "rate", Summary: "the proved settling time against κ, beside the one on quadratics",
	Draw: drawRate,
	Lesson: `
The yellow curve is Tₛ = 1/(1−ρ) for the least ρ at which

  ‖x_t − x*‖ ≤ const·ρᵗ

can be proved for every function of the class. The test is not the thesis's:
it is the off-by-one integral quadratic constraint of Lessard, Recht and
Packard (2016), which relates the gradients of successive steps.

For gradient descent and triple momentum it meets the blue curve, so nothing
is lost beyond quadratics. Tuned heavy-ball is the fastest on quadratics, but
its proof runs out at κ = 9 + 4√5, about 18. A pin keeps its proved time.`,
}

func drawRate(w *task.Work, p problem, r model.Request) figure.Figure {
	m, proved := p.Method, 1/(1-rateBound(p.Method))
	f := figure.Figure{Title: "proved settling time", X: p.kappaAxis(), Y: figure.Axis{Label: "Tₛ", Log: true}}
	r.Widen(&f)
	marks := []figure.Series{
		figure.Point("", m.Kappa, m.SettlingTime(), figure.Ring, figure.Main),
		figure.Point("", m.Kappa, proved, figure.Disc, figure.Bound).Pin(),
	}
	f.Series = append(marks, p.outline(f.X, dynamics.Method.SettlingTime))
	f.Fit() // the proved time blows up where it ends, so it has no say in the scale
	curve := p.alongKappa(w, f.X, r)
	quadratic := curve("quadratic", figure.Main, func(at proofs) float64 { return at.method.SettlingTime() })
	if quadratic.Y != nil && !slices.ContainsFunc(quadratic.Y, f.Y.Holds) {
		f.Notice = divergesThroughout
	}
	bound := curve("proved", figure.Bound, func(at proofs) float64 { return 1 / (1 - at.rate) })
	if within(near, bound, quadratic) {
		quadratic.Priority = figure.Detail
	}
	if within(same, bound, quadratic) {
		labelAs(&f, bound, "proved = quadratic")
	}
	f.Series = append([]figure.Series{quadratic, bound.Pin()}, marks...)
	f.Stats = []figure.Stat{provedStat("Tₛ ≤", "bound", proved, figure.Bound), {Label: "quadratic", Value: m.SettlingTime(), Role: figure.Main}}
	return f
}
