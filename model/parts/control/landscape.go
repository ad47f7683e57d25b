package control

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Slice is a window on a plane of gains. It does not change.
type Slice struct {
	descent.Plane
	X, Y      figure.Axis
	Objective func() descent.Objective
	Needs     int // the bytes that an objective works in
}

type survey struct {
	figure.Field
	sorted []float64 // the finite costs
	rings  [len(ringPriorities)]figure.Series
}

// ringPriorities thin the level sets out evenly, from the innermost.
var ringPriorities = [...]figure.Priority{
	figure.Finest, figure.Detail, figure.Finest, figure.Essential, figure.Finest, figure.Detail, figure.Finest, figure.Essential,
}

// radius is the root of the share of the area inside a ring, so that the rings are evenly spaced.
func radius(ring int) float64 { return float64(ring+1) / float64(len(ringPriorities)+1) }

var surveyTask = task.Task[*Slice, *survey]{
	Label: "surveying the cost",
	Needs: func(slice *Slice) int { return linalg.AtOnce(slice.Origin.Cols()) * slice.Needs },
	Keeps: func(slice *Slice, _ *survey) int { return SolvedBytes(slice.Origin.Cols()) },
	Run: func(job *task.Job[*survey], slice *Slice) (*survey, error) {
		rows := max(16, min(48, 900/slice.Origin.Cols())) // a point costs n³
		cols := rows * 3 / 2
		var done atomic.Int64
		costs, err := slice.Survey(job, slice.Objective, slice.X.Centres(cols), slice.Y.Centres(rows), func() {
			job.Progress(float64(done.Add(1)) / float64(rows))
		})
		if err != nil {
			return nil, err
		}
		s := &survey{Field: figure.Field{Name: "cost", X: slice.X, Y: slice.Y, Cols: cols, Rows: rows, Values: costs, Steep: true}}
		s.sorted = slices.DeleteFunc(slices.Sorted(slices.Values(costs)), func(cost float64) bool { return !(cost < math.Inf(1)) })
		if slices.Contains(costs, math.Inf(1)) {
			s.Shades = []figure.Shade{{From: math.Inf(1), Name: "unstable", Role: figure.Faint, Depth: 0.75}}
		}
		for i := 0; i < len(s.rings) && len(s.sorted) > 0; i++ {
			level := s.sorted[int(radius(i)*radius(i)*float64(len(s.sorted)))]
			s.rings[i] = s.Contour("level sets", figure.Guide, level).Unlist().Optional(ringPriorities[i])
		}
		return s, nil
	},
}

// Landscape draws level sets of the cost on a slice, with the one at a chosen level picked out.
func Landscape(w *task.Work, title string, slice *Slice, chosenName string, chosen float64) figure.Figure {
	f := figure.Figure{Title: title, X: slice.X, Y: slice.Y}
	s, ready := surveyTask.Get(w, slice)
	if !ready || len(s.sorted) == 0 {
		return f
	}
	f.Field = &s.Field
	chosenRadius := math.Sqrt(stat.CDF(chosen, stat.Empirical, s.sorted, nil))
	for i, ring := range s.rings {
		switch apart := math.Abs(radius(i) - chosenRadius); { // a small pane would merge it with the chosen one
		case apart < 0.05:
			continue
		case apart < 0.2:
			ring.Priority = max(ring.Priority, figure.Detail)
		}
		f.Add(ring)
	}
	f.Add(s.Contour(chosenName, figure.Bound, chosen))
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
