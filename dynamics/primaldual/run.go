package primaldual

import (
	"context"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/parallel"
)

const (
	// Frames is the number of times after the start at which a Run is recorded.
	Frames = 240
	// Lifetimes is the usual length of a Run, in units of 1/m.
	Lifetimes = 40

	mostShortfall = 0.02
	budget        = 2e8 // steps × paths × entries of the system
	stepOverhead  = 40  // what a step costs besides, in entries
	watchedPoints = 200
)

// Run records several independent noisy paths from the equilibrium, at Frames + 1 times.
type Run struct {
	Times  []float64
	First  []float64   // ‖x‖² on the first path
	Mean   []float64   // ‖x‖², averaged over the paths
	Tx, Nu [][]float64 // at each time, some entries of Tx and the multipliers that go with them
	Paths  int
	// J is the mean of ‖x‖² over the paths and the last three quarters of the time. Both are
	// NaN if the flow is so stiff or large that the run had to end before it settled.
	J, Stderr float64
}

// step is short enough that Heun's method misjudges a variance by about 1% at most.
func (s *System) step(f Flow, g Penalty) float64 {
	stiffness := s.norm * s.norm / f.Mu
	fastest := s.l + stiffness + s.norm
	if g != (Penalty{}) {
		fastest += f.Mu // a slack constraint's multiplier decays at this rate
	}
	// The method feeds an oscillation at the rate h³ω⁴/4, which must stay well under its damping.
	return min(0.2/fastest, math.Cbrt(0.02*(s.m+stiffness)/math.Pow(s.norm, 4)))
}

// Simulate integrates the flow by the stochastic Heun method. The result depends on the seed
// alone, not on the number of cores. progress may be called from several goroutines.
func (s *System) Simulate(ctx context.Context, f Flow, g Penalty, seed uint64, progress func(done float64)) (*Run, error) {
	h, length := s.step(f, g), Lifetimes/s.m
	shortfall := s.shortfall(ctx, f)
	affordable := budget / float64(Frames*(len(s.q)+len(s.t)+2*(s.n+s.k)+stepOverhead))
	for longer := length; longer < Frames*h*affordable/2; longer *= 2 { // slow multipliers get more time, if that is enough
		if shortfall(longer) <= mostShortfall {
			length = longer
			break
		}
	}
	steps := math.Ceil(length / Frames / h)
	// A stiff flow gives up paths first, and then time.
	run := &Run{Paths: int(max(4, min(32, 1600/float64(s.n), affordable/steps)))}
	if most := math.Ceil(affordable / float64(run.Paths)); steps > most {
		steps = most
	} else {
		h = length / Frames / steps
	}
	watched := min(s.k, max(1, watchedPoints/run.Paths))
	for frame := range Frames + 1 {
		run.Times = append(run.Times, float64(frame)*steps*h)
		run.Tx = append(run.Tx, make([]float64, watched*run.Paths))
		run.Nu = append(run.Nu, make([]float64, watched*run.Paths))
	}
	squares := make([][]float64, run.Paths)
	var done atomic.Int64
	err := parallel.For(ctx, run.Paths, func(_, i int) {
		p := s.newPath(f, g, h, normal.New(seed, uint64(i)))
		squares[i] = make([]float64, Frames+1)
		for frame := 1; frame <= Frames && parallel.Checkpoint(ctx) == nil; frame++ {
			for range int(steps) {
				p.advance()
			}
			x, nu := p.state[:s.n], p.state[s.n:]
			squares[i][frame] = floats.Dot(x, x)
			s.constraints(p.pull, x)
			for j := range watched {
				row := j * s.k / watched
				run.Tx[frame][i*watched+j], run.Nu[frame][i*watched+j] = p.pull[row], nu[row]
			}
		}
		progress(float64(done.Add(1)) / float64(run.Paths))
	})
	if err != nil {
		return nil, err
	}
	run.summarize(squares)
	if !(shortfall(run.Times[Frames]) <= mostShortfall) {
		run.J, run.Stderr = math.NaN(), math.NaN()
	}
	return run, nil
}

func (run *Run) summarize(squares [][]float64) {
	run.First, run.Mean = squares[0], make([]float64, Frames+1)
	means := make([]float64, run.Paths)
	for i, path := range squares {
		floats.AddScaled(run.Mean, 1/float64(run.Paths), path)
		means[i] = stat.Mean(path[Frames/4:], nil)
	}
	mean, deviation := stat.MeanStdDev(means, nil)
	run.J, run.Stderr = mean, stat.StdErr(deviation, float64(run.Paths))
}

// path is one solution of the noisy flow.
type path struct {
	*System
	flow    Flow
	penalty Penalty
	h       float64
	noise   normal.Stream

	state, trial, velocity, pull []float64
}

func (s *System) newPath(f Flow, g Penalty, h float64, noise normal.Stream) *path {
	size := s.n + s.k
	return &path{
		System: s, flow: f, penalty: g, h: h, noise: noise,
		state: make([]float64, size), trial: make([]float64, size), velocity: make([]float64, size), pull: make([]float64, s.k),
	}
}

func (p *path) advance() {
	p.drift(p.velocity, p.state, p.pull, p.flow, p.penalty)
	p.shake(p.state[:p.n], p.flow.S1)
	p.shake(p.state[p.n:], p.flow.S2)
	floats.AddScaledTo(p.trial, p.state, p.h, p.velocity)
	floats.AddScaled(p.state, p.h/2, p.velocity)
	p.drift(p.velocity, p.trial, p.pull, p.flow, p.penalty)
	floats.AddScaled(p.state, p.h/2, p.velocity)
}

func (p *path) shake(values []float64, intensity float64) {
	kicks := p.trial[:len(values)]
	p.noise.Fill(kicks)
	floats.AddScaled(values, math.Sqrt(intensity*p.h), kicks)
}
