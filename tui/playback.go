package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/task"
)

// frameMsg moves a playing timeline on.
type frameMsg struct{ late time.Duration }

// player moves the playhead along a lab's run.
type player struct {
	timeline *task.Watcher
	ticking  bool          // a frameMsg is on its way
	held     time.Duration // for how long the playhead has stayed
}

// awaitFrame asks for the next frame only while something is moving.
func (p *player) awaitFrame(animating bool) tea.Cmd {
	if p.ticking || !animating {
		return nil
	}
	p.ticking = true
	return tea.Tick(frameTime, func(time.Time) tea.Msg { return frameMsg{} })
}

// watch lets go of an earlier scenario's run.
func (p *player) watch(s *scene) {
	if s.state.Lab().Timed {
		p.ask(s)
	} else {
		p.timeline.Stop()
	}
}

func (p *player) advance(s *scene, animating bool, late time.Duration) {
	p.ticking = false
	if !animating {
		return
	}
	timeline, growing := p.ask(s)
	stay := time.Duration(1+timeline.Hold) * frameTime
	p.held += frameTime + late
	steps := int(p.held/stay) * max(1, timeline.PerFrame)
	p.held %= stay
	if growing && s.state.Playhead >= timeline.Steps-steps {
		s.state.Playhead = max(s.state.Playhead, timeline.Steps) // wait for the run to get further
		return
	}
	if steps > 0 {
		s.state = s.state.Advance(steps, timeline)
	}
}

func (p *player) ask(s *scene) (timeline model.Timeline, growing bool) {
	pending, _ := p.timeline.Ask(time.Now(), func(w *task.Work) { timeline = s.posed.problem.Timeline(w) }) // the panes show any error
	return timeline, pending != nil
}

// toggle stops a run that is playing or still streaming in, and otherwise plays it.
func (p *player) toggle(s *scene) {
	timeline, growing := p.ask(s)
	switch st := &s.state; {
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

func (p *player) step(s *scene) {
	timeline, _ := p.ask(s)
	s.state.Playing = false
	if s.state.Playhead == model.End {
		s.state.Playhead = 0
		return
	}
	s.state = s.state.Advance(1, timeline)
}
