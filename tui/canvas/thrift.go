package canvas

import (
	"io"
	"strings"
	"sync"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Thrift passes frames on with fewer changes of style. The renderer drops a curve's colour at every blank and
// every jump, and then sets it again, which is a seventh of a frame; neither shows a colour.
type Thrift struct {
	out io.Writer

	mu           sync.Mutex
	parser       *ansi.Parser
	wanted, sent uv.Style
}

// NewThrift returns a Thrift for a terminal whose style is the plain one. Each write must hold whole sequences.
func NewThrift(out io.Writer) *Thrift {
	parser := new(ansi.Parser)
	parser.SetParamsSize(32)
	parser.SetDataSize(16) // the data of a string sequence is passed on, not read
	return &Thrift{out: out, parser: parser}
}

func (t *Thrift) Write(frame []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	lean := make([]byte, 0, len(frame))
	catchUp := func() {
		if t.sent != t.wanted {
			lean, t.sent = append(lean, uv.StyleDiff(&t.sent, &t.wanted)...), t.wanted
		}
	}
	for rest := frame; len(rest) > 0; {
		piece, _, size, _ := ansi.DecodeSequence(rest, ansi.NormalState, t.parser)
		rest = rest[size:]
		one := func(of string) bool { return len(piece) == 1 && strings.IndexByte(of, piece[0]) >= 0 }
		command := func(of string) bool {
			return ansi.HasCsiPrefix(piece) && strings.ContainsRune(of, rune(t.parser.Command()))
		}
		switch {
		case command("m"):
			uv.ReadStyle(t.parser.Params(), &t.wanted)
			continue
		case one("\r\t\b") || command("ABCDGHd"): // a move
		case command("b"): // a repeat, which tmux drops unless it follows its character at once
		case one(" \n") || command("JKX"): // a blank
			if onBlank(t.sent) != onBlank(t.wanted) {
				catchUp()
			}
		default:
			catchUp()
		}
		lean = append(lean, piece...)
	}
	catchUp()
	if _, err := t.out.Write(lean); err != nil {
		return 0, err
	}
	return len(frame), nil
}

// onBlank is the part of a style that a blank cell shows.
func onBlank(s uv.Style) uv.Style {
	if s.Attrs&^uv.AttrBold == 0 && s.Underline == uv.UnderlineNone {
		return uv.Style{Bg: s.Bg}
	}
	return s
}
