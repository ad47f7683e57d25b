package tradeoff

import (
	"math"
	"slices"
	"strconv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/kit"
	"rhoscope/model/labs/modal"
)

var design = model.Figure[problem]{
	Name: "design", Summary: "the best design's parameters, and its noise beside the families' at the same settling time",
	Draw: drawDesign,
	Lesson: `
The bars are the noise J at this settling time; shorter is better. The
families treat m and L alike, while the best design is quiet where this
spectrum has its eigenvalues. A larger pane shows that mode by mode.

The free optimum may need a large γ, and may sit close to divergence:
"L may grow by" says how close. The knob margin buys room, and restrict
keeps to what PyTorch's SGD can express. The numbers are then its arguments:

  lr = α    momentum = β    nesterov = (γ = β > 0)

They have enough digits to keep Tₛ and the room in L within 1%. The eval
command prints them in full.`,
}

func drawDesign(w *model.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "J at Tₛ = " + figure.Number(p.ts) + ", " + string(p.Noise) + " noise"}
	best, ready := p.best(w)
	f.Bars = []figure.Bar{
		{Label: "best design", Value: best.J, Role: figure.Main, Pinned: true},
		{Label: "HB family", Value: p.tunedJ(w, dynamics.HeavyBallFamily), Role: figure.Second},
		{Label: "NA family", Value: p.tunedJ(w, dynamics.NesterovFamily), Role: figure.Third},
		{Label: "floor", Value: p.class().Lower(p.ts).Min, Role: figure.Bound, Note: "Theorem 3.2"},
	}
	if nesterov, exists := p.member(dynamics.NesterovFamily, p.ts); !exists {
		f.Bars[2].Text = "too slow"
		if nesterov.SettlingTime() < p.ts {
			f.Bars[2].Text = "ends at " + figure.Number(nesterov.SettlingTime())
		}
	}
	if !ready {
		f.Bars[0].Value, f.Bars[0].Text = math.NaN(), figure.Waiting
		f.Stats = []figure.Stat{{Label: "α", Value: math.NaN()}, {Label: "β", Value: math.NaN()}, {Label: "γ", Value: math.NaN()}}
	} else {
		f.Stats = p.recipe(best.Method)
	}
	if r.Rows >= kit.Roomy && p.sigma > 0 {
		f.X, f.Y = modal.EigenvalueAxis(p.Spectrum, r.Cols), figure.Axis{Label: "Ĵ(λ)", Log: true}
		curve := func(name string, role figure.Role, m dynamics.Method) figure.Series {
			lambdas := figure.Axis{Min: p.Spectrum.M(), Max: p.Spectrum.L(), Log: f.X.Log}.Samples(2 * r.Cols)
			return figure.Curve(name, role, lambdas, func(lambda float64) float64 { return m.ModalJ(min(max(lambda, m.M()), m.L), p.noise()) }).Unlist()
		}
		heavyBall, _ := p.member(dynamics.HeavyBallFamily, p.ts)
		f.Add(curve("HB family", figure.Second, heavyBall))
		if nesterov, exists := p.member(dynamics.NesterovFamily, p.ts); exists {
			f.Add(curve("NA family", figure.Third, nesterov))
		}
		if ready {
			f.Add(curve("best design", figure.Main, best.Method).Pin())
		}
	}
	return f
}

// recipe is what a user needs to run a design.
func (p problem) recipe(m dynamics.Method) []figure.Stat {
	digits := enoughDigits(m)
	parameter := func(label string, value float64) figure.Stat {
		return figure.Stat{Label: label, Value: value, Text: figure.Digits(value, digits), Role: figure.Main}
	}
	room := kit.HeadroomStat(m)
	if room.Value < thinHeadroom {
		room.Role = figure.Bad
	}
	if p.Restrict == front.Any {
		return []figure.Stat{parameter("α", m.Alpha), parameter("β", m.Beta), parameter("γ", m.Gamma), room}
	}
	nesterov := kit.Words("nesterov", "False", figure.Main)
	if m.Gamma > 0 { // PyTorch refuses nesterov=True without momentum
		nesterov.Text = "True"
	}
	return []figure.Stat{parameter("lr", m.Alpha), parameter("momentum", m.Beta), nesterov, room}
}

// enoughDigits is how many digits of the parameters keep the settling time and the headroom to 1%.
func enoughDigits(m dynamics.Method) int {
	const all = 17
	for digits := 4; digits < all; digits++ {
		round := func(x float64) float64 {
			rounded, _ := strconv.ParseFloat(figure.Digits(x, digits), 64)
			return rounded
		}
		typed := dynamics.Custom(m.Kappa, m.L, round(m.Alpha), round(m.Beta), round(m.Gamma))
		if typed.SettlingTime() <= 1.01*m.SettlingTime() && kit.Headroom(typed) >= 0.99*kit.Headroom(m) {
			return digits
		}
	}
	return all
}

var parameters = model.Figure[problem]{
	Name: "parameters", Summary: "how the best α, β and γ change along the front",
	Draw: drawParameters,
	Lesson: `
The parameters of the best design at each settling time, with the step as
αL and the momentum as 1 − β, on a log scale. γ is left out where it is
not positive.

At the left end the design is tuned heavy-ball. Given more time, it sheds
momentum under iterate noise. Under gradient noise it shortens the step
instead, since that noise enters as α·σ.`,
}

func drawParameters(w *model.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: "parameters along the front", X: p.timeAxis(), Y: figure.Axis{Log: true}}
	best, ready := p.best(w)
	var shown []float64
	for _, line := range []struct {
		name string
		role figure.Role
		of   func(front.Design) float64
	}{
		{"αL", figure.Main, func(d front.Design) float64 { return d.Method.Alpha * d.Method.L }},
		{"1−β", figure.Second, func(d front.Design) float64 { return 1 - d.Method.Beta }},
		{"γ", figure.Third, func(d front.Design) float64 { return d.Method.Gamma }},
	} {
		series, here := p.along(w, line.name, line.role, line.of).Pin(), math.NaN()
		if ready {
			here = line.of(best)
		}
		if line.name != "γ" { // it passes through 0, which would stretch the scale
			shown = append(shown, series.Y...)
		} else if len(shown) > 0 {
			f.Y = f.Y.Spanning(slices.Min(shown), max(slices.Max(shown), slices.Max(append(series.Y, 0))))
		}
		f.Add(series, figure.Point("", p.ts, here, figure.Disc, line.role))
		f.Stats = append(f.Stats, figure.Stat{Label: line.name, Value: here, Role: line.role})
	}
	return f
}
