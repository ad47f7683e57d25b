package plant

import (
	"math"
	"strings"
	"testing"

	"rhoscope/dynamics/linalg"
)

func rows(r ...[]float64) *linalg.Matrix { return linalg.FromRows(r) }

func TestNewNamesTheMatrixAtFault(t *testing.T) {
	type r = []float64
	A, B := linalg.Identity(2), rows(r{0}, r{1})
	for want, p := range map[string]Plant{
		"needs the matrices A and B":                       {A: A},
		"A is 2×1, but its size must be 2×2":               {A: B, B: B},
		"K0 is 2×1, but its size must be 1×2":              {A: A, B: B, K0: B},
		"C is 2×1, but its size must be 2×2":               {A: A, B: B, C: B},
		"need the matrix C":                                {A: A, B: B, L0: B},
		"401 inputs; the limit is 400":                     {A: A, B: linalg.New(2, 401)},
		"B has entries beyond":                             {A: A, B: rows(r{0}, r{1e200})},
		"Q must be symmetric, but has 1 at (1, 2) and 0":   {A: A, B: B, Q: rows(r{1, 1}, r{0, 1})},
		"Q must be positive semidefinite, but has the neg": {A: A, B: B, Q: rows(r{0, 1}, r{1, 1})},
		"W must be positive semidefinite, but has -1":      {A: A, B: B, W: rows(r{1, 0}, r{0, -1})},
		"R must be positive definite, but has 0":           {A: A, B: B, R: rows(r{0})},
		"Omega must be positive definite, but is singular": {A: A, B: B, Omega: rows(r{1, 2}, r{2, 4})},
	} {
		if _, err := New(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNewAcceptsWeightsInAnyUnits(t *testing.T) {
	type r = []float64
	p, err := New(Plant{A: linalg.Identity(2), B: linalg.Identity(2), Q: linalg.New(2, 2), R: rows(r{1e12, 0.5}, r{0.5, 1e-12})})
	if err != nil || p.Omega.Trace() != 2 || p.V != nil {
		t.Fatalf("got %+v, %v", p, err)
	}
}

func TestPendulaHaveThePublishedSpectralRadii(t *testing.T) {
	p := Pendula(10)
	radius := func(F *linalg.Matrix) float64 { return math.Exp(-p.Time.SlowestDecay(linalg.Poles(F))) }
	if open, closed := radius(p.A), radius(p.Closed(t.Context(), p.K0)); math.Abs(open-1.560) > 1e-3 || math.Abs(closed-0.9888) > 1e-4 {
		t.Fatalf("open %g, closed %g", open, closed)
	}
}
