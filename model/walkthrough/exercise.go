package walkthrough

import (
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/markup"
	"rhoscope/model/tomltree"
)

const (
	maxChoices = 9 // each has a digit's key
	maxHints   = 20
	maxPoints  = 1000
)

var (
	askKeys  = []string{"choices", "answer", "number", "within", "why", "show"}
	goalKeys = []string{"goal", "free", "hints", "solution"}
)

// Ask is a question: a choice, or without Choices the guess of a number.
type Ask struct {
	Choices []string
	Answer  int             // counts from 1; 0 for a guess and in a student's copy
	Number  *claim.Quantity // nil for a choice and in a student's copy
	Within  float64         // the share of Number by which a guess may miss
	Why     markup.Text
	Shows   Parts // what stays in sight while it is open
}

// Parts says something of each part of the screen.
type Parts struct{ Knobs, Figure, Sentence, Checks bool }

// Goal is claims to be made true with some of the knobs.
type Goal struct {
	Claims []*claim.Check
	Free   []string // in the lab's order
	Hints  []string

	solution []solved
}

// solved is a knob of a solution, with a choice or a number.
type solved struct {
	knob, choice string
	number       *claim.Quantity
}

// Asks reports whether the step takes an answer.
func (s *Step) Asks() bool { return s.Ask != nil || s.Goal != nil }

// exercise reads what a step asks of a student.
func (r *reader) exercise(s *Step, table *tomltree.Node, rules claim.Rules) {
	for _, entry := range r.Entries(table.Get("vary")) {
		if !entry.IsList() && !strings.Contains(entry.Text, ":") {
			r.Fail(entry, `%s would be the same for every student: vary takes a range, such as "50:400", or a list`, entry.Key)
		}
	}
	s.vary = r.Ranges(table.Get("vary"), rules)
	if n := table.Get("ask"); n != nil {
		s.Ask = r.ask(n, rules)
	}
	for _, key := range goalKeys {
		switch n := table.Get(key); {
		case n == nil:
		case s.Ask != nil:
			r.Fail(n, "a step with a question has no %s: give the goal a step of its own", key)
		case table.Get("goal") == nil:
			r.Fail(n, `%s belongs to a goal, as in goal = ["J <= 58"]`, key)
		case s.Goal == nil:
			s.Goal = r.goal(table, s.lab, rules.Unconditional())
		}
	}
	if s.Asks() {
		s.Points = r.Number(table.Get("points"), 1, 0, maxPoints)
	} else if n := table.Get("points"); n != nil {
		r.Fail(n, "points are for a step with an ask or a goal")
	}
	if s.Goal != nil && s.TextOnly {
		r.Fail(table.Get("figure"), "a goal needs its knobs and its figure in sight")
	}
	if s.Goal != nil && r.Err == nil && !slices.Contains(s.Goal.Free, s.knob) {
		s.knob = s.Goal.Free[0]
	}
}

func (r *reader) ask(n *tomltree.Node, rules claim.Rules) *Ask {
	r.Allow(n, askKeys...)
	a := &Ask{Why: r.markup(n.Get("why")), Within: r.share(n.Get("within")), Shows: r.parts(n.Get("show"))}
	for _, choice := range r.List(n.Get("choices"), maxChoices) {
		r.Scalar(choice)
		a.Choices = append(a.Choices, markup.Line(choice.Text))
	}
	switch choices, answer, number := n.Get("choices"), n.Get("answer"), n.Get("number"); {
	case (choices == nil) == (number == nil):
		r.Fail(n, `ask needs either choices = ["…", "…"] or number = "FORMULA"`)
	case number != nil && answer != nil:
		r.Fail(answer, "the answer to a guess is the value of its number: leave answer out")
	case number.IsBool() && r.studentCopy:
	case number != nil:
		a.Number = r.Quantity(number, rules)
	case len(a.Choices) < 2 || slices.Contains(a.Choices, ""):
		r.Fail(choices, "a question needs at least two choices, and none that is empty")
	case n.Get("within") != nil:
		r.Fail(n.Get("within"), "within is for the guess of a number")
	case answer == nil && !r.studentCopy:
		r.Fail(n, "ask needs an answer: the number of the right choice, counting from 1")
	default:
		a.Answer = r.Whole(answer, 0, 1, len(a.Choices))
	}
	return a
}

