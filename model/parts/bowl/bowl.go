// Package bowl draws a quadratic from above, in the plane of its flattest and steepest directions.
package bowl

import (
	"math"
	"slices"

	"rhoscope/model/figure"
)

// The names of the two axes.
const AlongFlat, AlongSteep = "flat, m", "steep, L"

// Round is the κ up to which both axes have one scale, so that a round bowl looks round.
const Round = 3

// Direction is what happens along one axis.
type Direction struct {
	Start, Usual float64 // where the run starts, and where it would if that were not set
	Reach        float64 // of the noise
	Run          []float64
	Stable       bool
}

// Axes hold the whole run and its ellipse. They also hold the usual start, at the top left, unless the
// run is far smaller, so that the scale stays put while the start is dragged or a knob is nudged.
func Axes(flat, steep Direction) (x, y figure.Axis) {
	stable := flat.Stable && steep.Stable
	left, right, up := max(flat.Reach, -flat.Start), max(flat.Reach, flat.Start), max(steep.Reach, math.Abs(steep.Start))
	if stable {
		left, right = max(left, -slices.Min(flat.Run)), max(right, slices.Max(flat.Run))
		up = max(up, -slices.Min(steep.Run), slices.Max(steep.Run))
	}
	wide, tall := -flat.Usual, steep.Usual
	if share := max(left/wide, right/wide, up/tall); share < 0.1 && share > 1e-100 {
		wide, tall = share*wide, share*tall
	}
	if !stable { // room to see it grow
		up, right = 3*max(up, tall), max(right, wide/2)
		if !flat.Stable {
			left = 2 * max(left, right, wide)
			right = left
		}
	}
	// An end moves in jumps of a quarter.
	end := func(needed, usual float64) float64 {
		return 1.1 * usual * math.Pow(1.25, max(0, math.Ceil(math.Log(needed/(1.1*usual))/math.Log(1.25))))
	}
	top := end(up, tall)
	return figure.Axis{Label: AlongFlat, Min: -end(left, wide), Max: end(right, wide/4)},
		figure.Axis{Label: AlongSteep, Min: -top, Max: top}
}

// Contours are level sets of f, which fill the axes and what a renderer may add to them. Every
// other one is for large panes only.
func Contours(f figure.Figure, kappa float64) []figure.Series {
	stretch, wide := math.Sqrt(kappa), max(-f.X.Min, f.X.Max)
	corner := math.Hypot(wide/stretch, f.Y.Max)
	rings := func(shares ...float64) figure.Series {
		all := figure.Series{Name: "contours", Role: figure.Faint, Legend: figure.Detail}
		for _, share := range shares {
			ring := figure.Ellipse("", figure.Faint, 0, 0, share*corner*stretch, share*corner)
			all.X, all.Y = append(all.X, ring.X...), append(all.Y, ring.Y...)
			all.Append(math.NaN(), math.NaN())
		}
		return all
	}
	between := rings(0.12, 0.38, 0.7).Optional(figure.Finest).Unlist()
	between.Name = "contours between"
	return []figure.Series{rings(0.24, 0.53, 0.88), between}
}

// Bottom is the ellipse with these half-axes that holds 95% of the noise, or a cross at the minimum if they are zero.
func Bottom(flat, steep float64) []figure.Series {
	if flat == 0 && steep == 0 {
		return []figure.Series{figure.Point("minimum", 0, 0, figure.Cross, figure.Bound)}
	}
	outline := figure.Ellipse("95% of the noise", figure.Bound, 0, 0, flat, steep)
	return []figure.Series{{Kind: figure.Area, Role: figure.Bound, X: outline.X, Y: outline.Y}, outline.Pin()}
}

// InSight counts the points of a run up to its first outside the axes.
func InSight(f figure.Figure, flat, steep []float64) int {
	for i := range flat {
		if flat[i] < f.X.Min || flat[i] > f.X.Max || math.Abs(steep[i]) > f.Y.Max {
			return i + 1
		}
	}
	return len(flat)
}
