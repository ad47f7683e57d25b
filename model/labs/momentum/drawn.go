package momentum

import (
	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

// drawn are the bounds that this lab's figures and the tradeoff lab's draw, at this method's settling
// time. Walkthroughs check them, so that a wrong curve fails a check.
var drawn = declare.OnRequest(
	declare.Quick("drawn_fastest", "least settling time of any method (Proposition 3.1)",
		func(p problem) float64 { return dynamics.LeastSettlingTime(p.Method.Kappa) }),
	ofClass("drawn_ceiling", "ceiling over J (Theorem 3.1)", dynamics.Class.Upper),
	ofClass("drawn_floor_min", "floor under J_min (Theorem 3.2)", func(c dynamics.Class, ts float64) float64 { return c.Lower(ts).Min }),
	ofClass("drawn_floor_max", "floor under J_max (Theorem 3.2)", func(c dynamics.Class, ts float64) float64 { return c.Lower(ts).Max }),
	ofClass("drawn_slow_min", "floor under J_min for iterate noise (Theorem 3.4)", func(c dynamics.Class, ts float64) float64 { return c.LowerSlow(ts).Min }),
	ofClass("drawn_slow_max", "floor under J_max for iterate noise (Theorem 3.4)", func(c dynamics.Class, ts float64) float64 { return c.LowerSlow(ts).Max }),
	ofClass("drawn_family_min", "ceiling over the heavy-ball family's J_min (Theorems 3.3 and 3.4)",
		func(c dynamics.Class, ts float64) float64 { return c.FamilyUpper(ts).Min }),
	ofClass("drawn_family_max", "ceiling over its J_max", func(c dynamics.Class, ts float64) float64 { return c.FamilyUpper(ts).Max }),
	function("drawn_growth", "envelope of the growth at step t (Theorem 4.1)", []string{"t"},
		func(_ *task.Work, p problem, x []float64) float64 { return atWholeTime(x[0], p.Method.GrowthBound) }),
	ofBox("drawn_peak_min", "least peak of tuned heavy-ball or Nesterov (Theorem 4.2)", func(peak, _ dynamics.Range) float64 { return peak.Min }),
	ofBox("drawn_peak_max", "its greatest", func(peak, _ dynamics.Range) float64 { return peak.Max }),
	ofBox("drawn_time_min", "earliest time of that peak", func(_, time dynamics.Range) float64 { return time.Min }),
	ofBox("drawn_time_max", "its latest", func(_, time dynamics.Range) float64 { return time.Max }),
)

func ofClass(name, help string, of func(c dynamics.Class, ts float64) float64) value {
	return declare.Quick(name, help, func(p problem) float64 {
		return model.OrNaN(of(quadratic.Class(p.Spectrum, p.noise), p.steady.SettlingTime()), p.steady.Stable)
	})
}

func ofBox(name, help string, of func(peak, time dynamics.Range) float64) value {
	return declare.Quick(name, help, func(p problem) float64 { return model.OrNaN(of(p.Method.PeakBounds()), p.hasPeakBounds()) })
}
