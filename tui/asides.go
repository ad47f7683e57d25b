package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
)

// aside is a page of text over the lesson: the presenter's notes, or the errata.
type aside struct {
	title, key string // the key that opened it also closes it
	lines      func(f *frame, width int) []line
	scroll     int
	page       int // the rows that a page key scrolls
}

func (a *aside) handle(s *scene, msg tea.Msg) bool {
	key := keyOf(msg)
	a.scroll += scrolled(key, a.page)
	if slices.Contains([]string{"esc", "q", "enter", a.key}, key) {
		s.overlays.close()
	}
	return key != ""
}

func (*aside) hints() []hint { return []hint{{"↑↓", "scroll", 0}, {"esc", "close", 0}} }

func (a *aside) draw(f *frame, l layout) layout {
	area := l.whole()
	a.page = area.Dy() - 3
	a.scroll = drawPage(f.screen, area, a.title, "↓ more", a.lines(f, min(area.Dx()-4, 100)), a.scroll)
	return l.covered()
}

// hasNotes is false for a student, whether served or doing homework.
func hasNotes(e *explorer) bool {
	return inWalkthrough(e) && e.scene.step().Notes != nil && !e.scene.inHomework() && (canWrite(e) || leading(e))
}

func openNotes(e *explorer) {
	s := e.scene
	if leading(e) && !e.class.confirmed(s, ";", strings.TrimSpace("This screen may be projected. Press ; again to show your notes here. "+e.Seat.Invitation().Prompter)) {
		return
	}
	notes := s.step().Notes
	s.overlays.open(&aside{title: "presenter's notes", key: ";", lines: func(f *frame, width int) []line {
		return textLines(f.screen, notes, setting{width: width, spaced: true})
	}})
}

func hasErrata(e *explorer) bool {
	s := e.scene
	return s.walkthrough() != nil && !s.covered() && (s.step().Correction != nil || otherErrata(s) != nil)
}

// otherErrata leaves out the open step's, and those of questions, which might answer them.
func otherErrata(s *scene) (others []*walkthrough.Correction) {
	for _, step := range s.walkthrough().Steps {
		if step != s.step() && step.Correction != nil && step.Ask == nil {
			others = append(others, step.Correction)
		}
	}
	return append(others, s.walkthrough().Corrections...)
}

// openErrata lists the open step's correction, with the live check that shows it, and then the walkthrough's others.
func openErrata(e *explorer) {
	step, others, watcher := e.scene.step(), otherErrata(e.scene), e.lesson.aside
	checks := step.Checks[len(step.LessonChecks()):]
	e.scene.overlays.open(&aside{title: "where this departs from the printed thesis", key: "E", lines: func(f *frame, width int) []line {
		lines := append(correctionLines(f, step.Correction, width), liveChecks(f, watcher, checks, width)...)
		for _, c := range others {
			if lines != nil {
				lines = append(lines, nil)
			}
			lines = append(lines, correctionLines(f, c, width)...)
		}
		return lines
	}})
}

func correctionLines(f *frame, c *walkthrough.Correction, width int) []line {
	if c == nil {
		return nil
	}
	lines := slices.Concat(leadIn(f.screen, c.Where, "", width, figure.Main),
		leadIn(f.screen, "As printed:", c.Printed, width, figure.Plain), leadIn(f.screen, "Corrected:", c.Correct, width, figure.Bound))
	if c.Example != "" {
		lines = append(lines, leadIn(f.screen, "Example:", c.Example, width, figure.Guide)...)
	}
	return lines
}
