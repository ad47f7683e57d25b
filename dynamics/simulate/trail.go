package simulate

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/normal"
)

// LongestWalk is the most steps between two looks at a Trail that are taken one by one.
const LongestWalk = 63

// Trail is one run along one mode of a quadratic, from rest.
type Trail struct {
	Mode  dynamics.Mode
	Start float64
	Kick  float64 // σw
	// Noise gives step k its k-th number, so trails with copies of one stream feel the same kicks.
	Noise normal.Stream
}

// After returns the iterate after each of some ascending numbers of steps. A gap longer than
// LongestWalk is crossed in one leap, drawn from the exact law of all its kicks together, so the
// time does not grow with the steps. An unstable mode may overflow.
func (t Trail) After(steps []int) []float64 {
	one := leapOf(t.Mode, 1)
	long := one
	// The motion to come is x·p_k + lean·u_k, as in a stretch. A kick first shows in lean.
	x, lean := t.Start, t.Start*(t.Mode.D+t.Mode.H)/2
	var draws [LongestWalk]float64
	iterates, taken := make([]float64, len(steps)), 0
	for i, step := range steps {
		if gap := step - taken; gap > LongestWalk {
			if gap != long.steps {
				long = leapOf(t.Mode, gap)
			}
			t.Noise.Fill(draws[:2])
			x, lean = long.from(x, lean, t.Kick*draws[0], t.Kick*draws[1])
		} else {
			t.Noise.Fill(draws[:gap])
			for _, draw := range draws[:gap] {
				x, lean = one.from(x, lean, t.Kick*draw, 0)
			}
		}
		iterates[i], taken = one.p*x+lean, step
		if step == 0 { // where that sum may cancel
			iterates[i] = t.Start
		}
	}
	return iterates
}

// leap is some steps of a mode taken at once.
type leap struct {
	steps   int
	p, u, w float64 // the motion without noise: w is u·(μ₁ − μ₂)²/4
	// The Cholesky factor of the covariance that unit kicks add to lean and x.
	leanNoise, sharedNoise, ownNoise float64
}

func leapOf(mode dynamics.Mode, steps int) leap {
	upright := uprightOf(mode)
	s := stretchOf(upright, steps)
	if mode.D > mode.L { // flip the roots back
		sign := float64(1 - 2*(steps%2))
		s.p, s.u, s.sum.pu = sign*s.p, -sign*s.u, -s.sum.pu
	}
	leanNoise := math.Sqrt(s.sum.pp)
	shared := s.sum.pu / leanNoise
	return leap{steps, s.p, s.u, s.u * deltaOf(upright), leanNoise, shared, math.Sqrt(max(0, s.sum.uu-shared*shared))}
}

func (l *leap) from(x, lean, first, second float64) (nextX, nextLean float64) {
	return l.p*x + l.u*lean + l.sharedNoise*first + l.ownNoise*second, l.w*x + l.p*lean + l.leanNoise*first
}
