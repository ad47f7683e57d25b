package network

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/averaging"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

// The most nodes and edges that a run visits, over all its steps. Past the first, a named graph is
// run by its waves; at the second, a run on the user's graph ends.
const namedVisits, fileVisits = 1e7, 4e8

// plan is all that a run depends on.
type plan struct {
	graph  knobs.Network
	method dynamics.Method
	noise  dynamics.Noise
	seed   uint64
}

func (p problem) plan() plan { return plan{p.graph, p.Method, p.noise, p.seed} }

// visits counts the graph's nodes and edges, or a few more.
func (p plan) visits() float64 {
	nodes := float64(p.graph.Nodes())
	switch p.graph.Kind {
	case "":
		return nodes + float64(len(p.graph.Edges.Graph.Edges))
	case knobs.Complete:
		return nodes * (nodes + 1) / 2
	}
	return nodes * float64(1+p.graph.Dim)
}

// wanted is the steps in which the start is forgotten, or in which an unstable method shows itself.
func (p plan) wanted() float64 {
	const fewest, most = 12, 8e15 // which a float64 still counts
	steps := 6 * p.method.SettlingTime()
	if !p.method.Stable() {
		steps = min(8/math.Abs(p.method.LogRho()), 100*p.method.Kappa)
	}
	return max(fewest, min(steps, most))
}

func (p plan) byWaves() bool {
	const fewestSteps = 100 // which keeps the list of edges short too
	return p.graph.Edges == nil && max(p.wanted(), fewestSteps)*p.visits() > namedVisits
}

// length is the steps that are run.
func (p plan) length() float64 {
	if p.graph.Edges != nil {
		return min(p.wanted(), fileVisits/p.visits())
	}
	return p.wanted()
}

// steps are those that are watched: each at first, and then ever fewer, so that quick and slow decay both
// show. The playhead counts them. They are the same for every run, so a pin keeps pace.
func (p plan) steps() []int {
	steps := []int{0}
	for step, length := 0, p.length(); float64(step) < length; {
		step += 1 + step/16
		steps = append(steps, step)
	}
	return steps
}

// timeline shows about four frames a second, which keeps a large map cheap to send, and skips frames of a long run.
func timeline(_ *task.Work, p problem) model.Timeline {
	last := len(p.plan().steps()) - 1
	return model.Timeline{Steps: last, PerFrame: 1 + last/120, Hold: 7}
}

func (p plan) scene() averaging.Scene {
	switch p.graph.Kind {
	case "":
		return averaging.Of(p.graph.Graph())
	case knobs.Path:
		return averaging.Path(p.graph.Size)
	case knobs.Star:
		return averaging.Star(p.graph.Size)
	case knobs.Complete:
		return averaging.Complete(p.graph.Size)
	}
	return averaging.Torus(p.graph.Dim, p.graph.Size)
}

// film is a run with its frames.
type film struct {
	averaging.Run
	frames [][]float64
}

var filmed = task.Task[plan, film]{
	Label: "averaging",
	Needs: func(p plan) int {
		if p.byWaves() {
			return 8 << 20
		}
		return 4<<20 + 64*int(p.visits())
	},
	Keeps: func(_ plan, f film) int { return 8 * len(f.frames) * len(f.Watched) },
	Run: func(job *task.Job[film], p plan) (f film, err error) {
		setup := quadratic.Setup{Method: p.method, Spectrum: p.graph.Spectrum}
		// The start stands well above the noise of every tuned method at σ = 1. It depends on neither the
		// method nor σ, so that a pin starts from the same values and a larger σ looks larger.
		loud, err := setup.Tuned(dynamics.HeavyBall).Steady(dynamics.Noise{Model: p.noise.Model, Sigma: 1}).J(job)
		if err != nil {
			return film{}, err
		}
		steady := setup.Steady(p.noise)
		f.Run = averaging.Run{
			Scene: p.scene(), Method: p.method, Kick: math.Sqrt(steady.Power), Seed: p.seed, Steps: p.steps(),
			Height: figure.RoundUpClosely(6 * math.Sqrt(loud/float64(p.graph.Nodes()))),
		}
		if !p.byWaves() {
			f.frames, err = f.Iterate(job, p.graph.Graph(), job.Progress)
			return f, err
		}
		j, err := steady.J(job)
		if err != nil {
			return film{}, err
		}
		f.frames, err = f.Superpose(job, j)
		return f, err
	},
}

// moments are the frames to show: the start, the playhead's and, at the end of the run, one between
// them at which the ripple has had time to go and the long wave has not.
func (f film) moments(playhead int) []int {
	last := len(f.frames) - 1
	if playhead != model.End {
		return []int{0, min(playhead, last)}
	}
	early, _ := slices.BinarySearch(f.Steps, int(min(f.Method.SettlingTime(), float64(f.Steps[last]))/4))
	return slices.Compact([]int{0, min(max(early, 1), last), last})
}

// reach holds the start closely, and all frames if they go further.
func (f film) reach() float64 {
	most := 0.0
	for _, frame := range f.frames {
		most = max(most, slices.Max(frame), -slices.Min(frame))
	}
	if usual := 1.7 * f.Height; most <= usual {
		return usual
	}
	return figure.RoundUpClosely(most)
}
