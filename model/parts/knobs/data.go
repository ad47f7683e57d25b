package knobs

import (
	"context"
	"io"
	"strconv"
	"sync"

	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/figure"
)

// The handles of the knobs.
const (
	Data      model.FileKnob[*dataset] = "data"
	target    model.WordKnob           = "target"
	loss      model.ChoiceKnob         = "loss"
	features  model.ChoiceKnob         = "features"
	intercept model.ChoiceKnob         = "intercept"
)

const noData = "none"

// Table lists the knobs that make a least-squares or logistic problem of a table.
var Table = []*model.Knob{
	Data.Declare(model.Knob{
		Meaning: "spectrum", Default: model.Text(noData), Minor: true, Clears: []model.Handle{target},
		Help: "a table with a row for each example; it sets κ, L and n",
		Choices: []model.Option{
			{Name: noData, Help: "endless rows from a normal law, with labels that are off by σ"},
			{Name: "synthetic", Help: "512 generated rows of five features that are much alike"},
		},
		Load: loadData, Prepare: prepareFit, Detail: dataDetail,
		OverruledBy: func(s model.Scenario) model.Handle {
			if s.Sets(Data) {
				return nil
			}
			return NeedsMinibatch(s)
		},
	}),
	target.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsData, Minor: true, Unset: "auto",
		Help: "the column to predict, by heading or number from 1; unset, the one headed target or label, or else the last",
	}),
	loss.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsData, Default: model.Text("mse"), Help: "what a row's prediction aᵀx costs",
		Choices: []model.Option{
			{Name: "mse", Help: "(aᵀx − y)², as PyTorch's MSELoss"},
			{Name: "logistic", Help: "for two classes, as BCEWithLogitsLoss; the theory holds near the minimiser"},
		},
	}),
	features.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsData, Default: model.Text("raw"), Help: "how the other columns become features",
		Choices: []model.Option{
			{Name: "raw", Help: "as they stand"},
			{Name: "standard", Help: "centred, and divided by their standard deviations"},
		},
	}),
	intercept.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsData, Minor: true, Default: model.Text("on"), Help: "a last feature of ones",
		Choices: []model.Option{{Name: "on", Help: "as nn.Linear has"}, {Name: "off", Help: "as with bias=False"}},
	}),
}

// HasData reports whether the scenario's lab takes a table, and has one.
func HasData(s model.Scenario) bool {
	return s.Lab().Knob(Data.Name()) != nil && Data.Choice(s) != noData
}

// needsData overrules a knob that has no effect without a table.
func needsData(s model.Scenario) model.Handle {
	if HasData(s) {
		return nil
	}
	return Data
}

// SetByRows overrules a knob that a table's own minibatches take the place of.
func SetByRows(s model.Scenario) model.Handle {
	if HasData(s) && IsMinibatch(s) {
		return Data
	}
	return nil
}

// dataset is a table, with what has been learnt of the problems that were made of it.
type dataset struct {
	*datafile.Examples
	mu       sync.Mutex
	outlines map[Recipe]outline
}

var synthetic = sync.OnceValue(func() *dataset { return &dataset{Examples: &datafile.Examples{Rows: minibatch.Synthetic()}} })

func datasetOf(s model.Scenario) *dataset {
	if table, isFile := Data.In(s); isFile {
		return table
	}
	return synthetic()
}

func loadData(ctx context.Context, name string, r io.Reader, progress func(float64)) (model.Data, error) {
	examples, err := datafile.ReadExamples(ctx, name, r, progress)
	if err != nil {
		return nil, err
	}
	return &dataset{Examples: examples}, nil
}

func dataDetail(s model.Scenario) string {
	o, err := outlineOf(s)
	if err != nil {
		return err.Error()
	}
	detail := "the target is " + o.target + "; m = " + figure.Digits(o.spectrum.M(), 4) + ", L = " + figure.Digits(o.spectrum.L(), 4)
	if o.flat > 0 {
		detail += ", zero eigenvalues left out: " + strconv.Itoa(o.flat)
	}
	return detail
}
