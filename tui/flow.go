package tui

import (
	"strings"
	"unicode"

	"rhoscope/model/figure"
	"rhoscope/model/markup"
	"rhoscope/tui/canvas"
)

// flow wraps words that come in several styles.
func flow(s canvas.Surface, words line, width int) []line {
	var text strings.Builder
	var styles []canvas.Style // of each character that is no space
	for _, span := range words {
		for _, r := range s.Theme.Glyphs.Spell(span.Text) {
			text.WriteRune(r)
			if !unicode.IsSpace(r) {
				styles = append(styles, span.Style)
			}
		}
	}
	var lines []line
	for _, row := range s.Wrap(strings.TrimSpace(text.String()), width) {
		var spans line
		start, style := 0, canvas.Style{}
		for at, r := range row {
			if unicode.IsSpace(r) {
				continue
			}
			if at > 0 && styles[0] != style {
				spans, start = append(spans, canvas.Span{Text: row[start:at], Style: style}), at
			}
			style, styles = styles[0], styles[1:]
		}
		lines = append(lines, append(spans, canvas.Span{Text: row[start:], Style: style}))
	}
	return lines
}

// leadIn wraps a paragraph whose first words are bold.
func leadIn(s canvas.Surface, lead, text string, width int, role figure.Role) []line {
	return flow(s, line{{Text: lead + " ", Style: canvas.Bold(role)}, {Text: text, Style: canvas.Ink(role)}}, width)
}

// hanging wraps words beside a lead, such as a bullet.
func hanging(s canvas.Surface, lead canvas.Span, words line, width int) []line {
	indent := s.Width(lead.Text)
	lines := flow(s, words, width-indent)
	for i := range lines {
		lines[i] = append(line{lead}, lines[i]...)
		lead = canvas.Span{Text: strings.Repeat(" ", indent)}
	}
	return lines
}

var markupStyles = [...]canvas.Style{markup.Emphasis: canvas.Bold(figure.Plain), markup.Strong: canvas.Bold(figure.Second), markup.Code: canvas.Ink(figure.Third)}

// textLines sets a text. Unless it is spaced, only two paragraphs in a row have a blank line between them.
func textLines(s canvas.Surface, text markup.Text, set setting) []line {
	var lines []line
	for i, block := range text {
		parted := i > 0 && !text.Joins(i) && (set.spaced || block.Kind == text[i-1].Kind)
		if parted || i > 0 && set.airy && block.Kind == markup.Item && !block.Nested {
			lines = append(lines, nil)
		}
		var words line
		for _, span := range block.Spans {
			words = append(words, canvas.Span{Text: span.Text, Style: markupStyles[span.Style]})
		}
		switch block.Kind {
		case markup.Paragraph:
			lines = append(lines, flow(s, words, set.width)...)
		case markup.Item:
			lines = append(lines, hanging(s, canvas.Span{Text: block.Lead(), Style: canvas.Bold(figure.Main)}, words, set.width)...)
		default:
			for _, row := range s.Wrap(block.Lead()+block.String(), set.width) {
				lines = append(lines, line{{Text: row, Style: canvas.Ink(figure.Bound)}})
			}
		}
	}
	return lines
}
