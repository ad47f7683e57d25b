package datafile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
)

// lineError is a fault of the data at a line, counted from 1.
type lineError struct {
	line  int // or 0 when no single line is at fault
	cause string
}

func (e *lineError) Error() string { return e.cause }

func fault(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

// Named makes err one line of plain text about the named file. Cancellation passes unchanged.
func Named(name string, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if e, is := errors.AsType[*lineError](err); is && e.line > 0 {
		name += ", line " + strconv.Itoa(e.line)
	}
	if e, is := errors.AsType[*fs.PathError](err); is {
		err = e.Err
	}
	return errors.New(model.Printable(name + ": " + err.Error()))
}

// quote shows the start of a piece of the file in a message.
func quote(text string) string {
	if start := fmt.Sprintf("%.32s", text); len(start) < len(text) {
		text = start + "…"
	}
	return strconv.QuoteToGraphic(text)
}

// count writes "1 row" or "2 rows".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// account says what a file was, and what of it is not in the result.
type account struct {
	form    string
	leftOut []string
}

func (a *account) leave(what string) {
	if len(a.leftOut) < 10 && !slices.Contains(a.leftOut, what) {
		a.leftOut = append(a.leftOut, what)
	}
}

// describe completes a summary that starts with what was found.
func (a *account) describe(found string) string {
	found += " from " + a.form
	if len(a.leftOut) > 0 {
		found += "; left out: " + strings.Join(a.leftOut, ", ")
	}
	return found
}

func (a *account) leaveHeading(rows []record) {
	if len(rows) == 1 {
		a.leave("the heading " + quote(strings.TrimSpace(rows[0].text)))
	} else if len(rows) > 1 {
		a.leave(fmt.Sprintf("the heading on lines %d to %d", rows[0].number, rows[len(rows)-1].number))
	}
}
