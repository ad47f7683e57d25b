package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/objective"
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

// part is a tile's share of an experiment: width coordinates from first on, in each of some runs.
type part struct {
	index, runs  int
	first, width int
	endsRun      bool
}

func (l layout) part(index int) part {
	if l.pieces > 1 {
		first := index % l.pieces * tileLanes
		return part{index, 1, first, min(tileLanes, l.n-first), first+tileLanes >= l.n}
	}
	each := l.widest / l.n
	return part{index, min(each, l.runs-index*each), 0, l.n, true}
}

// tile advances some coordinates, its lanes, in step.
type tile struct {
	part
	t, nextLook int
	diverged    int

	// For each lane: x_t, x_t − x_{t−1}, the sum of x² so far, and its mode's a and d.
	x, v, sum, a, d []float64
	noise, slope    []float64

	experiment Experiment
	sigma      float64
	function   objective.Function
	curved     bool
	stream     normal.Stream
}

// start puts the tile at t = 1 of its part. It reuses the tile's arrays.
func (k *tile) start(e Experiment, p part) {
	k.part, k.t, k.nextLook, k.diverged = p, 1, 2, 0
	k.experiment, k.sigma, k.stream = e, math.Sqrt(e.Steady().Power), normal.New(e.Seed, uint64(p.index))
	k.function = objective.Function{M: e.Method.M(), L: e.Method.L}
	k.function.Shape, k.curved = objective.Named(string(e.Objective))

	lanes := p.runs * p.width
	for _, array := range []*[]float64{&k.x, &k.v, &k.sum, &k.a, &k.d, &k.slope} {
		*array = slices.Grow((*array)[:0], lanes)[:lanes]
	}
	k.noise = slices.Grow(k.noise[:0], tileLanes)[:tileLanes]
	if !k.curved {
		k.findModes()
	}
	for i := range lanes {
		k.x[i], k.v[i], k.sum[i] = e.X0, 0, e.X0*e.X0
		if i >= p.width {
			k.a[i], k.d[i] = k.a[i-p.width], k.d[i-p.width]
		}
	}
}

// findModes sets a and d for one run's lanes. The coordinates take the eigenvalues in ascending
// order, and a level that repeats takes several.
func (k *tile) findModes() {
	s, atM, atL := &k.experiment.Spectrum, k.experiment.Method.AtM, k.experiment.Method.AtL
	index, lane := 0, -k.first
	if s.Len() == s.N() {
		index, lane = k.first, 0
	}
	for ; lane < k.width; index++ {
		level := s.At(index)
		for i := max(lane, 0); i < min(lane+int(level.Count), k.width); i++ {
			k.a[i], k.d[i] = level.V*atM.A+level.W*atL.A, level.V*atM.D+level.W*atL.D
		}
		lane += int(level.Count)
	}
}

// advance goes on to a step, and reports whether it got there without diverging.
func (k *tile) advance(until int) bool {
	const lookEvery = 64
	for lanes := len(k.x); k.t < until && k.diverged == 0; {
		steps := min(until-k.t, k.nextLook-k.t, tileLanes/lanes)
		k.stream.Fill(k.noise[:steps*lanes])
		for step := range steps {
			if k.curved {
				k.stepCurved(k.noise[step*lanes:][:lanes])
			} else {
				k.stepQuadratic(k.noise[step*lanes:][:lanes])
			}
		}
		if k.t += steps; k.t == k.nextLook {
			k.nextLook = min(k.t+min(1+k.t/4, lookEvery), k.experiment.Steps)
			k.look()
		}
	}
	return k.diverged == 0
}

func (k *tile) stepQuadratic(noise []float64) {
	n, sigma := len(noise), k.sigma
	x, v, sum, a, d := k.x[:n], k.v[:n], k.sum[:n], k.a[:n], k.d[:n]
	for i, w := range noise {
		move := a[i]*v[i] - d[i]*x[i] + sigma*w
		next := x[i] + move
		x[i], v[i] = next, move
		sum[i] += next * next
	}
}

func (k *tile) stepCurved(noise []float64) {
	n, sigma, method := len(noise), k.sigma, &k.experiment.Method
	x, v, sum, slope := k.x[:n], k.v[:n], k.sum[:n], k.slope[:n]
	alpha, beta, gamma := method.Alpha, method.Beta, method.Gamma
	for i := range slope {
		slope[i] = x[i] + gamma*v[i]
	}
	k.function.Gradients(slope, slope)
	for i, w := range noise {
		move := beta*v[i] - alpha*slope[i] + sigma*w
		next := x[i] + move
		x[i], v[i] = next, move
		sum[i] += next * next
	}
}

// look notes a lane that has diverged. A stable mode's impulse response is at most t, so its start
// moves it by about t·x₀ at most, noise by t^1.5·σw, and a bounded bend in the gradient by t²·αL.
func (k *tile) look() {
	const beyond = 1e6
	t, method := float64(k.t), &k.experiment.Method
	reach := t * (math.Abs(k.experiment.X0) + k.sigma*math.Sqrt(t))
	if k.curved && k.function.Shape != objective.OneSided {
		reach += t * t * method.AtL.D
	}
	limit := min(t*(beyond*reach)*(beyond*reach), math.MaxFloat64)
	for _, sum := range k.sum {
		if !(sum <= limit) {
			k.diverged = k.t
		}
	}
}
