package knobs

import (
	"context"

	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
)

// eigenvalues is what the files of Hessians and of graphs share: a spectrum that may be an estimate.
type eigenvalues struct{ *sparse.Spectrum }

func exactly(list *spectrum.List) eigenvalues { return eigenvalues{&sparse.Spectrum{List: list}} }

func (e eigenvalues) Estimated() bool { return e.Method != "" }

func (e eigenvalues) Error(of func(replica int) float64) float64 { return e.List.Error(of) }

// refined puts the next stage, if there is one, into a file.
func (e eigenvalues) refined(ctx context.Context, progress func(float64), into func(eigenvalues) model.Estimate) (model.Estimate, error) {
	next, err := e.Refined(ctx, progress)
	if next == nil {
		return nil, err
	}
	return into(eigenvalues{next}), nil
}

func (e eigenvalues) replica(i int) eigenvalues { return exactly(e.List.Replicas()[i]) }

// remark completes a file's summary.
func (e eigenvalues) remark() string {
	if !e.Estimated() {
		return ""
	}
	return "; m and L have six digits, and sums such as J are " + e.Method
}

// Density is the Unfit of what needs a whole number of eigenvalues, with one at m and one at L.
func Density(s model.Scenario) string {
	if file, given := Hessian.In(s); given && !HasData(s) && !file.List.Whole() {
		return "this needs whole counts of eigenvalues: multiply the file's weights by the dimension, and round them up"
	}
	return ""
}

// WholeSpectrumOf is SpectrumOf for a lab that cannot take a density.
func WholeSpectrumOf(s model.Scenario) (spectrum.Spectrum, error) {
	eigenvalues, err := SpectrumOf(s)
	if why := Density(s); err == nil && why != "" {
		err = model.BadInput("", "%s has weights that are not whole, and %s", s.Shown(Hessian.Name()), why)
	}
	return eigenvalues, err
}
