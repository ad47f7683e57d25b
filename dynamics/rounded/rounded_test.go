package rounded

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/internal/numtest"
)

var formats = []string{"%.6g", "%.4g", "%.5f", "%.8e", "%.12g", "%.18e", "float32"}

// saved is what is left of a matrix after writing it with a format of package fmt, or as float32.
func saved(a []float64, format string) []float64 {
	kept := make([]float64, len(a))
	for k, x := range a {
		kept[k] = float64(float32(x))
		if format != "float32" {
			kept[k], _ = strconv.ParseFloat(fmt.Sprintf(format, x), 64)
		}
	}
	return kept
}

// features is a random table whose columns grow in size by the factor spread.
func features(rng *rand.Rand, samples, n int, spread float64) *mat.Dense {
	X := mat.NewDense(samples, n, nil)
	X.Apply(func(_, j int, _ float64) float64 {
		return rng.NormFloat64() * math.Pow(spread, float64(j)/float64(n-1)-0.5)
	}, X)
	return X
}

func gram(X *mat.Dense) []float64 {
	var H mat.Dense
	H.Mul(X.T(), X)
	return H.RawMatrix().Data
}

// squares is the eigenvalues of XᵀX from the singular values of X, largest first.
func squares(X *mat.Dense) []float64 {
	var svd mat.SVD
	svd.Factorize(X, mat.SVDNone)
	values := svd.Values(nil)
	floats.Mul(values, values)
	return values
}

// springs is the stiffness matrix of masses that are each tied to the next few, and the first to a wall.
func springs(rng *rand.Rand, n, band int, wall float64, stiffness func(float64) float64) []float64 {
	a := make([]float64, n*n)
	a[0] = wall
	for i := range n {
		for j := i + 1; j < min(n, i+band+1); j++ {
			k := stiffness(1 + 9*rng.Float64())
			a[i*n+i], a[j*n+j], a[i*n+j], a[j*n+i] = a[i*n+i]+k, a[j*n+j]+k, -k, -k
		}
	}
	return a
}

func spectrumOf(t *testing.T, a []float64) (s Spectrum, zeros int) {
	t.Helper()
	s, err := Eigenvalues(t.Context(), int(math.Sqrt(float64(len(a)))), a, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s, upTo(s.Settled, 0)
}

func TestRoundingKeepsTheRank(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, format := range formats {
		for _, c := range []struct {
			samples, n, sums int // the last few features are sums of their neighbours
			spread           float64
		}{{3, 5, 0, 1}, {20, 30, 0, 1}, {20, 30, 0, 1e3}, {90, 30, 0, 1}, {90, 30, 0, 1e4}, {90, 30, 1, 1}, {90, 30, 1, 1e3}, {90, 30, 3, 1e3}} {
			for range 8 {
				X := features(rng, c.samples, c.n, c.spread)
				for i := range c.samples {
					for j := c.n - c.sums; j < c.n; j++ {
						X.Set(i, j, X.At(i, j-c.sums)+X.At(i, j-c.sums-1))
					}
				}
				rank := min(c.samples, c.n-c.sums)
				s, zeros := spectrumOf(t, saved(gram(X), format))
				if s.Doubtful > 0 && rank == c.n-1 && format == "%.4g" {
					continue // a lone eigenvalue, with too few digits
				}
				if want := squares(X)[rank-1]; zeros != c.n-rank || s.Settled[0] < 0 || math.Abs(s.Settled[zeros]/want-1) > 0.05 {
					t.Errorf("%s, %+v: %d zeros and then %g, want %g", format, c, zeros, s.Settled[zeros], want)
				}
			}
		}
	}
}

func TestBandedMatricesKeepTheirLowModes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	typed := func(k float64) float64 { return math.Round(1000*k) / 1000 }
	computed := func(k float64) float64 { return k }
	for trial := range numtest.Trials(24) {
		n, band := 20+rng.IntN(300), 1+trial%3
		for name, c := range map[string]struct {
			a     []float64
			zeros int
		}{
			"typed":           {saved(springs(rng, n, band, 5, typed), "%.6g"), 0},
			"typed, soft":     {saved(springs(rng, n, band, 0.01, typed), "%.3f"), 0},
			"typed, floating": {saved(springs(rng, n, band, 0, typed), "%.3f"), 1},
			"rounded":         {saved(springs(rng, n, band, 5, computed), "%.6g"), 0},
			"floating":        {saved(springs(rng, n, band, 0, computed), "%.6g"), 1},
			"floating single": {saved(springs(rng, n, band, 0, computed), "float32"), 1},
		} {
			if s, zeros := spectrumOf(t, c.a); zeros != c.zeros || s.Settled[0] < 0 || s.Settled[zeros] != s.Written[zeros] {
				t.Errorf("%s, %d masses, band %d: got %g", name, n, band, s.Settled[:3])
			}
		}
	}
}

