package canvas

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/charmbracelet/x/vt"
)

func TestThriftLeavesTheSameScreenInFewerBytes(t *testing.T) {
	pieces := []string{
		"\x1b[m", "\x1b[m", "\x1b[38;5;75m", "\x1b[38;5;75m", "\x1b[38;5;215;1m", "\x1b[22;31m", "\x1b[48;2;5;6;7m", "\x1b[49m", "\x1b[7m", "\x1b[4m", "\x1b[39m",
		" ", "  ", "a", "⠒", "日", "\r\n", "\x1b[2;3H", "\x1b[5;9H", "\x1b[2C", "\x1b[3X", "\x1b[K", "\x1b[P", "\x1b[>4;2m", "\x1b[?25l",
		" \x1b[3b", "a\x1b[2b", "\t", "\b", "\x1b[2d", "\x1b[J", "\x1b[1K", "\x1b[2@", "\x1b[L", "\x1b[M", "\x1b[S", "\x1b[T", "\x1bM", "\x1b[2m",
		"\x1b]2;a title that is longer than the parser's buffer\a",
	}
	rng := rand.New(rand.NewPCG(1, 1))
	var lean, whole bytes.Buffer
	thrift, want, got := NewThrift(&lean), vt.NewEmulator(20, 6), vt.NewEmulator(20, 6)
	for range 400 {
		var frame []byte
		for range 40 {
			frame = append(frame, pieces[rng.IntN(len(pieces))]...)
		}
		before := lean.Len()
		_, _ = thrift.Write(frame)
		whole.Write(frame)
		_, _ = want.Write(frame)
		_, _ = got.Write(lean.Bytes()[before:])
		for at := range 20 * 6 {
			a, b := *want.CellAt(at%20, at/20), *got.CellAt(at%20, at/20)
			if a.Content == " " {
				a.Style, b.Style = onBlank(a.Style), onBlank(b.Style)
			}
			if !a.Equal(&b) {
				t.Fatalf("after %q, cell %d is %+v, not %+v", frame, at, b, a)
			}
		}
	}
	if lean.Len() >= whole.Len() {
		t.Errorf("%d bytes became %d", whole.Len(), lean.Len())
	}
}

func TestThriftKeepsARepeatBesideItsCharacter(t *testing.T) {
	var lean bytes.Buffer
	_, _ = NewThrift(&lean).Write([]byte("\x1b[1ma\x1b[m \x1b[6bb"))
	if !bytes.Contains(lean.Bytes(), []byte(" \x1b[6b")) {
		t.Errorf("%q", &lean)
	}
}
