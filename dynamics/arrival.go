package dynamics

import (
	"math"

	"rhoscope/dynamics/spectrum"
)

// StepsTo is the number of steps after which the error stays within a small share of its first size,
// from the worst start at rest and without noise. It counts the transient, which ρᵗ does not. It is
// +Inf for an unstable method. The spectrum has the method's κ and L, and a Len.
func (m Method) StepsTo(share float64, s spectrum.Spectrum) float64 {
	if !m.Stable() {
		return math.Inf(1)
	}
	// The motion varies smoothly with λ, so the levels between two near ones are passed over if the
	// envelopes of both have arrived, or if both swing in step.
	const pieces = 32
	steps := 1.0
	visit := func(i int) Response {
		r := m.Mode(s.At(i)).Response()
		steps = r.lastAbove(share, steps)
		return r
	}
	var between func(low, high int, atLow, atHigh Response)
	between = func(low, high int, atLow, atHigh Response) {
		later := math.Floor(steps*(1+1e-7)) + 1
		left, right := atLow.envelope(later), atHigh.envelope(later)
		inStep := !atLow.mode.Real() && !atHigh.mode.Real() && atLow.mode.B*atHigh.mode.B > 0 && math.Abs(atLow.angle-atHigh.angle)*later < 0.01
		if high-low < 2 || high-low <= s.Len()/pieces && (max(left, right) <= share || inStep) {
			return
		}
		middle := (low + high) / 2
		atMiddle := visit(middle)
		if right > left {
			between(middle, high, atMiddle, atHigh)
			between(low, middle, atLow, atMiddle)
		} else {
			between(low, middle, atLow, atMiddle)
			between(middle, high, atMiddle, atHigh)
		}
	}
	between(0, s.Len()-1, visit(0), visit(s.Len()-1))
	return steps
}

// swing writes the size of an oscillating mode's motion from rest as amplitude·ρᵗ·|sin(angle·t + phase)|.
func (r *Response) swing() (amplitude, phase float64) {
	m := &r.mode
	return 2 * math.Sqrt(m.D) / -m.split, math.Copysign(math.Atan2(-m.split, m.D+m.H), 0-m.B)
}

// envelope bounds the motion from rest at t, and at all later times once it is under 1.
func (r *Response) envelope(t float64) float64 {
	if r.mode.Real() {
		return max(math.Abs(r.Balanced(t)), math.Abs(r.Balanced(t+1)))
	}
	amplitude, phase := r.swing()
	return amplitude * math.Exp(t*r.logRho) * math.Sin(min(r.angle*t+math.Abs(phase), math.Pi/2))
}

// lastAbove is the last time after since at which the motion from rest is above share, or else since.
func (r *Response) lastAbove(share, since float64) float64 {
	reach := 1.0
	for r.envelope(since+reach) > share {
		reach *= 2
	}
	end := lastTime(since, since+reach, func(t float64) bool { return r.envelope(t) > share })
	if r.mode.Real() || end == since {
		return end
	}
	// Between two zeros the size rises to a crest and then falls. The last few crests may lie between whole times.
	const mostSwings = 1000
	above := func(t float64) bool { return math.Abs(r.Balanced(t)) > share }
	_, phase := r.swing()
	rise, last := math.Atan2(r.angle, -r.logRho), math.Floor((r.angle*end+phase)/math.Pi)
	for back := range mostSwings {
		start := (last-float64(back))*math.Pi - phase
		crest, zero := math.Floor((start+rise)/r.angle), math.Ceil((start+math.Pi)/r.angle)
		if zero <= since {
			return since
		}
		if t := lastTime(min(crest, end), min(zero, end+1), above); above(t) {
			return max(t, since)
		}
	}
	return end
}

// lastTime bisects for the last whole time before high at which a condition holds. It is taken to hold at low.
func lastTime(low, high float64, holds func(t float64) bool) float64 {
	for {
		middle := math.Floor(low + (high-low)/2)
		switch {
		case !(low < middle && middle < high):
			return low
		case holds(middle):
			low = middle
		default:
			high = middle
		}
	}
}
