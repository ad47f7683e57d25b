package datafile

import (
	"bufio"
	"bytes"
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
	blocks    *bufio.Scanner
	rest      string // of the current block
	number    int
	variables int // that Octave's comments have announced
	err       error
}

func newLines(r io.Reader) *lines {
	blocks := bufio.NewScanner(r)
	blocks.Buffer(make([]byte, 1<<16), maxLineBytes)
	searched := 0
	blocks.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if !atEOF {
			// A final \r may be half of a \r\n.
			fresh := bytes.TrimSuffix(data[searched:], []byte("\r"))
			last := bytes.LastIndexAny(fresh, "\r\n")
			if last < 0 {
				searched += len(fresh)
				return 0, nil, nil
			}
			end = searched + last + 1
		}
		if searched = 0; end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return &lines{blocks: blocks}
}

// raw returns the next line as it stands. After false, err says whether the text simply ended.
func (l *lines) raw() (string, bool) {
	if l.rest == "" {
		// After a failed read the scanner still hands over the unfinished line.
		if !l.blocks.Scan() || l.blocks.Err() != nil {
			if l.err = l.blocks.Err(); errors.Is(l.err, bufio.ErrTooLong) {
				l.err = fault(l.number+1, "the line is too long: the limit is %d MB, so put one number or one row on each line", maxLineBytes>>20)
			}
			return "", false
		}
		l.rest = strings.ReplaceAll(strings.ReplaceAll(l.blocks.Text(), "\r\n", "\n"), "\r", "\n")
	}
	l.number++
	end := strings.IndexByte(l.rest, '\n')
	if end < 0 {
		end = len(l.rest)
	}
	text := l.rest[:end]
	l.rest = l.rest[min(end+1, len(l.rest)):]
	return text, true
}

// next returns the next line that is neither a comment nor an empty row.
func (l *lines) next() (line, bool) {
	for range maxIdleLines {
		text, ok := l.raw()
		if !ok {
			return line{}, false
		}
		if text != "" && '-' <= text[0] && text[0] <= '9' && text[0] != '/' {
			return line{l.number, text}, true
		}
		if !isComment(strings.TrimSpace(text)) {
			if strings.Trim(text, " \t\u00a0,;\"") != "" || text == `""` { // which is how pandas writes a lone NaN
				return line{l.number, text}, true
			}
		} else if l.err = l.checkOctave(text); l.err != nil {
			return line{}, false
		}
	}
	l.err = fault(l.number, "no data in %d lines, which is the limit", maxIdleLines)
	return line{}, false
}

var spreadsheetError = pattern(`^#(N/A|NV|DIV/0!|NUM!|REF!|NULL!|VALUE!|WERT!|NAME\?)([,;\s]|$)`)

func isComment(text string) bool {
	if strings.HasPrefix(text, "#") {
		return len(text) < 3 || text[1] < 'A' || text[1] > 'Z' || !spreadsheetError.MatchString(text)
	}
	return strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```") ||
		len(text) <= len("sep=;") && strings.HasPrefix(text, "sep=")
}

// checkOctave refuses the files of Octave's save whose numbers are not simply the entries of one matrix.
func (l *lines) checkOctave(comment string) error {
	kind, ok := strings.CutPrefix(comment, "# type: ")
	switch {
	case !ok:
	case strings.Contains(kind, "range") || strings.Contains(kind, "sparse") || strings.Contains(kind, "int") && strings.HasSuffix(kind, " matrix"):
		return fault(l.number, "Octave's type %s is not a table: save full(double(x)) with save -ascii -double", quote(kind))
	case strings.HasSuffix(kind, "matrix") || strings.HasSuffix(kind, "scalar"):
		if l.variables++; l.variables > 1 {
			return fault(l.number, "a second variable starts here: save one variable to a file")
		}
	}
	return nil
}
