package averaging

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/simulate"
)

// Run is one run of a method that was made for the scene's graph, from rest. Both ways to carry it out
// return a frame for each of Steps: how far each watched node is from the average of its part.
// The only error is the context's.
type Run struct {
	Scene
	Method dynamics.Method
	Height float64 // of the long wave at the start
	Kick   float64 // σw
	Seed   uint64
	Steps  []int // ascending
}

// Iterate takes every step on every node of the scene's graph. It ends early if the values grow past all use.
func (r Run) Iterate(ctx context.Context, g *graph.Graph, progress func(done float64)) ([][]float64, error) {
	const growth = 1e100
	vector := func() []float64 { return make([]float64, g.Nodes) }
	x, v, ahead, pull, kicks := vector(), vector(), vector(), vector(), vector()
	for _, wave := range r.Waves {
		for node := 0; node < g.Nodes && wave.Start != 0; node++ {
			x[node] += r.Height * wave.Start * wave.At(node)
		}
	}
	parts, noise, method := g.Components(), normal.New(r.Seed, 0), r.Method.Parameters
	centre(x, parts)
	var frames [][]float64
	for step, work := 0, 0; ; step++ {
		if step == r.Steps[len(frames)] {
			if step > 0 && !(floats.Norm(x, 1) < min(growth*max(1, r.Height), 1e300)) {
				return frames, nil
			}
			frames = append(frames, r.watch(func(node int) float64 { return x[node] }))
			if len(frames) == len(r.Steps) {
				return frames, nil
			}
		}
		for i := range x {
			ahead[i], pull[i] = method.Ahead(x[i], v[i]), 0
		}
		for _, e := range g.Edges {
			tension := e.Weight * (ahead[e.From] - ahead[e.To])
			pull[e.From] += tension
			pull[e.To] -= tension
		}
		noise.Fill(kicks)
		for i := range v {
			v[i] = method.Step(v[i], pull[i], r.Kick*kicks[i])
		}
		centre(v, parts) // the average itself drifts, which is no disagreement
		floats.Add(x, v)

		work += g.Nodes + len(g.Edges)
		if work > 1<<18 {
			work = 0
			progress(float64(step) / float64(r.Steps[len(r.Steps)-1]))
			if err := parallel.Checkpoint(ctx); err != nil {
				return nil, err
			}
		}
	}
}

func centre(values []float64, parts [][]int) {
	for _, part := range parts {
		sum := 0.0
		for _, node := range part {
			sum += values[node]
		}
		mean := sum / float64(len(part))
		for _, node := range part {
			values[node] -= mean
		}
	}
}

func (s Scene) watch(value func(node int) float64) []float64 {
	values := make([]float64, len(s.Watched))
	for i, node := range s.Watched {
		values[i] = value(node)
	}
	return values
}

// Superpose runs each of the scene's waves by its exact law, for a stable method whose total noise is j.
// The graph's other modes have no part in the start. Their noise is stood in for by jitter that builds up to
// its steady size as a typical mode's does, and is independent from node to node and from frame to frame.
func (r Run) Superpose(ctx context.Context, j float64) ([][]float64, error) {
	frames := make([][]float64, len(r.Steps))
	for i := range frames {
		frames[i] = make([]float64, len(r.Watched))
	}
	for stream, wave := range r.Waves {
		if err := parallel.Checkpoint(ctx); err != nil {
			return nil, err
		}
		mode, shape := r.Mode(wave), r.watch(wave.At)
		trail := simulate.Trail{Mode: mode, Start: r.Height * wave.Start, Kick: r.Kick / math.Sqrt(wave.Square), Noise: normal.New(r.Seed, uint64(stream+1))}
		for i, height := range trail.After(r.Steps) {
			floats.AddScaled(frames[i], height, shape)
		}
		j -= r.Kick * r.Kick * mode.Variance()
	}
	typical := r.Method.At((r.Method.M() + r.Method.L) / 2)
	if r.hub {
		typical = r.Method.AtM
	}
	noise, jitter := normal.New(r.Seed, 0), make([]float64, len(r.Watched))
	for i, frame := range frames {
		noise.Fill(jitter)
		if r.hub {
			jitter[0] = 0
		}
		if r.Steps[i] > 0 {
			built := -math.Expm1(2 * float64(r.Steps[i]) * math.Log1p(-min(typical.Gap(), 1)))
			floats.AddScaled(frame, math.Sqrt(built*max(0, j)/float64(r.Nodes)), jitter)
		}
	}
	return frames, nil
}

// Mode is how a wave of a named graph moves.
func (r Run) Mode(wave Wave) dynamics.Mode {
	const rounding = 1e-14 // a double root at an end would take its square root
	switch m := r.Method; {
	case wave.Lambda < m.M()*(1+rounding):
		return m.AtM
	case wave.Lambda > m.L*(1-rounding):
		return m.AtL
	}
	return r.Method.At(wave.Lambda)
}
