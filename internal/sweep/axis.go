package sweep

import (
	"math"
	"strconv"
	"strings"

	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

// axis is the values that one knob takes.
type axis struct {
	knob     *model.Knob
	list     []string // or else a range
	from, to float64
	count    int
	log      bool
	variable bool // the knob is made up, for a name that only formulas among the values use
}

const forms = "KNOB=FROM:TO:COUNT, with :log after it for even ratios, or KNOB=A,B,C"

// parseAxis reads one of the forms. The ends of a range may be formulas over the fixed scenario.
func parseAxis(w *task.Work, lab *model.Lab, fixed []model.Assignment, text string, columns []string) (axis, error) {
	name, values, _ := strings.Cut(text, "=")
	parts := strings.Split(values, ":")
	if values == "" || len(parts) == 2 || len(parts) > 4 || len(parts) == 4 && parts[3] != "log" {
		return axis{}, model.BadInput("over", "%q must read %s", text, forms)
	}
	a := axis{knob: lab.Knob(name), log: len(parts) == 4}
	if a.knob == nil && isVariable(lab, name, columns) {
		a.knob, a.variable = &model.Knob{Name: name, Kind: model.Real}, true
	}
	switch {
	case a.knob == nil:
		return a, model.BadInput("over", "the %s lab has no knob %q: %s", lab.Name, name, nearest.Hint(name, lab.KnobNames()))
	case len(parts) == 1:
		return a, a.setList(strings.Split(values, ","))
	case !a.knob.Numeric():
		return a, model.BadInput("over", "%s is not a number: list its choices, as in %s=A,B,C", name, name)
	}
	var err error
	a.count, err = strconv.Atoi(parts[2])
	if err != nil || a.count < 1 || a.count > MaxPoints {
		return a, model.BadInput("over", "the count must be a whole number from 1 to %d, not %q", MaxPoints, parts[2])
	}
	for i, end := range []*float64{&a.from, &a.to} {
		if *end, err = evaluate(w, lab, fixed, parts[i]); err != nil {
			return a, model.BadInput("over", "%w", err)
		}
		if math.IsNaN(*end) || math.IsInf(*end, 0) {
			return a, model.BadInput("over", "the ends of a range must be finite numbers, not %q", parts[i])
		}
		if a.log && *end <= 0 {
			return a, model.BadInput("over", "the ends of a log range must be positive, not %q", parts[i])
		}
	}
	return a, nil
}

func (a *axis) setList(items []string) error {
	for _, item := range items {
		item = strings.TrimSpace(item)
		if x, err := strconv.ParseFloat(item, 64); a.knob.Numeric() && (err != nil || export.Cell(x) == "") {
			return model.BadInput("over", "%q is not a finite number: write %s", item, forms)
		} else if a.knob.Numeric() {
			item = export.Cell(x)
		} else if a.knob.ChoiceIndex(item) < 0 {
			return model.BadInput("over", "%s has no choice %q: %s", a.knob.Name, item, nearest.Hint(item, a.knob.ChoiceNames()))
		}
		a.list = append(a.list, item)
	}
	a.count = len(a.list)
	return nil
}

func evaluate(w *task.Work, lab *model.Lab, fixed []model.Assignment, text string) (float64, error) {
	if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return x, nil
	}
	s, err := lab.Default().Apply(w, fixed...)
	if err != nil {
		return 0, err
	}
	return formula.Evaluate(text, s.Scope(w))
}

// extremes lists the places at which the axis may leave what its knob accepts: the ends of a range, or all of a list.
func (a axis) extremes() []int {
	if a.list == nil {
		return []int{0, a.count - 1}
	}
	places := make([]int, a.count)
	for i := range places {
		places[i] = i
	}
	return places
}

// at is the text of the i-th value, which is both what the knob is set to and what the table shows.
func (a axis) at(i int) string {
	if a.list != nil {
		return a.list[i]
	}
	x := a.from
	switch share := float64(i) / float64(a.count-1); {
	case i == 0:
	case i == a.count-1:
		x = a.to
	case a.log:
		x = math.Pow(10, (1-share)*math.Log10(a.from)+share*math.Log10(a.to))
		x = a.tidied(x, x)
	default:
		x = a.tidied((1-share)*a.from+share*a.to, max((1-share)*math.Abs(a.from), share*math.Abs(a.to)))
	}
	x = max(min(a.from, a.to), min(x, max(a.from, a.to)))
	if a.knob.Kind == model.Integer {
		x = math.Round(x)
	}
	return export.Cell(x)
}

// tidied drops the digits that are rounding in a sum of this size, so that a step of 0.1 reaches 0.3
// and not 0.30000000000000004. It keeps them when the steps are as fine as that.
func (a axis) tidied(x, size float64) float64 {
	const digits = 14
	if x == 0 || math.Abs(a.to-a.from)/float64(a.count) < 1e-11*size {
		return x
	}
	kept := digits + int(math.Floor(math.Log10(math.Abs(x)))-math.Floor(math.Log10(size)))
	if kept < 1 {
		return 0
	}
	return figure.Rounded(x, kept)
}
