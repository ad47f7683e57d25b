package knobs_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs/momentum"
	"rhoscope/model/parts/knobs"
)

func withHessian(t *testing.T, text string) (model.Scenario, error) {
	t.Helper()
	data, err := knobs.HessianKnob.Load(t.Context(), "h.txt", strings.NewReader(text), func(float64) {})
	return momentum.Lab.Default().With("hessian", model.Setting{Text: "h.txt", Data: data}), err
}

func TestARefusedSpectrumGetsRemediesThatWork(t *testing.T) {
	singles := fmt.Sprintln(float64(float32(3e-8)), float64(float32(0.3)), float64(float32(1.1)))
	for text, remedy := range map[string]string{
		"-3e-7 0.5 2": "flat-below", "-0.1 0.5 2": "ridge", "-0.123449 0.5 2": "ridge", singles: "flat-below", "1 0 0\n0 2e-13 0\n0 0 0": "flat-below",
	} {
		s, err := withHessian(t, text)
		if err != nil {
			t.Fatal(err)
		}
		_, err = s.Pose()
		advice := regexp.MustCompile(`--`+remedy+` (?:above )?(\S+)`).FindAllStringSubmatch(fmt.Sprint(err), -1)
		if advice == nil {
			t.Fatalf("%s: got %v", text, err)
		}
		for _, option := range advice {
			value, _ := strconv.ParseFloat(option[1], 64)
			if _, err := s.With(remedy, model.Number(value)).Pose(); err != nil {
				t.Errorf("%s with %s: %v", text, option[0], err)
			}
		}
	}
}

func TestAMatrixWithoutASpectrumIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"2,1\n0,2": "h.txt: the matrix is not symmetric: entry (2, 1) is 0 but (1, 2) is 1", "2,0.1\n0.2,2": "not symmetric",
		"1e308,1e308\n1e308,1e308": "h.txt: the eigenvalues overflow",
	} {
		if _, err := withHessian(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAChainOfSpringsKeepsEveryMode(t *testing.T) {
	const n, stiffness = 600, 7.123
	text := fmt.Sprintln("%%MatrixMarket matrix coordinate real symmetric\n", n, n, 2*n-1, "\n1 1", 2*stiffness)
	for i := 2; i <= n; i++ {
		text += fmt.Sprintln(i, i, 2*stiffness) + fmt.Sprintln(i, i-1, -stiffness)
	}
	s, err := withHessian(t, text)
	if err != nil {
		t.Fatal(err)
	}
	got, err := knobs.SpectrumOf(s)
	if want := math.Pow(math.Tan(math.Pi/2/(n+1)), -2); err != nil || got.Flat() != 0 || math.Abs(got.Kappa()/want-1) > 1e-8 {
		t.Errorf("got %+v, %v; want κ = %g", got, err, want)
	}
}

func TestFlatBelowReplacesTheEstimate(t *testing.T) {
	// This is vvᵀ with six digits.
	s, err := withHessian(t, "1.52416 2.89590 4.26764\n2.89590 5.50221 8.10851\n4.26764 8.10851 11.9494")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := knobs.SpectrumOf(s); err != nil || got.Flat() != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := knobs.SpectrumOf(s.With("flat-below", model.Number(0))); err != nil || got.Flat() != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheHeaderOfASeriesNeverBecomesACurvature(t *testing.T) {
	for text, refused := range map[string]bool{"0\n0.5\n7.0\n": true, "0.0\n0.5\n7.0\n": false, "0\n0.5\n7\n": false} {
		s, err := withHessian(t, text)
		if got, _ := knobs.SpectrumOf(s); err != nil || got.Kappa() != 14 {
			t.Fatalf("%q: got %+v, %v", text, got, err)
		}
		if _, err := knobs.SpectrumOf(s.With("ridge", model.Number(0.1))); (err != nil) != refused {
			t.Errorf("%q with a ridge: %v", text, err)
		}
	}
}
