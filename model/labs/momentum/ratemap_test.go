package momentum

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

// maps are scenarios with L = 2, and the γ that each has at a β.
var maps = map[string]func(beta float64) float64{
	"kappa=2":                   func(float64) float64 { return 0 },
	"kappa=25 noise=gradient":   func(float64) float64 { return 0 },
	"kappa=1e4 sigma=3":         func(float64) float64 { return 0 },
	"kappa=50 gamma=3":          func(float64) float64 { return 3 },
	"kappa=50 gamma=-0.2":       func(float64) float64 { return -0.2 },
	"kappa=900 method=nesterov": func(beta float64) float64 { return beta },
}

func betaAt(f figure.Figure, height float64) float64 {
	if f.Y.Log {
		return 1 - 1/height
	}
	return height
}

// largerRoot is from the eigenvalues of the mode's matrix, at αλ = d.
func largerRoot(d, beta, gamma float64) complex128 {
	var eigen mat.Eigen
	eigen.Factorize(mat.NewDense(2, 2, []float64{0, 1, gamma*d - beta, 1 + beta - (1+gamma)*d}), mat.EigenNone)
	roots := eigen.Values(nil)
	if cmplx.Abs(roots[1]) > cmplx.Abs(roots[0]) {
		return roots[1]
	}
	return roots[0]
}

func regimeByRoots(kappa, step, beta, gamma float64) (regime string, rho float64) {
	atM, atL := largerRoot(step/kappa, beta, gamma), largerRoot(step, beta, gamma)
	switch rho = max(cmplx.Abs(atM), cmplx.Abs(atL)); {
	case rho >= 1:
		return "diverges", rho
	case imag(atL) == 0 && real(atL) < 0:
		return "zigzags", rho
	case imag(atM) != 0:
		return "swings", rho
	}
	return "creeps", rho
}

func TestTheMapsAgreeWithEigenvaluesAndLyapunovSolves(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for knobs, gamma := range maps {
		knobs += " L=2 n=5"
		times, noises, kappa := labtest.Large(t, Lab, knobs, "rate-map"), labtest.Large(t, Lab, knobs, "noise-map"), labtest.Value(t, Lab, knobs, "kappa")
		stable := 0
		for range 150 {
			cell := rng.IntN(len(times.Field.Values))
			step, height := times.Field.Centre(cell)
			beta, ts, j := betaAt(times, height), times.Field.Values[cell], noises.Field.Values[cell]
			there := fmt.Sprintf("%s alpha=%v beta=%v gamma=%v", knobs, step/2, beta, gamma(beta))
			_, rho := regimeByRoots(kappa, step, beta, gamma(beta))
			if rho >= 1 {
				if !math.IsInf(ts, 1) || !math.IsInf(j, 1) {
					t.Errorf("%s diverges, and the maps have %v and %v", there, ts, j)
				}
				continue
			}
			stable++
			if want := labtest.Value(t, Lab, there, "J_lyapunov"); !(math.Abs(ts*(1-rho)-1) < 1e-6 && math.Abs(j/want-1) < 1e-6) {
				t.Errorf("%s: the maps have %v and %v, not %v and %v", there, ts, j, 1/(1-rho), want)
			}
		}
		if stable < 20 {
			t.Errorf("%s: only %d cells were stable", knobs, stable)
		}
	}
}

func TestTheMapsNamesAndBordersAreWhereTheRootsPutThem(t *testing.T) {
	for knobs, gamma := range maps {
		f, kappa := labtest.Large(t, Lab, knobs, "rate-map"), labtest.Value(t, Lab, knobs, "kappa")
		regimeAt := func(step, height float64) string {
			regime, _ := regimeByRoots(kappa, step, betaAt(f, height), gamma(betaAt(f, height)))
			return regime
		}
		for _, name := range []string{"creeps", "swings", "zigzags", "diverges"} {
			at := slices.IndexFunc(f.Labels, func(l figure.Label) bool { return strings.HasPrefix(l.Text, name) })
			if at >= 0 && strings.HasSuffix(f.Labels[at].Text, "↓") { // it points at β = 0
				f.Labels[at].Y = 1
			}
			if at < 0 || regimeAt(f.Labels[at].X, f.Labels[at].Y) != name {
				t.Errorf("%s: %q is missing or astray", knobs, name)
			}
		}
		for _, name := range []string{"edge of stability", "between regimes"} {
			line, crossed := labtest.Series(t, f, name), 0
			for i, step := range line.X {
				if !(step > 0 && step < f.X.Max) || math.Abs(betaAt(f, line.Y[i])*(1-betaAt(f, line.Y[i]))) < 1e-6 { // where regimes pinch out
					continue
				}
				left, right := regimeAt(step*(1-1e-8), line.Y[i]), regimeAt(step*(1+1e-8), line.Y[i])
				if left == right || (left == "diverges" || right == "diverges") != (name == "edge of stability") {
					t.Errorf("%s: the %s at (%v, %v) parts %s from %s", knobs, name, step, line.Y[i], left, right)
				}
				crossed++
			}
			if crossed < 50 {
				t.Errorf("%s: the %s has %d points", knobs, name, crossed)
			}
		}
	}
}

func TestAClickOnTheMapGoesThere(t *testing.T) {
	for knobs := range maps {
		problem := labtest.Pose(t, Lab, knobs+" L=2")
		before := problem.Figure(labtest.Work(t), "rate-map", labtest.Sizes[0], nil)
		x, y := before.X.At(0.2), before.Y.At(0.7)
		moved, err := problem.Drag("rate-map", "", x, y).Pose()
		if err != nil {
			t.Fatal(err)
		}
		after := moved.Figure(labtest.Work(t), "rate-map", labtest.Sizes[0], nil)
		if mark := labtest.Series(t, after, "this method"); math.Abs(mark.X[0]/x-1) > 0.01 || math.Abs(mark.Y[0]/y-1) > 0.01 || after.Title != before.Title {
			t.Errorf("%s: a click at (%v, %v) on %q leads to (%v, %v) on %q", knobs, x, y, before.Title, mark.X[0], mark.Y[0], after.Title)
		}
	}
}
