package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/objective"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/kit"
)

var race = model.Figure[problem]{
	Name: "race", Summary: "gradient descent, heavy-ball and Nesterov racing down the valley", Animated: true,
	Draw: drawRace,
	Lesson: `
The three classic methods, and yours if it is another, start together and
feel the same random kicks. The grey curves are level sets of f. Gradient
descent zigzags across the valley and creeps along it. Heavy-ball swings
wider but is soon there. Nesterov's look-ahead damps the swing at once.

The numbers are the first steps at which each has covered nine tenths of
the way. The trails end there, and the racers go on to jitter about the
minimiser. Press S to run the race again, or s and . to step through it.

The race starts from x₀ or, when that is 0, from well outside the noise.
On the other objectives it shows one coordinate on the graph of f.`,
}

var distance = model.Figure[problem]{
	Name: "distance", Summary: "each racer's distance from the minimiser, step by step", Animated: true,
	Draw: drawDistance,
	Lesson: `
The race on a log scale. Each distance falls along a line whose slope is
the method's rate ρ, until it meets that method's noise and goes no lower.
Under iterate noise the fastest descent ends on the highest floor.`,
}

// finishLine is the share of the starting distance at which a racer has arrived.
const finishLine = 0.1

type racer struct {
	contender
	swarm
	now     int // the frame at the playhead
	arrival int // the first frame past the finish line, or −1
}

// distance is that of a frame from the minimiser.
func (r racer) distance(frame int) float64 { return math.Hypot(r.Flat[frame][0], r.Steep[frame][0]) }

// raceStart is x₀, or else a place from which the descent stands out from the noise.
func (p problem) raceStart() float64 {
	switch {
	case p.X0 != 0:
		return p.X0
	case p.Noise.Sigma == 0:
		return 3.3
	}
	loudest := dynamics.HeavyBall.Method(p.Method.Kappa, p.Method.L, 0)
	return figure.RoundUp(20 * math.Sqrt(loudest.AtM.Variance()*p.Noise.Power(loudest.Alpha)))
}

func (p problem) racers(w *model.Work, r model.Request) (racers []racer, stats []figure.Stat) {
	steps := int(min(float64(p.Steps), max(frames, 2*p.Method.Kappa), 1e7))
	for _, c := range p.contenders() {
		run, ready := c.lone(w, p.raceStart(), steps)
		stat := c.stat(math.NaN(), r)
		if len(run.Times) > 0 {
			one := racer{c, run, frameAt(run.Times, r), -1}
			for frame := one.now; frame >= 0; frame-- {
				if one.distance(frame) <= finishLine*one.distance(0) {
					one.arrival = frame
				}
			}
			switch {
			case run.Diverged > 0 && r.Playhead >= run.Diverged:
				stat.Text = "diverged"
			case one.arrival >= 0:
				stat.Value = float64(run.Times[one.arrival])
			case ready && one.now == len(run.Times)-1:
				stat.Text = "> " + figure.Number(float64(steps))
			default:
				stat.Text = figure.Waiting
			}
			racers = append(racers, one)
		}
		stats = append(stats, stat)
	}
	return racers, stats
}

// trail is a racer's way between two frames, and a mark where it is now. at places a frame.
func (r racer) trail(first, last int, at func(frame int) (x, y float64)) (line, mark figure.Series) {
	line = figure.Series{Name: r.name + " trail", Unlisted: true, Role: r.role, Pinned: r.own}
	for frame := first; frame <= last; frame++ {
		x, y := at(frame)
		line.Append(x, y)
	}
	x, y := at(r.now)
	return line, figure.Point(r.name, x, y, r.marker, r.role)
}

func drawRace(w *model.Work, p problem, r model.Request) figure.Figure {
	racers, stats := p.racers(w, r)
	f := figure.Figure{Title: "race: steps to cover 90%", Stats: stats}
	var lines, marks []figure.Series
	if p.quadratic() {
		p.drawValley(&f, racers, r)
	}
	shape, curved := objective.Named(string(p.Objective))
	function := objective.Function{Shape: shape, M: p.Method.M(), L: p.Method.L}
	if curved {
		f.X, f.Y = centred("x", 1.1*math.Abs(p.raceStart())), figure.Axis{Label: "f(x)"}
		f.Add(figure.Curve("", figure.Guide, f.X.Samples(2*r.Cols), function.Value))
	}
	for _, one := range racers {
		first, last := 0, one.now
		at := func(frame int) (x, y float64) { return one.Flat[frame][0], one.Steep[frame][0] }
		if curved {
			first = max(0, one.now-3)
			at = func(frame int) (x, y float64) { return one.Flat[frame][0], function.Value(one.Flat[frame][0]) }
		} else if one.arrival >= 0 {
			last = one.arrival
		} else if out := slices.IndexFunc(one.Steep, func(y []float64) bool { return math.Abs(y[0]) > 2*f.Y.Max }); out >= 0 {
			last = min(last, out)
		}
		line, mark := one.trail(first, last, at)
		lines, marks = append(lines, line), append(marks, mark)
	}
	f.Add(slices.Concat(lines, marks)...)
	return f
}

// drawValley sets axes that hold the classic racers, and draws level sets of the quadratic.
func (p problem) drawValley(f *figure.Figure, racers []racer, r model.Request) {
	start := p.raceStart()
	along, across := figure.Axis{Label: "along m", Min: min(-start/5, 1.1*start), Max: max(-start/5, 1.1*start)}, math.Abs(start)
	for _, one := range racers {
		for frame := 0; frame < len(one.Times) && one.role != figure.Main; frame++ {
			along.Min, along.Max = min(along.Min, one.Flat[frame][0]), max(along.Max, one.Flat[frame][0])
			across = max(across, math.Abs(one.Steep[frame][0]))
		}
	}
	f.X, f.Y = along, ticked(centred("along L", across))
	if aspect := math.Sqrt(p.Method.Kappa); r.Rows >= kit.Roomy {
		for _, length := range []float64{start / 2, start * math.Hypot(1, aspect)} { // the second passes through the start
			f.Add(figure.Ellipse("", figure.Faint, 0, 0, length, length/aspect))
		}
	}
	f.Add(figure.Point("", 0, 0, figure.Cross, figure.Plain))
}

func drawDistance(w *model.Work, p problem, r model.Request) figure.Figure {
	racers, stats := p.racers(w, r)
	start := math.Sqrt2 * math.Abs(p.raceStart())
	f := figure.Figure{Title: "distance; steps to cover 90%", Stats: stats,
		X: figure.Axis{Label: "step", Max: min(float64(p.Steps), figure.RoundUp(max(20, 3*p.Method.Kappa))), Whole: true}}
	least, most := start/10, start
	for _, one := range racers {
		line, _ := one.trail(0, one.now, func(frame int) (x, y float64) { return float64(one.Times[frame]), one.distance(frame) })
		line.Name, line.Unlisted = one.name, false
		f.Add(line)
		for frame := 0; frame < len(one.Times) && float64(one.Times[frame]) <= f.X.Max && one.Diverged == 0; frame++ {
			least, most = min(least, 3*one.distance(frame)), max(most, one.distance(frame))
		}
	}
	f.Y = figure.Axis{Label: "‖x‖", Log: true}.Spanning(max(least, 1e-6*start), most)
	return f
}
