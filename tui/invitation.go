package tui

import (
	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// Invitation tells a student how to join. It is safe to project. As an overlay it leaves the other keys to the explorer.
type Invitation struct {
	Command  string
	Code     string // "" if none is needed
	Notes    []string
	Prompter string // tells the lecturer how to see their notes in another window
}

func (Invitation) handle(s *scene, msg tea.Msg) bool {
	closes := keyOf(msg) == "o" || keyOf(msg) == "esc"
	if closes {
		s.overlays.close()
	}
	return closes
}

func (Invitation) hints() []hint { return nil }

func (invitation Invitation) draw(f *frame, l layout) layout {
	s := f.screen.Sub(l.whole())
	s.Frame("join this class", true, canvas.Span{Text: "o closes", Style: canvas.Ink(figure.Guide)})
	var rows []canvas.Span
	add := func(text string, style canvas.Style) {
		for _, row := range s.Wrap(text, s.W-4) {
			rows = append(rows, canvas.Span{Text: row, Style: style})
		}
		if s.H >= 16 {
			rows = append(rows, canvas.Span{})
		}
	}
	add("In a terminal, type", canvas.Ink(figure.Plain))
	add(invitation.Command, canvas.Bold(figure.Main))
	if invitation.Code != "" {
		add("and then the join code", canvas.Ink(figure.Plain))
		add(invitation.Code, canvas.Bold(figure.Second))
	}
	for _, text := range invitation.Notes {
		add(text, canvas.Ink(figure.Guide))
	}
	top := max(1, (s.H-len(rows)+1)/2)
	for i, row := range rows[:max(0, min(len(rows), s.H-1-top))] {
		s.WriteSpans((s.W-s.Width(row.Text))/2, top+i, row)
	}
	return l.covered()
}
