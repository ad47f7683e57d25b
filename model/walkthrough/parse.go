package walkthrough

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/labs"
	"rhoscope/model/markup"
	"rhoscope/model/tomltree"
)

// The limits of a file, far above a long lecture's needs.
const (
	maxSteps  = 1000
	maxChecks = 20 // of a step
)

var (
	fileKeys = slices.Concat([]string{"title", "lab", "step", "id", "summary", "chapter", "covers", "omits", "correction", "next", "student_copy"}, claim.RuleKeys)
	stepKeys = slices.Concat([]string{
		"text", "set", "check", "title", "try", "figure", "knob", "pin", "mark", "lab", "reset", "zoom", "playhead", "play", "covers", "correction",
		"id", "notes", "ask", "vary", "points",
	}, goalKeys, claim.RuleKeys)
)

// reader reads one file.
type reader struct {
	claim.Reader
	// load reads the files that an assignment names.
	load func(lab *model.Lab, a model.Assignment) (model.Assignment, error)
	// studentCopy excuses questions without answers.
	studentCopy bool
}

// parse checks every key, name and formula of a file. Whether its settings go together is left to State.
func parse(source string, data []byte, load func(*model.Lab, model.Assignment) (model.Assignment, error)) (*Walkthrough, error) {
	root, err := tomltree.Parse(data)
	if err != nil {
		return nil, tomltree.Locate(source, err)
	}
	r := &reader{load: load}
	wt := r.walkthrough(root, source)
	if r.Err != nil {
		return nil, tomltree.Locate(source, r.Err)
	}
	wt.text = data
	return wt, nil
}

func (r *reader) walkthrough(root *tomltree.Node, source string) *Walkthrough {
	r.Allow(root, fileKeys...)
	stem := model.Printable(strings.TrimSuffix(filepath.Base(source), ".toml"))
	wt := &Walkthrough{
		ID: cmp.Or(r.Prose(root.Get("id")), stem), Title: cmp.Or(r.Prose(root.Get("title")), stem),
		Summary: r.Prose(root.Get("summary")), Covers: r.ids(root.Get("covers")), source: source,
		Next: r.Prose(root.Get("next")), StudentCopy: r.Flag(root.Get("student_copy")),
	}
	r.studentCopy = wt.StudentCopy
	wt.chapter = r.Whole(root.Get("chapter"), chapterOf(wt.ID), 0, len(Chapters)-1)
	wt.Chapter = Chapters[wt.chapter]
	for _, entry := range r.Entries(root.Get("omits")) {
		wt.Omits = append(wt.Omits, Omission{model.Printable(entry.Key), r.Prose(entry)})
	}
	for _, item := range root.Get("correction").Items() {
		wt.Corrections = append(wt.Corrections, r.correction(item))
	}
	home := r.Lab(root.Get("lab"), labs.All[0])
	shared := r.Rules(root, claim.RulesFor(home))
	lab := home
	for _, table := range r.List(root.Get("step"), maxSteps) {
		lab = r.Lab(table.Get("lab"), lab)
		for _, entry := range r.Entries(table) {
			if lab.Knob(entry.Key) != nil && !slices.Contains(stepKeys, entry.Key) {
				r.Fail(entry, "%[1]s is a knob: write set = { %[1]s = ... }", entry.Key)
			} else if slices.Contains(askKeys, entry.Key) {
				r.Fail(entry, "%[1]s is part of a question: write it inside ask = { %[1]s = ... }", entry.Key)
			}
		}
		r.Allow(table, stepKeys...)
		step := r.step(table, lab, r.Rules(table, shared.In(lab)))
		r.name(step, table, wt.Steps)
		wt.Steps, wt.Covers = append(wt.Steps, step), append(wt.Covers, step.Covers...)
		if r.Err != nil {
			break
		}
	}
	if len(wt.Steps) == 0 {
		r.Fail(root, "there are no steps: begin each with a line [[step]]")
	}
	return wt
}

func (r *reader) ids(n *tomltree.Node) []string {
	var ids []string
	for _, item := range n.Items() {
		ids = append(ids, strings.ToLower(r.Prose(item)))
	}
	return ids
}