// Centring matrices and rings with equal weights have few different entries, whose errors add up.
func TestRoundedFractionsKeepTheirZero(t *testing.T) {
	for _, format := range []string{"%.6g", "%.5f", "%.8e"} {
		for n := 3; n < 24; n++ {
			centring := slices.Repeat([]float64{-1 / float64(n)}, n*n)
			for i := range n {
				centring[i*n+i]++
			}
			for _, a := range [][]float64{centring, springs(rand.New(rand.NewPCG(1, 1)), n, 2, 0, func(float64) float64 { return 1 / 3.0 })} {
				if s, zeros := spectrumOf(t, saved(a, format)); zeros != 1 || s.Settled[0] != 0 {
					t.Errorf("%s, n = %d: got %g", format, n, s.Settled[:2])
				}
			}
		}
	}
}

func TestASmallRidgeIsNotRounding(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	const n, ridge = 100, 5e-4 // ten times the error of an entry, and half the norm of them all
	for _, samples := range []int{70, 90, 99} {
		a := gram(features(rng, samples, n, 1))
		for i := range n {
			a[i*n+i] += ridge
		}
		if s, zeros := spectrumOf(t, saved(a, "%.4f")); zeros != 0 {
			t.Errorf("%d samples: %d zeros from %g", samples, zeros, s.Written[0])
		}
	}
}

func TestNothingIsBlamedOnRoundingWithoutCause(t *testing.T) {
	for _, a := range [][]float64{
		{1, 0.999999, 0.999999, 1}, {1, 1.1, 1.1, 1}, {1000001, 1000000, 1000000, 1000002}, {4.25, 1.25, 1.25, 0.375},
		{1.23457, 2.34568, 2.34568, 3.45679}, {2, 0.333333, 0.333334, 1}, {1, 0, 0, 1e-13},
		{1.23457, 0, 0, 0, 2.34568e-9, 0, 0, 0, 3.45679},
		{1.23457, 2.34568, 0, 2.34568, 7.45679, 0, 0, 0, 1e-9},
		{1234.57, 2345.68, 0, 2345.68, 7456.79, 0, 0, 0, -1.23457e-6},
	} {
		if s, _ := spectrumOf(t, a); !slices.Equal(s.Settled, s.Written) || s.Remark != "" {
			t.Errorf("%v: got %+v", a, s)
		}
	}
}

func TestAZeroMayStrayPastATrueEigenvalue(t *testing.T) {
	s, _ := spectrumOf(t, []float64{1524.16, 2895.91, 0, 2895.91, 5502.21, 0, 0, 0, 1.23457e-6})
	if s.Written[0] > -1e-3 || s.Settled[0] != 0 || math.Abs(s.Settled[1]/1.23457e-6-1) > 1e-6 || s.Remark != "with 6 digits, its rank is 2" {
		t.Errorf("got %+v", s)
	}
}

func TestSmallEntriesMustBeSymmetricToo(t *testing.T) {
	if Symmetrise(3, []float64{1.23457e6, 0, 0, 0, 2.34568, 1.11111, 0, 0, 3.45679}) == nil {
		t.Error("a triangle passed")
	}
}

func TestSinglePrecisionLists(t *testing.T) {
	for _, c := range []struct {
		list     []float64
		zeros    int
		doubtful float32
	}{
		{list: []float64{-5e-9, 2e-9, 7e-9, 3e-6, 0.3, 10.1}, zeros: 3},
		{list: []float64{-5e-9, 0.1, 0.3, 10.1}, zeros: 1},
		{list: []float64{-1e-4, 2e-9, 0.3, 10.1}},
		{list: []float64{2e-9, 7e-9, 0.3, 10.1}, doubtful: 7e-9},
		{list: []float64{1, 2, 1e10}},
		{list: floats.LogSpan(make([]float64, 20), 1e-9, 1)},
	} {
		if s := List(saved(c.list, "float32")); floats.Count(func(x float64) bool { return x == 0 }, s.Settled) != c.zeros || s.Doubtful != float64(c.doubtful) {
			t.Errorf("%v: got %+v", c.list, s)
		}
		if s := List(c.list); !slices.Equal(s.Settled, c.list) || s.Doubtful != 0 {
			t.Errorf("%v in double precision: got %+v", c.list, s)
		}
	}
}

func leastEigenvalue(n int, a []float64) float64 {
	var e mat.EigenSym
	e.Factorize(mat.NewSymDense(n, a), false)
	return e.RawValues()[0]
}

