package claim

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/labs"
	"rhoscope/model/tomltree"
)

const (
	maxFileOperations = 500000
	maxFree           = 3
	maxCombinations   = 10000 // of the listed values of free variables
)

var (
	// RuleKeys are those that Rules reads, and Keys those of a check's own table.
	RuleKeys     = []string{"when", "over", "for", "let", "tolerance", "absolute", "samples"}
	Keys         = slices.Concat([]string{"claim", "say", "expect"}, RuleKeys)
	expectations = map[string]Verdict{"": Holds, "holds": Holds, "fails": FailsAsIntended, "outside": Outside}
)

// Reader reads the checks of one file.
type Reader struct {
	tomltree.Reader
	operations int // of the checks so far
}

// Rules are what a file, a step and a check may each add to a claim.
type Rules struct {
	lab       *model.Lab
	lets      map[string]*definition
	when      []condition
	over      []span // knobs
	free      []span // free variables
	tolerance formula.Tolerance
	samples   int
}

// RulesFor returns the rules of a claim in a lab, where a file says nothing.
func RulesFor(lab *model.Lab) Rules {
	return Rules{lab: lab, tolerance: formula.Tolerance{Relative: 1e-9}, samples: 64}
}

// In returns the rules for another lab, without the conditions and ranges that speak of this one.
func (rules Rules) In(lab *model.Lab) Rules {
	if lab != rules.lab {
		rules.lab, rules.when, rules.over, rules.free = lab, nil, nil, nil
	}
	return rules
}

// definition names a formula, or a scenario that differs from the one at hand.
type definition struct {
	source *tomltree.Node
	params []string
	body   *formula.Formula // nil for a scenario

	lab     *model.Lab // nil keeps the lab
	changes []*tomltree.Node
	values  []*formula.Formula // of each change, or nil where it cannot be a formula
}

type condition struct {
	source *tomltree.Node
	words  string
	test   *formula.Formula
}

// Rules adds a table's rules to those around it.
func (r *Reader) Rules(table *tomltree.Node, outer Rules) Rules {
	inner := outer
	inner.tolerance.Relative = r.Number(table.Get("tolerance"), outer.tolerance.Relative, 0, 0.9)
	inner.tolerance.Absolute = r.Number(table.Get("absolute"), outer.tolerance.Absolute, 0, 1e300)
	inner.samples = r.Whole(table.Get("samples"), outer.samples, 0, 10000)
	if entries := r.Entries(table.Get("let")); entries != nil {
		inner.lets = map[string]*definition{}
		maps.Copy(inner.lets, outer.lets)
		for _, entry := range entries {
			name, d := r.definition(entry, outer.lab)
			inner.lets[name] = d
		}
	}
	inner.when = r.conditions(table.Get("when"), outer.when)
	inner.over = r.spans(table.Get("over"), outer.over, func(n *tomltree.Node) span { return r.knobSpan(n, outer.lab) })
	inner.free = r.spans(table.Get("for"), outer.free, func(n *tomltree.Node) span { return r.span(n, r.newName(n, n.Key, outer.lab), nil) })
	if len(inner.free) > maxFree {
		r.Fail(inner.free[maxFree].source, "a check may have at most %d free variables", maxFree)
	}
	combinations := 1
	for _, s := range inner.free {
		combinations *= max(1, len(s.values))
		if combinations > maxCombinations {
			r.Fail(s.source, "the lists of a check's free variables may have at most %d combinations", maxCombinations)
		}
	}
	return inner
}

// newName accepts a name that means nothing yet.
func (r *Reader) newName(n *tomltree.Node, name string, lab *model.Lab) string {
	name = formula.Plain(strings.TrimSpace(name))
	_, notKnob := lab.FindKnob(name)
	switch {
	case !formula.IsName(name) || slices.Contains(formula.Reserved(), name):
		r.Fail(n, "%q cannot be a name: use letters, digits and _, and no word that formulas have already", name)
	case notKnob == nil || lab.Value(name) != nil:
		r.Fail(n, "the %s lab has %s already: choose another name", lab.Name, name)
	}
	return name
}

func (r *Reader) definition(n *tomltree.Node, lab *model.Lab) (string, *definition) {
	d := &definition{source: n}
	if n.IsTable() {
		d.lab = r.Lab(n.Get("lab"), nil)
		for _, change := range r.Entries(n) {
			if change.Key != "lab" {
				value, _ := formula.Parse(r.Scalar(change)) // a choice need not be one
				d.changes, d.values = append(d.changes, change), append(d.values, value)
			}
		}
		return r.newName(n, n.Key, lab), d
	}
	name, params, isFunction := strings.Cut(strings.TrimSuffix(n.Key, ")"), "(")
	if isFunction {
		for param := range strings.SplitSeq(params, ",") {
			d.params = append(d.params, formula.Plain(strings.TrimSpace(param)))
		}
	}
	d.body = r.formula(n, r.Scalar(n))
	return r.newName(n, name, lab), d
}

