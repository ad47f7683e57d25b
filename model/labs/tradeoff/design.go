package tradeoff

import (
	"math"
	"slices"
	"strconv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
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

They are for full batches. A minibatch's noise grows with the error, which
white noise does not, and it can make this very design diverge. To design
for minibatches, give the table itself with --data.

They have enough digits to keep Tₛ and the room in L within 1%. A larger
pane writes the call with all their digits, as the eval command does.` + smoothLesson,
}

func drawDesign(w *task.Work, p problem, r model.Request) figure.Figure {
	if p.smooth {
		return p.drawProvedDesign(w)
	}
	f := figure.Figure{Title: "J at Tₛ = " + figure.Number(p.ts) + ", " + string(p.Noise) + " noise"}
	best, ready := p.best(w)
	f.Bars = []figure.Bar{
		{Label: "best design", Value: best.J, Role: figure.Main, Pinned: true},
		heavyBalls.Bar(p.tunedJ(w, heavyBalls.Tuning)),
		nesterovs.Bar(p.tunedJ(w, nesterovs.Tuning)),
		{Label: "floor", Value: p.class().Lower(p.ts).Min, Role: figure.Bound, Note: "Thm 3.2", Priority: figure.Detail},
	}
	for i := 0; i < 3 && p.Spectrum.Estimated(); i++ { // a whole number is otherwise written in full
		f.Bars[i].Value = figure.Rounded(f.Bars[i].Value, 3)
	}
	if nesterov, exists := p.member(dynamics.NesterovFamily, p.ts); !exists {
		f.Bars[2].Text = "too slow"
		if nesterov.SettlingTime() < p.ts {
			f.Bars[2].Text = "ends at " + figure.Down(nesterov.SettlingTime(), 3)
		}
	}
	if !ready {
		f.Bars[0].Value, f.Bars[0].Text = math.NaN(), figure.Waiting
		f.Stats = []figure.Stat{{Label: "α", Value: math.NaN()}, {Label: "β", Value: math.NaN()}, {Label: "γ", Value: math.NaN()}}
	} else {
		f.Stats = p.recipe(best.Method)
		if p.Restrict != front.Any {
			f.Table = torchCall(best.Method)
		}
	}
	if p.sigma > 0 {
		f.X, f.Y = quadratic.EigenvalueAxis(p.Spectrum), figure.Axis{Label: "Ĵ(λ)", Log: true}
		curve := func(name string, role figure.Role, m dynamics.Method) figure.Series {
			lambdas := figure.Axis{Min: p.Spectrum.M(), Max: p.Spectrum.L(), Log: f.X.Log}.Samples(r.Resolution)
			steady := p.steady(m)
			return figure.Curve(name, role, lambdas, func(lambda float64) float64 { return steady.ModalJ(m.At(min(max(lambda, m.M()), m.L))) })
		}
		var own figure.Series
		if ready {
			own = curve("best design", figure.Main, best.Method).Pin()
		}
		for _, family := range []lineup.Rival{heavyBalls, nesterovs} {
			if method, exists := p.member(family.Tuning, p.ts); exists {
				line := curve(family.Name, family.Role, method)
				if !slices.EqualFunc(line.Y, own.Y, alike) { // or the best design would hide it
					f.Add(line)
				}
			}
		}
		if ready {
			f.Add(own)
		}
	}
	return f
}

// recipe is what a user needs to run a design.
func (p problem) recipe(m dynamics.Method) []figure.Stat {
	digits := p.enoughDigits(m)
	typed := rounded(m, digits)
	parameter := func(label string, value float64) figure.Stat {
		return figure.Stat{Label: label, Value: value, Text: figure.Digits(value, digits), Role: figure.Main}
	}
	room := lineup.HeadroomStat(typed)
	if room.Value < thinHeadroom {
		room.Role = figure.Bad
	}
	if p.Restrict == front.Any {
		return []figure.Stat{parameter("α", typed.Alpha), parameter("β", typed.Beta), parameter("γ", typed.Gamma), room}
	}
	nesterov := figure.Words("nesterov", torchNesterov(typed), figure.Main)
	return []figure.Stat{parameter("full-batch lr", typed.Alpha), parameter("momentum", typed.Beta), nesterov, room}
}

// enoughDigits is how many digits of the parameters keep the settling time and the headroom to 1%,
// and a time that is promised by proof to all the digits that are shown of it.
func (p problem) enoughDigits(m dynamics.Method) int {
	const all = 17
	longest := 1.01 * p.settlingTime(m)
	if p.smooth {
		longest = min(longest, (1+1e-4)*p.ts)
	}
	for digits := 4; digits < all; digits++ {
		typed := rounded(m, digits)
		if p.settlingTime(typed) <= longest && lineup.Headroom(typed) >= 0.99*lineup.Headroom(m) {
			return digits
		}
	}
	return all
}

// rounded is the method as a user would type it. A β or γ too small to show in so many decimals is 0.
func rounded(m dynamics.Method, digits int) dynamics.Method {
	round := func(x, least float64) float64 {
		if math.Abs(x) < least {
			return 0
		}
		x, _ = strconv.ParseFloat(figure.Digits(x, digits), 64)
		return x
	}
	least := math.Pow10(-digits - 1)
	return dynamics.Custom(m.Kappa, m.L, round(m.Alpha, 0), round(m.Beta, least), round(m.Gamma, least))
}

// torchNesterov is the argument nesterov of PyTorch's SGD, which refuses True without momentum.
func torchNesterov(m dynamics.Method) string {
	if m.Gamma > 0 {
		return "True"
	}
	return "False"
}

// torchCall writes a restricted design in full, as the rows of a table.
func torchCall(m dynamics.Method) []figure.Row {
	return []figure.Row{
		{Cells: []string{"# for full batches only: for minibatches use --data"}, Priority: figure.Detail},
		{Cells: []string{"torch.optim.SGD(params, lr=" + figure.Exact(m.Alpha) + ","}, Priority: figure.Detail},
		{Cells: []string{"    momentum=" + figure.Exact(m.Beta) + ", nesterov=" + torchNesterov(m) + ")"}, Priority: figure.Detail},
	}
}
