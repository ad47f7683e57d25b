package figure

// Window is the ends and scales of a figure's axes. It is comparable, so a task can take it.
type Window struct{ x, y extent }

type extent struct {
	min, max float64
	log      bool
}

// Window returns what the figure's axes show.
func (f Figure) Window() Window {
	return Window{extent{f.X.Min, f.X.Max, f.X.Log}, extent{f.Y.Min, f.Y.Max, f.Y.Log}}
}

// Axes returns the window's axes, without names.
func (w Window) Axes() (x, y Axis) {
	return Axis{Min: w.x.min, Max: w.x.max, Log: w.x.log}, Axis{Min: w.y.min, Max: w.y.max, Log: w.y.log}
}
