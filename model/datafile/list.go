package datafile

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// listReader reads a JSON list of numbers or of rows. Unlike encoding/json it holds one number at a
// time, and knows its line and its digits.
type listReader struct {
	in    *bufio.Reader
	line  int
	most  int // rows and columns, or 0 for the limits of a table
	token []byte
	table
}

// readList reads a list, which becomes a column, or a list of rows. The text starts on the given line.
func readList(in *bufio.Reader, firstLine, most int) (*table, error) {
	l := &listReader{in: in, line: firstLine, most: most}
	l.form = "JSON"
	if _, err := l.next(); err != nil { // the opening bracket
		return nil, err
	}
	nested := false
	err := l.items(func(token string) error {
		at := l.line
		if l.rows == 0 {
			nested = token == "["
		}
		var err error
		switch {
		case nested != (token == "["):
			err = fault(at, "numbers and rows are mixed: write a list of numbers or a list of rows")
		case nested:
			err = l.items(l.entry)
		default:
			err = l.entry(token)
		}
		if err != nil {
			return err
		}
		return l.endRow(at)
	})
	if err != nil {
		return nil, err
	}
	if l.finish(); len(l.entries) == 0 {
		return nil, fault(l.line, "the list is empty")
	}
	if token, err := l.next(); err != nil {
		return nil, err
	} else if token != "" {
		return nil, fault(l.line, "%s follows the end of the list: a file holds one JSON list", quote(token))
	}
	return &l.table, nil
}

func (l *listReader) entry(token string) error {
	if token == "[" {
		return fault(l.line, "lists are nested three deep: write a list of numbers or a list of rows")
	}
	if l.most > 0 && max(l.rows, l.width()) >= l.most {
		return fault(l.line, "the matrix is too large: the limit is %d rows and columns", l.most)
	}
	if l.width() > MaxEigenvalues {
		return checkSize(l.line, 1, l.width())
	}
	return l.add(l.line, strings.Trim(token, `"`))
}

// items calls do with the first token of each item, up to the closing bracket.
func (l *listReader) items(do func(token string) error) error {
	for afterItem := false; ; afterItem = !afterItem {
		token, err := l.next()
		switch {
		case err != nil:
			return err
		case token == "":
			return fault(l.line, "the file ends before the closing ]: is it cut short?")
		case token == "]":
			return nil
		case afterItem && token != ",":
			return fault(l.line, "a comma or ] must come before %s in a JSON list", quote(token))
		case !afterItem:
			if err := do(token); err != nil {
				return err
			}
		}
	}
}

func inWord(c byte) bool { return c > ' ' && c != ',' && c != '[' && c != ']' }

// next returns a bracket, a comma or a word, and "" at the end.
func (l *listReader) next() (string, error) {
	const longestWord = 1100 // every digit of the smallest double
	l.token = l.token[:0]
	for idle := 0; len(l.token) < longestWord; idle++ {
		c, err := l.in.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return string(l.token), nil
		case err != nil:
			return "", err
		case inWord(c):
			ahead, _ := l.in.Peek(min(l.in.Buffered(), longestWord))
			n := 0
			for n < len(ahead) && inWord(ahead[n]) {
				n++
			}
			l.token = append(append(l.token, c), ahead[:n]...)
			_, _ = l.in.Discard(n) // they are in the buffer
		case len(l.token) > 0:
			return string(l.token), l.in.UnreadByte()
		case c == '\n':
			l.line++
		case c != ' ' && c != '\t' && c != '\r':
			return string([]byte{c}), nil
		}
		if idle > maxIdleLines {
			return "", fault(l.line, "no data in %d characters, which is the limit", maxIdleLines)
		}
	}
	return "", notANumber(l.line, string(l.token))
}
