package datafile

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// line is a line of text with its place in the file.
type line struct {
	number int
	text   string
}

// lines yields the lines of a text, whichever way they end.
type lines struct {
	in        *source
	rest      string // after a lone \r
	number    int
	comments  []line // the first that were passed
	variables int    // announced by Octave's comments
	err       error
}

const keptComments = 200

// raw returns the next line as it stands. After false, err says whether the text simply ended.
func (l *lines) raw() (text string, ok bool) {
	if l.rest == "" {
		text, err := l.read()
		if err != nil && !errors.Is(err, io.EOF) {
			l.err = err
		}
		if l.err != nil || text == "" {
			return "", false
		}
		l.rest = strings.TrimSuffix(text, "\n")
	}
	l.number++
	text, l.rest, _ = strings.Cut(l.rest, "\r")
	return text, true
}

// read is ReadString with a limit.
func (l *lines) read() (string, error) {
	piece, err := l.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return string(piece), err
	}
	pieces := []string{string(piece)}
	for errors.Is(err, bufio.ErrBufferFull) {
		if len(pieces)*l.in.Size() > maxHeldBytes {
			return "", fault(l.number+1, "the line is too long: the limit is %d MB", maxHeldBytes>>20)
		}
		piece, err = l.in.ReadSlice('\n')
		pieces = append(pieces, string(piece))
	}
	return strings.Join(pieces, ""), err
}

// next returns the next line that is neither a comment nor an empty row.
func (l *lines) next() (line, bool) {
	for range maxIdleLines {
		text, ok := l.raw()
		if !ok || text != "" && '0' <= text[0] && text[0] <= '9' {
			return line{l.number, text}, ok
		}
		if trimmed := strings.TrimSpace(text); isComment(trimmed) {
			l.pass(trimmed)
		} else if strings.Trim(text, " \t\u00a0,;\"") != "" || text == `""` { // which is how pandas writes a lone NaN
			return line{l.number, text}, true
		}
	}
	l.err = fault(l.number, "no data in %d lines, which is the limit", maxIdleLines)
	return line{}, false
}

func (l *lines) pass(comment string) {
	if len(l.comments) < keptComments {
		l.comments = append(l.comments, line{l.number, comment})
	}
	if strings.HasPrefix(comment, "# type: ") && (strings.HasSuffix(comment, "matrix") || strings.HasSuffix(comment, "scalar")) {
		l.variables++
	}
	if l.variables > 1 {
		l.err = fault(l.number, "a second variable starts here: save one variable to a file")
	}
}

var spreadsheetError = pattern(`^#(N/A|NV|DIV/0!|NUM!|REF!|NULL!|VALUE!|WERT!|NAME\?)([,;\s]|$)`)

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") && !spreadsheetError.matches(text) || strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//")
}
