// Package cycle finds smooth strongly convex functions on which a momentum method goes round for ever,
// after Goujaud, Taylor and Dieuleveut, "Provable non-accelerations of the heavy-ball method" (2023).
//
// Each function has the gradient m·y + (L − m)·u, where u is the point of a polytope that is nearest to y.
// Projection on a convex set is the gradient of a convex function of curvature at most 1, so f is in the class.
// A cycle is an orbit whose look-ahead points are nearest to the polytope's corners, one after another.
package cycle

import (
	"math"
	"math/cmplx"
	"sync"

	"rhoscope/dynamics"
)

// Cycle is an orbit and its function. Each wave adds a plane, taken as a complex coordinate, in which the
// t-th corner is Size·zᵗ with z = exp(2πi·Turns/Period). With one wave the polytope is a regular polygon.
type Cycle struct {
	Period int
	Waves  []Wave // the largest first
}

// Wave is the part of a cycle that goes round so many times in a period.
type Wave struct {
	Turns int
	Size  float64
}

// The longest periods that are tried: of a rotation with one turn, one with any number, and a mixture of waves.
const longestRotation, longestStar, longestMixture = 2000, 60, 30

// angle is a rotation, with what tests it.
type angle struct {
	period, turns          int
	versine, sine, opening float64 // opening is tan(π/period), half the width of what is nearest to a corner
}

func newAngle(period, turns int) angle {
	half := math.Pi * float64(turns) / float64(period)
	return angle{period, turns, 2 * math.Sin(half) * math.Sin(half), math.Sin(2 * half), math.Tan(math.Pi / float64(period))}
}

var rotations = sync.OnceValue(func() (all []angle) {
	for period := 3; period <= longestRotation; period++ {
		for turns := 1; turns == 1 || 2*turns < period && period <= longestStar; turns++ {
			if gcd(period, turns) == 1 {
				all = append(all, newAngle(period, turns))
			}
		}
	}
	return all
})

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// characteristic is χ(z)/z of a mode.
func (a angle) characteristic(m *dynamics.Mode) complex128 {
	return complex(m.D-(2-m.H)*a.versine, m.H*a.sine)
}

// lean has the direction of w(z) = −χ_L(z)/χ_m(z), by which the loop turns u into y − u.
func (a angle) lean(m *dynamics.Method) complex128 {
	return -a.characteristic(&m.AtL) * cmplx.Conj(a.characteristic(&m.AtM))
}

func (a angle) cycle() Cycle { return Cycle{a.period, []Wave{{a.turns, 1}}} }

// Rotation returns the shortest cycle on a polygon that the method has been run on, or false.
func Rotation(m dynamics.Method) (Cycle, bool) {
	for _, a := range rotations() {
		if w := a.lean(&m); math.Abs(imag(w)) <= a.opening*real(w) && a.cycle().Traps(m) {
			return a.cycle(), true
		}
	}
	return Cycle{}, false
}

// Nearest returns the rotation that comes nearest to trapping a method that has none.
func Nearest(m dynamics.Method) Cycle {
	best, least := rotations()[0], math.Inf(1)
	for _, a := range rotations() {
		if off := math.Abs(cmplx.Phase(a.lean(&m))) * float64(a.period); off < least {
			best, least = a, off
		}
	}
	return best.cycle()
}

// Corner returns the t-th corner of the polytope.
func (c Cycle) Corner(t int) []complex128 {
	corner := make([]complex128, len(c.Waves))
	for i, wave := range c.Waves {
		corner[i] = cmplx.Rect(wave.Size, 2*math.Pi*float64(wave.Turns*t%c.Period)/float64(c.Period))
	}
	return corner
}

// Orbit returns x_t of the periodic run whose u is at the t-th corner in each step t.
func (c Cycle) Orbit(m dynamics.Method, t int) []complex128 {
	x := c.Corner(t)
	for i, wave := range c.Waves {
		x[i] *= complex(m.AtM.D-m.AtL.D, 0) / newAngle(c.Period, wave.Turns).characteristic(&m.AtM)
	}
	return x
}
