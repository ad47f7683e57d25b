package termtest

import (
	"fmt"
	"image"
	"strings"
)

// namedKeys is what a terminal sends for each key. Escape is in the form that cannot be mistaken
// for the start of the next key.
var namedKeys = map[string]string{
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "shift+right": "\x1b[1;2C", "shift+left": "\x1b[1;2D",
	"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "esc": "\x1b[27u", "space": " ", "backspace": "\x7f",
	"pgup": "\x1b[5~", "pgdown": "\x1b[6~", "ctrl+c": "\x03", "ctrl+o": "\x0f", "ctrl+r": "\x12", "ctrl+u": "\x15", "ctrl+z": "\x1a",
}

// Type sends text as it is.
func (term *Terminal) Type(text string) { term.input <- []byte(text) }

// Press sends keys, named as in the help and parted by spaces: "down shift+right enter p".
func (term *Terminal) Press(keys string) {
	term.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		if sequence, named := namedKeys[key]; named {
			key = sequence
		} else if len([]rune(key)) != 1 {
			term.t.Fatalf("there is no key %q", key)
		}
		term.Type(key)
	}
}

// Enter types a line for the chosen knob.
func (term *Terminal) Enter(text string) { term.Type("\r" + text + "\r") }

// Drag presses the left button in one cell, moves through the others, and lets go.
func (term *Terminal) Drag(path ...image.Point) {
	const pressed, moved = 0, 32
	send := func(code int, at image.Point, final byte) {
		term.Type(fmt.Sprintf("\x1b[<%d;%d;%d%c", code, at.X+1, at.Y+1, final))
	}
	send(pressed, path[0], 'M')
	for _, at := range path[1:] {
		send(moved, at, 'M')
	}
	send(pressed, path[len(path)-1], 'm')
}

// Click presses and releases the left button.
func (term *Terminal) Click(at image.Point) { term.Drag(at) }
