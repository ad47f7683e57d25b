package tui

import (
	"fmt"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// goalStatus is the verdict on the design, or nothing if there is no goal.
func (l *lesson) goalStatus(s *scene) canvas.Span {
	switch {
	case l.outcomes == nil:
		return canvas.Span{}
	case walkthrough.Met(l.outcomes):
		return canvas.Span{Text: "✓ Goal met", Style: canvas.Bold(figure.Third)}
	case slices.ContainsFunc(l.outcomes, func(o claim.Outcome) bool { return o.Verdict == claim.Computing }):
		return canvas.Span{Text: "… Checking the goal", Style: canvas.Bold(figure.Guide)}
	case s.sheet.met[s.step()]:
		return canvas.Span{Text: "Goal not met here", Style: canvas.Bold(figure.Second)}
	}
	return canvas.Span{Text: "Goal not met yet", Style: canvas.Bold(figure.Second)}
}

// goalLines is the verdict, and each claim with its numbers.
func (l *lesson) goalLines(f *frame, width int) []line {
	s := f.screen
	_, _ = l.exercise.Ask(f.patience, func(w *task.Work) { l.outcomes = f.goal().Outcomes(w, f.state.Scenario) }) // the panes show any error
	var free []string
	for _, name := range f.goal().Free {
		free = append(free, f.state.Lab().Knob(name).Label())
	}
	advice := ". Move " + strings.Join(free, ", ") + "; the other knobs are locked."
	switch met := walkthrough.Met(l.outcomes); {
	case met && f.kept():
		advice = ". This is your answer. Playing on cannot lose it."
	case f.sheet.met[f.step()]:
		advice = ". Your answer is still the last design that met it."
	case met:
		advice = ". Can you do better still?"
	}
	status := l.goalStatus(f.scene)
	lines, longest := []line{{status, {Text: s.Shorten(advice, width-s.SpansWidth(status)), Style: canvas.Ink(figure.Guide)}}}, 0
	if f.poll.tally != nil {
		lines[0] = progressLine(f, width)
	}
	for _, outcome := range l.outcomes {
		longest = min(max(longest, s.Width(outcome.Claim)), width*3/5)
	}
	for _, outcome := range l.outcomes {
		mark, said := verdictMarks[outcome.Verdict], s.Shorten(outcome.Claim, longest)
		if outcome.Verdict == claim.Holds {
			mark.Style.Role = figure.Third
		}
		lines = append(lines, line{mark, {Text: said + strings.Repeat(" ", max(0, longest-s.Width(said))+3)}, {Text: outcome.Standing(), Style: mark.Style}})
	}
	return lines
}

// hintLines is the hints that were asked for or, where room is short, the latest.
func hintLines(f *frame, width int, spaced bool) (lines []line) {
	hints, asked := f.goal().Hints, f.sheet.hints[f.step()]
	for i, hint := range hints[:min(asked, len(hints))] {
		if spaced || i == (asked-1)%len(hints) {
			lines = append(lines, leadIn(f.screen, fmt.Sprintf("Hint %d/%d:", i+1, len(hints)), hint, width, figure.Bound)...)
		}
	}
	return lines
}

func hasHints(e *explorer) bool { return e.scene.goal() != nil && e.scene.goal().Hints != nil }

func nextHint(e *explorer) {
	e.scene.sheet.hints[e.scene.step()]++
	e.lesson.page = e.lesson.pages // the last, where hints are
}

func solvable(e *explorer) bool {
	s := e.scene
	return s.goal() != nil && s.goal().HasSolution() && !s.inHomework() && (!s.poll.held || s.poll.presenting)
}

func solve(s *scene) {
	g, start := s.goal(), s.stepStart()
	s.perform("solving", func(w *task.Work) (func(), error) {
		solution, err := g.Solution(w, start)
		return func() {
			s.change(s.state.With(solution))
			s.say("This is one solution. Press u to return to your own.")
		}, err
	})
}

// chooseFree moves the choice of knob on to one that is not locked.
func chooseFree(s *scene, by int) model.State {
	st := s.state.Choose(by)
	for range st.Lab().Knobs {
		if s.locked(st.Knob) {
			st = st.Choose(by)
		}
	}
	return st
}
