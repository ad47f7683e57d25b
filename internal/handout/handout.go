// Package handout writes a walkthrough as one HTML page that needs no other file and prints well.
package handout

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"

	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/markup"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

//go:embed page.html
var layout string

// Handout says what goes on the page. The presenter's notes never do.
type Handout struct {
	*walkthrough.Walkthrough
	Student   string // whose numbers it has, or ""
	Solutions bool
}

type page struct {
	Handout
	Sections []section
}

// section is a step, with only what the reader may see.
type section struct {
	Number            int
	Title, Try        string
	Text, Why         []group
	Choices, Hints    []string
	Right             int    // the choice to tick, from 1
	Guess             string // how close a guess must be
	Goals             []*claim.Check
	Free, Own, Points string
	Answer            string
	Pictures          []picture
	Caption, Command  string
	Checks            []claim.Outcome
	Correction        *walkthrough.Correction
}

// pictureSize is half a printed page across.
var pictureSize = export.Size{Width: 3.5 * vg.Inch}

type picture struct {
	Source      template.URL
	Description string
}

// Write writes the page. The Work must be one that waits.
func (h Handout) Write(w *task.Work, out io.Writer) error {
	if h.Student != "" {
		h.Walkthrough = h.For(h.Student)
	}
	p := page{Handout: h}
	for i := range h.Steps {
		s, err := h.section(w, i)
		if err := cmp.Or(err, w.Context().Err(), w.Err()); err != nil {
			return err
		}
		p.Sections = append(p.Sections, s)
	}
	t, err := template.New("page").Funcs(template.FuncMap{"next": func(i int) int { return i + 1 }}).Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(out, p)
}

func (h Handout) section(w *task.Work, i int) (section, error) {
	step := h.Steps[i]
	s := section{Number: i + 1, Title: step.Title, Text: grouped(step.Body)}
	st, err := h.State(w, i)
	if err != nil {
		return s, err
	}
	if step.Asks() {
		s.Points, s.Own = figure.Exact(step.Points)+" points", h.ownNumbers(i, st.Scenario)
	}
	if step.Points == 1 {
		s.Points = "1 point"
	}
	open, shows := step.Ask != nil && !h.Solutions, walkthrough.Parts{Knobs: true, Figure: true, Checks: true}
	if open {
		shows = step.Ask.Shows
	} else {
		s.Try, s.Correction = step.Try, step.Correction
	}
	switch {
	case step.Ask != nil:
		err = s.ask(w, step.Ask, st.Scenario, h.Solutions)
	case step.Goal != nil:
		st, err = s.goal(w, step.Goal, st, h.Solutions)
	}
	if err != nil {
		return s, err
	}
	for _, c := range step.LessonChecks() {
		if shows.Checks {
			s.Checks = append(s.Checks, c.Evaluate(w, st.Scenario))
		}
	}
	if step.TextOnly {
		return s, nil
	}
	if shows.Knobs {
		s.Caption = st.Caption()
	}
	if !open {
		s.Command = st.Command()
	}
	if shows.Figure {
		s.Pictures, err = pictures(w, st, step.Figures(), open)
	}
	return s, err
}

// ownNumbers says which numbers are a student's own at a step.
func (h Handout) ownNumbers(step int, s model.Scenario) string {
	var own []string
	for _, name := range h.For(h.Student).Varied(step) {
		if k := s.Lab().Knob(name); h.Student == "" {
			own = append(own, k.Label())
		} else {
			own = append(own, s.Describe(k))
		}
	}
	return strings.Join(own, ", ")
}

func (s *section) ask(w *task.Work, ask *walkthrough.Ask, at model.Scenario, solved bool) error {
	s.Choices = ask.Choices
	if ask.Choices == nil {
		s.Guess = figure.Percent(ask.Within)
	}
	if !solved {
		return nil
	}
	s.Right, s.Why = ask.Answer, grouped(ask.Why)
	if ask.Number == nil {
		return nil
	}
	truth, err := ask.Number.In(w, at)
	s.Answer = figure.Digits(truth, 4)
	return err
}

// goal returns the state to show: the start, or the solution.
func (s *section) goal(w *task.Work, g *walkthrough.Goal, st model.State, solved bool) (model.State, error) {
	var free, design []string
	for _, name := range g.Free {
		free = append(free, st.Lab().Knob(name).Label())
	}
	s.Goals, s.Hints, s.Free = g.Claims, g.Hints, strings.Join(free, ", ")
	if !solved || !g.HasSolution() {
		return st, nil
	}
	solution, err := g.Solution(w, st.Scenario)
	if err != nil {
		return st, err
	}
	for _, a := range g.Design(solution).Design {
		design = append(design, solution.Describe(st.Lab().Knob(a.Knob)))
	}
	s.Answer, s.Checks = strings.Join(design, ", "), g.Outcomes(w, solution)
	return st.With(solution), nil
}

// pictures draws the named figures, or else the one in focus. Each is an image of its own, in which nothing can act.
func pictures(w *task.Work, st model.State, names []string, bare bool) ([]picture, error) {
	problem, err := st.Scenario.Pose()
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = []string{st.FigureIn(st.Pane)}
	}
	request := model.PageRequest
	if !st.Playing {
		request.Playhead = st.Playhead
	}
	var all []picture
	for _, name := range names {
		f := problem.Figure(w, name, request, st.Pinned())
		description := f.Title
		if bare {
			f = export.Bare(f)
		}
		var svg bytes.Buffer
		if err := pictureSize.Write(&svg, "svg", f, ""); err != nil {
			return nil, err
		}
		all = append(all, picture{template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), description})
	}
	return all, nil
}

// group is a paragraph, a whole list or a whole equation.
type group struct {
	List, Equation bool
	Blocks         markup.Text
}

func grouped(text markup.Text) []group {
	var groups []group
	for i, block := range text {
		if !text.Joins(i) {
			groups = append(groups, group{List: block.Kind == markup.Item, Equation: block.Kind == markup.Equation})
		}
		last := &groups[len(groups)-1]
		last.Blocks = append(last.Blocks, block)
	}
	return groups
}