// conditions reads formulas, or tables of formulas under the words that describe them.
func (r *Reader) conditions(n *tomltree.Node, outer []condition) []condition {
	if n.IsFalse() {
		return nil
	}
	all := slices.Clip(outer)
	for _, item := range r.List(n, tomltree.MaxKeys) {
		if !item.IsTable() {
			test := r.formula(item, r.Scalar(item))
			all = append(all, condition{item, model.Printable(test.String()), test})
			continue
		}
		for _, entry := range r.Entries(item) {
			all = append(all, condition{entry, model.Printable(entry.Key), r.formula(entry, r.Scalar(entry))})
		}
	}
	return all
}

// spans reads a table of ranges. One replaces the outer range of its name in place, and false removes it.
// A knob that resets others also removes their outer ranges, and goes before their own.
func (r *Reader) spans(table *tomltree.Node, outer []span, read func(*tomltree.Node) span) []span {
	if table.IsFalse() {
		return nil
	}
	all := slices.Clone(outer)
	for _, entry := range r.Entries(table) {
		next := read(entry)
		all = slices.DeleteFunc(all, func(s span) bool { return slices.Contains(next.clears, s.name) && table.Get(s.source.Key) != s.source })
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
	return slices.DeleteFunc(all, func(s span) bool { return s.source.IsFalse() })
}

func (r *Reader) knobSpan(n *tomltree.Node, lab *model.Lab) span {
	k, err := lab.FindKnob(n.Key)
	if !r.Accept(n, err) {
		return span{source: n}
	}
	s := r.span(n, k.Name, k)
	s.clears = model.Names(k.Clears)
	return s
}

// span reads "FROM:TO", with :log or :whole after it, or a list of values. A free variable has no knob.
func (r *Reader) span(n *tomltree.Node, name string, k *model.Knob) span {
	s := span{source: n, name: name, whole: k != nil && k.Kind == model.Integer}
	parts := strings.Split(n.Text, ":")
	switch {
	case n.IsFalse():
	case len(n.Items()) == 0:
		r.Fail(n, "the list of %s is empty", name)
	case k != nil && !k.Numeric():
		for _, item := range n.Items() {
			r.Accept(item, k.CheckChoice(r.Scalar(item)))
			s.choices = append(s.choices, item.Text)
		}
	case n.IsList() || len(parts) == 1:
		for _, item := range r.List(n, tomltree.MaxKeys) {
			s.values = append(s.values, r.formula(item, r.Scalar(item)))
		}
	default:
		s.ends = []*formula.Formula{r.formula(n, parts[0]), r.formula(n, parts[1])}
		for _, option := range parts[2:] {
			option = strings.TrimSpace(option)
			s.log, s.whole = s.log || option == "log", s.whole || option == "whole"
			if option != "log" && option != "whole" {
				r.Fail(n, "a range is FROM:TO, and then :log or :whole if wanted, not :%s", option)
			}
		}
	}
	return s
}

// Check reads a formula, or a table with a claim.
func (r *Reader) Check(n *tomltree.Node, outer Rules) *Check {
	c := &Check{Line: n.Line, Rules: outer}
	claim, say, expect := n, "", ""
	if n.IsTable() {
		r.Allow(n, Keys...)
		claim = n.Get("claim")
		if claim == nil {
			r.Fail(n, `a check needs a claim, as in claim = "rho < 1"`)
			return c
		}
		c.Line, c.Rules = claim.Line, r.Rules(n, outer)
		say, expect = r.Prose(n.Get("say")), r.Word(n.Get("expect"), []string{"holds", "fails", "outside"})
	}
	whole := r.formula(claim, r.Scalar(claim))
	c.Claim, c.Formula, c.Expect = cmp.Or(say, model.Printable(whole.String())), model.Printable(whole.Text()), expectations[expect]
	c.terms, c.relations = whole.Chain()
	if r.Err == nil {
		operations, err := c.rehearse(claim)
		r.Err, r.operations = err, r.operations+operations
	}
	if r.operations > maxFileOperations {
		r.Fail(claim, "with their names written out, the claims of a file may have at most %d operations", maxFileOperations)
	}
	return c
}

// formula parses text, which is all or part of n. After a mistake it is a formula all the same.
func (r *Reader) formula(n *tomltree.Node, text string) *formula.Formula {
	f, err := formula.Parse(text)
	if !r.Accept(n, err) {
		f, _ = formula.Parse("0")
	}
	return f
}

// Lab reads the name of a lab.
func (r *Reader) Lab(n *tomltree.Node, otherwise *model.Lab) *model.Lab {
	return cmp.Or(labs.Named(r.Word(n, labs.Names())), otherwise)
}
