package cycle

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"rhoscope/dynamics"
	"rhoscope/dynamics/internal/numtest"
)

func TestAPolygonsFunctionIsInTheClass(t *testing.T) {
	const m, l, h = 0.1, 3, 1e-6
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		p := Polygon(3 + rng.IntN(9))
		gradient := func(y complex128) complex128 { return m*y + (l-m)*p.Nearest(y) }
		a, b := complex(rng.NormFloat64(), rng.NormFloat64()), complex(rng.NormFloat64(), rng.NormFloat64())
		if rise := gradient(a) - gradient(b); dot(rise-m*(a-b), l*(a-b)-rise) < -1e-12 {
			t.Fatalf("%d corners: the curvature from %v to %v is out of range", p, a, b)
		}
		if slope := (p.Value(m, l, a+h*b) - p.Value(m, l, a-h*b)) / (2 * h); math.Abs(slope-dot(gradient(a), b)) > 1e-5 {
			t.Fatalf("%d corners: at %v the value has the slope %g, and the gradient says %g", p, a, slope, dot(gradient(a), b))
		}
	}
}

func TestCyclesLastAndFollowTheirFormula(t *testing.T) {
	rng, rotations, mixtures := rand.New(rand.NewPCG(2, 2)), 0, 0
	for range 3000 {
		m := dynamics.Custom(math.Pow(10, 1+8*rng.Float64()), 5, 0.8*rng.Float64(), rng.Float64(), -0.4*rng.Float64())
		if !m.Stable() {
			continue
		}
		c, found := Rotation(m)
		if found {
			rotations++
		} else if c, found = Mixture(m); found {
			mixtures++
		} else {
			continue
		}
		steps := 20*c.Period + 1
		if end, want := c.Run(m, 1, steps)[steps], c.Orbit(m, steps); !(cmplxs.Distance(end, want, 2) < 1e-7*cmplxs.Norm(want, 2)) {
			t.Errorf("%+v on %+v: ends at %v, want %v", m, c, end, want)
		}
	}
	if rotations < 100 || mixtures < 3 {
		t.Errorf("found only %d rotations and %d mixtures", rotations, mixtures)
	}
}

func TestARunThatEscapesIsNoCycle(t *testing.T) {
	m := dynamics.HeavyBall.Method(16, 1, 0)
	c := Nearest(m)
	if end := c.Run(m, 1, 200)[200][0]; c.Period != 3 || c.Traps(m) || cmplx.Abs(end) > 1e-9 {
		t.Errorf("%+v: misses by %g, and ends at %v", c, c.Miss(m), end)
	}
}

func TestGameOfKnownValue(t *testing.T) {
	weights, wins := play([]float64{2, -1, -1, 1}, 2) // worth 1/5, at 2 : 3
	numtest.Near(t, "the odds", weights[0]/weights[1], 2.0/3, 1e-14)
	if _, also := play([]float64{1, -1, -2, 1}, 2); !wins || also {
		t.Errorf("the good game wins: %v, and the bad one: %v", wins, also)
	}
}
