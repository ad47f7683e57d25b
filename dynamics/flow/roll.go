package flow

import (
	"math"

	"rhoscope/dynamics/normal"
)

// Roll is one noisy run of a mode, let go from rest.
type Roll struct {
	Mode         Mode
	Start, Sigma float64
	Noise        normal.Stream
}

// At returns x at each of some ascending times. Each gap is crossed in one leap, drawn from the exact
// law of the motion, so there is no step size to be wrong. An unstable mode may overflow.
func (r Roll) At(times []float64) []float64 {
	var (
		next     leap
		v, since float64
	)
	x, places := r.Start, make([]float64, len(times))
	for i, time := range times {
		if gap := time - since; gap > 0 {
			if gap != next.time {
				next = leapOf(r.Mode, gap)
			}
			x, v = next.from(x, v, r.Sigma*r.Noise.Float64(), r.Sigma*r.Noise.Float64())
		}
		places[i], since = x, time
	}
	return places
}

// motion is the matrix that takes (x, v) through some time without noise.
type motion struct{ xx, xv, vx, vv float64 }

func (m Mode) motion(tau float64) motion {
	var kicked float64 // x after a start at 0 with unit speed
	switch {
	case m.split == 0:
		kicked = tau
	case m.split < 0:
		kicked = 2 * math.Sin(m.split*tau/2) / m.split
	default:
		kicked = -math.Expm1(-m.split*tau) / m.split
	}
	kicked *= math.Exp(-m.Rho() * tau)
	released := m.Response(tau)
	return motion{released, kicked, -m.A * kicked, released - m.B*kicked}
}

// leap is a stretch of time taken at once.
type leap struct {
	time float64
	motion
	// The Cholesky factor of the covariance that unit noise adds to x and v.
	xNoise, sharedNoise, vNoise float64
}

func leapOf(m Mode, time float64) leap {
	if m.FirstOrder {
		return leap{time: time, motion: motion{xx: m.Response(time)}, xNoise: math.Sqrt(-math.Expm1(-2*m.A*time) / (2 * m.A))}
	}
	// Over an instant the mass is free. Doubling that only adds covariances, so nothing cancels.
	const instant = 0x1p-40
	h := time
	for h*max(1, math.Abs(m.B)) > instant {
		h /= 2
	}
	xx, xv, vv := h*h*h/3, h*h/2, h
	for ; h < time; h *= 2 {
		t := m.motion(h)
		xx, xv, vv = xx+t.xx*t.xx*xx+2*t.xx*t.xv*xv+t.xv*t.xv*vv,
			xv+t.xx*t.vx*xx+(t.xx*t.vv+t.xv*t.vx)*xv+t.xv*t.vv*vv,
			vv+t.vx*t.vx*xx+2*t.vx*t.vv*xv+t.vv*t.vv*vv
	}
	l := leap{time: time, motion: m.motion(time)}
	if xx > 0 {
		l.xNoise, l.sharedNoise = math.Sqrt(xx), xv/math.Sqrt(xx)
		l.vNoise = math.Sqrt(max(0, vv-l.sharedNoise*l.sharedNoise))
	}
	return l
}

func (l *leap) from(x, v, first, second float64) (nextX, nextV float64) {
	return l.xx*x + l.xv*v + l.xNoise*first, l.vx*x + l.vv*v + l.sharedNoise*first + l.vNoise*second
}
