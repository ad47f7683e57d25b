package knobs

import (
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
)

// MaxKappa is the largest condition number.
const MaxKappa = 1e12

const leastL, mostL = 1e-30, 1e30

// The handles of the knobs.
const (
	Kappa model.NumberKnob = "kappa"
	L     model.NumberKnob = "L"
	N     model.NumberKnob = "n"
	Shape model.ChoiceKnob = "spectrum"
)

// These describe the Hessian's eigenvalues, unless a file gives them.
var (
	KappaKnob = Kappa.Declare(model.Knob{
		Symbol: "κ", Meaning: "spectrum", Help: "condition number L/m: how narrow the valley is",
		Default: model.Number(25), Min: 1, Max: MaxKappa, Nudge: model.Round, Slider: model.Log(1, MaxKappa),
		OverruledBy: scaleSetBy, Derive: dictated(scaleSetBy, spectrum.Spectrum.Kappa),
	})
	largestKnob = L.Declare(model.Knob{
		Meaning: "spectrum", Help: "largest eigenvalue: the curvature of the steepest direction",
		Default: model.Number(1), Min: leastL, Max: mostL, Nudge: model.Round, Slider: model.Log(1e-3, 1e3),
		OverruledBy: scaleSetBy, Derive: dictated(scaleSetBy, spectrum.Spectrum.L),
	})
	dimensionKnob = N.Declare(model.Knob{
		Kind: model.Integer, Meaning: "spectrum", Help: "dimension: the number of eigenvalues",
		Default: model.Number(20), Min: 2, Max: spectrum.MaxRepeated, Range: dimensionRange,
		Nudge: model.Round, Slider: model.Log(2, 1e6),
		OverruledBy: setByFile, Derive: dictated(setByFile, func(s spectrum.Spectrum) float64 { return float64(s.N()) }),
	})
	shapeKnob = Shape.Declare(model.Knob{
		Meaning: "spectrum", Default: model.Text("geometric"),
		Help: "how the eigenvalues lie between m and L", OverruledBy: setByFile,
		Choices: []model.Option{
			{Name: "geometric", Help: "evenly spaced on a log scale"},
			{Name: "uniform", Help: "evenly spaced"},
			{Name: "low", Help: "one at L and all the others at m"},
			{Name: "high", Help: "one at m and all the others at L"},
			{Name: "toeplitz", Help: "those of the n×n matrix with rows −1, 2, −1; it sets κ and L"},
		},
	})
)

// Spectrum lists the knobs that SpectrumOf reads, apart from Kappa, which a lab usually shows earlier.
var Spectrum = []*model.Knob{dimensionKnob, shapeKnob, largestKnob, HessianKnob, flatBelowKnob, ridgeKnob}

// SpectrumOf reads Kappa and the knobs of Spectrum.
func SpectrumOf(s model.Scenario) (spectrum.Spectrum, error) {
	if HasData(s) {
		o, err := outlineOf(s)
		return o.spectrum, err
	} else if s.Sets(Hessian) {
		return fileSpectrum(s)
	}
	shape := spectrum.Geometric
	switch Shape.In(s) {
	case "toeplitz":
		return spectrum.Toeplitz(N.Int(s)), nil
	case "uniform":
		shape = spectrum.Uniform
	case "low":
		shape = spectrum.Low
	case "high":
		shape = spectrum.High
	}
	return shape(Kappa.In(s), L.In(s), N.Int(s)), nil
}

func dimensionRange(s model.Scenario) (lo, hi float64, why string) {
	if shape := Shape.In(s); shape == "low" || shape == "high" {
		return 2, spectrum.MaxRepeated, ""
	}
	return 2, spectrum.MaxDistinct, "when every eigenvalue is distinct (the spectra low and high go to 1e9)"
}

func setByFile(s model.Scenario) model.Handle {
	if HasData(s) {
		return Data
	} else if s.Sets(Hessian) {
		return Hessian
	}
	return nil
}

func scaleSetBy(s model.Scenario) model.Handle {
	by := setByFile(s)
	if by == nil && Shape.In(s) == "toeplitz" {
		return Shape
	}
	return by
}

// dictated derives a knob from the spectrum while another knob overrules it.
func dictated(by func(model.Scenario) model.Handle, of func(spectrum.Spectrum) float64) func(model.Scenario) (model.Setting, bool) {
	return func(s model.Scenario) (model.Setting, bool) {
		if by(s) == nil {
			return model.Setting{}, false
		}
		eigenvalues, err := SpectrumOf(s)
		if err != nil {
			return model.Setting{}, false
		}
		return model.Number(of(eigenvalues)), true
	}
}
