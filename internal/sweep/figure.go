package sweep

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/task"
)

// The limits of a figure.
const (
	maxDrawn = 250_000 // points
	maxBars  = 40
)

// curveRoles are the colours of curves. Each serves twice, solid and dashed.
var curveRoles = []figure.Role{figure.Main, figure.Second, figure.Third, figure.Fourth, figure.GhostRole(1), figure.GhostRole(4)}

// shape is how the table is drawn.
type shape uint8

const (
	asCurves shape = iota
	asBars
	asMap
)

// shape also returns the axis that runs across: a range if there is one, or else a list of numbers.
func (s *Sweep) shape() (how shape, across int) {
	isRange := func(a axis) bool { return a.list == nil && a.from != a.to && a.count > 1 }
	across = slices.IndexFunc(s.axes, isRange)
	if across == 0 && len(s.axes) == 2 && isRange(s.axes[1]) {
		return asMap, 0
	}
	if across < 0 {
		across = slices.IndexFunc(s.axes, func(a axis) bool { return a.knob.Numeric() && a.count > 1 })
	}
	if across < 0 {
		return asBars, 0
	}
	return asCurves, across
}

// IsMap reports whether the figure is a map, whose colours are a third axis.
func (s *Sweep) IsMap() bool {
	how, _ := s.shape()
	return how == asMap
}

// CanDraw refuses a table that makes no readable figure.
func (s *Sweep) CanDraw() error {
	how, across := s.shape()
	switch curves := s.points / s.axes[across].count * len(s.values); {
	case s.points > maxDrawn:
		return model.BadInput("over", "a figure has at most %d points, and this has %d", maxDrawn, s.points)
	case how != asCurves && len(s.values) > 1:
		return model.BadInput("values", "a map or a bar chart shows one value, not %d: for curves, give one knob a range and list the other's values, as in KNOB=A,B,C", len(s.values))
	case how == asCurves && curves > 2*len(curveRoles):
		return model.BadInput("over", "that makes %d curves, and at most %d can be told apart", curves, 2*len(curveRoles))
	case how == asBars && s.points > maxBars:
		return model.BadInput("over", "that makes %d bars, and a figure has at most %d", s.points, maxBars)
	}
	return nil
}

// Table is a sweep's numbers, in memory.
type Table struct {
	sweep   *Sweep
	rows    [][]float64
	Skipped Skipped
}

// Compute works out a table that CanDraw accepts. progress is told the share done, from one goroutine at a time.
func (s *Sweep) Compute(ctx context.Context, progress func(done float64)) (Table, error) {
	t, errs := Table{sweep: s, rows: make([][]float64, s.points)}, make([]error, s.points)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var turn sync.Mutex
	done := 0
	err := parallel.For(ctx, s.points, func(_, i int) {
		t.rows[i], errs[i] = s.numbers(ctx, s.at(i))
		if errs[i] != nil && !impossible(errs[i]) {
			stop(errs[i])
		}
		turn.Lock()
		defer turn.Unlock()
		done++
		progress(float64(done) / float64(s.points))
	})
	for _, err := range errs {
		t.Skipped.add(err)
	}
	return t, cmp.Or(context.Cause(ctx), err)
}

// Figure draws the table: curves along a numeric knob, a map over two ranges in at most so many
// levels of colour, or bars for choices alone. colours is what the user asks of a map's scale.
func (t Table) Figure(levels int, colours figure.View) (f figure.Figure, err error) {
	switch how, across := t.sweep.shape(); how {
	case asCurves:
		f = t.curves(across)
	case asBars:
		f = t.bars()
	case asMap:
		f, err = t.field(levels, colours)
	}
	if !slices.ContainsFunc(slices.Concat(t.rows...), figure.Axis{}.Holds) {
		f.Notice = "No point has a finite value."
	}
	f.Fit()
	return f, err
}

func (t Table) curves(across int) figure.Figure {
	s, along := t.sweep, t.sweep.axes[across]
	groups := s.points / along.count
	var names []string
	for _, value := range s.values {
		names = append(names, s.title(value.Name))
	}
	f := figure.Figure{X: along.scale(s.title(along.knob.Name)), Y: scaleOf(slices.Concat(t.rows...))}
	if !slices.ContainsFunc(s.values, func(c column) bool { return c.Kind != model.Boolean }) {
		f.Y = figure.Axis{Min: -0.25, Max: 1.25, Ticks: []figure.Tick{{At: 0, Text: "false"}, {At: 1, Text: "true"}}}
	}
	if len(names) <= 2 {
		f.Y.Label = strings.Join(names, ", ")
	}
	f.Title = strings.Join(names, ", ") + " against " + f.X.Label
	order := make([]int, along.count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(numberOf(along.at(i)), numberOf(along.at(j))) })
	for n := range groups * len(names) {
		group, value := n%groups, n/groups
		curve := figure.Series{Name: names[value], Role: curveRoles[n%len(curveRoles)], Dashed: n >= len(curveRoles), Unlisted: groups*len(names) == 1}
		if len(names) == 2 && groups > 1 { // a colour for each choice, and dashes for the second value
			curve.Role, curve.Dashed = curveRoles[group], value == 1
		}
		if groups > 1 {
			curve.Name = s.axes[1-across].naming(group)
		}
		if groups > 1 && len(names) > 1 {
			curve.Name += ": " + names[value]
		}
		for _, i := range order {
			curve.Append(numberOf(along.at(i)), t.rows[[]int{i*groups + group, group*along.count + i}[across]][value])
		}
		if !slices.ContainsFunc(curve.Y, f.Y.Holds) {
			f.Stats = append(f.Stats, figure.Remark(curve.Name+" has no finite value"))
		}
		f.Add(curve)
	}
	return f
}

