package tradeoff

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var scaling = model.Figure[problem]{
	Name: "scaling", Summary: "how the least noise grows with κ when the settling time keeps pace with the fastest",
	Draw: drawScaling, Unfit: needsQuadratic,
	Lesson: `
Keep Tₛ the same multiple of the fastest settling time, so that it grows
as √κ, and let the valley narrow. The blue line is the least J of any
method, divided by κ. In the end it rises, because J grows as κ^1.5:

  J·Tₛ ≥ σ²κ²/64  and  Tₛ ≤ √κ/c  give  J ≥ σ²c·κ^1.5/64

That is Theorem 2.8, and the red floor. Tuned gradient descent is
slower, so it may pass under that floor: its J grows only as κ. Acceleration
costs a factor √κ in noise, however it is tuned. The numbers say how J grows
at the right edge. These laws are those of iterate noise.

A spectrum that sets its own κ (a file, toeplitz) cannot be stretched, so
the lines are then those of a geometric one of the same size.`,
}

const scalingPoints = 16

// stretch is a problem at several κ, each with ts at the same multiple of the fastest.
type stretch struct {
	problems [scalingPoints]front.Problem
	multiple float64
}

type scaled struct{ best, gradient [scalingPoints]float64 }

var scaledNoise = task.Task[stretch, scaled]{
	Label: "designing for each κ",
	Run: func(job *task.Job[scaled], s stretch) (scaled, error) {
		var result scaled
		err := parallel.For(job, scalingPoints, func(_, i int) {
			// Either call fails only with the context, which For reports.
			p := s.problems[i]
			if designs, err := p.Curve(job, []float64{s.multiple * p.Fastest()}); err == nil {
				result.best[i] = designs[0].J
			}
			gradient := dynamics.Gradient.Method(p.Spectrum.Kappa(), p.Spectrum.L(), 0)
			result.gradient[i], _ = p.Settle(gradient).J(job)
		})
		return result, err
	},
}

// stretched is the problem with another κ.
func (p problem) stretched(kappa float64) problem {
	if p.scenario.OverruledBy(knobs.Kappa.Name()) != "" {
		p.Spectrum = spectrum.Geometric(kappa, p.Spectrum.L(), max(2, p.Spectrum.N()))
	} else { // without a file there is no error
		p.Spectrum, _ = knobs.SpectrumOf(knobs.Kappa.Set(p.scenario, kappa))
	}
	return p
}

func drawScaling(w *task.Work, p problem, r model.Request) figure.Figure {
	kappa := p.Spectrum.Kappa()
	job := stretch{multiple: p.ts / p.Fastest()}
	f := figure.Figure{
		Title: "J/κ at " + figure.Times(job.multiple) + " least Tₛ, " + string(p.Noise) + " noise",
		X:     figure.Axis{Label: "κ", Log: true}.Spanning(1, min(max(1e6, 1e4*kappa), max(knobs.MaxKappa, kappa))),
		Y:     figure.Axis{Label: "J/κ", Log: true},
	}
	if p.sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	r.Widen(&f)
	kappas := f.X.Samples(scalingPoints)
	floor := figure.Series{Name: "floor", Role: figure.Bad, Unlisted: true, X: kappas}
	for i, kappa := range kappas {
		other := p.stretched(kappa)
		job.problems[i] = other.Problem
		floor.Y = append(floor.Y, other.class().Lower(job.multiple*other.Fastest()).Min/kappa)
	}
	result, ready := scaledNoise.Get(w, job)
	line := func(name string, role figure.Role, unit [scalingPoints]float64) figure.Series {
		const last = scalingPoints - 1
		series, slope := figure.Series{Name: name, Role: role}, math.NaN()
		if ready {
			for i, j := range unit {
				series.Append(kappas[i], j*p.sigma*p.sigma/kappas[i])
			}
			slope = math.Log(unit[last]/unit[last-2]) / math.Log(kappas[last]/kappas[last-2])
		}
		f.Stats = append(f.Stats, figure.Stat{Label: name, Value: slope, Role: role})
		if ready {
			f.Stats[len(f.Stats)-1].Text = "J∝κ^" + figure.Digits(slope, 2)
		}
		return series
	}
	best, gradient := line("best", figure.Main, result.best).Pin(), line(lineup.Gradient.Name, lineup.Gradient.Role, result.gradient).Dash()
	gradient.Name += " (slower)"
	heights := slices.DeleteFunc(slices.Concat(best.Y, gradient.Y, floor.Y[scalingPoints-1:]), func(y float64) bool { return !f.Y.Holds(y) })
	if len(heights) > 0 {
		f.Y.Min, f.Y.Max = figure.RoundDown(slices.Min(heights)/3), figure.RoundUp(slices.Max(heights))
	}
	r.Widen(&f)
	foot := min(f.Y.Min, slices.Min(floor.Y))
	under := figure.Series{Name: "too quiet for that speed", Kind: figure.Area, Role: figure.Bad, Legend: figure.Detail,
		X: slices.Concat(kappas, []float64{f.X.Max, f.X.Min}), Y: slices.Concat(floor.Y, []float64{foot, foot})}
	f.Add(under, floor, gradient, best)
	if design, ready := p.best(w); ready {
		f.Add(figure.Point("", kappa, design.J/kappa, figure.Disc, figure.Main).Pin())
	}
	return f
}
