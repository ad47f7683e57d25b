package flow

import (
	"math"

	"rhoscope/dynamics/flow"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
)

const gradient, heavyBall, nesterov = "gradient", "heavy-ball", "nesterov"

// The handles of the knobs.
const (
	methodHandle model.ChoiceKnob = "method"
	betaHandle   model.NumberKnob = "beta"
	gammaHandle  model.NumberKnob = "gamma"
)

// The flow's knobs stay in this lab, since its β and γ are on another scale than the discrete method's.
var (
	method = methodHandle.Declare(model.Knob{
		Default: model.Text(gradient), Clears: []model.Handle{betaHandle, gammaHandle},
		Help: "which flow, and a rule that tunes its β and γ",
		Choices: []model.Option{
			{Name: gradient, Help: "the first-order gradient flow, which has no inertia"},
			{Name: heavyBall, Help: "the fastest flow with γ = 0"},
			{Name: nesterov, Help: "the fastest flow with γ = β; it needs κ of at least 4"},
			{Name: knobs.Custom, Help: "the second-order flow with your own β and γ, starting from 0 and 0"},
		},
		Derive: func(s model.Scenario) (model.Setting, bool) {
			return model.Text(knobs.Custom), s.Sets(betaHandle, gammaHandle)
		},
	})
	beta = parameter(betaHandle.Declare(model.Knob{
		Symbol: "β", Help: "momentum: the friction is 1−β",
		Slider: model.Linear(0, 1), Show: knobs.ShowNearOne,
		Nudge: func(s model.Scenario, value float64, up bool) float64 {
			return knobs.NudgeMomentum(kappaOf(s), value, up)
		},
	}), func(f flow.Flow) float64 { return f.Beta })
	gamma = parameter(gammaHandle.Declare(model.Knob{
		Symbol: "γ", Help: "look-ahead: extra friction in proportion to each mode's curvature",
		Show:   knobs.ShowNearOne,
		Slider: func(s model.Scenario) figure.Axis { return figure.Axis{Max: math.Sqrt(kappaOf(s))} },
		Nudge: func(s model.Scenario, value float64, up bool) float64 {
			return model.Add(figure.RoundUp(max(1, math.Abs(value))/20))(s, value, up)
		},
	}), func(f flow.Flow) float64 { return f.Gamma })
)

func parameter(k *model.Knob, of func(flow.Flow) float64) *model.Knob {
	k.Unset, k.Default, k.Min, k.Max, k.ByHand = "the method's", model.Number(0), -math.MaxFloat64, math.MaxFloat64, frozen
	k.Derive = func(s model.Scenario) (model.Setting, bool) {
		chosen, err := flowOf(s, kappaOf(s))
		return model.Number(of(chosen)), err == nil && !s.IsSet(k.Name)
	}
	return k
}

// kappaOf is κ, or 1 while the spectrum is bad input.
func kappaOf(s model.Scenario) float64 {
	eigenvalues, _ := knobs.SpectrumOf(s)
	return max(1, eigenvalues.Kappa())
}

// flowOf is the named flow, with the β and γ that the user set in place of its own.
func flowOf(s model.Scenario, kappa float64) (flow.Flow, error) {
	named, _ := methodHandle.Stored(s)
	momentum, hasBeta := betaHandle.Stored(s)
	lookAhead, hasGamma := gammaHandle.Stored(s)
	var base flow.Flow
	switch named {
	case heavyBall:
		base = flow.HeavyBall(kappa)
	case nesterov:
		if hasBeta {
			base.Gamma = momentum
		} else if kappa >= flow.NesterovKappa {
			base = flow.Nesterov(kappa)
		} else {
			return flow.Nesterov(flow.NesterovKappa), model.Impossible(methodHandle.Name(), "the nesterov flow needs κ of at least %d, not %s: raise κ or choose heavy-ball",
				flow.NesterovKappa, figure.Down(kappa, 6))
		}
	case knobs.Custom:
	default:
		base = flow.Gradient(kappa)
	}
	if !hasBeta && !hasGamma && named != knobs.Custom {
		return base, nil
	}
	if hasBeta {
		base.Beta = momentum
	}
	if hasGamma {
		base.Gamma = lookAhead
	}
	return flow.Custom(kappa, base.Beta, base.Gamma), nil
}

// frozen makes the flow custom, so that it no longer follows κ. Under Nesterov γ stays tied to β.
func frozen(s model.Scenario) model.Scenario {
	chosen, _ := flowOf(s, kappaOf(s))
	if named, _ := methodHandle.Stored(s); named == nesterov && !s.Sets(gammaHandle) {
		return betaHandle.Set(s, chosen.Beta)
	}
	return custom(s, chosen.Beta, chosen.Gamma)
}

func custom(s model.Scenario, beta, gamma float64) model.Scenario {
	s = methodHandle.Set(s, knobs.Custom)
	s = betaHandle.Set(s, beta)
	return gammaHandle.Set(s, gamma)
}