func TestRoundedWeightsBecomeSemidefinite(t *testing.T) {
	numtest.Long(t)
	rng := rand.New(rand.NewPCG(4, 4))
	for trial := range 120 {
		n, format := 2+rng.IntN(8), slices.Concat(formats, []string{"%.2f", "%.4f", "%.3g"})[trial%10]
		X := features(rng, 1+rng.IntN(n-1), n, 1+float64(trial%3)*10)
		if trial < 4 { // large and sparse
			n = 200
			X = features(rng, 150, n, 1)
			X.Apply(func(_, _ int, x float64) float64 { return x * float64(rng.IntN(100)/99) }, X)
		}
		exact := gram(X)
		a := saved(exact, format)
		nearest, explained := Semidefinite(n, a)
		size := floats.Norm(a, 2)
		if !explained || leastEigenvalue(n, nearest) < -1e-14*size || floats.Distance(nearest, a, 2) > 3*floats.Distance(exact, a, 2)+1e-7*size {
			t.Errorf("%s, n = %d: explained %v, least eigenvalue %g, moved by %g where rounding did by %g",
				format, n, explained, leastEigenvalue(n, nearest), floats.Distance(nearest, a, 2), floats.Distance(exact, a, 2))
		}
		for i := range n {
			exact[i*n+i] -= 0.05*size + 0.1
		}
		if _, explained := Semidefinite(n, saved(exact, format)); explained {
			t.Errorf("%s, n = %d: an indefinite matrix passed", format, n)
		}
	}
}

func TestTheNearestWeight(t *testing.T) {
	a := []float64{0.1681, 0.327, 0.1985, 0.327, 0.6362, 0.3861, 0.1985, 0.3861, 0.2343}
	// With one negative eigenvalue, that is the distance to the semidefinite matrices (Higham, 1988).
	if nearest, explained := Semidefinite(3, a); !explained || math.Abs(floats.Distance(nearest, a, 2)+leastEigenvalue(3, a)) > 1e-15 {
		t.Errorf("got %v, %v", nearest, explained)
	}
	for _, a := range [][]float64{{1, 1.1, 1.1, 1}, {1, 1.001, 1.001, 1}, {1, 2, 2, 3}, {0.1, 0.2, 0.2, 0.3}, {0, 1, 1, 1}, {1.2345, 0, 0, -0.0001}} {
		if _, explained := Semidefinite(2, a); explained {
			t.Errorf("%v passed", a)
		}
	}
}

func TestExtremeEntriesGiveFiniteOrderedSpectra(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for trial := range 4000 {
		n, centre, spread := 2+rng.IntN(4), rng.IntN(620)-320, []int{1, 12, 300}[trial%3]
		X := features(rng, 1+rng.IntN(n), n, 1)
		X.Apply(func(_, _ int, x float64) float64 { return x * float64(min(1, rng.IntN(4))) }, X)
		a := gram(X)
		for i := range n {
			unit := math.Pow10(max(-160, min(centre/2-rng.IntN(spread), 150)))
			for j := range n {
				a[i*n+j] *= unit
				a[j*n+i] *= unit
			}
		}
		a = saved(a, formats[trial%len(formats)])
		if math.IsInf(floats.Norm(a, 1), 0) {
			continue
		}
		s, err := Eigenvalues(t.Context(), n, slices.Clone(a), nil)
		if err != nil || len(s.Settled) != n || !slices.IsSorted(s.Settled) || floats.HasNaN(s.Settled) || math.IsInf(s.Settled[n-1], 0) {
			t.Fatalf("%v: got %+v, %v", a, s, err)
		}
		if nearest, _ := Semidefinite(n, a); floats.HasNaN(nearest) {
			t.Fatalf("%v: the nearest is %v", a, nearest)
		}
		if s := List(a); !slices.IsSorted(s.Settled) {
			t.Fatalf("got %+v", s)
		}
	}
}

func hilbert(n int) []float64 {
	a := make([]float64, n*n)
	for k := range a {
		a[k] = 1 / float64(1+k/n+k%n)
	}
	return a
}

func TestAnEigenvalueBeyondTheDigitsStays(t *testing.T) {
	check := func(a []float64, format string) {
		want := leastEigenvalue(int(math.Sqrt(float64(len(a)))), a)
		if s, _ := spectrumOf(t, saved(a, format)); s.Doubtful != 0 || math.Abs(s.Settled[0]/want-1) > 0.3 {
			t.Errorf("%s: got %+v, want %g", format, s, want)
		}
	}
	check(hilbert(5), "%.6f")
	check(hilbert(6), "%.9f")
	check(hilbert(7), "%.9f")
	rng := rand.New(rand.NewPCG(6, 6))
	for range 20 {
		X := features(rng, 300, 4, 1)
		for i := range 300 {
			X.Set(i, 3, X.At(i, 0)+3e-4*X.At(i, 3))
		}
		check(gram(X), "%.9g")
		check(springs(rng, 20, 1, 1e-5, func(k float64) float64 { return k / 3 }), "%.9g")
	}
}

func TestWhatTheDigitsCannotTellIsNotGuessed(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	cases := [][]float64{saved(hilbert(6), "%.6g"), saved(hilbert(7), "%.6f"), saved(hilbert(8), "%.4f"), saved(hilbert(4), "%.3f")}
	for trial := range 40 {
		cases = append(cases, saved(gram(features(rng, 4+trial%2, 6, 1)), "%.3g"))
	}
	for _, a := range cases {
		if s, _ := spectrumOf(t, a); s.Doubtful == 0 || !slices.Equal(s.Settled, s.Written) {
			t.Errorf("%v: got %+v", a, s)
		}
	}
}
