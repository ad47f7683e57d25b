package minibatch

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// sketch is the learning curve with the diagonals of the moments alone: cheap enough to search with.
type sketch struct {
	levels     []spectrum.Level
	start      []float64              // the square of the scaled error along each level
	covariance func(dst, y []float64) // the diagonal of S + T(Y), for a diagonal Y
}

// moments are the means of e², ev and v², for an error e that the step v has led to.
type moments [3]float64

func (a moments) dot(b moments) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// leap is what some steps do to one mode, if the noise is the same in each.
type leap struct {
	next  [3]moments // from the moments before to those after
	gain  moments    // what a unit of noise adds
	ahead moments    // from the moments before to the mean square of the look-ahead over the steps
	echo  float64    // what a unit of noise adds to that
}

func oneStep(mode dynamics.Mode, gamma float64) leap {
	d, a, keep := mode.D, mode.A, 1-mode.D // v₊ = a·v − d·e and e₊ = e + v₊
	return leap{
		next:  [3]moments{{keep * keep, 2 * keep * a, a * a}, {-keep * d, a * (keep - d), a * a}, {d * d, -2 * d * a, a * a}},
		gain:  moments{d * d, d * d, d * d},
		ahead: moments{1, 2 * gamma, gamma * gamma},
	}
}

func (l *leap) twice() (double leap) {
	for j := range 3 {
		column := moments{l.next[0][j], l.next[1][j], l.next[2][j]}
		for i := range 3 {
			double.next[i][j] = l.next[i].dot(column)
		}
		double.gain[j], double.ahead[j] = l.gain[j]+l.next[j].dot(l.gain), (l.ahead[j]+l.ahead.dot(column))/2
	}
	double.echo = l.echo + l.ahead.dot(l.gain)/2
	return double
}

// walk is a sketch under way.
type walk struct {
	sketch
	c            float64
	leaps        []leap
	state        []moments
	ahead, noise []float64
}

func (s sketch) walk(m dynamics.Method, c float64) *walk {
	n := len(s.levels)
	w := &walk{s, c, make([]leap, n), make([]moments, n), make([]float64, n), make([]float64, n)}
	for j, level := range s.levels {
		w.leaps[j], w.state[j] = oneStep(m.Mode(level), m.Gamma), moments{s.start[j]}
	}
	return w
}

// stride takes one leap. Within it the noise feeds on itself at the strength of the leap before.
func (w *walk) stride() {
	for j := range w.leaps {
		w.ahead[j] = w.leaps[j].ahead.dot(w.state[j]) + w.leaps[j].echo*w.c*w.noise[j]
	}
	w.covariance(w.noise, w.ahead)
	for j := range w.leaps {
		l, now, noise := &w.leaps[j], w.state[j], w.c*w.noise[j]
		w.state[j] = moments{l.next[0].dot(now) + noise*l.gain[0], l.next[1].dot(now) + noise*l.gain[1], l.next[2].dot(now) + noise*l.gain[2]}
	}
}

func (w *walk) loss() (loss float64) {
	for j, level := range w.levels {
		loss += level.Count * math.Abs(w.state[j][0]) / 2
	}
	return loss
}

// How many leaps of each length a sketch takes.
const coarseLeaps, fineLeaps = 8, 128

// after is the loss after some steps. The leaps double in length, so the cost grows as the logarithm of the steps.
func (s sketch) after(m dynamics.Method, c float64, steps, leapsOfEachLength int) float64 {
	w := s.walk(m, c)
	for ; steps > 0; steps /= 2 { // counted in leaps of the present length
		count := min(steps, leapsOfEachLength+steps%2)
		for range count {
			w.stride()
		}
		steps -= count
		for j := range w.leaps {
			w.leaps[j] = w.leaps[j].twice()
		}
	}
	return w.loss()
}

// misjudges reports whether the noise of a stable method feeds on itself much more than the diagonals show. An outlying
// row does that, since it pushes many modes at once.
func (s sketch) misjudges(m dynamics.Method, c float64, l loop) bool {
	const weak, rounds = 0.4, 30
	whole := c * l.gain(m, 0, rough)
	if whole < weak {
		return false
	}
	gains, _ := newGains(m, s.levels, 0)
	n, seen := len(s.levels), 0.0
	y, still, noise := make([]float64, n), make([]float64, n), make([]float64, n)
	s.covariance(still, y)
	floats.AddConst(1, y)
	for range rounds { // the power method, with y so large that S does not round it away
		size := 1 + floats.Max(still)
		floats.Scale(size/floats.Max(y), y)
		s.covariance(noise, y)
		for j := range y {
			y[j] = gains.between(j, j) * (noise[j] - still[j])
		}
		seen = c * floats.Max(y) / size
	}
	return whole > 1.1*seen
}