func (t Table) bars() figure.Figure {
	s := t.sweep
	f := figure.Figure{Title: s.title(s.values[0].Name), BarScale: figure.Axis{Label: s.title(s.values[0].Name)}}
	for i, row := range t.rows {
		var names []string
		for k, swept := range s.at(i) {
			names = append(names, s.axes[k].knob.Naming(swept.Text))
		}
		bar := figure.Bar{Label: strings.Join(names, ", "), Value: row[0], Role: figure.Main}
		if s.values[0].Kind == model.Boolean && !math.IsNaN(bar.Value) {
			bar.Text = strconv.FormatBool(bar.Value != 0)
		}
		f.Bars = append(f.Bars, bar)
	}
	return f
}

func (a axis) naming(i int) string {
	if a.knob.Numeric() {
		return a.knob.Naming(figure.Digits(numberOf(a.at(i)), 12))
	}
	return a.knob.Naming(a.at(i))
}

// scale runs from the least of the knob's values to the greatest.
func (a axis) scale(label string) figure.Axis {
	var numbers []float64
	for _, i := range a.extremes() {
		numbers = append(numbers, numberOf(a.at(i)))
	}
	return figure.Axis{
		Label: label, Min: slices.Min(numbers), Max: slices.Max(numbers),
		Log: a.log || a.list != nil && scaleOf(numbers).Log, Whole: a.knob.Kind == model.Integer,
	}
}

// scaleOf is logarithmic for positive numbers that span more than two powers of ten.
func scaleOf(numbers []float64) figure.Axis {
	least, most := math.Inf(1), math.Inf(-1)
	for _, x := range numbers {
		if (figure.Axis{}).Holds(x) {
			least, most = min(least, x), max(most, x)
		}
	}
	return figure.Axis{Log: least > 0 && most > 100*least}
}

var titles = map[string]string{
	"rho": "rate ρ", "settling_time": "settling time Tₛ", "ts": "settling time Tₛ", "kappa": "condition number κ",
	"alpha": "step α", "beta": "momentum β", "gamma": "look-ahead γ", "J": "noise J",
}

// title is what a figure calls a knob or a column. One underscore after a letter stays, as a subscript.
func (s *Sweep) title(name string) string {
	if k := s.lab.Knob(name); k != nil {
		return cmp.Or(titles[name], k.Label())
	}
	if spelt, err := formula.Parse(name); err == nil && s.lab.Value(name) == nil && !strings.ContainsAny(name, "_-") {
		return spelt.String() // the user's own name, which may be a Greek letter's
	}
	if strings.LastIndex(name, "_") == 1 {
		return name
	}
	return cmp.Or(titles[name], strings.ReplaceAll(name, "_", " "))
}

// Caption states the knobs that are the same all over the table, and the formulas of those that are not.
func (s *Sweep) Caption(w *task.Work) string {
	var scenarios []model.Scenario
	for _, corner := range append(s.corners(), s.points/2) {
		if p, err := s.pose(w, s.at(corner)); err == nil {
			scenarios = append(scenarios, p.scenario)
		}
	}
	if scenarios == nil {
		return ""
	}
	var parts []string
	for _, k := range scenarios[0].Captioned() {
		varies := slices.ContainsFunc(scenarios, func(other model.Scenario) bool { return other.Shown(k.Name) != scenarios[0].Shown(k.Name) })
		given := slices.IndexFunc(s.fixed, func(a model.Assignment) bool { return a.Knob == k.Name })
		if !varies && !s.sweeps(k.Name) {
			parts = append(parts, scenarios[0].Describe(k))
		} else if given >= 0 {
			parts = append(parts, k.Label()+" = "+model.Printable(s.fixed[given].Text))
		}
	}
	for _, c := range s.values {
		if c.formula != nil {
			parts = append(parts, c.Name+" = "+c.formula.String())
		}
	}
	return strings.Join(parts, ", ")
}
