package presets

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/labs"
	"rhoscope/model/nearest"
)

// reader takes typed values from nodes. It keeps the first mistake, and gives zero values for
// mistakes and for missing nodes, so that its callers need not stop to look.
type reader struct {
	err        error
	operations int // of the checks so far
	// load reads the files that an assignment names.
	load func(lab *model.Lab, a model.Assignment) (model.Assignment, error)
}

func (r *reader) fail(n *node, format string, args ...any) {
	if r.err == nil {
		r.err = n.errorf(format, args...)
	}
}

// accept reports whether err is nil, and otherwise blames n for it.
func (r *reader) accept(n *node, err error) bool {
	if err != nil {
		r.fail(n, "%w", err)
	}
	return err == nil
}

// entries lists the values of a table.
func (r *reader) entries(n *node) []*node {
	switch {
	case n == nil:
	case !n.isTable():
		r.fail(n, "%s must be a table, as in %s = { name = value }", n.key, n.key)
	default:
		return n.children
	}
	return nil
}

// list is n.items, up to a limit.
func (r *reader) list(n *node, most int) []*node {
	if len(n.items()) > most {
		r.fail(n, "%s may have at most %d entries", n.key, most)
		return nil
	}
	return n.items()
}

// allow refuses any other key in a table.
func (r *reader) allow(table *node, keys ...string) {
	for _, entry := range r.entries(table) {
		if !slices.Contains(keys, entry.key) {
			r.fail(entry, "unknown key %q: %s", entry.key, nearest.Hint(entry.key, keys))
		}
	}
}

// prose is a string as one printable line.
func (r *reader) prose(n *node) string {
	if n == nil {
		return ""
	}
	if !n.isText() {
		r.fail(n, "%s must be text in quotes", n.key)
	}
	return model.Printable(strings.Join(strings.Fields(n.text), " "))
}

// word is one of the known strings, or "" if it is missing.
func (r *reader) word(n *node, known []string) string {
	text := r.prose(n)
	if n != nil && !slices.Contains(known, text) {
		r.fail(n, "there is no %s %q: %s", n.key, text, nearest.Hint(text, known))
		return ""
	}
	return text
}

// scalar is the text of a number or a string.
func (r *reader) scalar(n *node) string {
	if !n.isText() && !n.isNumber() {
		r.fail(n, "%s must be a number, or text in quotes", n.key)
	}
	return n.text
}

func (r *reader) number(n *node, otherwise, lo, hi float64) float64 {
	if n == nil {
		return otherwise
	}
	x, _ := strconv.ParseFloat(n.text, 64)
	if !n.isNumber() || math.IsNaN(x) || x < lo || x > hi {
		r.fail(n, "%s must be a number from %s to %s", n.key, figure.Exact(lo), figure.Exact(hi))
		return otherwise
	}
	return x
}

func (r *reader) whole(n *node, otherwise, lo, hi int) int {
	x := r.number(n, float64(otherwise), float64(lo), float64(hi))
	if x != math.Trunc(x) {
		r.fail(n, "%s must be a whole number", n.key)
	}
	return int(x)
}

func (r *reader) flag(n *node) bool {
	if n != nil && !n.isBool() {
		r.fail(n, "%s must be true or false", n.key)
	}
	return n.isBool() && !n.isFalse()
}

// formula parses text, which is all or part of n. After a mistake it is a formula all the same.
func (r *reader) formula(n *node, text string) *formula.Formula {
	f, err := formula.Parse(text)
	if !r.accept(n, err) {
		f, _ = formula.Parse("0")
	}
	return f
}

func (r *reader) lab(n *node, otherwise *model.Lab) *model.Lab {
	return cmp.Or(labs.Named(r.word(n, labs.Names())), otherwise)
}

// knobNamed finds a knob however its name is spelt: κ, kappa, flat-below or flat_below.
func knobNamed(lab *model.Lab, name string) (*model.Knob, error) {
	if k := lab.Knob(strings.ReplaceAll(formula.Plain(name), "_", "-")); k != nil {
		return k, nil
	}
	return nil, model.BadInput("", "the %s lab has no knob %q: %s", lab.Name, name, nearest.Hint(name, lab.KnobNames()))
}

// choiceOf refuses a choice that the knob does not have.
func choiceOf(k *model.Knob, choice string) error {
	if choice == model.Auto || k.ChoiceIndex(choice) >= 0 {
		return nil
	}
	return model.BadInput(k.Name, "there is no %q: %s", choice, nearest.Hint(choice, k.ChoiceNames()))
}

// assignments reads a table of knobs and their values, and the line of each knob.
func (r *reader) assignments(table *node, lab *model.Lab) (all []model.Assignment, lines map[string]int) {
	lines = map[string]int{}
	for _, entry := range r.entries(table) {
		k, err := knobNamed(lab, entry.key)
		if !r.accept(entry, err) || r.err != nil {
			break
		}
		a, err := r.load(lab, model.Assignment{Knob: k.Name, Text: r.scalar(entry)})
		r.accept(entry, err)
		all, lines[k.Name] = append(all, a), entry.line
	}
	return all, lines
}
