package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
)

// spot is a point of the valley: its coordinates along the eigenvectors of m and of L.
type spot struct{ flat, steep float64 }

const (
	startFlat  model.NumberKnob = "start-flat"
	startSteep model.NumberKnob = "start-steep"
)

const farthestStart = 1e60

var startKnobs = []*model.Knob{
	startKnob(startFlat, "start m", "along the flat direction, m", func(s spot) float64 { return s.flat }),
	startKnob(startSteep, "start L", "along the steep direction, L", func(s spot) float64 { return s.steep }),
}

func startKnob(handle model.NumberKnob, symbol, along string, of func(spot) float64) *model.Knob {
	return handle.Declare(model.Knob{
		Symbol: symbol, Help: "where the run in the valley starts, " + along, Tucked: true, OverruledBy: knobs.SetByRows,
		Unset: "well outside the noise", Default: model.Number(math.NaN()), Min: -farthestStart, Max: farthestStart,
		Derive: func(s model.Scenario) (model.Setting, bool) {
			return model.Number(of(usualStart(s))), !s.Sets(handle) || knobs.SetByRows(s) != nil
		},
		Nudge: func(s model.Scenario, value float64, up bool) float64 {
			return model.Add(figure.RoundDown(math.Abs(of(usualStart(s)))/10))(s, value, up)
		},
	})
}

// usualStart lies well outside the noise of the classic methods at σ = 1. It depends on neither
// the method nor σ, so that a pin starts from the same place and a larger σ looks larger.
func usualStart(s model.Scenario) spot {
	if knobs.IsMinibatch(s) {
		return batchStart(s)
	}
	kappa, l := knobs.Kappa.In(s), knobs.L.In(s)
	plain := dynamics.GradientStandard.Method(kappa, l, 0)
	kick := math.Sqrt(dynamics.Settle(plain, plain.Ends(2), dynamics.Noise{Model: knobs.NoiseOf(s).Model, Sigma: 1}).Power)
	// Tuned gradient descent wanders by (κ+1)/(2√κ) kicks, and the accelerated methods by about κ^¼/2 times that.
	steep := 8.5 * kick * (kappa + 1) / (2 * math.Sqrt(kappa))
	return spot{figure.Rounded(-steep*max(4, 2*math.Pow(kappa, 0.25)), 2), figure.Rounded(steep, 2)}
}

func dragStart(s model.Scenario, _ problem, _ string, flat, steep float64) model.Scenario {
	tidy := func(x float64) float64 { return figure.Rounded(max(-farthestStart, min(x, farthestStart)), 3) }
	return startSteep.Set(startFlat.Set(s, tidy(flat)), tidy(steep))
}
