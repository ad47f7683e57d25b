// Package sweep tabulates a lab's values over one knob or a grid of two.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/dynamics/parallel"
	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

// MaxPoints is the most rows of a table.
const MaxPoints = 100_000_000

// Sweep is a table that has been checked and is yet to be computed.
type Sweep struct {
	lab    *model.Lab
	fixed  []model.Assignment
	axes   []axis
	values []model.ValueInfo
	points int
	tasks  *task.Client
}

// New checks a sweep. Each of over reads KNOB=FROM:TO:COUNT[:log] or KNOB=A,B,C. fixed sets the other
// knobs, with its files loaded. With no values named, all the scalar ones are taken.
func New(w *task.Work, lab *model.Lab, fixed []model.Assignment, over, values []string) (*Sweep, error) {
	if len(over) < 1 || len(over) > 2 {
		return nil, model.BadInput("over", "give it once for a line or twice for a grid, as %s", forms)
	}
	s := &Sweep{lab: lab, fixed: fixed, points: 1, tasks: w.Client()}
	for _, text := range over {
		a, err := parseAxis(w, lab, fixed, text)
		if err != nil {
			return nil, err
		}
		if s.sweeps(a.knob.Name) || slices.ContainsFunc(fixed, func(f model.Assignment) bool { return f.Knob == a.knob.Name }) {
			return nil, model.BadInput(a.knob.Name, "is set twice: a swept knob takes its values from one --over alone")
		}
		if a.count > MaxPoints/s.points {
			return nil, model.BadInput("over", "the grid is too large: the limit is %d points", MaxPoints)
		}
		s.axes, s.points = append(s.axes, a), s.points*a.count
	}
	if err := s.choose(values); err != nil {
		return nil, err
	}
	corners, err := s.check(w)
	if err != nil {
		return nil, err
	}
	if len(values) == 0 && len(corners) > 0 {
		s.values = slices.DeleteFunc(s.values, func(v model.ValueInfo) bool { return !v.Unfit.SparesOneOf(corners) })
	}
	return s, nil
}

// check poses the extremes of each axis at both ends of the other, so that bad input is refused before any row.
// It returns those that exist.
func (s *Sweep) check(w *task.Work) (corners []model.Scenario, err error) {
	inner := s.axes[len(s.axes)-1]
	var points []int
	for _, i := range inner.extremes() {
		points = append(points, i, s.points-inner.count+i)
	}
	if len(s.axes) == 2 {
		for _, i := range s.axes[0].extremes() {
			points = append(points, i*inner.count, (i+1)*inner.count-1)
		}
	}
	slices.Sort(points)
	for _, point := range slices.Compact(points) {
		corner, err := s.lab.Default().Parse(w, append(s.at(point), s.fixed...)...)
		if err == nil {
			corners = append(corners, corner)
		} else if !impossible(err) {
			return nil, err
		}
	}
	return corners, nil
}

func (s *Sweep) sweeps(name string) bool {
	return slices.ContainsFunc(s.axes, func(a axis) bool { return a.knob.Name == name })
}

func (s *Sweep) choose(names []string) error {
	var scalars []string
	for _, v := range s.lab.Values {
		if v.Kind == model.Matrix || v.Args != nil {
			continue
		}
		scalars = append(scalars, v.Name)
		if len(names) == 0 && !v.OnRequest && !s.sweeps(v.Name) {
			s.values = append(s.values, v)
		}
	}
	for _, name := range names {
		switch name = strings.TrimSpace(name); {
		case slices.Contains(scalars, name):
			s.values = append(s.values, *s.lab.Value(name))
		case s.lab.Value(name) != nil:
			return model.BadInput("values", "%s is not a single number, so it has no column", name)
		default:
			return model.BadInput("values", "the %s lab has no value %q: %s", s.lab.Name, name, nearest.Hint(name, scalars))
		}
	}
	return nil
}

// at gives the swept knobs at a point. The last axis moves fastest.
func (s *Sweep) at(point int) []model.Assignment {
	swept := make([]model.Assignment, len(s.axes), len(s.axes)+len(s.fixed))
	for i, a := range slices.Backward(s.axes) {
		swept[i] = model.Assignment{Knob: a.knob.Name, Text: a.at(point % a.count)}
		point /= a.count
	}
	return swept
}

// pose sets every knob afresh, so that a formula such as 1/L follows the swept ones.
func (s *Sweep) pose(w *task.Work, swept []model.Assignment) (model.Problem, error) {
	_, problem, err := s.lab.Default().ParseAndPose(w, append(swept, s.fixed...)...)
	return problem, err
}

func impossible(err error) bool {
	e, ok := errors.AsType[*model.InputError](err)
	return ok && e.Impossible
}

// row is a line of the table. If the point does not exist its values are empty, and err says why.
func (s *Sweep) row(ctx context.Context, point int) (r row) {
	w, swept := s.tasks.Work(ctx, nil), s.at(point)
	cells := make([]string, len(swept)+len(s.values))
	for i, a := range swept {
		cells[i] = a.Text
	}
	problem, err := s.pose(w, swept)
	for i := 0; i < len(s.values) && err == nil; i++ {
		cells[len(swept)+i] = cell(s.values[i].Kind, problem.Value(w, s.values[i].Name))
		err = w.Err()
	}
	if err != nil {
		clear(cells[len(swept):])
		r.err = fmt.Errorf("at %s: %w", strings.Join(model.Flags(swept), " "), err)
	}
	// Numbers and the names of choices need no quotes.
	r.text = strings.Join(cells, ",") + "\n"
	return r
}

func cell(kind model.Kind, x float64) string {
	if kind == model.Boolean && !math.IsNaN(x) {
		return strconv.FormatBool(x != 0)
	}
	return export.Cell(x)
}

// Skipped tells of the points that do not exist.
type Skipped struct {
	Count int
	First error // why the first of them does not
}

// Write computes the table on every core and writes it as CSV, each row as soon as those before it are
// out. progress, unless it is nil, is told the share done, from one goroutine at a time.
func (s *Sweep) Write(ctx context.Context, w io.Writer, progress func(done float64)) (Skipped, error) {
	var header []string
	for _, a := range s.axes {
		header = append(header, a.knob.Name)
	}
	for _, v := range s.values {
		header = append(header, v.Name)
	}
	if _, err := fmt.Fprintln(w, strings.Join(header, ",")); err != nil {
		return Skipped{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	out := newOrdered(w, stop, func(rows int) {
		if progress != nil {
			progress(float64(rows) / float64(s.points))
		}
	})
	defer out.close()
	var err error
	for first := 0; first < s.points && err == nil; first += window {
		err = parallel.For(ctx, min(window, s.points-first), func(_, i int) { out.put(first+i, s.row(ctx, first+i)) })
	}
	if failure := out.flush(); failure != nil {
		err = failure
	}
	return out.skipped, err
}
