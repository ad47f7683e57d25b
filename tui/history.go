package tui

import "rhoscope/model"

const undoDepth = 500

// history is the states that undo and redo return to, the nearest last.
type history struct{ past, future []model.State }

// differs reports whether going from one state to the other is worth an undo: looking around is not.
func differs(a, b model.State) bool {
	return a.Scenario != b.Scenario || a.Pins != b.Pins || a.Walkthrough != b.Walkthrough || a.Step != b.Step
}

func (h *history) record(st model.State) {
	h.past, h.future = append(h.past[max(0, len(h.past)-undoDepth+1):], st), nil
}

func undo(s *scene) { travel(s, &s.history.past, &s.history.future, "There is nothing to undo.") }
func redo(s *scene) { travel(s, &s.history.future, &s.history.past, "There is nothing to redo.") }

func travel(s *scene, from, to *[]model.State, otherwise string) {
	last := len(*from) - 1
	if last < 0 {
		s.say(otherwise)
		return
	}
	st := (*from)[last]
	*from, *to = (*from)[:last], append(*to, s.state)
	s.move(st)
}
