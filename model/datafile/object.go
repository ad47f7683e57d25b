package datafile

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"rhoscope/model/nearest"
)

// maxObjectBytes holds a dozen indented matrices of 400 rows.
const maxObjectBytes = 64 << 20

// object is a JSON object of named matrices and words. The errors of its methods name the file and the line.
type object struct {
	name   string
	fields map[string]line // the JSON text of each value, and where it starts
}

// readObject reads an object that may have only the given keys, each once. A null is a key left out.
func readObject(ctx context.Context, name string, r io.Reader, keys ...string) (*object, error) {
	fields, err := readFields(bufio.NewReader(decoded(meter(ctx, r, maxObjectBytes, nil))), keys)
	if err != nil {
		return nil, named(name, err)
	}
	return &object{name, fields}, nil
}

func readFields(in *bufio.Reader, keys []string) (map[string]line, error) {
	start, err := in.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if start = bytes.TrimSpace(start); len(start) == 0 && err != nil {
		return nil, fault(0, "the file is empty: it must hold a JSON object with the keys %s", strings.Join(keys, ", "))
	} else if len(start) > 0 && start[0] != '{' {
		return nil, fault(1, "the file must hold a JSON object with the keys %s, but starts with %s", strings.Join(keys, ", "), quote(string(start)))
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:max(0, offset)], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &struct{}{})); ok {
		at := max(0, syntax.Offset-1)
		if rest := text[at:]; bytes.HasPrefix(rest, []byte("NaN")) || bytes.HasPrefix(rest, []byte("Inf")) {
			return nil, notANumber(lineAt(at), string(rest[:3]))
		}
		return nil, fault(lineAt(at), "not valid JSON: %v", syntax)
	}
	fields := map[string]line{}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		at := lineAt(decoder.InputOffset())
		if !slices.Contains(keys, key) {
			return nil, fault(at, "unknown key %s: %s", quote(key), nearest.Hint(key, keys))
		}
		if _, twice := fields[key]; twice {
			return nil, fault(at, "the key %s is given twice", key)
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		fields[key] = line{lineAt(decoder.InputOffset() - int64(len(value))), string(value)}
	}
	return fields, nil
}

// has reports whether the key is given.
func (o *object) has(key string) bool {
	field, ok := o.fields[key]
	return ok && field.text != "null"
}

// errorf makes an error at the line of a key, or about the whole file if the key is not there.
func (o *object) errorf(key, format string, args ...any) error {
	return named(o.name, fault(o.fields[key].number, format, args...))
}

// word returns the string of a key, or "" if it is left out.
func (o *object) word(key string) (string, error) {
	var word string
	if o.has(key) && json.Unmarshal([]byte(o.fields[key].text), &word) != nil {
		return "", o.errorf(key, "%s must be a word in quotes, not %s", key, quote(o.fields[key].text))
	}
	return word, nil
}

// matrix returns the matrix of a key, or nil if it is left out. A number is a 1×1 matrix. A plain list,
// which is how Octave writes both kinds of vector, is a column; see isList. Neither side may pass most.
func (o *object) matrix(key string, most int) (*mat.Dense, error) {
	t, err := o.table(key, most)
	if t == nil {
		return nil, err
	}
	return mat.NewDense(t.rows, t.columns, t.entries), nil
}

// symmetric is matrix for one that must be symmetric up to its digits; it returns the symmetric part.
func (o *object) symmetric(key string, most int) (*mat.Dense, error) {
	t, err := o.table(key, most)
	if t == nil {
		return nil, err
	}
	if t.rows != t.columns {
		return nil, o.errorf(key, "%s must be square, not %d×%d", key, t.rows, t.columns)
	}
	if err := t.symmetrise(t.rounding()); err != nil {
		return nil, o.within(key, err)
	}
	return mat.NewDense(t.rows, t.columns, t.entries), nil
}

// isList reports whether a key holds a plain list of numbers, which may be meant as a row.
func (o *object) isList(key string) bool { return strings.Count(o.fields[key].text, "[") == 1 }

func (o *object) table(key string, most int) (*table, error) {
	if !o.has(key) {
		return nil, nil
	}
	field := o.fields[key]
	if !strings.HasPrefix(field.text, "[") {
		if !isNumber(strings.Trim(field.text, `"`)) {
			return nil, o.errorf(key, "%s must be a list of rows, not %s", key, quote(field.text))
		}
		field.text = "[" + field.text + "]"
	}
	t, err := readList(bufio.NewReader(strings.NewReader(field.text)), field.number, most)
	if err != nil {
		return nil, o.within(key, err)
	}
	return t, nil
}

// within says which key a fault belongs to.
func (o *object) within(key string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		err = fault(e.Line, "in %s, %s", key, e.Cause)
	}
	return named(o.name, err)
}
