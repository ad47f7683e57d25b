package quadratic

import (
	"math"
	"slices"

	"rhoscope/dynamics/front"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// TimesFrom spreads settling times from lo to hi, closer together at first, where noise falls steeply.
func TimesFrom(lo, hi float64, count int) []float64 {
	times, axis := make([]float64, count), figure.Axis{Min: lo, Max: hi, Log: true}
	for i := range times {
		share := float64(i) / float64(count-1)
		times[i] = min(axis.At(share*math.Sqrt(share)), hi)
	}
	return times
}

type stretch struct {
	front.Problem
	slowest float64
}

type course struct {
	times   []float64
	designs []front.Design
}

var frontCourse = task.Task[stretch, course]{
	Label: "tracing the front",
	Run: func(job *task.Job[course], s stretch) (course, error) {
		times := TimesFrom(s.Fastest(), s.slowest, 36)
		designs, err := s.Curve(job, times)
		return course{times, designs}, err
	},
}

// AlongFront is a number of each best design, up to a settling time. It is empty until ready.
func AlongFront(w *task.Work, p front.Problem, slowest float64, of func(front.Design) float64) (times, numbers []float64) {
	c, ready := frontCourse.Get(w, stretch{p, slowest})
	if !ready {
		return nil, nil
	}
	for _, design := range c.designs {
		numbers = append(numbers, of(design))
	}
	return slices.Clone(c.times), numbers
}

// OutOfReach is the region of a figure that lies under a front, or to the left of it.
func OutOfReach(f figure.Figure, line figure.Series) figure.Series {
	return figure.Series{Name: "out of reach", Unlisted: true, Kind: figure.Area, Role: figure.Bad,
		X: slices.Concat([]float64{f.X.Min, f.X.Min, line.X[0]}, line.X, []float64{f.X.Max}),
		Y: slices.Concat([]float64{f.Y.Min, 2 * f.Y.Max, 2 * f.Y.Max}, line.Y, []float64{f.Y.Min})}
}
