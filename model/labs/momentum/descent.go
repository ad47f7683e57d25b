package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/task"
)

// descent is one noisy run in the plane of m and L, at the steps that are drawn.
type descent struct {
	steps       []int
	flat, steep []float64
	stride      int // from one drawn step to the next, after the first few
}

// The pace of a run, in points that are drawn.
const (
	firstSteps    = 8  // are all drawn, since a steep mode may be over by then
	pointsPerTurn = 25 // at most, in the time that the flat mode takes to settle or to turn
	leastPoints   = 50
	mostPoints    = 400
)

// settlingTimes is the length of a run: it arrives in about half of them, and hovers for the rest.
const settlingTimes = 10

// longestRun is a number of steps that a float64 still counts exactly.
const longestRun = 1e15

// pace chooses the steps to draw: so many points, a stride apart. The stride is odd, so that a
// mode that flips its sign each step still zigzags.
func pace(m dynamics.Method) (points, stride int) {
	turn, length := 1/math.Sqrt(m.AtM.D), settlingTimes*m.SettlingTime()
	if m.AtM.Real() {
		turn = 1 / math.Abs(m.AtM.Gap())
	}
	if m.Gap < 0 {
		turn, length = min(turn, 1/m.LogRho()), 4/m.LogRho()
	}
	stride = int(min(turn/pointsPerTurn, longestRun/mostPoints)) | 1
	return int(max(leastPoints, min(length/float64(stride), mostPoints))), stride
}

// descend runs the method from the start, for so many points.
func (p problem) descend(points, stride int) descent {
	steps := make([]int, firstSteps+points+1)
	for i := range steps {
		steps[i] = min(i, firstSteps) + max(0, i-firstSteps)*stride
	}
	d := p.runFrom(p.start, steps)
	d.stride = stride
	return d
}

// runFrom looks at a run after some numbers of steps. It stops early if the iterates overflow.
func (p problem) runFrom(start spot, steps []int) descent {
	along := func(mode dynamics.Mode, from float64, stream uint64) []float64 {
		return simulate.Trail{Mode: mode, Start: from, Kick: math.Sqrt(p.steady.Power), Noise: normal.New(p.seed, stream)}.After(steps)
	}
	d := descent{steps: steps, flat: along(p.Method.AtM, start.flat, 0), steep: along(p.Method.AtL, start.steep, 1)}
	for i := range d.steps {
		if !model.Finite(d.flat[i], d.steep[i]) {
			return d.first(i)
		}
	}
	return d
}

func (d descent) first(points int) descent {
	return descent{d.steps[:points], d.flat[:points], d.steep[:points], d.stride}
}

// until is the run as far as a step.
func (d descent) until(step int) descent {
	points := 1
	for points < len(d.steps) && d.steps[points] <= step {
		points++
	}
	return d.first(points)
}

func (d descent) at(i int) spot { return spot{d.flat[i], d.steep[i]} }

// timeline plays about ten points a second, which the eye can follow, or more of a long run.
func timeline(_ *task.Work, p problem) model.Timeline {
	points, stride := pace(p.Method)
	if p.batches.On() {
		points, stride = p.batchPace()
	}
	t := model.Timeline{Steps: firstSteps + points*stride, PerFrame: stride}
	if points < 250 {
		t.Hold = 2
	}
	return t
}
