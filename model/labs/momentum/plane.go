package momentum

import (
	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var plane = model.Figure[problem]{
	Name: "plane", Summary: "the method as a segment inside the triangles of stability and of its rate",
	Draw: drawPlane, Drag: dragEnd,
	Lesson: `
Along each eigenvector of the Hessian, with eigenvalue λ, the method is a
recurrence with two coefficients. That makes each mode a point in this plane:

  x₊ + b·x + a·x₋ = noise
  a = β − γαλ     b = (1+γ)αλ − (1+β)

As λ runs from m to L the point traces the blue segment. The method
converges if the whole segment is inside the outer triangle Δ, and its
rate ρ belongs to the smallest inner triangle Δρ that still holds it.
Momentum lifts the segment; a longer step stretches it to the right.

Above the dotted parabola a mode swings; below it, it creeps (on the left)
or flips sign each step (on the right). The margins d, h and l measure how
close the segment comes to the left, top and right edges. Noise builds up
near any edge.

Drag either end of the segment with the mouse to solve for α, β and γ.`,
}

func triangle(name string, role figure.Role, corners [3][2]float64) figure.Series {
	s := figure.Series{Name: name, Role: role}
	for i := range 4 {
		s.Append(corners[i%3][0], corners[i%3][1])
	}
	return s
}

func drawPlane(_ *task.Work, p problem, r model.Request) figure.Figure {
	if !p.Method.Stable() {
		f := p.planeWith(r, nil)
		addVerdict(&f, "not inside Δ", figure.Bad, "unstable", figure.Bad)
		return f
	}
	inner := dynamics.RateTriangle(p.Method.Rho)
	f := p.planeWith(r, []figure.Series{triangle("", figure.Second, inner).As(figure.Area), triangle("Δρ", figure.Second, inner).Unlist().Pin()})
	addVerdict(&f, "Δ stable", figure.Guide, "Δρ "+figure.NearOne(p.Method.Gap), figure.Second)
	return f
}

// addVerdict writes in the plane's two lower corners.
func addVerdict(f *figure.Figure, left string, leftRole figure.Role, right string, rightRole figure.Role) {
	f.Labels = append(f.Labels, figure.Label{Text: left, X: f.X.Min, Y: -1, Role: leftRole},
		figure.Label{Text: right, X: f.X.Max, Y: -1, Side: figure.Left, Role: rightRole})
}

// planeWith draws the triangle, a region inside it, and the segment.
func (p problem) planeWith(r model.Request, region []figure.Series) figure.Figure {
	m := p.Method
	f := figure.Figure{
		Title: "(b, a) plane",
		X:     figure.Axis{Label: "b", Min: -2.5, Max: 2.5, Whole: true}, // with room for the names of the corners
		Y:     figure.Axis{Label: "a", Min: -1, Max: 1.1, Whole: true},
		Stats: margins(m),
	}
	parabola := figure.Curve("", figure.Faint, figure.Axis{Min: -2, Max: 2}.Samples(41), func(b float64) float64 { return b * b / 4 })
	f.Add(parabola.Dash(), triangle("Δ", figure.Guide, dynamics.RateTriangle(1)).Unlist())
	f.Add(region...)
	p.addSegment(&f, r, func(mode dynamics.Mode) (x, y float64) { return mode.B, mode.A })
	f.Labels = append(f.Labels,
		figure.Label{Text: "X", X: -2, Y: 1, Side: figure.Left, Role: figure.Guide},
		figure.Label{Text: "Y", X: 2, Y: 1, Role: figure.Guide},
		figure.Label{Text: "Z", X: 0.15, Y: -1, Role: figure.Guide},
		figure.Label{Text: "top edge, h = 0: swings for ever", Y: 1, Side: figure.Above, Role: figure.Guide, Priority: figure.Detail},
		figure.Label{Text: "d = 0\nstalls", X: -1, Y: -0.5, Side: figure.Left, Role: figure.Guide, Priority: figure.Detail},
		figure.Label{Text: "l = 0\novershoots", X: 0.9, Y: -0.5, Role: figure.Guide, Priority: figure.Detail})
	return f
}

func margins(m dynamics.Method) []figure.Stat {
	stat := func(label string, atM, atL float64) figure.Stat {
		s := figure.Stat{Label: label, Value: min(atM, atL)}
		if s.Value <= 0 {
			s.Role = figure.Bad
		}
		return s
	}
	return []figure.Stat{stat("margins d", m.AtM.D, m.AtL.D), stat("h", m.AtM.H, m.AtL.H), stat("l", m.AtM.L, m.AtL.L)}
}

// addSegment draws the modes from m to L, in the coordinates that place gives them. An end that
// is out of sight is drawn at the edge of the plot.
func (p problem) addSegment(f *figure.Figure, r model.Request, place func(dynamics.Mode) (x, y float64)) {
	m := p.Method
	xm, ym := place(m.AtM)
	xl, yl := place(m.AtL)
	modes := figure.Series{Name: "modes", Kind: figure.Marks, Marker: figure.Bullet, Role: figure.Main, Unlisted: true,
		Extra: []figure.Column{{Name: "λ"}, {Name: "ρ"}, {Name: "d"}, {Name: "h"}, {Name: "l"}}}
	for _, level := range quadratic.Shown(p.Spectrum, figure.Axis{Min: m.M(), Max: m.L}, r.Resolution/2) {
		mode := m.Mode(level)
		x, y := place(mode)
		modes.Append(x, y, level.Lambda, mode.Rho(), mode.D, mode.H, mode.L)
	}
	f.Add(figure.Segment("", xm, ym, xl, yl, figure.Main).Pin(), modes)
	for _, end := range []struct {
		name string
		mode dynamics.Mode
		side figure.Side
	}{{"m", m.AtM, figure.Left}, {"L", m.AtL, figure.Right}} {
		x, y := place(end.mode)
		role := figure.Main
		if !end.mode.Stable() {
			role = figure.Bad
			p.addExit(f, end.mode, place)
		}
		inX, inY := max(f.X.Min, min(x, f.X.Max)), max(f.Y.Min, min(y, f.Y.Max))
		if inX != x || inY != y {
			if end.mode.Stable() {
				continue // a magnified view leaves it out
			}
			end.name += ", far out"
		}
		f.Add(figure.Point("", inX, inY, figure.Disc, role).Pin())
		f.Labels = append(f.Labels, figure.Label{Text: end.name, X: inX, Y: inY, Side: end.side, Role: role})
		f.Handles = append(f.Handles, figure.Handle{Name: end.name[:1], X: inX, Y: inY})
	}
	if c := p.chosen; c != nil {
		x, y := place(c.Mode)
		mark := figure.Point(c.name(), x, y, figure.Diamond, chosenRole)
		mark.Unlisted = x < f.X.Min || x > f.X.Max || y < f.Y.Min || y > f.Y.Max
		f.Add(mark)
	}
}

// addExit marks where the segment leaves the triangle on its way from a stable end to this one.
func (p problem) addExit(f *figure.Figure, outside dynamics.Mode, place func(dynamics.Mode) (x, y float64)) {
	inside := p.Method.AtM
	if !inside.Stable() {
		inside = p.Method.AtL
	}
	x0, y0 := place(inside)
	x1, y1 := place(outside)
	share := 0.0
	if inside.Stable() {
		share = 1
		for _, margin := range [][2]float64{{inside.H, outside.H}, {inside.L, outside.L}} {
			if margin[1] <= 0 {
				share = min(share, margin[0]/(margin[0]-margin[1]))
			}
		}
	}
	x, y := x0+share*(x1-x0), y0+share*(y1-y0)
	f.Add(figure.Segment("", x, y, x1, y1, figure.Bad))
	if inside.Stable() {
		f.Add(figure.Point("leaves Δ", x, y, figure.Cross, figure.Bad).Unlist())
	}
}

// dragEnd puts the L end at (b, a), or the m end at the height a: its margin d is tied to L's.
func dragEnd(s model.Scenario, p problem, handle string, b, a float64) model.Scenario {
	m := p.Method
	alpha, beta, gamma := dynamics.Through(m.Kappa, m.L, m.AtM.A, max(b, 0.02-1-a), a)
	if handle == "m" && m.Kappa > 1 {
		alpha, beta, gamma = dynamics.Through(m.Kappa, m.L, a, m.AtL.B, m.AtL.A)
	}
	if !model.Finite(alpha, beta, gamma) || alpha <= 0 {
		return s
	}
	return knobs.Adopt(s, alpha, model.Tidy(beta, 1e-4), model.Tidy(gamma, 1e-3))
}
