package knobs

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
)

// Custom is the method whose parameters the user chooses.
const Custom = "custom"

// StepRatio is the factor by which a nudge moves α.
const StepRatio = 1.02

const leastAlpha, mostAlpha = 1e-60, 1e60

var methodChoices = []model.Option{
	{Name: string(dynamics.Gradient), Help: "gradient descent with the fastest step, 2/(L+m)"},
	{Name: string(dynamics.HeavyBall), Help: "Polyak's momentum, the fastest of all on quadratics"},
	{Name: string(dynamics.Nesterov), Help: "Nesterov's method (γ = β), tuned for quadratics"},
	{Name: string(dynamics.GradientStandard), Help: "gradient descent with the textbook step 1/L"},
	{Name: string(dynamics.NesterovStandard), Help: "Nesterov's method with the textbook step 1/L"},
	{Name: string(dynamics.TripleMomentum), Help: "the fastest known rate on all smooth strongly convex functions"},
	{Name: string(dynamics.HeavyBallFamily), Help: "heavy-ball slowed to the settling time ts, (3.32)"},
	{Name: string(dynamics.NesterovFamily), Help: "from Nesterov to gradient descent as ts grows, (3.38)"},
	{Name: string(dynamics.GradientReduced), Help: "gradient descent slowed to ts by a shorter step, (3.39)"},
	{Name: string(dynamics.HeavyBallReduced), Help: "critically damped heavy-ball slowed to ts by a shorter step, (3.40)"},
	{Name: string(dynamics.RobustMomentum), Help: "from triple momentum to gradient descent as ts grows"},
	{Name: string(dynamics.RobustAccelerated), Help: "triple momentum slowed to ts on all smooth strongly convex functions, with little gradient noise"},
	{Name: Custom, Help: "your own α, β and γ, starting from 1/L, 0 and 0"},
}

// Method is the knobs that choose a two-step method, for a lab that says where its spectrum comes from.
type Method struct {
	SpectrumOf func(model.Scenario) (spectrum.Spectrum, error)
	Default    dynamics.Tuning
}

// OnQuadratic is the method of the momentum lab, which other labs may mark.
var OnQuadratic = Method{SpectrumOf: SpectrumOf, Default: dynamics.Gradient}

// The handles of the knobs.
const (
	Tuning       model.ChoiceKnob = "method"
	Alpha        model.NumberKnob = "alpha"
	Beta         model.NumberKnob = "beta"
	Gamma        model.NumberKnob = "gamma"
	SettlingTime model.NumberKnob = "ts"
)

// Knobs returns method, ts, alpha, beta and gamma.
func (mk Method) Knobs() []*model.Knob {
	parameter := func(k *model.Knob, of func(dynamics.Method) float64) *model.Knob {
		k.Meaning, k.Unset, k.ByHand, k.Default = "method", "the method's", mk.frozen, model.Number(math.NaN())
		k.Derive = func(s model.Scenario) (model.Setting, bool) {
			if s.IsSet(k.Name) {
				return model.Setting{}, false
			}
			return model.Number(of(mk.parameters(s))), true
		}
		return k
	}
	return []*model.Knob{
		Tuning.Declare(model.Knob{
			Meaning: "method", Default: model.Text(string(mk.Default)),
			Help: "a rule that tunes α, β and γ", Choices: methodChoices, Clears: []model.Handle{Alpha, Beta, Gamma},
			Derive: func(s model.Scenario) (model.Setting, bool) { return model.Text(Custom), overridden(s) },
		}),
		mk.settlingTime(),
		parameter(Alpha.Declare(model.Knob{
			Symbol: "α", Help: "step size: how far each step follows the gradient",
			Min: leastAlpha, Max: mostAlpha, Nudge: model.Ratio(StepRatio), Slider: mk.stepSlider, Unit: mk.stepUnit, Example: "1/L",
		}), func(m dynamics.Method) float64 { return m.Alpha }),
		parameter(Beta.Declare(model.Knob{
			Symbol: "β", Help: "momentum: the share of the last step that carries over",
			Min: -math.MaxFloat64, Max: math.MaxFloat64, Example: "(sqrt(kappa)-1)/(sqrt(kappa)+1)",
			Nudge: mk.nudgeMomentum, Slider: model.Linear(0, 1), Show: ShowNearOne, Needs: mk.whichMomentum(),
		}), func(m dynamics.Method) float64 { return m.Beta }),
		parameter(Gamma.Declare(model.Knob{
			Symbol: "γ", Help: "look-ahead: how far along the last step the gradient is taken",
			Min: -math.MaxFloat64, Max: math.MaxFloat64, Nudge: model.Add(0.05), Slider: model.Linear(0, 1), Show: ShowNearOne,
		}), func(m dynamics.Method) float64 { return m.Gamma }),
	}
}

