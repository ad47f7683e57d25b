// Package termtest lets tests use a program as a person would: through a terminal emulator, by
// keys and mouse, waiting for what appears on the screen.
package termtest

import (
	"encoding/base64"
	"image"
	"image/color"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// giveUp is how long a wait lasts before the test fails. No passing test depends on it.
const giveUp = time.Minute

// Terminal is an emulated terminal with a program at its other end.
type Terminal struct {
	t       testing.TB
	input   chan []byte
	changed chan struct{}
	ended   chan struct{}

	mu        sync.Mutex
	emulator  *vt.Emulator
	output    []byte
	clipboard string
}

// New connects an emulator, with a dark background, to a program's output and input.
func New(t testing.TB, cols, rows int, output io.Reader, input io.Writer) *Terminal {
	term := &Terminal{t: t, emulator: vt.NewEmulator(cols, rows),
		input: make(chan []byte, 1<<14), changed: make(chan struct{}, 1), ended: make(chan struct{})}
	term.emulator.SetDefaultBackgroundColor(color.RGBA{0x16, 0x16, 0x1e, 0xff})
	term.emulator.RegisterOscHandler(52, func(data []byte) bool {
		text, _ := base64.StdEncoding.DecodeString(string(data[strings.LastIndexByte(string(data), ';')+1:]))
		term.clipboard = string(text)
		return true
	})
	done := make(chan struct{})
	t.Cleanup(func() {
		close(done)
		_ = term.emulator.InputPipe().(io.Closer).Close()
	})
	go func() { // the emulator's answers to queries, which would otherwise block it
		_, _ = io.Copy(writerFunc(func(p []byte) { term.input <- append([]byte{}, p...) }), term.emulator)
	}()
	go func() {
		for {
			select {
			case bytes := <-term.input:
				_, _ = input.Write(bytes) // a program that has ended shows in what is awaited
			case <-done:
				return
			}
		}
	}()
	go func() {
		defer close(term.ended)
		_, _ = io.Copy(writerFunc(term.receive), output)
	}()
	return term
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func (term *Terminal) receive(p []byte) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.output = append(term.output, p...)
	_, _ = term.emulator.Write(p)
	select {
	case term.changed <- struct{}{}:
	default:
	}
}

func locked[T any](term *Terminal, read func() T) T {
	term.mu.Lock()
	defer term.mu.Unlock()
	return read()
}

// Screen is the text on the screen.
func (term *Terminal) Screen() string { return locked(term, term.emulator.String) }

// Output is every byte that the program has sent.
func (term *Terminal) Output() string {
	return locked(term, func() string { return string(term.output) })
}

// Clipboard is what the program last copied.
func (term *Terminal) Clipboard() string {
	return locked(term, func() string { return term.clipboard })
}

// Restored reports whether the terminal is back on its own screen, with its cursor showing.
func (term *Terminal) Restored() bool {
	return locked(term, func() bool { return !term.emulator.IsAltScreen() && !term.emulator.CursorHidden() })
}

// Emulator calls use with the emulator, while no output arrives.
func (term *Terminal) Emulator(use func(*vt.Emulator)) {
	term.mu.Lock()
	defer term.mu.Unlock()
	use(term.emulator)
}

// WaitUntil waits for a screen that passes a test, and fails with the last screen if none does.
func (term *Terminal) WaitUntil(what string, passes func(screen string) bool) {
	term.t.Helper()
	timeout := time.After(giveUp)
	for over := false; !passes(term.Screen()); {
		if over {
			term.t.Fatalf("waited in vain for %s:\n%s", what, term.Screen())
		}
		select {
		case <-term.changed:
		case <-term.ended:
			over = true
		case <-timeout:
			over = true
		}
	}
}

// WaitFor waits for a screen with all these texts. Runs of spaces count as one.
func (term *Terminal) WaitFor(texts ...string) {
	term.t.Helper()
	term.WaitUntil(strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(squeezed(screen), squeezed(text)) {
				return false
			}
		}
		return true
	})
}

// WaitGone waits for a screen without this text.
func (term *Terminal) WaitGone(text string) {
	term.t.Helper()
	term.WaitUntil("the end of "+text, func(screen string) bool { return !strings.Contains(squeezed(screen), squeezed(text)) })
}

// WaitAlike waits until two terminals show the same text.
func WaitAlike(a, b *Terminal) {
	a.t.Helper()
	for timeout := time.After(giveUp); a.Screen() != b.Screen(); {
		select {
		case <-a.changed:
		case <-b.changed:
		case <-timeout:
			a.t.Fatalf("the screens differ:\n%s\n%s", a.Screen(), b.Screen())
		}
	}
}

// WaitEnd waits for the end of the program's output.
func (term *Terminal) WaitEnd() {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(giveUp):
		term.t.Fatalf("the program did not end:\n%s", term.Screen())
	}
}

// Find waits for a text and returns the cell where it first begins.
func (term *Terminal) Find(text string) (at image.Point) {
	term.t.Helper()
	term.WaitUntil(text, func(screen string) bool {
		before, _, found := strings.Cut(screen, text)
		at = image.Pt(len([]rune(before[strings.LastIndexByte(before, '\n')+1:])), strings.Count(before, "\n"))
		return found
	})
	return at
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }
