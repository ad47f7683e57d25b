package control

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
)

// Slice is a window on a plane of gains. It does not change.
type Slice struct {
	descent.Plane
	X, Y      figure.Axis
	Objective func() descent.Objective
	Needs     int // the bytes that an objective works in
}

type survey struct {
	descent.Surface
	unstable *figure.Map // nil if every gain in the window stabilises
	sorted   []float64   // the finite costs
}

var surveyTask = model.Task[*Slice, *survey]{
	Label: "surveying the cost",
	Needs: func(slice *Slice) int { return parallel.Workers() * slice.Needs },
	Keeps: func(slice *Slice, _ *survey) int { return SolvedBytes(slice.Origin.Cols()) },
	Run: func(job *model.Job[*survey], slice *Slice) (*survey, error) {
		rows := max(16, min(48, 900/slice.Origin.Cols())) // a point costs n³
		cols := rows * 3 / 2
		var done atomic.Int64
		surface, err := slice.Survey(job, slice.Objective, slice.X.Centres(cols), slice.Y.Centres(rows), func() {
			job.Progress(float64(done.Add(1)) / float64(rows))
		})
		if err != nil {
			return nil, err
		}
		s, cells := &survey{Surface: surface}, make([]uint8, rows*cols)
		for i, cost := range slices.Concat(surface.Costs...) {
			if cost < math.Inf(1) {
				s.sorted, cells[i] = append(s.sorted, cost), math.MaxUint8
			}
		}
		slices.Sort(s.sorted)
		if len(s.sorted) < len(cells) {
			s.unstable = &figure.Map{Cols: cols, Rows: rows, Cells: cells, Classes: []figure.Class{{Name: "unstable", Role: figure.Faint}}}
		}
		return s, nil
	},
}

// Landscape draws level sets of the cost on a slice, with the one at a chosen level picked out.
func Landscape(w *model.Work, title string, slice *Slice, r model.Request, chosenName string, chosen float64) figure.Figure {
	f := figure.Figure{Title: title, X: slice.X, Y: slice.Y}
	s, ready := surveyTask.Get(w, slice)
	if !ready || len(s.sorted) == 0 {
		return f
	}
	f.Map = s.unstable
	levels := max(2, min(r.Rows/4, 8))
	rings := figure.Series{Name: "level sets", Unlisted: true, Role: figure.Guide}
	// A ring's radius is the root of the share of the area inside it, so the rings are evenly spaced.
	chosenRadius := math.Sqrt(stat.CDF(chosen, stat.Empirical, s.sorted, nil))
	for i := range levels {
		radius := (float64(i) + 1) / (float64(levels) + 0.5)
		if math.Abs(radius-chosenRadius)*float64(levels) < 0.4 {
			continue
		}
		xs, ys := s.LevelSet(s.sorted[int(radius*radius*float64(len(s.sorted)))])
		rings.X, rings.Y = append(rings.X, xs...), append(rings.Y, ys...)
	}
	picked := figure.Series{Name: chosenName, Role: figure.Bound}
	picked.X, picked.Y = s.LevelSet(chosen)
	f.Add(rings, picked)
	return f
}

// Path is the shadow of a run on a slice, with marks at its start, at the optimum and at its head.
func (slice *Slice) Path(h *History) []figure.Series {
	path := figure.Series{Name: "path", Role: figure.Main, Pinned: true, Unlisted: true}
	for _, frame := range h.Frames {
		x, y := slice.Project(frame.Gains)
		path.Append(x, y)
	}
	last := len(path.X) - 1
	bestX, bestY := slice.Project(h.Optimum)
	head := figure.Point("", path.X[last], path.Y[last], figure.Disc, figure.Main)
	if h.Stop == descent.Unstable {
		head.Marker, head.Role = figure.Cross, figure.Bad
	}
	return []figure.Series{
		path,
		figure.Point("", path.X[0], path.Y[0], figure.Box, figure.Guide),
		figure.Point("", bestX, bestY, figure.Ring, figure.Third),
		head,
	}
}
