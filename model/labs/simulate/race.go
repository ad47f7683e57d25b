package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/objective"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var race = model.Figure[problem]{
	Name: "race", Summary: "gradient descent, heavy-ball and Nesterov racing down the valley", Animated: true,
	Draw: drawRace,
	Lesson: `
The three classic methods, and yours if it is another, start together and
feel the same random kicks. Each bar counts a racer's steps until it has
covered nine tenths of the way to the minimiser, so shorter is faster.
Press S to run the race again, or s and . to step through it.

A larger pane gives each a lane, with its way along the valley from left to
right and its swings across it up and down, all on one scale. Gradient
descent zigzags and creeps. Heavy-ball swings wider but is soon there.
Nesterov's look-ahead damps the swing at once.

The race starts from x₀ or, when that is 0, from well outside the noise.
On the other objectives it shows one coordinate on the graph of f.`,
}

var distance = model.Figure[problem]{
	Name: "distance", Summary: "each racer's distance from the minimiser, step by step", Animated: true,
	Draw: drawDistance,
	Lesson: `
The race on a log scale. Each distance falls along a line whose slope is
the method's rate ρ, until it meets that method's noise and goes no lower.
From there the dotted floor takes over: the root mean square that the theory
predicts. A large pane also shows the run scattered about it.

Under iterate noise the fastest descent ends on the highest floor.`,
}

// finishLine is the share of the starting distance at which a racer has arrived.
const finishLine = 0.1

type racer struct {
	contender
	swarm
	now    int // the frame at the playhead
	finish int // the first frame past the finish line, or else the last of the run
}

// distance is that of a frame from the minimiser.
func (r racer) distance(frame int) float64 { return math.Hypot(r.Flat[frame][0], r.Steep[frame][0]) }

// last is the frame at which the racer's trail ends for now.
func (r racer) last() int { return min(r.now, r.finish) }

// arrived reports whether a frame is past the finish line.
func (r racer) arrived(frame int) bool { return r.distance(frame) <= finishLine*r.distance(0) }

// raceStart is x₀, or else a place from which the descent stands out from the noise.
func (p problem) raceStart() float64 {
	switch {
	case p.X0 != 0:
		return p.X0
	case p.Noise.Sigma == 0:
		return 3.3
	}
	loudest := dynamics.HeavyBall.Method(p.Method.Kappa, p.Method.L, 0)
	return figure.RoundUp(20 * math.Sqrt(dynamics.Settle(loudest, p.Spectrum, p.Noise).ModalJ(loudest.AtM)))
}

