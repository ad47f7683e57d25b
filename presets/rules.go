package presets

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/formula"
)

const (
	defaultSamples  = 64
	maxFree         = 3
	maxCombinations = 10000 // of the listed values of free variables
)

var (
	ruleKeys     = []string{"when", "over", "for", "let", "tolerance", "absolute", "samples"}
	checkKeys    = slices.Concat([]string{"claim", "say", "expect"}, ruleKeys)
	expectations = map[string]Verdict{"": Holds, "holds": Holds, "fails": FailsAsIntended, "outside": Outside}
)

// rules are what a file, a step and a check may each add to a claim.
type rules struct {
	lab       *model.Lab
	lets      map[string]*definition
	when      []condition
	over      []span // knobs
	free      []span // free variables
	tolerance formula.Tolerance
	samples   int
}

// definition names a formula, or a scenario that differs from the one at hand.
type definition struct {
	source *node
	params []string
	body   *formula.Formula // nil for a scenario

	lab     *model.Lab // nil keeps the lab
	changes []*node
	values  []*formula.Formula // of each change, or nil where it cannot be a formula
}

type condition struct {
	source *node
	words  string
	test   *formula.Formula
}

// rules adds a table's rules to those around it.
func (r *reader) rules(table *node, outer rules) rules {
	inner := outer
	inner.tolerance.Relative = r.number(table.get("tolerance"), outer.tolerance.Relative, 0, 0.9)
	inner.tolerance.Absolute = r.number(table.get("absolute"), outer.tolerance.Absolute, 0, 1e300)
	inner.samples = r.whole(table.get("samples"), outer.samples, 0, 10000)
	if entries := r.entries(table.get("let")); entries != nil {
		inner.lets = map[string]*definition{}
		maps.Copy(inner.lets, outer.lets)
		for _, entry := range entries {
			name, d := r.definition(entry, outer.lab)
			inner.lets[name] = d
		}
	}
	inner.when = r.conditions(table.get("when"), outer.when)
	inner.over = r.spans(table.get("over"), outer.over, func(n *node) span { return r.knobSpan(n, outer.lab) })
	inner.free = r.spans(table.get("for"), outer.free, func(n *node) span { return r.span(n, r.newName(n, n.key, outer.lab), nil) })
	if len(inner.free) > maxFree {
		r.fail(inner.free[maxFree].source, "a check may have at most %d free variables", maxFree)
	}
	combinations := 1
	for _, s := range inner.free {
		if combinations *= max(1, len(s.values)); combinations > maxCombinations {
			r.fail(s.source, "the lists of a check's free variables may have at most %d combinations", maxCombinations)
		}
	}
	return inner
}

// newName accepts a name that means nothing yet.
func (r *reader) newName(n *node, name string, lab *model.Lab) string {
	name = formula.Plain(strings.TrimSpace(name))
	_, notKnob := knobNamed(lab, name)
	switch {
	case !formula.IsName(name) || slices.Contains(formula.Reserved(), name):
		r.fail(n, "%q cannot be a name: use letters, digits and _, and no word that formulas have already", name)
	case notKnob == nil || lab.Value(name) != nil:
		r.fail(n, "the %s lab has %s already: choose another name", lab.Name, name)
	}
	return name
}

func (r *reader) definition(n *node, lab *model.Lab) (string, *definition) {
	d := &definition{source: n}
	if n.isTable() {
		d.lab = r.lab(n.get("lab"), nil)
		for _, change := range r.entries(n) {
			if change.key != "lab" {
				value, _ := formula.Parse(r.scalar(change)) // a choice need not be one
				d.changes, d.values = append(d.changes, change), append(d.values, value)
			}
		}
		return r.newName(n, n.key, lab), d
	}
	name, params, isFunction := strings.Cut(strings.TrimSuffix(n.key, ")"), "(")
	if isFunction {
		for param := range strings.SplitSeq(params, ",") {
			d.params = append(d.params, formula.Plain(strings.TrimSpace(param)))
		}
	}
	d.body = r.formula(n, r.scalar(n))
	return r.newName(n, name, lab), d
}

