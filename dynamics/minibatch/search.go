package minibatch

import "math"

// crossing finds where f, positive at inside, stops being so on the way to outside, by the Illinois method.
// It returns a point at which f is positive, within a relative tolerance of that place.
func crossing(f func(float64) float64, inside, outside, tolerance float64) float64 {
	const mostSteps = 200
	in, out, lastIn := f(inside), min(f(outside), -1e-300), 0
	for step := 0; step < mostSteps && math.Abs(outside-inside) > tolerance*math.Abs(inside); step++ {
		share := min(max(in/(in-out), 1e-3), 1-1e-3)
		if step%4 == 3 || math.IsNaN(share) {
			share = 0.5
		}
		x := inside + share*(outside-inside)
		if value := f(x); value > 0 {
			if lastIn > 0 {
				out /= 2
			}
			inside, in, lastIn = x, value, 1
		} else {
			if lastIn < 0 {
				in /= 2
			}
			outside, out, lastIn = x, value, -1
		}
	}
	return inside
}

// point is a place and a function's value there.
type point struct{ x, value float64 }

// downhill walks from start in growing steps, within [lo, hi], and narrows down the first valley that it meets.
func downhill(f func(float64) float64, start, lo, hi, tolerance float64) point {
	best, step := point{start, f(start)}, 0.7
	behind, turned := start, false
	for {
		x := min(max(best.x+step, lo), hi)
		switch value := f(x); {
		case value < best.value:
			behind, best, step, turned = best.x, point{x, value}, 1.6*step, true
		case turned:
			return narrow(f, min(behind, x), max(behind, x), best, tolerance)
		default:
			behind, step, turned = x, -step, true
		}
	}
}

// scan tries [0, hi] in steps of about 1, and narrows down the lowest valley.
func scan(f func(float64) float64, hi, tolerance float64) point {
	best, count := point{0, f(0)}, math.Ceil(hi)
	for i := 1.0; i <= count; i++ {
		if value := f(hi * i / count); value < best.value {
			best = point{hi * i / count, value}
		}
	}
	return narrow(f, max(best.x-1, 0), min(best.x+1, hi), best, tolerance)
}

// narrow is golden-section search between lo and hi, from the best point known there.
func narrow(f func(float64) float64, lo, hi float64, best point, tolerance float64) point {
	const golden = 0.382
	for hi-lo > tolerance {
		x := best.x + golden*(hi-best.x)
		if best.x-lo > hi-best.x {
			x = best.x - golden*(best.x-lo)
		}
		other := point{x, f(x)}
		if other.value < best.value {
			best, other = other, best
		}
		if other.x < best.x {
			lo = other.x
		} else {
			hi = other.x
		}
	}
	return best
}
