package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
)

// frameMsg moves a playing timeline on.
type frameMsg struct{}

// awaitFrame asks for the next frame only while something in sight is playing.
func (e *explorer) awaitFrame() tea.Cmd {
	if e.ticking || !e.animating() {
		return nil
	}
	e.ticking = true
	return tea.Tick(frameTime, func(time.Time) tea.Msg { return frameMsg{} })
}

func (e *explorer) animating() bool {
	if !e.state.Playing || e.class.following {
		return false
	}
	for i := range e.state.Lab().Panes {
		if e.panes[i].visible() && e.state.Lab().Figure(e.state.FigureIn(i)).Animated {
			return true
		}
	}
	return false
}

func (e *explorer) playFrame() {
	e.ticking = false
	if !e.animating() {
		return
	}
	timeline, growing := e.askTimeline()
	if growing && e.state.Playhead >= timeline.Steps-timeline.PerFrame {
		e.state.Playhead = max(e.state.Playhead, timeline.Steps) // wait for the run to get further
		return
	}
	e.state = e.state.Advance(max(1, timeline.PerFrame), timeline)
}

func (e *explorer) askTimeline() (timeline model.Timeline, growing bool) {
	pending, _ := e.timeline.Ask(time.Now(), func(w *model.Work) { timeline = e.posed.problem.Timeline(w) }) // the panes show any error
	return timeline, pending != nil
}

// togglePlay stops a run that is playing or still streaming in, and otherwise plays it.
func (e *explorer) togglePlay() {
	timeline, growing := e.askTimeline()
	switch st := &e.state; {
	case st.Playing:
		st.Playing = false
	case st.Playhead == model.End && growing:
		st.Playhead = timeline.Steps
	case st.Playhead == model.End:
		*st = st.Restart()
	default:
		st.Playing = true
	}
}

// playVerb says what togglePlay would do.
func (e *explorer) playVerb() string {
	switch {
	case e.state.Playing:
		return "pause"
	case e.state.Playhead == model.End:
		return "replay"
	}
	return "play"
}

func (e *explorer) singleStep() {
	timeline, _ := e.askTimeline()
	e.state.Playing = false
	if e.state.Playhead == model.End {
		e.state.Playhead = 0
		return
	}
	e.state = e.state.Advance(1, timeline)
}
