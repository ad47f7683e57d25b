// Package lineup holds the methods that panes compare, so that they look alike in every lab.
package lineup

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
)

// Rival is a method that panes compare with others, under the same name, colour and mark in every lab.
type Rival struct {
	Name   string
	Tuning dynamics.Tuning
	Role   figure.Role
	Marker figure.Marker
}

// The user's own method, which has no Tuning here, and the three classic ones.
var (
	Own       = Rival{figure.OwnMethod, "", figure.Main, figure.Disc}
	HeavyBall = Rival{"heavy-ball", dynamics.HeavyBall, figure.Second, figure.Diamond}
	Nesterov  = Rival{"Nesterov", dynamics.Nesterov, figure.Third, figure.Triangle}
	Gradient  = Rival{"gradient", dynamics.Gradient, figure.Fourth, figure.Box}
)

// Classics are the three classic methods, the fastest first.
var Classics = [...]Rival{HeavyBall, Nesterov, Gradient}

// Point is the rival's mark.
func (r Rival) Point(x, y float64) figure.Series { return figure.Point(r.Name, x, y, r.Marker, r.Role) }

// Bar is the rival's bar. The user's own stays as a ghost when it is pinned, and the others make room for that.
func (r Rival) Bar(value float64) figure.Bar {
	if r == Own {
		return figure.Bar{Label: r.Name, Value: value, Role: r.Role, Pinned: true}
	}
	return figure.Bar{Label: r.Name, Value: value, Role: r.Role, Priority: figure.Detail}
}

// Headroom is the share by which L may grow before the method diverges, and NaN if it already does.
func Headroom(m dynamics.Method) float64 {
	share, _ := m.Headroom()
	return model.OrNaN(share, m.Stable())
}

// HeadroomStat shows Headroom.
func HeadroomStat(m dynamics.Method) figure.Stat {
	stat := figure.Stat{Label: "L may grow by", Value: Headroom(m)}
	if math.IsInf(stat.Value, 1) {
		stat.Text = "any amount"
	} else if m.Stable() {
		stat.Text = figure.Down(100*stat.Value*(1-1e-9), 2) + "%" // at the limit itself it never settles
	}
	return stat
}

// Verdict opens the sentence about an unstable method.
func Verdict(m dynamics.Method) string {
	if m.Gap == 0 {
		return "Never settles"
	}
	return "Diverges"
}

// SettlingScale is the scale of bars of settling times. It is logarithmic, and its end moves only by
// factors of a thousand, so that a bar grows when its time does.
func SettlingScale(bars []figure.Bar) figure.Axis {
	scale := figure.Axis{Min: 1, Max: 1e3, Log: true}
	for _, bar := range bars {
		for model.Finite(bar.Value) && bar.Value > scale.Max && scale.Max < 1e30 {
			scale.Max *= 1e3
		}
	}
	return scale
}

// SettlingTitle is the title of such bars.
const SettlingTitle = "settling time Tₛ, log scale"
