package knobs

import (
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/figure"
)

// Batch is the handle of BatchKnob.
const Batch model.NumberKnob = "batch"

const minibatchNoise = "minibatch"

// These are NoiseKnob with minibatches among its choices, for the labs that have the knobs of Table, and their size.
var (
	NoiseOrBatchKnob = Noise.Declare(model.Knob{
		Meaning: NoiseKnob.Meaning, Help: NoiseKnob.Help, Default: NoiseKnob.Default, Unset: NoiseKnob.Default.Text + ", or minibatch with data",
		Choices: append(slices.Clone(NoiseKnob.Choices), model.Option{Name: minibatchNoise, Help: "from the rows that each batch happens to hold: it grows with the error"}),
		Derive: func(s model.Scenario) (model.Setting, bool) {
			return model.Text(minibatchNoise), HasData(s) && !s.Sets(Noise)
		},
	})
	BatchKnob = Batch.Declare(model.Knob{
		Kind: model.Integer, Meaning: "noise", Help: "rows in a batch, drawn afresh at each step", OverruledBy: NeedsMinibatch,
		Default: model.Number(32), Unset: "32, or all the rows if fewer", Min: 1, Max: datafile.MaxExamples,
		Range: func(s model.Scenario) (lo, hi float64, why string) {
			return 1, mostBatch(s, datafile.MaxExamples), "(the rows of the table)"
		},
		Nudge: func(_ model.Scenario, batch float64, up bool) float64 { // to the next power of two
			if up {
				return math.Exp2(math.Floor(math.Log2(batch)) + 1)
			}
			return math.Exp2(math.Ceil(math.Log2(batch)) - 1)
		},
		Slider: func(s model.Scenario) figure.Axis { return figure.Axis{Min: 1, Max: mostBatch(s, 4096), Log: true} },
	})
)

func mostBatch(s model.Scenario, withoutData float64) float64 {
	if HasData(s) {
		return float64(len(datasetOf(s).Rows))
	}
	return withoutData
}

// IsMinibatch reports whether the noise is that of minibatches.
func IsMinibatch(s model.Scenario) bool { return Noise.In(s) == minibatchNoise }

// NeedsMinibatch overrules a knob that has no effect under white noise.
func NeedsMinibatch(s model.Scenario) model.Handle {
	if IsMinibatch(s) {
		return nil
	}
	return Noise
}

// NeedsWhiteNoise overrules a knob that has no effect under minibatch noise.
func NeedsWhiteNoise(s model.Scenario) model.Handle {
	if IsMinibatch(s) {
		return Noise
	}
	return nil
}
