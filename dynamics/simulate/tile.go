package simulate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/normal"
)

// tileLanes is the most coordinates that a tile advances together. Its arrays fit the nearest cache.
const tileLanes = 256

// layout cuts the coordinates of all runs into tiles: of whole runs, or of pieces of one long run.
type layout struct {
	runs, n       int
	tiles, widest int
	pieces        int // tiles to a run, if it needs several
}

func newLayout(runs, n int) layout {
	if n > tileLanes {
		pieces := (n + tileLanes - 1) / tileLanes
		return layout{runs, n, runs * pieces, tileLanes, pieces}
	}
	each := min(tileLanes/n, runs)
	return layout{runs, n, (runs + each - 1) / each, each * n, 1}
}

func (l layout) part(index int) Part {
	if l.pieces > 1 {
		first := index % l.pieces * tileLanes
		return Part{index, 1, first, min(tileLanes, l.n-first), first+tileLanes >= l.n}
	}
	each := l.widest / l.n
	return Part{index, min(each, l.runs-index*each), 0, l.n, true}
}

// tile advances some coordinates, its lanes, in step.
type tile struct {
	Part
	t, nextLook int
	diverged    int

	// For each lane: x_t, x_t − x_{t−1}, and the sum of x² so far.
	x, v, sum    []float64
	noise, slope []float64

	experiment  *Experiment
	gradients   Gradients
	sigma, bend float64
	stream      normal.Stream

	_ [128]byte // another core writes to the next tile at every step, so they share no line of the cache
}

// start puts the tile at t = 1 of its part. It reuses the tile's arrays.
func (k *tile) start(e *Experiment, p Part) {
	k.Part, k.t, k.nextLook, k.diverged = p, 1, 2, 0
	k.experiment, k.sigma, k.stream = e, math.Sqrt(e.Steady().Power), normal.New(e.Seed, uint64(p.Index))
	k.gradients, k.bend = e.Source.Open(e, p)

	lanes := p.Runs * p.Width
	for _, array := range []*[]float64{&k.x, &k.v, &k.sum, &k.slope} {
		*array = slices.Grow((*array)[:0], lanes)[:lanes]
	}
	k.noise = slices.Grow(k.noise[:0], tileLanes)[:tileLanes]
	for i := range lanes {
		k.x[i], k.v[i] = e.X0, 0
	}
	for range e.Warmup {
		k.steps(1)
	}
	floats.MulTo(k.sum, k.x, k.x)
}

// advance goes on to a step, and reports whether it got there without diverging.
func (k *tile) advance(until int) bool {
	const lookEvery = 64
	for k.t < until && k.diverged == 0 {
		steps := min(until-k.t, k.nextLook-k.t, tileLanes/len(k.x))
		k.steps(steps)
		k.t += steps
		if k.t == k.nextLook {
			k.nextLook = min(k.t+min(1+k.t/4, lookEvery), k.experiment.Steps)
			k.look()
		}
	}
	return k.diverged == 0
}

// steps takes as many steps as one filling of the noise serves, or fewer.
func (k *tile) steps(count int) {
	n, sigma, method := len(k.x), k.sigma, k.experiment.Method.Parameters
	x, v, sum, slope := k.x[:n], k.v[:n], k.sum[:n], k.slope[:n]
	take := func(i int, gradient, w float64) {
		move := method.Step(v[i], gradient, sigma*w)
		next := x[i] + move
		x[i], v[i] = next, move
		sum[i] += next * next
	}
	lambdas, diagonal := k.gradients.(curvatures)
	k.stream.Fill(k.noise[:count*n])
	for step := range count {
		noise := k.noise[step*n:][:n]
		if diagonal { // in one pass
			first := 0
			if vectorised && n >= 4 {
				first = n &^ 3
				stepDiagonal(&x[0], &v[0], &sum[0], &lambdas[0], &noise[0], first, method, sigma)
			}
			for i := first; i < n; i++ {
				take(i, lambdas[i]*method.Ahead(x[i], v[i]), noise[i])
			}
			continue
		}
		for i := range slope {
			slope[i] = method.Ahead(x[i], v[i])
		}
		k.gradients.Gradients(slope, slope)
		for i, w := range noise {
			take(i, slope[i], w)
		}
	}
}

// look notes a lane that has diverged. A stable mode's impulse response is at most t, so its start
// moves it by about t·x₀ at most, noise by t^1.5·σw, and a bounded bend in the gradient by t²·α·bend.
func (k *tile) look() {
	const beyond = 1e6
	e := k.experiment
	t := float64(e.Warmup + k.t)
	reach := t * (math.Abs(e.X0) + k.sigma*math.Sqrt(t) + t*e.Method.Alpha*k.bend)
	limit := min(t*(beyond*reach)*(beyond*reach), math.MaxFloat64)
	for _, sum := range k.sum {
		if !(sum <= limit) {
			k.diverged = k.t
		}
	}
}
