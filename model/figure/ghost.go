package figure

import (
	"math"
	"slices"
)

// Beside returns f with the ghost of pinned, the same figure for another scenario: its pinned
// series and bars lie behind f's, and each stat has its ratio. The axes are the pinned figure's
// unless f needs more room. Both figures must have been fitted.
func (f Figure) Beside(pinned Figure) Figure {
	if f.X.Label == pinned.X.Label && f.Y.Label == pinned.Y.Label {
		f.X, f.Y = f.X.joined(pinned.X), f.Y.joined(pinned.Y)
		at := slices.IndexFunc(f.Series, func(s Series) bool { return s.Pinned || s.Kind == Trace })
		if at < 0 || f.Series[at].Kind == Columns { // columns would hide what lies behind them
			at = len(f.Series)
		}
		f.Series = slices.Concat(f.Series[:at], ghosts(pinned.Series), f.Series[at:])
	}
	f.Bars, f.BarScale = slices.Clone(f.Bars), f.BarScale.joined(pinned.BarScale)
	for _, bar := range pinned.Bars {
		if at := slices.IndexFunc(f.Bars, func(b Bar) bool { return b.Label == bar.Label }); bar.Pinned && at >= 0 {
			bar.Label, bar.Role, bar.Pinned = "pinned", Ghost, false
			f.Bars = slices.Insert(f.Bars, at+1, bar)
		}
	}
	f.Stats = slices.Clone(f.Stats)
	for i, stat := range f.Stats {
		at := slices.IndexFunc(pinned.Stats, func(s Stat) bool { return s.Label == stat.Label })
		if at < 0 {
			continue
		}
		if ratio := stat.Value / pinned.Stats[at].Value; ratio > 0 && !math.IsInf(ratio, 1) {
			f.Stats[i].Ratio = ratio
		}
	}
	return f
}

func ghosts(all []Series) []Series {
	var series []Series
	for _, s := range all {
		if !s.Pinned {
			continue
		}
		if s.Kind == Trace {
			s.Kind = Line
		}
		if s.Marker == Disc {
			s.Marker = Ring
		}
		if s.Name != "" {
			s.Name = "pinned " + s.Name
		}
		s.Role, s.Dashed, s.Pinned, s.Unlisted = Ghost, true, false, true
		series = append(series, s)
	}
	return series
}

func (a Axis) joined(other Axis) Axis {
	if a.Log == other.Log {
		a.Min, a.Max = min(a.Min, other.Min), max(a.Max, other.Max)
	}
	return a
}
