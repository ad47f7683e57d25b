package spectrum_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// The sum of 1/λ over a ring of N nodes is (N² − 1)/12.
func ExampleSpectrum_SumSmooth() {
	sum, _ := spectrum.Ring(100_000_000).SumSmooth(context.Background(), func(levels []spectrum.Level) (sum float64) {
		for _, level := range levels {
			sum += level.Count / level.Lambda
		}
		return sum
	})
	fmt.Printf("%.10e\n", sum)
	// Output: 8.3333333333e+14
}

func ExampleList_Spectrum() {
	s, _ := spectrum.NewList([]float64{8, -1e-16, 2, 1e-16}).Spectrum(1e-12, 0)
	fmt.Println(s.N(), s.Flat(), s.Kappa())
	// Output: 2 2 4
}

// expand lists every eigenvalue in ascending order.
func expand(s spectrum.Spectrum) (values []float64) {
	for level := range s.All() {
		values = append(values, slices.Repeat([]float64{level.Lambda}, int(level.Count))...)
	}
	slices.Sort(values)
	return values
}

func tabulate(first, last int, f func(i float64) float64) (values []float64) {
	for i := first; i <= last; i++ {
		values = append(values, f(float64(i)))
	}
	return values
}

func torusByDefinition(dim, side int) []float64 {
	values := []float64{0}
	for range dim {
		var next []float64
		for _, v := range values {
			next = append(next, tabulate(0, side-1, func(i float64) float64 { return v + 2 - 2*math.Cos(2*math.Pi*i/float64(side)) })...)
		}
		values = next
	}
	slices.Sort(values)
	return values[1:]
}

func TestEigenvaluesMatchTheirDefinitions(t *testing.T) {
	cases := map[spectrum.Spectrum][]float64{
		spectrum.Geometric(8, 16, 4): {2, 4, 8, 16},
		spectrum.Geometric(1, 3, 3):  {3, 3, 3},
		spectrum.Uniform(4, 8, 4):    {2, 4, 6, 8},
		spectrum.Low(4, 8, 3):        {2, 2, 8},
		spectrum.High(4, 8, 3):       {2, 8, 8},
		spectrum.Star(2):             {2},
		spectrum.Star(5):             {1, 1, 1, 5},
		spectrum.Complete(4):         {4, 4, 4},
		spectrum.Path(2):             {2},
		spectrum.Path(700):           tabulate(1, 699, func(i float64) float64 { return 2 - 2*math.Cos(math.Pi*i/700) }),
		spectrum.Toeplitz(9):         tabulate(1, 9, func(i float64) float64 { return 2 - 2*math.Cos(math.Pi*i/10) }),
	}
	for dim := 1; dim <= 5; dim++ {
		for side := 3; side <= 7; side++ {
			cases[spectrum.Torus(dim, side)] = torusByDefinition(dim, side)
		}
	}
	for s, want := range cases {
		if got := expand(s); !floats.EqualApprox(got, want, 1e-13) {
			t.Errorf("%+v has %v, want %v", s, got, want)
		}
		m, l := want[0], want[len(want)-1]
		if !floats.EqualApprox([]float64{s.M(), s.L(), s.Kappa(), float64(s.N())}, []float64{m, l, l / m, float64(len(want))}, 1e-10) {
			t.Errorf("%+v should run from %v to %v with %d eigenvalues", s, m, l, len(want))
		}
		for level := range s.All() {
			if level.V < 0 || level.W < 0 || math.Abs(level.V+level.W-1) > 1e-14 || math.Abs(level.V*s.M()+level.W*s.L()-level.Lambda) > 1e-13 {
				t.Errorf("%+v has the level %+v", s, level)
			}
		}
	}
}

// peaked has poles just outside both ends, as the noise of a fast method has.
func peaked(levels []spectrum.Level) (sum float64) {
	for _, level := range levels {
		sum += level.Count / ((level.W + 1e-13) * (level.V + 1e-13) * (level.W + 1e-6))
	}
	return sum
}

// inner is like peaked, but the ends themselves do not dominate it.
func inner(levels []spectrum.Level) (sum float64) {
	for i, level := range levels {
		if level.V > 0 && level.W > 0 {
			sum += peaked(levels[i : i+1])
		}
	}
	return sum
}