// whichMomentum refuses a bare --beta where it would move γ too, since in other labs it means heavy-ball.
func (mk Method) whichMomentum() *model.Needs {
	if !mk.Default.LooksAhead() {
		return nil
	}
	return &model.Needs{
		OneOf: []model.Handle{Tuning, Gamma},
		Why:   "does not say which momentum is meant: add --gamma 0 for heavy-ball, or --method " + string(mk.Default) + " for γ = β",
	}
}

// ShowNearOne writes a number so that its distance from 1 stays visible.
func ShowNearOne(value float64) string {
	if math.Abs(1-value) > 0.5 {
		return figure.Number(value)
	}
	return figure.NearOne(1 - value)
}

func (mk Method) settlingTime() *model.Knob {
	return SettlingTime.Declare(model.Knob{
		Symbol: "Tₛ", Meaning: "family", Help: "the settling time 1/(1−ρ) asked of a family",
		Unset: "√κ + 1", Min: 1, Max: 1e15, Nudge: model.Round,
		Derive: func(s model.Scenario) (model.Setting, bool) {
			kappa, _ := mk.scale(s)
			return model.Number(math.Sqrt(kappa) + 1), !s.Sets(SettlingTime) && mk.base(s).IsFamily()
		},
		OverruledBy: func(s model.Scenario) model.Handle {
			if mk.base(s).IsFamily() {
				return nil
			}
			return Tuning
		},
		Range: func(s model.Scenario) (lo, hi float64, why string) {
			if !mk.base(s).IsFamily() {
				return 1, math.Inf(1), ""
			}
			kappa, _ := mk.scale(s)
			lo, hi = mk.base(s).SettlingRange(kappa)
			return lo, hi, "(the settling times of " + string(mk.base(s)) + " at κ = " + figure.Digits(kappa, 6) + ")"
		},
		Slider: func(s model.Scenario) figure.Axis {
			lo, hi := SettlingTime.Range(s)
			kappa, _ := mk.scale(s)
			return figure.Axis{Min: lo, Max: min(hi, 20*kappa), Log: true}
		},
	})
}

// Of returns the spectrum and the method that the scenario chooses.
func (mk Method) Of(s model.Scenario) (spectrum.Spectrum, dynamics.Method, error) {
	eigenvalues, err := mk.SpectrumOf(s)
	if err != nil {
		return eigenvalues, dynamics.Method{}, err
	}
	if base := mk.base(s); (base == dynamics.RobustMomentum || base == dynamics.RobustAccelerated) && eigenvalues.Kappa() == 1 {
		return eigenvalues, dynamics.Method{}, model.Impossible(Tuning.Name(), "%s needs κ above 1", base)
	}
	p := mk.parameters(s)
	if mk.Tuning(s) == "" {
		p = dynamics.Custom(eigenvalues.Kappa(), eigenvalues.L(), p.Alpha, p.Beta, p.Gamma)
	}
	return eigenvalues, p, nil
}

// Tuning is the scenario's named method, or "" if the method is custom.
func (mk Method) Tuning(s model.Scenario) dynamics.Tuning {
	if name := Tuning.In(s); name != Custom {
		return dynamics.Tuning(name)
	}
	return ""
}

