package figure

import (
	"math"
	"slices"
	"strings"
)

// Pin is the same figure for a pinned scenario.
type Pin struct {
	Name   string
	Figure Figure
}

// Ratio is a stat over the same stat of a pin.
type Ratio struct {
	Pin   int // indexes the figure's Pins
	Value float64
}

// OwnMethod is what a figure calls the user's method among rivals.
const OwnMethod = "this method"

// Called returns the figure with the user's name for their scenario, in its bars and table too.
func (f Figure) Called(name string) Figure {
	f.Own, f.Bars, f.Table = name, slices.Clone(f.Bars), slices.Clone(f.Table)
	for i, bar := range f.Bars {
		if bar.Label == OwnMethod {
			f.Bars[i].Label = name
		}
	}
	for i, row := range f.Table {
		if len(row.Cells) > 0 && row.Cells[0] == OwnMethod {
			f.Table[i].Cells = slices.Concat([]string{name}, row.Cells[1:])
		}
	}
	return f
}

// Ghosts is how many pins look different, in colour and in dashes.
const Ghosts = 5

// GhostRole is the role of the pin with this index.
func GhostRole(pin int) Role { return Ghost + Role(pin) }

// Cover widens the axes that have been given ends, so that they hold those of another figure that
// plots the same things. It reports whether that changed them.
func (f *Figure) Cover(other Figure) bool {
	before := [...]float64{f.X.Min, f.X.Max, f.Y.Min, f.Y.Max}
	if f.plotsLike(other) {
		f.X, f.Y = f.X.joined(other.X), f.Y.joined(other.Y)
	}
	return before != [...]float64{f.X.Min, f.X.Max, f.Y.Min, f.Y.Max}
}

func (f Figure) plotsLike(other Figure) bool {
	return f.X.Label == other.X.Label && f.Y.Label == other.Y.Label
}

func (a Axis) joined(other Axis) Axis {
	if a.Log == other.Log && a.usable() && other.usable() {
		a.Min, a.Max = min(a.Min, other.Min), max(a.Max, other.Max)
	}
	return a
}

// Beside returns f with a ghost of each pin: its pinned series lie behind f's, its pinned bars under
// f's, and each stat has its ratio. The axes hold them all. The figures must have been fitted.
func (f Figure) Beside(pins ...Pin) Figure {
	var series []Series
	f.Stats = slices.Clone(f.Stats)
	for i, pin := range pins {
		f.Pins = append(f.Pins, pin.Name)
		f.Cover(pin.Figure)
		f.BarScale = f.BarScale.joined(pin.Figure.BarScale)
		if f.plotsLike(pin.Figure) {
			ghosts := pin.series(i)
			series, f.Labels = append(series, ghosts...), slices.Concat(f.Labels, f.caveat(pin.Figure, ghosts))
		}
		for k, stat := range f.Stats {
			if ratio := stat.Value / pin.stat(stat.Label); ratio > 0 && !math.IsInf(ratio, 1) {
				f.Stats[k].Ratios = append(stat.Ratios, Ratio{i, ratio})
			}
		}
	}
	at := slices.IndexFunc(f.Series, func(s Series) bool { return s.Pinned || s.Kind == Trace })
	if at < 0 || f.Series[at].Kind == Columns { // columns would hide what lies behind them
		at = len(f.Series)
	}
	f.Series, f.Bars = slices.Concat(f.Series[:at], series, f.Series[at:]), withGhosts(f.Bars, pins)
	return f
}

// caveat labels the start of a pin's ghosts with how its ground differs, unless that place has a label already.
func (f Figure) caveat(pin Figure, ghosts []Series) []Label {
	differences := slices.DeleteFunc(slices.Clone(pin.Ground), func(fact string) bool { return slices.Contains(f.Ground, fact) })
	if len(differences) == 0 || len(ghosts) == 0 || len(ghosts[0].X) == 0 {
		return nil
	}
	label := Label{Text: strings.Join(differences, ", "), X: ghosts[0].X[0], Y: ghosts[0].Y[0], Role: ghosts[0].Role}
	if slices.ContainsFunc(f.Labels, func(other Label) bool { return other.X == label.X && other.Y == label.Y }) {
		return nil
	}
	if pin.Finding != "" {
		label.Text = pin.Finding + " at " + label.Text
	}
	return []Label{label}
}

func (p Pin) stat(label string) float64 {
	if at := slices.IndexFunc(p.Figure.Stats, func(s Stat) bool { return s.Label == label }); at >= 0 {
		return p.Figure.Stats[at].Value
	}
	return math.NaN()
}

// GhostMarker is the marker of the pin with this index.
func GhostMarker(pin int) Marker {
	return [Ghosts]Marker{Ring, Box, Triangle, Diamond, Cross}[pin]
}

func (p Pin) series(index int) (ghosts []Series) {
	for _, s := range p.Figure.Series {
		if !s.Pinned {
			continue
		}
		if s.Kind == Trace {
			s.Kind = Line
		}
		if s.Marker == Disc {
			s.Marker = GhostMarker(index)
		}
		if s.Priority == Finest { // it lay on other curves of its figure, which do not come along
			s.Priority = Essential
		}
		if s.Name != "" {
			s.Name = p.Name + " " + s.Name
		}
		s.Role, s.GhostOf, s.Dashed, s.Pinned, s.Unlisted = GhostRole(index), p.Name, true, false, true
		ghosts = append(ghosts, s)
	}
	return ghosts
}

func withGhosts(own []Bar, pins []Pin) (bars []Bar) {
	for _, bar := range own {
		bars = append(bars, bar)
		for i, pin := range pins {
			if at := slices.IndexFunc(pin.Figure.Bars, func(b Bar) bool { return b.Pinned && b.Label == bar.Label }); at >= 0 {
				ghost := pin.Figure.Bars[at]
				ghost.Label, ghost.Role, ghost.Pinned = pin.Name, GhostRole(i), false
				if slices.ContainsFunc(own, func(rival Bar) bool { return strings.EqualFold(rival.Label, pin.Name) }) {
					ghost.Label = "pinned " + pin.Name
				}
				bars = append(bars, ghost)
			}
		}
	}
	return bars
}
