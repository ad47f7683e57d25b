package flow

import (
	"math"

	"rhoscope/dynamics/flow"
	"rhoscope/dynamics/normal"
	"rhoscope/model"
	"rhoscope/model/task"
)

// tick is the time that one step of the playhead stands for. It is the same for every flow, so a pin keeps pace.
const tick = 0.25

// pace is when the ball is looked at: at each of the first ticks, and then a stride apart.
type pace struct {
	points, stride int
	strobed        bool // the steep mode swings too quickly to follow
}

const (
	firstTicks              = 48 // a steep mode that is well damped is over by then
	leastPoints, mostPoints = 100, 800
	settlingTimes           = 12 // in a run: the ball arrives in about half of them
	longestRun              = 1e15
)

func paceOf(f flow.Flow) pace {
	length := 8 * math.Pi / math.Sqrt(f.AtM.A) // four swings without friction
	if rho := f.Rho(); rho != 0 {
		length = settlingTimes / math.Abs(rho)
	}
	if swing := f.AtM.Frequency(); swing > 0 { // the flat mode's swings are always drawn
		length = min(length, mostPoints/(2*swing))
	}
	ticks := min(length/tick, longestRun)
	stride := math.Exp2(max(0, math.Ceil(math.Log2(ticks/mostPoints))))
	strobed := false
	if half := math.Pi / f.AtL.Frequency() / tick; stride > half/3 && firstTicks*tick*f.AtL.Rho() < 4 {
		// Looks an odd number of half swings apart fill the band of the swings, and invent no slower wave.
		stride, strobed = math.Round(half*float64(int(stride/half)|1)), true
	}
	return pace{int(max(leastPoints, ticks/stride)), int(stride), strobed}
}

func (p pace) times() []float64 {
	times := make([]float64, firstTicks+p.points+1)
	for i := range times {
		times[i] = tick * float64(min(i, firstTicks)+max(0, i-firstTicks)*p.stride)
	}
	return times
}

// timeline plays the run in about ten seconds.
func timeline(_ *task.Work, p problem) model.Timeline {
	const frames = 300
	pace := paceOf(p.flow)
	steps := firstTicks + pace.points*pace.stride
	return model.Timeline{Steps: steps, PerFrame: max(1, steps/frames)}
}

// start lies well outside the noise of the named flows at σ = 1. It depends on neither the flow nor σ,
// so that a pin starts from the same place and a larger σ looks larger.
func (p problem) start() (flat, steep float64) {
	steep = 12 * math.Sqrt(max(0.5, math.Sqrt(p.flow.Kappa)/4))
	return -steep * max(2, math.Sqrt(p.flow.Kappa)), steep
}

// roll is where the ball is along m and along L at some times, until it overflows.
func (p problem) roll(times []float64) (flat, steep []float64) {
	along := func(mode flow.Mode, from float64, stream uint64) []float64 {
		return flow.Roll{Mode: mode, Start: from, Sigma: math.Sqrt(p.power), Noise: normal.New(p.seed, stream)}.At(times)
	}
	x, y := p.start()
	flat, steep = along(p.flow.AtM, x, 0), along(p.flow.AtL, y, 1)
	for i := range times {
		if !model.Finite(flat[i], steep[i]) {
			return flat[:i], steep[:i]
		}
	}
	return flat, steep
}
