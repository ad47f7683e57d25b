package model

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

func isFormula(k *Knob, text string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return k.Numeric() && text != Auto && errors.Is(err, strconv.ErrSyntax)
}

func (s Scenario) read(w *task.Work, k *Knob, a Assignment) (Setting, error) {
	switch {
	case k.Numeric():
		return s.readNumber(w, k, a.Text)
	case a.Data != nil || k.Kind == Word || k.ChoiceIndex(a.Text) >= 0:
		return Setting{Text: a.Text, Data: a.Data}, nil
	case len(k.Choices) == 0:
		return Setting{}, BadInput(k.Name, "%w", ErrNoFiles)
	}
	return Setting{}, BadInput(k.Name, "there is no %q: %s", a.Text, nearest.Hint(a.Text, k.ChoiceNames()))
}

func (s Scenario) readNumber(w *task.Work, k *Knob, text string) (Setting, error) {
	value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	got := Printable(text)
	if isFormula(k, text) {
		var err error
		if value, err = formula.Evaluate(text, s.Scope(w)); err != nil {
			return Setting{}, BadInput(k.Name, "%w", err)
		}
		if whole := math.Round(value); k.Kind == Integer && math.Abs(value-whole) < 1e-9 {
			value = whole
		}
		got += ", which is " + figure.Digits(value, 6)
	}
	switch {
	case math.IsNaN(value):
		return Setting{}, BadInput(k.Name, "must be %s; what was given is not a number", k.Accepts())
	case value < k.Min || value > k.Max || k.Kind == Integer && value != math.Trunc(value):
		return Setting{}, BadInput(k.Name, "must be %s, not %s", k.Accepts(), got)
	}
	return Number(value + 0), nil
}
