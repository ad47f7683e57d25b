package knobs

import (
	"context"
	"errors"
	"io"
	"strconv"

	"rhoscope/dynamics/rounded"
	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/figure"
)

// The handles of the knobs.
const (
	Hessian   model.FileKnob[*hessianFile] = "hessian"
	FlatBelow model.NumberKnob             = "flat-below"
	Ridge     model.NumberKnob             = "ridge"
)

// These take the eigenvalues from the user's file.
var (
	HessianKnob = Hessian.Declare(model.Knob{
		Meaning: "spectrum", Load: loadHessian, Detail: hessianDetail, OverruledBy: setByData, Unset: "none",
		Help: "a file with your own eigenvalues or symmetric matrix; it sets κ, L and n",
	})
	flatBelowKnob = FlatBelow.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsFile, Minor: true,
		Help:    "with a file: an eigenvalue smaller in size than this share of L is zero, and is left out",
		Default: model.Number(1e-12), Min: 0, Max: 1, Nudge: model.RoundOrZero(1e-16), Slider: model.Log(1e-12, 1),
	})
	ridgeKnob = Ridge.Declare(model.Knob{
		Meaning: "spectrum", OverruledBy: needsFile, Minor: true,
		Help: "with a file: a number added to every eigenvalue, as by weight_decay",
		Min:  0, Max: mostL, Nudge: nudgeRidge,
	})
)

type hessianFile struct {
	summary         string
	eigenvalues                    // as the numbers stand
	settled         *spectrum.List // with the zeros that rounding moved put back, or nil if none is known to be one
	isMatrix        bool
	doubtful        float64 // eigenvalues up to this size may as well be zeros as not
	digits          string  // the precision that leaves that doubt
	zeroMayBeHeader bool
}

func (f *hessianFile) Summary() string { return f.summary + f.remark() }

func (f hessianFile) with(e eigenvalues) *hessianFile {
	f.eigenvalues = e
	return &f
}

func (f *hessianFile) Refined(ctx context.Context, progress func(float64)) (model.Estimate, error) {
	return f.refined(ctx, progress, func(next eigenvalues) model.Estimate { return f.with(next) })
}

func (f *hessianFile) Replica(i int) model.Data { return f.with(f.replica(i)) }

// stages splits progress between reading a file and finding its eigenvalues. progress may be nil.
func stages(progress func(float64)) (reading, solving func(float64)) {
	const share = 0.2
	if progress == nil {
		return nil, nil
	}
	return func(done float64) { progress(share * done) }, func(done float64) { progress(share + (1-share)*done) }
}

func loadHessian(ctx context.Context, name string, r io.Reader, progress func(float64)) (model.Data, error) {
	reading, solving := stages(progress)
	table, err := datafile.ReadHessian(ctx, name, r, reading)
	if err != nil {
		return nil, err
	}
	file := &hessianFile{summary: table.Summary(), isMatrix: !table.IsList() && !table.IsWeighted(), zeroMayBeHeader: table.ZeroMayBeHeader}
	switch {
	case table.IsWeighted():
		file.eigenvalues = exactly(spectrum.NewWeighted(table.Weighted()))
		if !file.List.Whole() {
			file.summary += "; the weights are not whole, so J is Σ weight·Ĵ and n is their sum, rounded"
		}
	case table.IsList():
		file.take(rounded.List(table.Dense()))
	case table.Values != nil || table.Rows <= denseRows:
		var found rounded.Spectrum
		found, err = rounded.Eigenvalues(ctx, table.Rows, table.Dense(), solving)
		file.take(found)
	default:
		err = file.reduce(ctx, table, solving)
	}
	if err != nil {
		return nil, datafile.Named(name, err)
	}
	return file, nil
}

// denseRows is the size up to which a sparse matrix is taken whole, which lets its rounded zeros be told more surely.
const denseRows = 4000

func (f *hessianFile) take(found rounded.Spectrum) {
	f.eigenvalues, f.settled = exactly(spectrum.NewList(found.Written)), spectrum.NewList(found.Settled)
	f.doubtful, f.digits = found.Doubtful, found.Digits
	if found.Remark != "" {
		f.summary += "; " + found.Remark
	}
}

func (f *hessianFile) reduce(ctx context.Context, table *datafile.Table, progress func(float64)) error {
	matrix, precision, err := table.Sparse()
	if err != nil {
		return err
	}
	if f.Spectrum, err = matrix.Reduce(ctx, sparse.Densely, progress); err != nil {
		return err
	}
	f.doubtful, f.digits = precision.Doubtful(matrix, f.List)
	return nil
}

func hessianDetail(s model.Scenario) string {
	eigenvalues, err := fileSpectrum(s)
	if err != nil {
		return err.Error()
	}
	detail := "m = " + figure.Digits(eigenvalues.M(), 4) + ", L = " + figure.Digits(eigenvalues.L(), 4)
	if flat := eigenvalues.Flat(); flat > 0 {
		detail += ", zero eigenvalues left out: " + strconv.Itoa(flat)
	}
	return detail
}

