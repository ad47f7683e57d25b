package canvas

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Span is a piece of text in one style.
type Span struct {
	Text  string
	Style Style
}

func runeWidth(r rune) int {
	if r >= ' ' && r < 0x7f {
		return 1
	}
	if r >= 0x370 && r < 0x400 || r >= 0x2500 && r < 0x25fd { // Greek, frames and blocks, which most text is made of
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Join_Control) {
		return 0
	}
	return max(1, displaywidth.Rune(r))
}

// Width is the number of cells that text takes.
func (s Surface) Width(text string) int {
	width := 0
	for _, r := range s.Theme.Glyphs.Spell(text) {
		width += runeWidth(r)
	}
	return width
}

// SpansWidth is the number of cells that spans take.
func (s Surface) SpansWidth(spans ...Span) int {
	width := 0
	for _, span := range spans {
		width += s.Width(span.Text)
	}
	return width
}

// Write draws one line of text and returns the column after it. Control codes are drawn as a
// replacement mark, so no text can reach the terminal as a command.
func (s Surface) Write(x, y int, text string, style Style) int {
	for _, r := range s.Theme.Glyphs.Spell(text) {
		if unicode.Is(unicode.Join_Control, r) { // terminals disagree on the width of what it joins
			continue
		} else if !unicode.IsGraphic(r) {
			r = unicode.ReplacementChar
		}
		width := runeWidth(r)
		switch {
		case width == 0:
			if c := s.at(x-1, y); c != nil && c.glyph > 0 && r < 0x2100 {
				c.accent = r
			}
		case width == 1:
			s.Set(x, y, r, style)
		case s.at(x, y) != nil && s.at(x+1, y) != nil:
			s.Set(x+1, y, ' ', style)
			s.Set(x, y, r, style)
			s.at(x+1, y).glyph = covered
		}
		x += width
	}
	return x
}

// WriteSpans draws spans one after another and returns the column after them.
func (s Surface) WriteSpans(x, y int, spans ...Span) int {
	for _, span := range spans {
		x = s.Write(x, y, span.Text, span.Style)
	}
	return x
}

// Shorten cuts text to a width, with an ellipsis.
func (s Surface) Shorten(text string, width int) string {
	if s.Width(text) <= width {
		return text
	}
	head, _ := s.cut(s.Theme.Glyphs.Spell(text), width-s.Width("…"))
	return head + "…"
}

func (s Surface) cut(text string, width int) (head, rest string) {
	for i, r := range text {
		width -= runeWidth(r)
		if width < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Wrap breaks text into lines of at most a width. A blank line parts paragraphs, and a line that
// starts with two spaces, such as a formula, keeps its own line and spacing if it fits.
func (s Surface) Wrap(text string, width int) []string {
	width = max(width, 2)
	var lines, words []string
	flush := func() {
		lines, words = append(lines, s.fill(words, width)...), nil
	}
	for line := range strings.Lines(s.Theme.Glyphs.Spell(strings.Trim(text, "\n"))) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		switch verbatim := strings.HasPrefix(line, "  "); {
		case line == "" || verbatim && s.Width(line) <= width:
			flush()
			lines = append(lines, line)
		case verbatim:
			flush()
			lines = append(lines, s.fill(strings.Fields(line), width)...)
		default:
			words = append(words, strings.Fields(line)...)
		}
	}
	flush()
	return lines
}

func (s Surface) fill(words []string, width int) []string {
	var lines []string
	room := 0
	for _, word := range s.bound(words, width) {
		if need := s.Width(word) + 1; need <= room {
			lines[len(lines)-1] += " " + word
			room -= need
			continue
		}
		for word != "" {
			var head string
			head, word = s.cut(word, width)
			lines, room = append(lines, head), width-s.Width(head)
		}
	}
	return lines
}

// bound joins the two sides of a short equation into one word, so that κ = 25 is not broken.
func (s Surface) bound(words []string, width int) []string {
	var bound []string
	for i := 0; i < len(words); i++ {
		if last := len(bound) - 1; last >= 0 && i+1 < len(words) && slices.Contains([]string{"=", "<", ">", "≤", "≥"}, words[i]) {
			if whole := bound[last] + " " + words[i] + " " + words[i+1]; s.Width(whole) <= min(width, 20) {
				bound[last], i = whole, i+1
				continue
			}
		}
		bound = append(bound, words[i])
	}
	return bound
}

// Paragraph draws wrapped text from row y down, ends it with an ellipsis if the surface is too
// short, and returns the row after it.
func (s Surface) Paragraph(y int, text string, style Style) int {
	lines := s.Wrap(text, s.W)
	for i, line := range lines {
		if y+i == s.H-1 && i < len(lines)-1 {
			line = s.Shorten(line+" "+strings.Join(lines[i+1:], " ")+strings.Repeat(" ", s.W), s.W)
		}
		s.Write(0, y+i, line, style)
	}
	return y + len(lines)
}
