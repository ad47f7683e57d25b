package tui

import tea "charm.land/bubbletea/v2"

// overlay is something open over the panes, with a state of its own: the help, a prompt, the list of
// walkthroughs or the invitation.
type overlay interface {
	// handle is offered each key, paste and mouse event first, and reports whether it took it.
	handle(s *scene, msg tea.Msg) (taken bool)
	// draw takes the room that it needs, and returns the layout of what stays in sight.
	draw(f *frame, l layout) layout
	// hints are its keys for the footer, or nil if the usual ones work.
	hints() []hint
}

// overlays is those that are open. Only the last one is drawn, and gets input.
type overlays []overlay

func (all *overlays) open(o overlay) { *all = append(*all, o) }
func (all *overlays) close()         { *all = (*all)[:len(*all)-1] }

func (all overlays) top() overlay {
	if len(all) == 0 {
		return noOverlay{}
	}
	return all[len(all)-1]
}

// asking reports whether a prompt awaits its answer.
func (all overlays) asking() bool {
	_, is := all.top().(*prompt)
	return is
}

type noOverlay struct{}

func (noOverlay) handle(*scene, tea.Msg) bool    { return false }
func (noOverlay) draw(_ *frame, l layout) layout { return l }
func (noOverlay) hints() []hint                  { return nil }

// keyOf names a key as the tables do, and a turn of the wheel "wheelup" or "wheeldown". Anything else is "".
func keyOf(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.String()
	case tea.MouseWheelMsg:
		return msg.String()
	}
	return ""
}