func large() []spectrum.Spectrum {
	list, _ := spectrum.NewList(expand(spectrum.Toeplitz(20_000))).Spectrum(0, 0)
	return []spectrum.Spectrum{
		spectrum.Geometric(1e12, 1, 30_011), spectrum.Geometric(1e12, 1, 512), spectrum.Geometric(1+1e-9, 1, 4096),
		spectrum.Uniform(1e6, 3, 32_768), spectrum.Toeplitz(40_000), spectrum.Ring(50_001), spectrum.Ring(50_000),
		spectrum.Path(777), spectrum.Torus(2, 301), spectrum.Torus(4, 20), spectrum.Low(9, 1, 1e9), list,
	}
}

func TestQuadratureGivesTheSumOverEveryLevel(t *testing.T) {
	for _, s := range large() {
		for _, f := range []func([]spectrum.Level) float64{peaked, inner, spectrum.Counts} {
			want, _ := s.Sum(t.Context(), f)
			if got, _ := s.SumSmooth(t.Context(), f); !scalar.EqualWithinRel(got, want, 1e-13) {
				t.Errorf("%+v: %v, want %v", s, got, want)
			}
		}
	}
}

func TestHistogramPutsEachLevelInItsBin(t *testing.T) {
	for _, s := range large() {
		edges := s.Edges(13, true)
		want := make([]float64, 13)
		for level := range s.All() {
			bin := 12
			for bin > 0 && level.Lambda < edges[bin] {
				bin--
			}
			want[bin] += level.Count
		}
		if got, _ := s.Histogram(t.Context(), edges, spectrum.Counts); !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("%+v: %v, want %v", s, got, want)
		}
	}
}

func TestSummaryKeepsTheCountAndNearlyTheSum(t *testing.T) {
	for _, s := range large() {
		summary, _ := s.Summary(t.Context(), 3)
		want, _ := s.Sum(t.Context(), inner)
		if got := inner(summary); !scalar.EqualWithinRel(got, want, 5e-3) || spectrum.Counts(summary) != float64(s.N()) {
			t.Errorf("%+v: sum %v, want %v; count %v", s, got, want, spectrum.Counts(summary))
		}
	}
}

func TestSumHasTheSameBitsOnAnyNumberOfCores(t *testing.T) {
	s := spectrum.Torus(3, 90)
	many, _ := s.Sum(t.Context(), inner)
	defer parallel.Pretend(1)()
	if one, _ := s.Sum(t.Context(), inner); one != many {
		t.Errorf("%v on one core, %v on all", one, many)
	}
}

func TestSumStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := spectrum.Torus(2, 14_000)
	seen, err := s.Sum(ctx, func(levels []spectrum.Level) float64 { cancel(); return spectrum.Counts(levels) })
	if !errors.Is(err, context.Canceled) || seen > 1e6 {
		t.Errorf("error %v after %v eigenvalues", err, seen)
	}
}

func TestListRidgeAndRefusals(t *testing.T) {
	list := spectrum.NewList([]float64{4, -1, 0})
	if _, err := list.Spectrum(1e-12, 0); !errors.As(err, new(spectrum.NegativeError)) {
		t.Errorf("an indefinite list gives the error %v", err)
	}
	s, _ := list.Spectrum(1e-12, 1)
	if again, _ := list.Spectrum(1e-9, 1); again != s || s.Flat() != 1 || !slices.Equal(expand(s), []float64{1, 5}) {
		t.Errorf("with a ridge: %+v and %+v", s, again)
	}
	if got := s.Sample(10); len(got) != 2 || s.Search(2) != 1 {
		t.Errorf("sample %v, search %d", got, s.Search(2))
	}
	if _, err := spectrum.NewList([]float64{0, 0}).Spectrum(1e-12, 0); !errors.Is(err, spectrum.ErrAllFlat) {
		t.Errorf("zeros give the error %v", err)
	}
}

func BenchmarkSumSmooth(b *testing.B) {
	for name, s := range map[string]spectrum.Spectrum{
		"uniform-1e5": spectrum.Uniform(1e4, 1, 1e5), "geometric-1e7": spectrum.Geometric(1e12, 1, 1e7),
		"path-2e8": spectrum.Path(2e8), "torus-2d-1e8": spectrum.Torus(2, 10_000), "torus-3d-1e8": spectrum.Torus(3, 464),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = s.SumSmooth(b.Context(), peaked)
			}
		})
	}
}
