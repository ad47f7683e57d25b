package model

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// InputError is the user's mistake rather than a failure of the work. Commands exit 2 on it.
type InputError struct {
	Knob string // the knob at fault, if there is one
	// Impossible marks a value that is well formed but does not go with the other knobs, such as
	// a settling time that a family does not reach. A sweep leaves such a point empty.
	Impossible bool
	Err        error
}

func (e *InputError) Error() string {
	if e.Knob == "" {
		return e.Err.Error()
	}
	return e.Knob + ": " + e.Err.Error()
}

func (e *InputError) Unwrap() error { return e.Err }

// BadInput returns an InputError about a knob, or about none if knob is "".
// The message should name the cause and say what would be accepted.
func BadInput(knob, format string, args ...any) error {
	return &InputError{Knob: knob, Err: fmt.Errorf(format, args...)}
}

// Impossible returns an InputError about a value that does not go with the other knobs.
func Impossible(knob, format string, args ...any) error {
	return &InputError{Knob: knob, Impossible: true, Err: fmt.Errorf(format, args...)}
}

// IsBadInput reports whether err is the user's mistake.
func IsBadInput(err error) bool {
	_, is := errors.AsType[*InputError](err)
	return is
}

// Printable returns text as one line that cannot send control codes to a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r): // Persian words and emoji hold joiners
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