func needsFile(s model.Scenario) model.Handle {
	if setByFile(s) != nil {
		return nil
	}
	return Hessian
}

func setByData(s model.Scenario) model.Handle {
	if HasData(s) {
		return Data
	}
	return nil
}

// nudgeRidge starts from a tenth of the smallest eigenvalue, the least that would show.
func nudgeRidge(s model.Scenario, value float64, up bool) float64 {
	least := 1e-6
	if bare, err := SpectrumOf(s.Clear(Ridge)); err == nil {
		least = figure.RoundUp(bare.M() / 10)
	}
	return model.RoundOrZero(least)(s, value, up)
}

// roundedZero is the share of L under which a negative eigenvalue is more likely an error than a saddle.
const roundedZero = 1e-4

// doubt refuses to guess whether the lowest eigenvalues are zeros, and gives the way to each answer.
func (f *hessianFile) doubt(name string, ridge, largest float64) error {
	otherwise := "--flat-below 0 keeps them"
	if least := f.List.Values()[0]; least+ridge < 0 {
		otherwise = "if the negative one is true, the problem is not convex and needs a --ridge above " + figure.Up(f.doubtful*(1+1e-9), 4)
	}
	return model.BadInput("", "%s has eigenvalues up to %s in size, which with %s may or may not be rounded zeros: --flat-below %s leaves them out; %s",
		name, figure.Digits(f.doubtful, 4), f.digits, figure.Up(1.001*(f.doubtful+ridge)/largest, 2), otherwise)
}

func fileSpectrum(s model.Scenario) (spectrum.Spectrum, error) {
	file, _ := Hessian.In(s)
	name := s.Shown(Hessian.Name())
	flatBelow, ridge := FlatBelow.In(s), Ridge.In(s)
	list, estimated := file.List, !s.Sets(FlatBelow)
	if estimated && file.settled != nil {
		list = file.settled
	}
	largest := list.Values()[len(list.Values())-1] + ridge
	eigenvalues, err := list.Spectrum(flatBelow, ridge)
	negative, indefinite := errors.AsType[spectrum.NegativeError](err)
	unsure, isUnsure := errors.AsType[spectrum.UnsureError](err)
	switch {
	case estimated && file.doubtful > ridge:
		err = file.doubt(name, ridge, largest)
	case indefinite && -negative.Smallest < roundedZero*largest:
		err = model.BadInput("", "%s has the negative eigenvalue %s, which is so small that it looks like a rounded zero: --flat-below %s leaves it out",
			name, figure.Digits(negative.Smallest, 4), figure.Exact(figure.RoundUp(-1.01*negative.Smallest/largest)))
	case indefinite:
		err = model.BadInput("", "%s has the negative eigenvalue %s, so the problem is not convex: give a positive semidefinite matrix, or a --ridge above %s",
			name, figure.Digits(negative.Smallest, 4), figure.Up((ridge-negative.Smallest)*(1+1e-9), 4))
	case isUnsure:
		err = model.BadInput("", "%s is too large for all its eigenvalues to be found, and %v: --flat-below 0 with a --ridge above %s gives an m that is known",
			name, unsure, figure.Up(list.SureRidge(), 2))
	case err != nil:
		err = model.BadInput("", "%s: %w; at least one must be", name, err)
	case file.zeroMayBeHeader && ridge > 0:
		err = model.BadInput("", "%s starts with 0, which may be an eigenvalue or pandas' header, and with a ridge that matters: write 0.0, or delete the line", name)
	case estimated && file.isMatrix && ridge == 0 && eigenvalues.Flat() > 0 && list.Values()[0] >= 0 && eigenvalues.LargestFlat() > 0:
		err = model.BadInput("", "%s has the eigenvalue %s, which is no rounded zero, so κ is above the limit of %s: add a --ridge, or leave it out with --flat-below %s",
			name, figure.Digits(eigenvalues.LargestFlat(), 4), figure.Number(MaxKappa), figure.Exact(flatBelow))
	default:
		err = checkScale(name, eigenvalues)
	}
	return eigenvalues, err
}

// checkScale refuses a file whose κ or L is past the limits.
func checkScale(name string, eigenvalues spectrum.Spectrum) error {
	switch {
	case eigenvalues.Kappa() > MaxKappa*(1+1e-9):
		return model.BadInput("", "%s has κ = %s, and the limit is %s: raise --flat-below or --ridge",
			name, figure.Up(eigenvalues.Kappa(), 3), figure.Number(MaxKappa))
	case eigenvalues.L() < leastL || eigenvalues.L() > mostL:
		return model.BadInput("", "%s has the largest eigenvalue %s: scale it to lie from %s to %s",
			name, figure.Number(eigenvalues.L()), figure.Number(leastL), figure.Number(mostL))
	}
	return nil
}