// share refuses 1 and more, by which even 0 would be a right guess: a percentage was meant.
func (r *reader) share(n *tomltree.Node) float64 {
	if n == nil {
		return 0.1
	}
	x, _ := strconv.ParseFloat(n.Text, 64)
	if !n.IsNumber() || !(x >= 0 && x < 1) {
		r.Fail(n, "within is a share of the number, from 0 to below 1: for 20%%, write within = 0.2")
	}
	return x
}

func (r *reader) parts(n *tomltree.Node) Parts {
	var named []string
	for _, item := range n.Items() {
		named = append(named, r.Word(item, []string{"knobs", "figure", "sentence", "checks"}))
	}
	has := func(part string) bool { return slices.Contains(named, part) }
	return Parts{has("knobs"), has("figure"), has("sentence"), has("checks")}
}

func (r *reader) goal(table *tomltree.Node, lab *model.Lab, rules claim.Rules) *Goal {
	g := &Goal{Claims: r.checks(table.Get("goal"), rules)}
	if len(g.Claims) == 0 || slices.ContainsFunc(g.Claims, func(c *claim.Check) bool { return c.Expect != claim.Holds }) {
		r.Fail(table.Get("goal"), `a goal is a list of claims that are to hold, as in goal = ["J <= 58"]`)
	}
	var free []string
	for _, item := range table.Get("free").Items() {
		if k, err := lab.FindKnob(r.Prose(item)); r.Accept(item, err) {
			free = append(free, k.Name)
			if k.Hidden || k.Kind == model.File && k.Choices == nil {
				r.Fail(item, "%s cannot be free: a student could not move it", k.Name)
			}
		}
	}
	g.Free = slices.DeleteFunc(lab.KnobNames(), func(name string) bool { return !slices.Contains(free, name) })
	if len(g.Free) == 0 {
		r.Fail(table.Get("goal"), `a goal needs knobs that a student may move, as in free = ["alpha", "beta"]`)
	}
	for _, item := range r.List(table.Get("hints"), maxHints) {
		g.Hints = append(g.Hints, r.Prose(item))
	}
	for _, entry := range r.Entries(table.Get("solution")) {
		switch k, err := lab.FindKnob(entry.Key); {
		case !r.Accept(entry, err):
		case !slices.Contains(g.Free, k.Name):
			r.Fail(entry, "the solution moves %s, which is locked: add it to free", k.Name)
		case k.Numeric() && entry.Text != model.Auto:
			g.solution = append(g.solution, solved{knob: k.Name, number: r.Quantity(entry, rules)})
		default:
			g.solution = append(g.solution, solved{knob: k.Name, choice: r.Scalar(entry)})
		}
	}
	return g
}

// checkFree refuses a free knob that would stay out of sight. There may be no goal.
func (g *Goal) checkFree(start model.Scenario) error {
	for _, k := range start.Lab().Knobs {
		if g != nil && slices.Contains(g.Free, k.Name) && k.Tucked && !start.IsSet(k.Name) {
			return model.BadInput("", "%s is free, but is shown only once it is set: give it a value in set", k.Name)
		}
	}
	return nil
}

// name gives a step the id by which answers and --step know it.
func (r *reader) name(s *Step, table *tomltree.Node, earlier []*Step) {
	n, number := table.Get("id"), strconv.Itoa(len(earlier)+1)
	s.ID = number
	if n != nil {
		s.ID = r.Prose(n)
	}
	_, err := strconv.Atoi(s.ID)
	switch asking := slices.DeleteFunc(slices.Clone(earlier), func(other *Step) bool { return !other.Asks() }); {
	case s.ID == "":
		r.Fail(n, "an id cannot be empty")
	case err == nil && s.ID != number:
		r.Fail(n, "the id %s would be taken for another step's number: use a word", s.ID)
	case s.Asks() && slices.Contains(MarkColumns, s.ID):
		r.Fail(n, "the marks have a column %s already: choose another id", s.ID)
	case slices.ContainsFunc(earlier, func(other *Step) bool { return other.ID == s.ID }):
		r.Fail(n, "an earlier step has the id %q", s.ID)
	case s.Asks() && len(asking) == tomltree.MaxKeys:
		r.Fail(table, "a file may have at most %d questions and goals", tomltree.MaxKeys)
	}
}