func (p problem) racers(w *task.Work, r model.Request) (racers []racer, stats []figure.Stat) {
	steps := int(min(float64(p.Steps), max(frames, 2*p.Method.Kappa), 1e7))
	for _, c := range p.contenders() {
		run, ready := c.lone(w, p.raceStart(), steps)
		stat := figure.Stat{Label: c.Name, Value: math.NaN(), Role: c.Role}
		if len(run.Times) > 0 {
			one := racer{contender: c, swarm: run, now: frameAt(run.Times, r)}
			for one.finish < len(run.Times)-1 && !one.arrived(one.finish) {
				one.finish++
			}
			switch {
			case run.Diverged > 0 && r.Playhead >= run.Diverged:
				stat.Text = "diverged"
			case one.arrived(one.last()):
				stat.Value = float64(run.Times[one.finish])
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
	line = figure.Series{Name: r.Name + " trail", Unlisted: true, Role: r.Role, Pinned: r.own}
	for frame := first; frame <= last; frame++ {
		x, y := at(frame)
		line.Append(x, y)
	}
	x, y := at(r.now)
	return line, r.Point(x, y)
}

func drawRace(w *task.Work, p problem, r model.Request) figure.Figure {
	racers, stats := p.racers(w, r)
	f := figure.Figure{Title: "race: steps to cover 90%"}
	if curved, is := p.Source.(simulate.Curved); is {
		f.Stats = stats
		p.addGraph(&f, curved.Shape, racers, r)
		return f
	}
	for _, stat := range stats {
		f.Bars = append(f.Bars, figure.Bar{Label: stat.Label, Value: stat.Value, Text: stat.Text, Role: stat.Role})
	}
	if len(racers) < len(stats) {
		return f
	}
	for i, one := range racers {
		f.Bars[i].Value, f.Bars[i].Pinned = float64(one.Times[one.last()]), one.own
		if one.Diverged == 0 {
			f.BarScale.Max = max(f.BarScale.Max, 1.1*float64(one.Times[one.finish]))
		}
	}
	f.Stats = []figure.Stat{figure.Words("from x₀", figure.Number(p.raceStart()), figure.Plain), figure.Remark("with " + string(p.Noise.Model) + " noise")}
	p.addLanes(&f, racers)
	return f
}

// addGraph draws the racers' latest steps on the graph of an objective that is not quadratic.
func (p problem) addGraph(f *figure.Figure, shape objective.Shape, racers []racer, r model.Request) {
	function := objective.Function{Shape: shape, M: p.Method.M(), L: p.Method.L}
	f.X, f.Y = centred("x", 1.1*math.Abs(p.raceStart())), figure.Axis{Label: "f(x)"}
	r.Widen(f)
	f.Add(figure.Curve("", figure.Guide, f.X.Samples(r.Resolution), function.Value))
	var marks []figure.Series
	for _, one := range racers {
		line, mark := one.trail(max(0, one.now-3), one.now, func(frame int) (x, y float64) {
			return one.Flat[frame][0], function.Value(one.Flat[frame][0])
		})
		f.Add(line)
		visited := line.As(figure.Marks)
		visited.Name, visited.Marker = "", mark.Marker
		marks = append(marks, visited, mark)
	}
	f.Add(marks...)
}

// addLanes draws each racer's way down the valley in a lane of its own. The classic racers' widest swing fills a lane.
func (p problem) addLanes(f *figure.Figure, racers []racer) {
	start := p.raceStart()
	widest := math.Abs(start)
	for _, one := range racers {
		for frame := 0; frame <= one.finish && one.Rival != lineup.Own; frame++ {
			widest = max(widest, math.Abs(one.Steep[frame][0]))
		}
	}
	f.X = figure.Axis{Label: "% of the way along m", Max: 110}
	f.Y = figure.Axis{Label: "lanes: swings along L", Min: 0.5 - float64(len(racers)), Max: 0.5, Ticks: []figure.Tick{}}
	f.Add(figure.Segment("minimiser", 100, f.Y.Min, 100, f.Y.Max, figure.Guide).Dash())
	for lane, one := range racers {
		line, mark := one.trail(0, one.last(), func(frame int) (x, y float64) {
			return 100 * (1 - one.Flat[frame][0]/start), max(-1, min(one.Steep[frame][0]/widest, 1))/2 - float64(lane)
		})
		line.Extra = []figure.Column{ // the coordinates themselves; a frame holds one run
			{Name: "along m", Values: slices.Concat(one.Flat[:len(line.X)]...)},
			{Name: "along L", Values: slices.Concat(one.Steep[:len(line.X)]...)},
		}
		f.Add(line, mark)
	}
}

func drawDistance(w *task.Work, p problem, r model.Request) figure.Figure {
	racers, stats := p.racers(w, r)
	start := math.Sqrt2 * math.Abs(p.raceStart())
	f := figure.Figure{Title: "distance, and steps to 10%", Stats: stats,
		X: figure.Axis{Label: "step", Max: min(float64(p.Steps), figure.RoundUp(max(20, 3*p.Method.Kappa))), Whole: true}}
	least, most := start/10, start
	for _, one := range slices.Backward(racers) {
		at := func(frame int) (x, y float64) { return float64(one.Times[frame]), one.distance(frame) }
		floor, landing := one.floor()
		line, _ := one.trail(0, min(one.now, landing), at)
		line.Name, line.Unlisted, line.Legend = one.Name, false, figure.Detail
		if one.now > landing {
			scatter, _ := one.trail(landing+1, one.now, at)
			scatter.Name, scatter.Pinned = one.Name+" in the noise", false
			f.Series = slices.Insert(f.Series, 0, scatter.As(figure.Dots).Optional(figure.Finest))
			f.Add(figure.Segment(one.Name+" floor", float64(one.Times[landing]), floor, float64(one.Times[one.now]), floor, one.Role).Dash().Unlist())
		}
		f.Add(line)
		for frame := 0; frame <= landing && float64(one.Times[frame]) <= f.X.Max && one.Diverged == 0; frame++ {
			least, most = min(least, max(floor, one.distance(frame))), max(most, one.distance(frame))
		}
	}
	f.Y = figure.Axis{Label: "‖x‖", Log: true, Min: figure.RoundDown(max(least/1.2, 1e-6*start)), Max: figure.RoundUp(most)}
	return f
}

// floor is the racer's predicted distance in the steady state, or 0 if it has none, and the first frame
// that is as close, or else the last. A racer that starts as close has nothing to land on.
func (r racer) floor() (floor float64, landing int) {
	if r.predictable() {
		floor = math.Sqrt(r.endNoise(r.Method.AtM) + r.endNoise(r.Method.AtL))
	}
	if r.distance(0) <= floor {
		floor = 0
	}
	for landing < len(r.Times)-1 && r.distance(landing) >= floor {
		landing++
	}
	return floor, landing
}
