// Package markup reads the part of Markdown that a lesson needs: paragraphs, lists, indented equations and
// emphasis. All else stays as it was typed, since in a text about mathematics 2*a*b, x_1, <u, v> and \ mean themselves.
package markup

import (
	"regexp"
	"strings"

	"rhoscope/model"
)

// Text is a sequence of blocks. All of it is safe to print.
type Text []Block

// Kind is the sort of a block.
type Kind uint8

// The kinds.
const (
	Paragraph Kind = iota
	Item           // of a list
	Equation       // one line of one, with its spacing kept
)

// Block is a paragraph, an item of a list or a line of an equation.
type Block struct {
	Kind   Kind
	Number string // of an item in a numbered list
	Nested bool   // an item that belongs to the one before
	Spans  []Span
}

// Span is a stretch of text in one style.
type Span struct {
	Text  string
	Style Style
}

// Style is how a span is set.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Emphasis
	Strong
	Code
)

const equationIndent = 4

var itemStart = regexp.MustCompile(`^(?:[-*]|(\d{1,3})[.)]) +(\S.*)`)

// Parse reads a text. Nothing is a mistake.
func Parse(source string) Text {
	var text Text
	var open []string // the lines of the last block, while more may follow
	finish := func() {
		if open != nil {
			text[len(text)-1].Spans, open = spans(Line(strings.Join(open, " "))), nil
		}
	}
	lines := unindented(source)
	for i, line := range lines {
		words := strings.TrimSpace(line)
		item, listing := itemStart.FindStringSubmatch(words), open != nil && text[len(text)-1].Kind == Item
		switch {
		case words == "":
			finish()
		case open == nil && indent(line) >= equationIndent:
			text = append(text, Block{Kind: Equation, Spans: []Span{{Text: strings.TrimRight(line[equationIndent:], " ")}}})
		case item != nil && (open == nil || listing || beginsList(lines[i-1:])):
			finish()
			text, open = append(text, Block{Kind: Item, Number: item[1], Nested: listing && indent(line) >= 2}), []string{item[2]}
		case open == nil:
			text, open = append(text, Block{}), []string{words}
		default:
			open = append(open, words)
		}
	}
	finish()
	return text
}

// Line is a text as one printable line, with single spaces.
func Line(text string) string { return model.Printable(strings.Join(strings.Fields(text), " ")) }

// beginsList tells a list that follows a paragraph's line from a formula that was broken before a minus sign.
func beginsList(lines []string) bool {
	for _, later := range lines[2:] {
		if strings.TrimSpace(later) == "" {
			break
		}
		if itemStart.MatchString(strings.TrimSpace(later)) {
			return true
		}
	}
	return strings.HasSuffix(strings.TrimSpace(lines[0]), ":")
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// unindented splits a text into printable lines, without the margin that sets the whole of it off in its file.
func unindented(source string) []string {
	lines := strings.Split(strings.ReplaceAll(source, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(model.Printable(line), " ")
	}
	for len(lines) > 1 && lines[0] == "" {
		lines = lines[1:]
	}
	margin := indent(lines[0])
	if margin == 0 && len(lines) > 1 && !itemStart.MatchString(lines[0]) { // it began right after its quotes
		margin = indent(lines[1])
	}
	for i, line := range lines {
		lines[i] = line[min(margin, indent(line)):]
	}
	return lines
}

// marked is a marked stretch that begins a word and ends one.
var marked = regexp.MustCompile(`(?:^|[ (\[“"])(\*\*([^ *](?:[^*]*[^ *])?)\*\*|\*([^ *](?:[^*]*[^ *])?)\*|_([^ _](?:[^_]*[^ _])?)_|` +
	"`([^`]+)`" + `)(?:$|[ .,;:!?)\]”"’'—-])`)

func spans(line string) []Span {
	var all []Span
	for at := marked.FindStringSubmatchIndex(line); at != nil; at = marked.FindStringSubmatchIndex(line) {
		if at[2] > 0 {
			all = append(all, Span{Text: line[:at[2]]})
		}
		for i, style := range []Style{Strong, Emphasis, Emphasis, Code} {
			if from, to := at[4+2*i], at[5+2*i]; from >= 0 {
				all = append(all, Span{line[from:to], style})
			}
		}
		line = line[at[3]:]
	}
	if line != "" {
		all = append(all, Span{Text: line})
	}
	return all
}

// String is the block's words, without a bullet or styles.
func (b Block) String() string {
	var words strings.Builder
	for _, span := range b.Spans {
		words.WriteString(span.Text)
	}
	return words.String()
}

// Lead is what stands before the block's first line on a page of plain text.
func (b Block) Lead() string {
	lead := "• "
	switch {
	case b.Kind == Paragraph:
		return ""
	case b.Kind == Equation:
		return "    "
	case b.Number != "":
		lead = b.Number + ". "
	}
	if b.Nested {
		return "   " + lead
	}
	return lead
}

// Joins reports whether block i goes on with the list or the equation before it.
func (t Text) Joins(i int) bool { return i > 0 && t[i].Kind != Paragraph && t[i].Kind == t[i-1].Kind }

// String is the text on one line.
func (t Text) String() string {
	blocks := make([]string, len(t))
	for i, b := range t {
		blocks[i] = b.String()
	}
	return strings.Join(blocks, " ")
}

// Page is the text without styles, a block to a line.
func (t Text) Page() string {
	var page strings.Builder
	for i, b := range t {
		if i > 0 && !t.Joins(i) {
			page.WriteString("\n")
		}
		page.WriteString(b.Lead() + b.String() + "\n")
	}
	return page.String()
}