func (r *reader) step(table *tomltree.Node, lab *model.Lab, rules claim.Rules) *Step {
	s := &Step{
		Title: r.Prose(table.Get("title")), Body: r.markup(table.Get("text")), Notes: r.markup(table.Get("notes")), Try: r.Prose(table.Get("try")),
		Correction: r.correction(table.Get("correction"), "check"),
		line:       table.Line, lab: lab, Covers: r.ids(table.Get("covers")), pins: r.pins(table.Get("pin"), lab),
		reset: r.Flag(table.Get("reset")), zoom: r.Flag(table.Get("zoom")),
	}
	s.set, s.setLines = r.assignments(table.Get("set"), lab)
	s.marks = r.marks(table.Get("mark"), lab)
	s.Text, s.TextOnly = s.Body.String(), table.Get("figure").IsFalse()
	if !s.TextOnly {
		for _, item := range table.Get("figure").Items() {
			s.figures = append(s.figures, r.Word(item, lab.FigureNames()))
		}
	}
	if n := table.Get("knob"); n != nil {
		if k, err := lab.FindKnob(r.Prose(n)); r.Accept(n, err) {
			s.knob = k.Name
		}
	}
	if n := table.Get("playhead"); n != nil {
		s.playhead = new(r.Whole(n, 0, 0, math.MaxInt32))
	}
	if n := table.Get("play"); n != nil {
		s.play = new(r.Flag(n))
	}
	s.Checks = r.checks(table.Get("check"), rules)
	if s.Correction != nil {
		s.Correction.Checks = r.checks(table.Get("correction").Get("check"), rules)
		s.Checks = append(s.Checks, s.Correction.Checks...)
	}
	r.exercise(s, table, rules)
	return s
}

func (r *reader) checks(n *tomltree.Node, rules claim.Rules) []*claim.Check {
	var checks []*claim.Check
	for _, item := range r.List(n, maxChecks) {
		if r.Err == nil {
			checks = append(checks, r.Check(item, rules))
		}
	}
	return checks
}

func (r *reader) markup(n *tomltree.Node) markup.Text {
	if r.Prose(n) == "" {
		return nil
	}
	return markup.Parse(n.Text)
}

func (r *reader) pins(n *tomltree.Node, lab *model.Lab) []pin {
	if n == nil {
		return nil
	}
	pins := []pin{}
	for _, item := range r.List(n, model.MaxPins) {
		p := pin{line: item.Line, label: r.Prose(item.Get("label")), marks: r.marks(item.Get("mark"), lab)}
		if !item.IsBool() {
			knobs := *item
			knobs.Children = slices.DeleteFunc(slices.Clone(item.Children), func(entry *tomltree.Node) bool { return entry.Key == "mark" || entry.Key == "label" })
			p.changes, _ = r.assignments(&knobs, lab)
		}
		if !item.IsFalse() {
			pins = append(pins, p)
		}
	}
	return pins
}

func (r *reader) marks(n *tomltree.Node, lab *model.Lab) []model.Assignment {
	if n == nil {
		return nil
	}
	if lab.Marks == nil {
		r.Fail(n, "the %s lab marks no other lab's scenario", lab.Name)
		return nil
	}
	marks, _ := r.assignments(n, lab.Marks)
	return marks
}

func (r *reader) correction(n *tomltree.Node, otherKeys ...string) *Correction {
	if n == nil {
		return nil
	}
	r.Allow(n, append(otherKeys, "where", "printed", "correct", "example")...)
	c := &Correction{
		Where: r.Prose(n.Get("where")), Printed: r.Prose(n.Get("printed")), Correct: r.Prose(n.Get("correct")), Example: r.Prose(n.Get("example")),
	}
	if c.Where == "" || c.Printed == "" || c.Correct == "" {
		r.Fail(n, "a correction needs where, printed and correct")
	}
	return c
}

// assignments reads a table of knobs and their values, and the line of each knob.
func (r *reader) assignments(table *tomltree.Node, lab *model.Lab) (all []model.Assignment, lines map[string]int) {
	lines = map[string]int{}
	for _, entry := range r.Entries(table) {
		k, err := lab.FindKnob(entry.Key)
		if !r.Accept(entry, err) || r.Err != nil {
			break
		}
		a, err := r.load(lab, model.Assignment{Knob: k.Name, Text: r.Scalar(entry)})
		r.Accept(entry, err)
		all, lines[k.Name] = append(all, a), entry.Line
	}
	return all, lines
}
