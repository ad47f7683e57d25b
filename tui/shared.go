package tui

import (
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
)

// lectureFigures holds the latest finished figures of followers, so that those whose
// panes are of one size build each figure once. The slow work behind it is shared in any case.
var lectureFigures figureCache

// figureCache keeps a few figures, which nobody may change, and drops the oldest first.
type figureCache struct {
	sync.Mutex
	figures map[paneQuestion]figure.Figure
	order   [256]paneQuestion
	next    int
}

func (c *figureCache) get(question paneQuestion) (f figure.Figure, known bool) {
	c.Lock()
	defer c.Unlock()
	f, known = c.figures[question]
	return f, known
}

func (c *figureCache) put(question paneQuestion, f figure.Figure) {
	c.Lock()
	defer c.Unlock()
	if c.figures == nil {
		c.figures = map[paneQuestion]figure.Figure{}
	}
	delete(c.figures, c.order[c.next])
	c.figures[question], c.order[c.next] = f, question
	c.next = (c.next + 1) % len(c.order)
}

// Unprompted reports whether a message redraws the screen though the user did nothing: the lecture,
// a run or a task has moved on. Such a message reads the latest state, so it can be held back without loss.
func Unprompted(msg tea.Msg) bool {
	switch msg.(type) {
	case classMsg, frameMsg, resultsMsg:
		return true
	}
	return false
}

// FromClass reports whether a message says that the class has changed.
func FromClass(msg tea.Msg) bool {
	_, is := msg.(classMsg)
	return is
}

// Delayed is an unprompted message that was held back for a while. A run skips the frames that it missed.
func Delayed(msg tea.Msg, by time.Duration) tea.Msg {
	if frame, is := msg.(frameMsg); is {
		return frameMsg{frame.late + by}
	}
	return msg
}
