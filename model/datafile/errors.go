package datafile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"rhoscope/model"
)

// Error is a fault of the data.
type Error struct {
	Name  string
	Line  int // from 1, or 0 when no single line is at fault
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return model.Printable(e.Name + ": " + e.Cause)
	}
	return model.Printable(fmt.Sprintf("%s, line %d: %s", e.Name, e.Line, e.Cause))
}

// fault makes an error whose Name is filled in by named.
func fault(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// named attaches the file's name to err. Cancellation passes unchanged.
func named(name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{name, e.Line, e.Cause}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return &Error{Name: name, Cause: err.Error()}
}

// quote shows the start of a piece of the file in a message.
func quote(text string) string {
	const most = 32
	if start := fmt.Sprintf("%.*s", most, text); len(start) < len(text) {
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
