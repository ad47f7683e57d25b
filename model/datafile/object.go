package datafile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"rhoscope/dynamics/rounded"
	"rhoscope/model/nearest"
)

// maxObjectBytes holds a dozen indented matrices of 400 rows.
const maxObjectBytes = 64 << 20

// object is a JSON object of named matrices and words: the text of each value, and where it starts.
type object map[string]line

// readObject reads an object that may have only the given keys, each once.
func readObject(in *source, keys ...string) (object, error) {
	need := "a JSON object with the keys " + strings.Join(keys, ", ")
	if start := strings.TrimSpace(in.start); start == "" {
		return nil, fault(0, "the file is empty: it must hold %s", need)
	} else if start[0] != '{' {
		return nil, fault(1, "the file must hold %s, but starts with %s", need, quote(start))
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	if err := checkSyntax(text); err != nil {
		return nil, err
	}
	o, decoder := object{}, json.NewDecoder(bytes.NewReader(text))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		token, _ := decoder.Token() // the syntax has been checked
		key, _ := token.(string)
		at := lineAt(text, decoder.InputOffset())
		if !slices.Contains(keys, key) {
			return nil, fault(at, "unknown key %s: %s", quote(key), nearest.Hint(key, keys))
		}
		if _, twice := o[key]; twice {
			return nil, fault(at, "the key %s is given twice", key)
		}
		var value json.RawMessage
		err = decoder.Decode(&value)
		o[key] = line{lineAt(text, decoder.InputOffset()-int64(len(value))), string(value)}
	}
	return o, err
}

// isList reports whether a key holds a plain list of numbers, which may be meant as a row.
func (o object) isList(key string) bool { return strings.Count(o[key].text, "[") == 1 }

// matrix returns the matrix of a key that is there. A number is a 1×1 matrix. A plain list, which is how Octave
// writes both kinds of vector, is a column. Neither side may pass most. One that must be symmetric has to be
// so only up to its digits, and its symmetric part is returned.
func (o object) matrix(ctx context.Context, key string, most int, symmetric bool) (*Table, error) {
	at, text := o[key].number, o[key].text
	switch {
	case text == "null": // which may be a NaN as well as a wish for the default
		return nil, fault(at, "%s is null: give a matrix, or leave the key out if it has a default", key)
	case isNumber(strings.Trim(text, `"`)):
		text = "[" + text + "]"
	case text[0] != '[':
		return nil, fault(at, "%s must be a list of rows, not %s", key, quote(text))
	}
	t, err := decodeTable(ctx, []byte(text), at, func(at, rows, columns int) error {
		if max(rows, columns) > most {
			return fault(at, "the matrix is too large: the limit is %d rows and columns", most)
		}
		return nil
	})
	if e, is := errors.AsType[*lineError](err); is {
		return nil, fault(e.line, "in %s, %v", key, e)
	} else if err != nil || !symmetric {
		return t, err
	}
	if t.Rows != t.Columns {
		return nil, fault(at, "%s must be square, not %d×%d", key, t.Rows, t.Columns)
	}
	if err := rounded.Symmetrise(t.Rows, t.Values); err != nil {
		return nil, fault(at, "in %s, %v", key, err)
	}
	return t, nil
}
