package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// chosenMode is the one mode that every figure lights, in chosenRole.
type chosenMode struct {
	Number int // from 1, at m
	Level  spectrum.Level
	Mode   dynamics.Mode
}

const chosenRole = figure.Third

const modeNumber model.NumberKnob = "mode"

var modeKnob = modeNumber.Declare(model.Knob{
	Kind: model.Integer, Help: "the mode to light in every pane, counted from m to L", Tucked: true,
	Unset: "none", Default: model.Number(math.NaN()), Start: 1, Min: 1, Max: spectrum.MaxDistinct,
	Range: func(s model.Scenario) (lo, hi float64, why string) {
		return 1, modeCount(s), "(the modes of this spectrum; low and high have two)"
	},
	Nudge: func(s model.Scenario, value float64, up bool) float64 {
		return model.Add(figure.RoundDown(modeCount(s)/40))(s, value, up)
	},
	Slider: func(s model.Scenario) figure.Axis { return figure.Axis{Min: 1, Max: modeCount(s)} },
})

func modeCount(s model.Scenario) float64 {
	eigenvalues, err := knobs.SpectrumOf(s)
	if err != nil { // posing the problem reports it
		return spectrum.MaxDistinct
	}
	return float64(eigenvalues.Len())
}

// chosenIn is the mode that a scenario chooses, or nil.
func (p problem) chosenIn(s model.Scenario) *chosenMode {
	if !s.Sets(modeNumber) {
		return nil
	}
	number := modeNumber.Int(s)
	level := p.Spectrum.At(number - 1)
	return &chosenMode{number, level, p.Method.Mode(level)}
}

func (c *chosenMode) name() string { return "mode " + figure.Exact(float64(c.Number)) }

// The action has no word in the footer, which a newcomer reads; the roots name its key.
var chooseMode = model.Action[problem]{
	Key: "c", Help: "choose one mode to light in every pane, or let it go",
	Do: func(_ *task.Work, p problem, st model.State) (model.State, error) {
		if p.chosen != nil {
			if st.Knob == modeNumber.Name() {
				st.Knob = st.Lab().FirstKnob
			}
			return st.With(st.Scenario.Clear(modeNumber)), nil
		}
		st.Knob = modeNumber.Name()
		return st.With(modeNumber.Set(st.Scenario, 1)).Show(roots.Name)
	},
}