// conditions reads formulas, or tables of formulas under the words that describe them.
func (r *reader) conditions(n *node, outer []condition) []condition {
	if n.isFalse() {
		return nil
	}
	all := slices.Clip(outer)
	for _, item := range r.list(n, maxKeys) {
		if !item.isTable() {
			test := r.formula(item, r.scalar(item))
			all = append(all, condition{item, model.Printable(test.String()), test})
			continue
		}
		for _, entry := range r.entries(item) {
			all = append(all, condition{entry, model.Printable(entry.key), r.formula(entry, r.scalar(entry))})
		}
	}
	return all
}

// spans reads a table of ranges. One replaces the outer range of its name in place, and false removes it.
// A knob that resets others also removes their outer ranges, and goes before their own.
func (r *reader) spans(table *node, outer []span, read func(*node) span) []span {
	if table.isFalse() {
		return nil
	}
	all := slices.Clone(outer)
	for _, entry := range r.entries(table) {
		next := read(entry)
		all = slices.DeleteFunc(all, func(s span) bool { return slices.Contains(next.clears, s.name) && table.get(s.source.key) != s.source })
		if at := slices.IndexFunc(all, func(s span) bool { return s.name == next.name }); at >= 0 {
			all[at] = next
		} else {
			all = append(all, next)
		}
		at := slices.IndexFunc(all, func(s span) bool { return s.name == next.name })
		if first := slices.IndexFunc(all[:at], func(s span) bool { return slices.Contains(next.clears, s.name) }); first >= 0 {
			all = slices.Insert(slices.Delete(all, at, at+1), first, next)
		}
	}
	return slices.DeleteFunc(all, func(s span) bool { return s.source.isFalse() })
}

func (r *reader) knobSpan(n *node, lab *model.Lab) span {
	k, err := knobNamed(lab, n.key)
	if !r.accept(n, err) {
		return span{source: n}
	}
	s := r.span(n, k.Name, k)
	s.clears = k.Clears
	return s
}

// span reads "FROM:TO", with :log or :whole after it, or a list of values. A free variable has no knob.
func (r *reader) span(n *node, name string, k *model.Knob) span {
	s := span{source: n, name: name, whole: k != nil && k.Kind == model.Integer}
	parts := strings.Split(n.text, ":")
	switch {
	case n.isFalse():
	case len(n.items()) == 0:
		r.fail(n, "the list of %s is empty", name)
	case k != nil && !k.Numeric():
		for _, item := range n.items() {
			r.accept(item, choiceOf(k, r.scalar(item)))
			s.choices = append(s.choices, item.text)
		}
	case n.isList() || len(parts) == 1:
		for _, item := range r.list(n, maxKeys) {
			s.values = append(s.values, r.formula(item, r.scalar(item)))
		}
	default:
		s.ends = []*formula.Formula{r.formula(n, parts[0]), r.formula(n, parts[1])}
		for _, option := range parts[2:] {
			option = strings.TrimSpace(option)
			s.log, s.whole = s.log || option == "log", s.whole || option == "whole"
			if option != "log" && option != "whole" {
				r.fail(n, "a range is FROM:TO, and then :log or :whole if wanted, not :%s", option)
			}
		}
	}
	return s
}

func (r *reader) check(n *node, outer rules) *Check {
	c := &Check{Line: n.line, rules: outer}
	claim, say, expect := n, "", ""
	if n.isTable() {
		r.allow(n, checkKeys...)
		if claim = n.get("claim"); claim == nil {
			r.fail(n, `a check needs a claim, as in claim = "rho < 1"`)
			return c
		}
		c.Line, c.rules = claim.line, r.rules(n, outer)
		say, expect = r.prose(n.get("say")), r.word(n.get("expect"), []string{"holds", "fails", "outside"})
	}
	whole := r.formula(claim, r.scalar(claim))
	c.Claim, c.Formula, c.Expect = cmp.Or(say, model.Printable(whole.String())), model.Printable(whole.Text()), expectations[expect]
	c.terms, c.relations = whole.Chain()
	if r.err == nil {
		operations, err := c.rehearse(claim)
		r.err, r.operations = err, r.operations+operations
	}
	if r.operations > maxFileOperations {
		r.fail(claim, "with their names written out, the claims of a file may have at most %d operations", maxFileOperations)
	}
	return c
}
