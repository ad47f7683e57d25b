package knobs

import (
	"context"
	"errors"

	"rhoscope/dynamics/minibatch"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Recipe is a table with the knobs that make a problem of it. It is comparable, and the zero Recipe has no table.
type Recipe struct {
	table                         *dataset
	target                        string
	Logistic, Standard, Intercept bool
	Ridge                         float64
	flatBelow                     float64
	strict                        bool
}

// RecipeOf reads the knobs of Table, and the ridge.
func RecipeOf(s model.Scenario) Recipe {
	if !HasData(s) {
		return Recipe{}
	}
	standard := features.In(s) == "standard"
	return Recipe{datasetOf(s), target.In(s), loss.In(s) == "logistic", standard, intercept.In(s) == "on",
		Ridge.In(s), FlatBelow.In(s), !standard && !s.Sets(FlatBelow)}
}

// Rows is the number of examples, or 0 without a table.
func (r Recipe) Rows() int {
	if r.table == nil {
		return 0
	}
	return len(r.table.Rows)
}

// outline is the little of a fit that posing a problem needs. The table keeps it, so that posing is quick
// whatever the tasks' cache has dropped.
type outline struct {
	spectrum            spectrum.Spectrum
	flat                int
	flatStart, topStart float64
	target              string
	fault               error // why there is no fit
}

// fit also leaves the outline with the table. A recipe that is at fault has a nil fit, and no error.
func (r Recipe) fit(ctx context.Context, progress func(float64)) (*minibatch.Fit, error) {
	const mostOutlines = 4096
	var fit *minibatch.Fit
	chosen, err := r.table.Target(r.target, r.Logistic)
	if err == nil {
		fit, err = minibatch.NewFit(ctx, minibatch.Task{
			Rows: r.table.Rows, Skip: chosen.Column, Target: chosen.Values, Logistic: r.Logistic, Standard: r.Standard,
			Intercept: r.Intercept, Ridge: r.Ridge, FlatBelow: r.flatBelow, Strict: r.strict,
		}, progress)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	o := outline{target: chosen.Summary, fault: err}
	if err == nil {
		o.spectrum, o.flat = fit.Spectrum(), fit.Flat()
		o.flatStart, o.topStart = fit.Start()
	}
	r.table.mu.Lock()
	defer r.table.mu.Unlock()
	if r.table.outlines == nil || len(r.table.outlines) == mostOutlines {
		r.table.outlines = map[Recipe]outline{}
	}
	if _, known := r.table.outlines[r]; !known { // the first stays, since its spectrum is in tasks' keys
		r.table.outlines[r] = o
	}
	return fit, nil
}

func (r Recipe) outline() (outline, bool) {
	r.table.mu.Lock()
	defer r.table.mu.Unlock()
	o, known := r.table.outlines[r]
	return o, known
}

var fits = task.Task[Recipe, *minibatch.Fit]{
	Label: "fitting the table",
	Needs: func(r Recipe) int { return minibatch.Needs(r.Rows(), r.table.Columns()) },
	Keeps: func(_ Recipe, fit *minibatch.Fit) int {
		if fit == nil {
			return 0
		}
		return fit.Bytes()
	},
	Run: func(job *task.Job[*minibatch.Fit], r Recipe) (*minibatch.Fit, error) { return r.fit(job, job.Progress) },
}

// Fit is that of a recipe whose scenario has been posed.
func (r Recipe) Fit(w *task.Work) (*minibatch.Fit, bool) {
	fit, ready := fits.Get(w, r)
	return fit, ready && fit != nil
}

func prepareFit(w *task.Work, s model.Scenario) error {
	if r := RecipeOf(s); r.table != nil {
		if _, known := r.outline(); !known {
			fits.Get(w, r)
			return w.Err()
		}
	}
	return nil
}

// quickFit is the most rows × columns² of a table that is fitted while a key waits.
const quickFit = 2e7

func outlineOf(s model.Scenario) (outline, error) {
	r, name := RecipeOf(s), s.Shown(Data.Name())
	o, known := r.outline()
	if columns := r.table.Columns() + 10; !known && (r.Rows()+10*columns)*columns*columns > quickFit {
		return o, model.BadInput("", "%s takes a while to fit: press enter and type the value", name)
	} else if !known {
		_, _ = r.fit(context.Background(), func(float64) {}) // it fails only when cancelled
		o, _ = r.outline()
	}
	switch {
	case errors.Is(o.fault, minibatch.ErrSeparable):
		return o, model.Impossible("", "in %s %w: add a --ridge, such as 0.01", name, o.fault)
	case errors.Is(o.fault, minibatch.ErrScales):
		return o, model.Impossible("", "in %s %w, or lie too far from 0, so κ is above the limit of %s: take --features standard, or leave the flattest modes out with --flat-below %s",
			name, o.fault, figure.Number(MaxKappa), figure.Exact(r.flatBelow))
	case errors.Is(o.fault, minibatch.ErrRange):
		return o, model.BadInput("", "in %s %w: scale them to under 1e30", name, o.fault)
	case errors.Is(o.fault, minibatch.ErrInexact):
		return o, model.Impossible("", "the minimiser of %s could not be found to enough digits: take --features standard, or a larger --ridge", name)
	case o.fault != nil:
		return o, model.BadInput("", "%s: %w", name, o.fault)
	}
	return o, checkScale(name, o.spectrum)
}

// DataStart is the error of x = 0 along the flattest and the steepest mode of the scenario's table.
func DataStart(s model.Scenario) (flat, steep float64) {
	o, _ := outlineOf(s) // posing reports it
	return o.flatStart, o.topStart
}

// FlatModes counts the zero eigenvalues that were left out of a scenario's spectrum.
func FlatModes(s model.Scenario, eigenvalues spectrum.Spectrum) int {
	if HasData(s) {
		o, _ := outlineOf(s)
		return o.flat
	}
	return eigenvalues.Flat()
}
