// Package sweep tabulates a lab's values over one knob or a grid of two, and draws the table.
package sweep

import (
	"cmp"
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
	"rhoscope/model/task"
)

// MaxPoints is the most rows of a table.
const MaxPoints = 100_000_000

// Sweep is a table that has been checked and is yet to be computed.
type Sweep struct {
	lab       *model.Lab
	fixed     []model.Assignment
	axes      []axis
	values    []column
	estimates []int // the values that have a column for their error
	points    int
	tasks     *task.Client
}

// New checks a sweep. Each of over reads KNOB=FROM:TO:COUNT[:log] or KNOB=A,B,C. fixed sets the other
// knobs, with its files loaded. Each of values is a list of names and of NAME=FORMULA; with none, all the scalar
// values are taken.
func New(w *task.Work, lab *model.Lab, fixed []model.Assignment, over, values []string) (*Sweep, error) {
	if len(over) < 1 || len(over) > 2 {
		return nil, model.BadInput("over", "give it once for a line or twice for a grid, as %s", forms)
	}
	s := &Sweep{lab: lab, fixed: fixed, points: 1, tasks: w.Client()}
	values = splitValues(values)
	for _, text := range over {
		a, err := parseAxis(w, lab, fixed, text, values)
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
		s.values = slices.DeleteFunc(s.values, func(v column) bool { return !v.Unfit.SparesOneOf(corners) })
	}
	if len(corners) > 0 && corners[0].Estimated() {
		s.findEstimates(w)
	}
	return s, w.Err()
}

// check poses the corners, and tries the formulas at the first that exists, so that bad input is refused before any row.
// It returns those that exist.
func (s *Sweep) check(w *task.Work) (existing []model.Scenario, err error) {
	untried := slices.DeleteFunc(slices.Clone(s.values), func(c column) bool { return c.formula == nil })
	for _, corner := range s.corners() {
		p, err := s.pose(w, s.at(corner))
		for ; err == nil && len(untried) > 0; untried = untried[1:] {
			_, err = untried[0].at(w, p)
		}
		if err == nil {
			existing = append(existing, p.scenario)
		} else if !impossible(err) {
			return nil, err
		}
	}
	return existing, nil
}

// corners lists the extremes of each axis at both ends of the other.
func (s *Sweep) corners() []int {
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
	return slices.Compact(points)
}

func (s *Sweep) sweeps(name string) bool {
	return slices.ContainsFunc(s.axes, func(a axis) bool { return a.knob.Name == name })
}

// at gives the swept knobs at a point. The last axis moves fastest.
func (s *Sweep) at(point int) []model.Assignment {
	swept := make([]model.Assignment, len(s.axes))
	for i, a := range slices.Backward(s.axes) {
		swept[i] = model.Assignment{Knob: a.knob.Name, Text: a.at(point % a.count)}
		point /= a.count
	}
	return swept
}

// pose sets every knob afresh, so that a formula such as 1/L follows the swept ones.
func (s *Sweep) pose(w *task.Work, swept []model.Assignment) (p point, err error) {
	knobs := make([]model.Assignment, 0, len(swept)+len(s.fixed))
	for i, a := range swept {
		if s.axes[i].variable {
			p.variables = append(p.variables, a)
		} else {
			knobs = append(knobs, a)
		}
	}
	p.scenario, p.problem, err = s.lab.Default().ParseAndPose(w, append(knobs, s.fixed...)...)
	return p, err
}

func impossible(err error) bool {
	e, ok := errors.AsType[*model.InputError](err)
	return ok && e.Impossible
}

// numbers gives the values at a point. If it does not exist they are NaN, and the error says why.
func (s *Sweep) numbers(ctx context.Context, swept []model.Assignment) ([]float64, error) {
	w, numbers := s.tasks.Work(ctx, nil), make([]float64, len(s.values))
	p, err := s.pose(w, swept)
	for i := 0; i < len(s.values) && err == nil; i++ {
		numbers[i], err = s.values[i].at(w, p)
	}
	if err != nil {
		return slices.Repeat([]float64{math.NaN()}, len(numbers)), fmt.Errorf("at %s: %w", strings.Join(model.Flags(swept), " "), err)
	}
	return numbers, nil
}

// row is a line of the table. Numbers and the names of choices need no quotes.
func (s *Sweep) row(ctx context.Context, point int) row {
	swept := s.at(point)
	numbers, err := s.numbers(ctx, swept)
	if s.estimates != nil {
		numbers = s.withErrors(ctx, swept, numbers)
	}
	cells := make([]string, 0, len(swept)+len(numbers))
	for _, a := range swept {
		cells = append(cells, a.Text)
	}
	for i, value := range s.values {
		cells = append(cells, cell(value.Kind, numbers[i]))
	}
	for _, stderr := range numbers[len(s.values):] {
		cells = append(cells, export.Cell(stderr))
	}
	return row{strings.Join(cells, ",") + "\n", err}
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

func (s *Skipped) add(why error) {
	if why != nil {
		s.Count, s.First = s.Count+1, cmp.Or(s.First, why)
	}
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
	for _, i := range s.estimates {
		header = append(header, s.values[i].Name+"_error")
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
