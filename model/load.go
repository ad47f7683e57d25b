package model

import (
	"errors"
	"io/fs"
	"slices"

	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

// Load returns the assignments with their files read through host.
func (lab *Lab) Load(w *task.Work, host Host, assignments []Assignment) ([]Assignment, error) {
	loaded := slices.Clone(assignments)
	for i, a := range loaded {
		k := lab.Knob(a.Knob)
		if k == nil || k.Kind != File || a.Data != nil || a.Text == Auto || k.ChoiceIndex(a.Text) >= 0 {
			continue
		}
		file, err := host.Open(a.Text)
		if len(k.Choices) > 0 && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNoFiles)) {
			return nil, BadInput(k.Name, "%q is not built in (%s), and %w", a.Text, nearest.Hint(a.Text, k.ChoiceNames()), err)
		} else if err != nil {
			return nil, BadInput(k.Name, "%w", err)
		}
		if fixed, is := host.(FixedHost); is {
			loaded[i].Data, _ = readFixed.Get(w, fixedFile{fixed, k, fixed.Fixed(a.Text)})
			err = w.Err()
		} else {
			loaded[i].Data, err = k.Load(w.Context(), a.Text, file, func(done float64) {
				w.Report(task.Progress{Label: "reading " + Printable(a.Text), Done: done})
			})
		}
		_ = file.Close() // it was only read
		if w.Context().Err() != nil {
			return nil, w.Context().Err()
		} else if err != nil {
			return nil, BadInput("", "%w", err)
		}
	}
	return loaded, nil
}
