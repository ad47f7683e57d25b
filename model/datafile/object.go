package datafile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/rounded"
	"rhoscope/model/nearest"
)

// maxObjectBytes holds a dozen indented matrices of 400 rows.
const maxObjectBytes = 64 << 20

// object is a JSON object of named matrices and words: the text of each value, and where it starts.
type object map[string]line

// readObject reads an object that may have only the given keys, each once.
func readObject(in *source, keys ...string) (object, error) {
	if in.isArchive() {
		return readArchivedObject(in, keys)
	}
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
			return nil, unknownKey(at, key, keys)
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

// otherKeys says what to write in place of keys that other programs' plants have.
var otherKeys = map[string]string{
	"Ts": "write dt",
	"N":  "for a cross term 2xᵀNu, write A − BR⁻¹Nᵀ as A and Q − NR⁻¹Nᵀ as Q, and add R⁻¹Nᵀ to the gain that is found",
	"E":  "for E dx/dt = Ax + Bu, write E⁻¹A as A and E⁻¹B as B",
	"G":  "for noise that enters as Gw, write GWGᵀ as W",
	"x0": "write the covariance of the start as Omega",
	"K":  "write the first gain as K0", "L": "write the first observer gain as L0",
	"num": "write a transfer function as A, B and C, which scipy.signal.tf2ss gives",
}

func unknownKey(at int, key string, keys []string) error {
	advice, known := otherKeys[key]
	if !known || !slices.Contains(keys, "A") {
		advice = nearest.Hint(key, keys)
	}
	return fault(at, "unknown key %s: %s", quote(key), advice)
}

// readArchivedObject gives the arrays of an .npz the text that they would have in JSON.
func readArchivedObject(in *source, keys []string) (object, error) {
	a, err := openArchive(in)
	if err != nil {
		return nil, err
	}
	o := object{}
	for _, key := range a.names() {
		if !slices.Contains(keys, key) {
			return nil, unknownKey(0, key, keys)
		}
		found, err := a.open(key)
		if err != nil {
			return nil, err
		}
		text, err := found.asJSON()
		if err != nil {
			return nil, inArray(key, err)
		}
		o[key] = line{text: string(text)}
	}
	return o, nil
}

func (a *array) asJSON() ([]byte, error) {
	if word, is := a.word(); is {
		return json.Marshal(word)
	}
	if a.kind == "O" {
		return nil, fault(0, "a Python object, such as None or a sparse matrix, is not read: leave it out, or save its toarray()")
	}
	t, err := a.table(func(at, rows, columns int) error {
		if a.size() > MaxVariables*MaxConstraints {
			return fault(at, "the matrix is too large: the limit is %d entries", MaxVariables*MaxConstraints)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(a.shape) == 0:
		return json.Marshal(t.Values[0])
	case len(a.shape) == 1:
		return json.Marshal(t.Values)
	}
	return json.Marshal(slices.Collect(slices.Chunk(t.Values, t.Columns)))
}

// isList reports whether a key holds a plain list of numbers, which may be meant as a row.
func (o object) isList(key string) bool { return strings.Count(o[key].text, "[") == 1 }

// matrix returns the matrix of a key that is there. A number is a 1×1 matrix. A plain list, which is how Octave
// writes both kinds of vector, is a column. Neither side may pass most. One that must be symmetric has to be
// so only up to its digits, and its symmetric part is returned; a plain list is its diagonal.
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
	if o.isList(key) {
		t.Columns, t.Values = t.Rows, mat.DenseCopyOf(mat.NewDiagDense(t.Rows, t.Values)).RawMatrix().Data
	}
	if t.Rows != t.Columns {
		return nil, fault(at, "%s must be square, not %d×%d", key, t.Rows, t.Columns)
	}
	if err := rounded.Symmetrise(t.Rows, t.Values); err != nil {
		return nil, fault(at, "in %s, %v", key, err)
	}
	return t, nil
}
