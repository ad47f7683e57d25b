package momentum

import (
	"math"
	"math/cmplx"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var roots = model.Figure[problem]{
	Name: "roots", Summary: "the two roots of every mode in the unit circle, and the circle of the rate ρ",
	Draw: drawRoots, Drag: dragToMode,
	Lesson: `
Without noise, the error along one eigenvector is a mix of zᵗ for two
numbers z. They are the roots of that mode, and each is a point here:

  z² + b·z + a = 0

A root's distance from the centre is the factor by which it shrinks each
step. So the method converges if all are inside the grey unit circle, and the
farthest sets the rate ρ: the orange circle.

A root's direction says how the error moves. A positive root creeps. A
negative one flips sign each step, which is the valley's zigzag. A pair off
the axis swings. Momentum draws each mode's roots together until they meet
and part along the circle of radius √a.

Press c to choose a mode, then ← and → or drag to choose another. It turns
green in every pane, and its own error from rest is drawn beside the circle,
scaled to its peak.`,
}

// rim is how far from the centre an end's or the chosen mode's root is marked, if it lies beyond.
const rim = 1.3

// rootModes is the most modes whose roots are drawn.
const rootModes = 40

func drawRoots(_ *task.Work, p problem, _ model.Request) figure.Figure {
	m, edge := p.Method, 1.04
	if !m.Stable() {
		edge = rim
	}
	ticks := []figure.Tick{{At: -1, Text: "-1"}, {At: 0, Text: "0"}, {At: 1, Text: "1"}}
	f := figure.Figure{Title: "roots", Square: true,
		X: figure.Axis{Label: "Re z", Min: -edge - 0.3, Max: edge + 0.3, Ticks: ticks}, Y: figure.Axis{Label: "Im z", Min: -edge, Max: edge, Ticks: ticks}}
	f.Add(figure.Ellipse("unit circle", figure.Guide, 0, 0, 1, 1))
	f.Stats = []figure.Stat{figure.Words("ρ", figure.NearOne(m.Gap), figure.Second)}
	if m.Stable() {
		circle := figure.Ellipse("radius ρ", figure.Second, 0, 0, m.Rho, m.Rho)
		f.Add(figure.Series{Kind: figure.Area, Role: figure.Second, X: circle.X, Y: circle.Y}, circle.Pin())
	} else {
		f.Stats[0].Role, f.Stats[0].Note = figure.Bad, lineup.Verdict(m)
	}
	p.addRoots(&f)
	if p.chosen == nil {
		f.Stats = append(f.Stats, figure.Stat{Note: "c chooses a mode", Hint: true})
		return f
	}
	p.chosen.addRoots(&f)
	p.chosen.addResponse(&f)
	return f
}

func (p problem) rootLevels() []spectrum.Level {
	return quadratic.Shown(p.Spectrum, quadratic.EigenvalueAxis(p.Spectrum), rootModes)
}

// onPlot is where a root is marked.
func onPlot(root complex128) (x, y float64) {
	if cmplx.Abs(root) > rim {
		root = cmplx.Rect(rim, cmplx.Phase(root))
	}
	return real(root), imag(root)
}

// escapes reports whether a mode's first or second root is on or outside the unit circle.
func escapes(mode dynamics.Mode, which int) bool {
	return !mode.Stable() && (which == 0 || !mode.Real() || cmplx.Abs(mode.Roots()[which]) >= 1)
}

func (p problem) addRoots(f *figure.Figure) {
	marks := func(name string, marker figure.Marker, role figure.Role) *figure.Series {
		return &figure.Series{Name: name, Kind: figure.Marks, Marker: marker, Role: role, Pinned: true, Unlisted: true,
			Extra: []figure.Column{{Name: "λ"}, {Name: "|z|"}}}
	}
	reals, pairs, outside := marks("real roots", figure.Bullet, figure.Main), marks("complex roots", figure.Bullet, figure.Main), marks("not inside", figure.Cross, figure.Bad)
	for _, level := range p.rootLevels() {
		mode := p.Method.Mode(level)
		for which, root := range mode.Roots() {
			series := pairs
			if escapes(mode, which) {
				series = outside
			} else if mode.Real() {
				series = reals
			}
			series.Append(real(root), imag(root), level.Lambda, cmplx.Abs(root))
			x, y := onPlot(root)
			f.Handles = append(f.Handles, figure.Handle{Name: "root", X: x, Y: y})
		}
	}
	for _, series := range []*figure.Series{pairs, reals, outside} {
		if len(series.X) > 0 {
			f.Add(*series)
		}
	}
	addEnd(f, "m", p.Method.AtM)
	addEnd(f, "L", p.Method.AtL)
}

// addEnd marks and names the larger root of an end of the spectrum.
func addEnd(f *figure.Figure, name string, mode dynamics.Mode) {
	label := figure.Label{Text: name, Role: figure.Bad}
	label.X, label.Y = onPlot(mode.Roots()[0])
	if label.X < 0 {
		label.Side = figure.Left
	}
	if mode.Rho() > rim {
		label.Text += ", far out"
	}
	marker := figure.Cross
	if mode.Stable() {
		label.Role, marker = figure.Main, figure.Disc
	}
	f.Add(figure.Point("", label.X, label.Y, marker, label.Role))
	f.Labels = append(f.Labels, label)
}

func (c *chosenMode) addRoots(f *figure.Figure) {
	for _, root := range c.Mode.Roots() {
		x, y := onPlot(root)
		f.Add(figure.Point("", x, y, figure.Diamond, chosenRole))
	}
	f.Stats = append(f.Stats, figure.Words(c.name(), behaviour(c.Mode), chosenRole),
		figure.Words("|z|", figure.NearOne(c.Mode.Gap()), chosenRole), figure.Words("λ", figure.Number(c.Level.Lambda), chosenRole))
}

// addResponse draws the mode's error from rest against time, to the left of the circle.
func (c *chosenMode) addResponse(f *figure.Figure) {
	const width = 3
	steps, values := c.response()
	last, peak := steps[len(steps)-1], 1.0
	for _, value := range values {
		peak = max(peak, math.Abs(value))
	}
	left := f.X.Min - 0.5 - width
	curve := figure.Series{Name: "its error from rest", Role: chosenRole, Extra: []figure.Column{{Name: "step", Values: steps}, {Name: "error", Values: values}}}
	for i, step := range steps {
		curve.Append(left+width*step/last, values[i]/peak)
	}
	f.X.Min = left - 0.1
	f.X.Ticks = append([]figure.Tick{{At: left, Text: "step 0"}, {At: left + width, Text: figure.Number(last)}}, f.X.Ticks...)
	f.Add(figure.Segment("", left, 0, left+width, 0, figure.Faint), curve)
	f.Stats = append(f.Stats, figure.Stat{Label: "largest", Value: peak, Role: chosenRole})
}

// response is the mode's error from rest at some steps: until it has settled, grown or swung a few times.
func (c *chosenMode) response() (steps, values []float64) {
	const points = 40
	length := 5 * c.Mode.SettlingTime()
	if !c.Mode.Stable() {
		length = 2 / math.Abs(c.Mode.Gap())
	}
	if !c.Mode.Real() {
		length = min(length, 8*2*math.Pi/math.Sqrt(min(c.Mode.D, math.Abs(c.Mode.L))))
	}
	length = figure.RoundUpClosely(max(10, min(length, longestRun/10)))
	stride, response := float64(int(length/points)|1), c.Mode.Response() // odd, to keep a zigzag
	for step := 0.0; step <= length; step += stride {
		value := response.Balanced(step + 1)
		if !model.Finite(value) {
			break
		}
		steps, values = append(steps, step), append(values, value)
	}
	return steps, values
}

// dragToMode chooses the mode that has a root nearest to a point.
func dragToMode(s model.Scenario, p problem, _ string, x, y float64) model.Scenario {
	nearest, least := p.Spectrum.M(), math.Inf(1)
	for _, level := range p.rootLevels() {
		for _, root := range p.Method.Mode(level).Roots() {
			rootX, rootY := onPlot(root)
			if distance := math.Hypot(rootX-x, rootY-y); distance < least {
				nearest, least = level.Lambda, distance
			}
		}
	}
	return modeNumber.Set(s, float64(min(p.Spectrum.Search(nearest)+1, p.Spectrum.Len())))
}
