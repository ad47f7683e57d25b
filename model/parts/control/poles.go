package control

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"rhoscope/dynamics/linalg"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Poles draws the closed loop's poles with their trail. The names are those of a View's sets of poles.
func Poles(w *task.Work, whole *History, r model.Request, names ...string) figure.Figure {
	f := figure.Figure{Title: "closed-loop poles", X: figure.Axis{Label: "Re"}, Y: figure.Axis{Label: "Im"}}
	if whole == nil {
		f.Notice = Solving
		return f
	}
	scene, time := whole.Until(r.Playhead).Scene(w), whole.Plant.Time
	if scene.Now == nil || scene.First == nil || scene.Best == nil {
		f.Notice = "finding the poles…"
		return f
	}
	now, first, best := slices.Concat(scene.Now.Poles...), slices.Concat(scene.First.Poles...), slices.Concat(scene.Best.Poles...)
	var unstable, trail []complex128
	for _, pole := range now {
		if time.Decay(pole) <= 0 {
			unstable = append(unstable, pole)
		}
	}
	for _, view := range scene.Trail {
		trail = append(trail, slices.Concat(view.Poles...)...)
	}
	// A long step can throw a stable pole so far to the left that the others would merge.
	reach := 4 * cmplxs.Norm(slices.Concat(first, best), math.Inf(1))
	near := slices.DeleteFunc(slices.Clone(now), func(pole complex128) bool { return time == linalg.Continuous && real(pole) < -reach })
	framePoles(&f, r, time, slices.Concat(first, best, near))
	f.Add(marks("", trail, figure.Bullet, figure.Faint).As(figure.Dots))
	// A legend names only what can be seen.
	seen := func(s figure.Series, poles, over []complex128) figure.Series {
		s.Unlisted = !slices.ContainsFunc(poles, func(pole complex128) bool {
			return real(pole) >= f.X.Min && !slices.ContainsFunc(over, func(other complex128) bool { return cmplx.Abs(pole-other) < (f.X.Max-f.X.Min)/200 })
		})
		return s
	}
	f.Add(seen(marks("start", first, figure.Bullet, figure.Guide), first, now), seen(marks("optimum", best, figure.Ring, figure.Third), best, now))
	for i, poles := range slices.Backward(scene.Now.Poles) {
		own := marks(names[i], poles, [...]figure.Marker{figure.Disc, figure.Diamond}[i], [...]figure.Role{figure.Main, figure.Second}[i])
		f.Add(seen(own, poles, unstable).Pin())
	}
	if unstable != nil {
		f.Add(marks("unstable", unstable, figure.Cross, figure.Bad))
	}

	label, measure := "slowest Re", func(poles []complex128) float64 { return -time.SlowestDecay(poles) }
	if time == linalg.Discrete {
		label, measure = "largest |z|", func(poles []complex128) float64 { return math.Exp(-time.SlowestDecay(poles)) }
	}
	f.Stats = []figure.Stat{
		{Label: label, Value: measure(now), Role: figure.Main},
		{Label: "optimum", Value: measure(best), Role: figure.Third},
		{Label: "start", Value: measure(first)},
		figure.Remark(fmt.Sprintf("iteration %d", scene.Index)),
	}
	if far := len(now) - len(near); far > 0 {
		f.Stats = slices.Insert(f.Stats, 1, figure.Remark(fmt.Sprintf("out of view: %d", far)))
	}
	if unstable != nil {
		f.Stats[0].Role = figure.Bad
	}
	return f
}

// framePoles sets axes that hold the poles, and draws the boundary of stability.
func framePoles(f *figure.Figure, r model.Request, time linalg.Time, poles []complex128) {
	var left, right, top float64
	if time == linalg.Discrete {
		right = 1
	}
	for _, pole := range poles {
		left, right, top = min(left, real(pole)), max(right, real(pole)), max(top, imag(pole))
	}
	top = max(top, (right-left)/8)
	f.X, f.Y = Snug(f.X, left, right), Snug(f.Y, -top, top)
	f.X.Max += (f.X.Max - f.X.Min) / 20 // room beyond the boundary
	r.Widen(f)
	const name = "edge of stability"
	edge := figure.Segment(name, 0, f.Y.Min, 0, f.Y.Max, figure.Bad)
	if time == linalg.Discrete {
		edge = figure.Ellipse(name, figure.Bad, 0, 0, 1, 1)
	}
	edge.Legend = figure.Fine
	f.Add(edge.Dash())
}

// Snug is an axis's Spanning with ends that waste at most a quarter of it.
func Snug(a figure.Axis, lo, hi float64) figure.Axis {
	step := figure.RoundUp((hi - lo) / 16)
	a.Min, a.Max = step*math.Floor(lo/step+1e-9), step*math.Ceil(hi/step-1e-9)
	return a
}

func marks(name string, poles []complex128, marker figure.Marker, role figure.Role) figure.Series {
	s := figure.Series{Name: name, Kind: figure.Marks, Marker: marker, Role: role}
	for _, pole := range poles {
		s.Append(real(pole), imag(pole))
	}
	return s
}