// Tied reports whether γ follows β.
func (mk Method) Tied(s model.Scenario) bool { return mk.base(s).LooksAhead() && !s.Sets(Gamma) }

// Adopt returns the scenario with a custom method of these parameters.
func Adopt(s model.Scenario, alpha, beta, gamma float64) model.Scenario {
	s = Tuning.Set(s, Custom)
	s = Alpha.Set(s, alpha)
	s = Beta.Set(s, beta)
	return Gamma.Set(s, gamma)
}

// Tie makes γ follow β in a scenario that has adopted a method.
func Tie(s model.Scenario) model.Scenario {
	return Tuning.Set(s, string(dynamics.Nesterov)).Clear(Gamma)
}

func overridden(s model.Scenario) bool {
	return s.Sets(Alpha, Beta, Gamma)
}

// base is the method that alpha, beta and gamma override.
func (mk Method) base(s model.Scenario) dynamics.Tuning {
	if stored, set := Tuning.Stored(s); set {
		return dynamics.Tuning(stored)
	}
	return mk.Default
}

// scale is κ and L, or ones while the spectrum is bad input.
func (mk Method) scale(s model.Scenario) (kappa, l float64) {
	eigenvalues, err := mk.SpectrumOf(s)
	if err != nil {
		return 1, 1
	}
	return eigenvalues.Kappa(), eigenvalues.L()
}

// parameters is the base method with the overrides in its α, β and γ. With any override, its other fields are stale.
func (mk Method) parameters(s model.Scenario) dynamics.Method {
	kappa, l := mk.scale(s)
	base, m := mk.base(s), dynamics.Method{Parameters: dynamics.Parameters{Alpha: 1 / l}}
	if base != Custom {
		m = base.Method(kappa, l, SettlingTime.In(s))
	}
	if alpha, set := Alpha.Stored(s); set {
		m.Alpha = alpha
	}
	if beta, set := Beta.Stored(s); set {
		m.Beta = beta
		if base.LooksAhead() {
			m.Gamma = m.Beta
		}
	}
	if gamma, set := Gamma.Stored(s); set {
		m.Gamma = gamma
	}
	return m
}

// frozen makes the method custom, so that it no longer follows κ. γ stays tied to β, or at 0.
func (mk Method) frozen(s model.Scenario) model.Scenario {
	m, tied := mk.parameters(s), mk.Tied(s)
	s = Adopt(s, m.Alpha, m.Beta, m.Gamma)
	if tied {
		return Tie(s)
	} else if m.Gamma == 0 {
		return s.Clear(Gamma)
	}
	return s
}

func (mk Method) stepUnit(s model.Scenario) float64 {
	_, l := mk.scale(s)
	return 1 / l
}

func (mk Method) stepSlider(s model.Scenario) figure.Axis {
	_, l := mk.scale(s)
	return figure.Axis{Min: 0.04 / l, Max: 5 / l, Log: true}
}

func (mk Method) nudgeMomentum(s model.Scenario, beta float64, up bool) float64 {
	kappa, _ := mk.scale(s)
	return NudgeMomentum(kappa, beta, up)
}

// NudgeMomentum moves β by a tenth of its distance from 1, or of 1/√κ if that is more, and stops
// at 0 and at 1 on its way past them.
func NudgeMomentum(kappa, beta float64, up bool) float64 {
	distance := math.Abs(1 - beta)
	if !up { // the step up from the new value must come back here
		distance /= 1 - math.Copysign(0.1, 1-beta)
	}
	step := 0.1 * max(distance, 1/math.Sqrt(kappa))
	next := beta + step
	if !up {
		next = beta - step
	}
	for _, stop := range []float64{0, 1} {
		if beta != stop && ((beta < stop) != (next < stop) || math.Abs(next-stop) < 1e-6*step) {
			return stop
		}
	}
	return model.Tidy(next, step)
}
