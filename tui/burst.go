package tui

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Text that comes within burstGap of the text before it is a paste, and is drawn once in burstFrame.
const burstGap, burstFrame = time.Millisecond, 8 * time.Millisecond

// bursts is an explorer that keeps up with a paste which the terminal does not bracket, and so sends as keys,
// and with the nudges that pile up while a whole hall holds its keys down.
type bursts struct {
	*explorer
	lastText time.Time
	behind   bool // the screen lacks some keys, and a catchUpMsg is on its way
}

type catchUpMsg struct{}

func (b *bursts) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, _ := msg.(tea.KeyPressMsg)
	text := key.Text != "" || b.class.role == atWork && (key.Code == tea.KeyLeft || key.Code == tea.KeyRight)
	inspecting := b.scene.state.Cursor.On && len(b.scene.overlays) == 0 && strings.Contains("hjklHL", key.Text) // they move on the figure as it was drawn
	var cmd tea.Cmd
	if text && !inspecting && time.Since(b.lastText) < burstGap {
		cmd, _ = b.handle(msg)
		if !b.behind {
			cmd = tea.Batch(cmd, tea.Tick(burstFrame, func(time.Time) tea.Msg { return catchUpMsg{} }))
		}
		b.behind = true
	} else {
		if b.behind {
			b.draw()
		}
		b.behind = false
		_, cmd = b.explorer.Update(msg)
	}
	if text {
		b.lastText = time.Now()
	}
	return b, cmd
}
