package eigen_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/parallel"
)

func ExampleSymmetric() {
	values, _ := eigen.Symmetric(context.Background(), 3, []float64{2, -1, 0, -1, 2, -1, 0, -1, 2}, nil)
	fmt.Printf("%.4f\n", values)
	// Output: [0.5858 2.0000 3.4142]
}

// random fills the upper triangle, leaving all but a share of it zero.
func random(n int, share, scale float64) []float64 {
	rng := rand.New(rand.NewPCG(1, uint64(n)))
	a := make([]float64, n*n)
	for i := range n {
		for j := i; j < n; j++ {
			if rng.Float64() < share {
				a[i*n+j] = scale * rng.NormFloat64()
			}
		}
	}
	return a
}

func TestAgreesWithGonum(t *testing.T) {
	for _, n := range []int{1, 2, 3, 23, 24, 25, 35, 36, 37, 48, 49, 50, 73, 121} {
		for _, c := range []struct{ share, scale float64 }{{1, 1}, {0.03, 1}, {0.01, 1}, {0.1, 1}, {0, 1}, {1, 1e300}, {1, 1e-300}} {
			a := random(n, c.share, c.scale)
			got, err := eigen.Symmetric(t.Context(), n, a, nil)
			var want mat.EigenSym
			want.Factorize(mat.NewSymDense(n, random(n, c.share, 1)), false)
			floats.Scale(1/c.scale, got)
			if err != nil || floats.Distance(got, want.Values(nil), math.Inf(1)) > 1e-14*float64(n) || !slices.IsSorted(got) {
				t.Errorf("n = %d, %+v: got %v, %v; want %v", n, c, got, err, want.Values(nil))
			}
		}
	}
}

func TestCompleteGraphHasOneRepeatedEigenvalue(t *testing.T) {
	const n = 200
	a := slices.Repeat([]float64{-1}, n*n)
	for i := range n {
		a[i*n+i] = n - 1
	}
	got, err := eigen.Symmetric(t.Context(), n, a, nil)
	if err != nil || math.Abs(got[0]) > 1e-11 || math.Abs(got[1]-n) > 1e-11 || math.Abs(got[n-1]-n) > 1e-11 {
		t.Errorf("got %v, %v", got, err)
	}
}

// Blocks of very different sizes make Dsterf rescale, which panics before gonum 0.18.
func TestBlocksOfEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		n := 2 + 2*rng.IntN(15)
		a, want := make([]float64, n*n), make([]float64, 0, n)
		for i := 0; i < n; i += 2 {
			size := math.Pow(10, float64(-rng.IntN(324)))
			a[i*n+i], a[i*n+i+1], a[(i+1)*n+i+1] = 2*size, size, 2*size
			want = append(want, size, 3*size)
		}
		slices.Sort(want)
		var library mat.EigenSym
		ok := library.Factorize(mat.NewSymDense(n, a), false)
		got, err := eigen.Symmetric(t.Context(), n, a, nil)
		if !ok || err != nil {
			t.Fatalf("%v: gonum converged: %v; error %v", want, ok, err)
		}
		for _, values := range [][]float64{got, library.Values(nil)} {
			if !(floats.Distance(values, want, math.Inf(1)) <= 1e-15*want[n-1]+1e-320) {
				t.Fatalf("got %v, want %v", values, want)
			}
		}
	}
}

func TestSameOnOneCore(t *testing.T) {
	a := random(150, 1, 1)
	many, _ := eigen.Symmetric(t.Context(), 150, a, nil)
	defer parallel.Pretend(1)()
	if one, _ := eigen.Symmetric(t.Context(), 150, a, nil); len(one) != 150 || !slices.Equal(one, many) {
		t.Error("the eigenvalues depend on the number of cores")
	}
}

func TestProgressAndCancellation(t *testing.T) {
	a := random(150, 1, 1)
	for _, stop := range []float64{0.1, 0.7, 2} {
		ctx, cancel := context.WithCancel(t.Context())
		var shares []float64
		_, err := eigen.Symmetric(ctx, 150, a, func(done float64) {
			shares = append(shares, done)
			if done > stop {
				cancel()
			}
		})
		cancel()
		if stopped := stop < 1; errors.Is(err, context.Canceled) != stopped || slices.Contains(shares, 1) == stopped || !slices.IsSorted(shares) {
			t.Errorf("stop at %v: error %v after %v", stop, err, shares)
		}
	}
}

func TestRefusesWhatIsNotFinite(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(-1)} {
		if _, err := eigen.Symmetric(t.Context(), 2, []float64{1, x, x, 1}, nil); !errors.Is(err, eigen.ErrNotFinite) {
			t.Errorf("%v: got %v", x, err)
		}
	}
}

func BenchmarkSymmetric(b *testing.B) {
	for _, n := range []int{100, 1000, 4000} {
		a := random(n, 1, 1)
		b.Run(fmt.Sprint(n, "/ours"), func(b *testing.B) {
			for b.Loop() {
				if _, err := eigen.Symmetric(b.Context(), n, a, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint(n, "/gonum"), func(b *testing.B) {
			for b.Loop() {
				new(mat.EigenSym).Factorize(mat.NewSymDense(n, a), false)
			}
		})
	}
}
