package sweep

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

// column is one of the lab's values, or a formula that the user named.
type column struct {
	model.ValueInfo
	formula *formula.Formula
}

// naming matches the NAME= before a formula. The name is fit to head a column.
var naming = regexp.MustCompile(`^([A-Za-z]\w*(?:[ -]\w+)*) *=([^=].*)$`)

// splitValues cuts lists at their commas, but not at those between a function's arguments.
func splitValues(lists []string) (items []string) {
	for _, list := range lists {
		open := false
		for piece := range strings.SplitSeq(list, ",") {
			if open {
				items[len(items)-1] += "," + piece
			} else if list != "" {
				items = append(items, strings.TrimSpace(piece))
			}
			open = list != "" && strings.Count(items[len(items)-1], "(") > strings.Count(items[len(items)-1], ")")
		}
	}
	return items
}

func (s *Sweep) choose(names []string) error {
	var scalars []string
	for _, v := range s.lab.Values {
		if v.Kind == model.Matrix || v.Args != nil {
			continue
		}
		scalars = append(scalars, v.Name)
		if len(names) == 0 && !v.OnRequest && !s.sweeps(v.Name) {
			s.values = append(s.values, column{ValueInfo: v})
		}
	}
	for _, name := range names {
		switch parts := naming.FindStringSubmatch(name); {
		case parts != nil:
			f, err := formula.Parse(parts[2])
			if err != nil {
				return model.BadInput("values", "%s: %w", parts[1], err)
			}
			if s.sweeps(parts[1]) || slices.ContainsFunc(s.values, func(c column) bool { return c.Name == parts[1] }) {
				return model.BadInput("values", "%s already names a column", parts[1])
			}
			s.values = append(s.values, column{model.ValueInfo{Name: parts[1]}, f})
		case slices.Contains(scalars, name):
			s.values = append(s.values, column{ValueInfo: *s.lab.Value(name)})
		case s.lab.Value(name) != nil:
			return model.BadInput("values", "%s is not a single number, so it has no column", name)
		case strings.ContainsAny(name, "=(*/+^"):
			return model.BadInput("values", "write a formula as NAME=FORMULA, with a name of plain letters and digits, not as %q", name)
		default:
			return model.BadInput("values", "the %s lab has no value %q: %s", s.lab.Name, name, nearest.Hint(name, scalars))
		}
	}
	return nil
}

// isVariable reports whether a name that is no knob is one that a formula among the values uses.
func isVariable(lab *model.Lab, name string, values []string) bool {
	if !plainName.MatchString(name) || lab.Value(name) != nil || lab.Knob(strings.ReplaceAll(name, "_", "-")) != nil {
		return false
	}
	used := regexp.MustCompile(`=.*\b` + name + `\b`)
	return !slices.Contains(formula.Reserved(), name) && slices.ContainsFunc(values, func(value string) bool { return used.MatchString(formula.Plain(value)) })
}

var plainName = regexp.MustCompile(`^[A-Za-z]\w*$`)

// point is one row's scenario, with the variables that only formulas know.
type point struct {
	scenario  model.Scenario
	problem   model.Problem
	variables []model.Assignment
}

func (c column) at(w *task.Work, p point) (float64, error) {
	if c.formula == nil {
		number := p.problem.Value(w, c.Name)
		return number, w.Err()
	}
	number, err := c.formula.Value(scope{p.scenario.Scope(w), p.variables})
	if err != nil && w.Err() == nil {
		return number, model.BadInput("values", "%s: %w", c.Name, err)
	}
	return number, w.Err()
}

type scope struct {
	formula.Scope
	variables []model.Assignment
}

func (s scope) Number(name string, args ...float64) (float64, bool) {
	for _, v := range s.variables {
		if v.Knob == name && len(args) == 0 {
			return numberOf(v.Text), true
		}
	}
	return s.Scope.Number(name, args...)
}

// numberOf reads back a value that an axis wrote.
func numberOf(text string) float64 {
	number, _ := strconv.ParseFloat(text, 64)
	return number
}
