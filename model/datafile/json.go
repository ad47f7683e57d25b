package datafile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// jsonNumber is a number, in quotes or not. Unlike a float64 it does not take null for 0.
type jsonNumber float64

// badEntry is the text of an entry that is no number.
type badEntry string

func (e badEntry) Error() string { return string(e) }

func (n *jsonNumber) UnmarshalJSON(text []byte) error {
	x, ok := parseNumber(string(bytes.Trim(text, `"`)))
	if !ok || bytes.IndexByte(text, ',') >= 0 {
		return badEntry(text)
	}
	*n = jsonNumber(x)
	return nil
}

// lineAt is the line on which an offset lies.
func lineAt(text []byte, offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// checkSyntax says where a text stops being one JSON value.
func checkSyntax(text []byte) error {
	syntax, is := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage)))
	if !is {
		return nil
	}
	at := max(0, syntax.Offset-1)
	if rest := text[at:]; bytes.HasPrefix(rest, []byte("NaN")) || bytes.HasPrefix(rest, []byte("Inf")) {
		return notANumber(lineAt(text, at), string(rest[:3]))
	}
	return fault(lineAt(text, at), "not valid JSON: %v", syntax)
}

func readJSON(in *source, fits shapeCheck) (*Table, error) {
	text, err := io.ReadAll(&meter{ctx: in.ctx, r: in, size: sizeOf(in.file), limit: maxHeldBytes, stage: " for JSON"})
	if err != nil {
		return nil, err
	}
	t, err := decodeTable(in.ctx, text, 1, fits)
	if err != nil && in.ctx.Err() == nil {
		if syntax := checkSyntax(text); syntax != nil {
			return nil, syntax
		}
	}
	return t, err
}

var nested = pattern(`^\s*\[\s*\[`)

// decodeTable reads a list, which becomes a column, or a list of rows. The text starts on the given line.
// fits is asked about the shape before any number is read.
func decodeTable(ctx context.Context, text []byte, at int, fits shapeCheck) (*Table, error) {
	t := &Table{account: account{form: "JSON"}}
	rows, isNested := max(1, bytes.Count(text, []byte("["))-1), nested().Match(text)
	entries := bytes.Count(text, []byte(",")) + 1
	if err := fits(at, rows, entries/rows); err != nil {
		return nil, err
	}
	t.Values = make([]float64, 0, entries)
	decoder := json.NewDecoder(bytes.NewReader(text))
	here := func() int { return at - 1 + lineAt(text, decoder.InputOffset()) }
	if isNested {
		_, _ = decoder.Token() // the bracket that was just seen
	}
	var row []jsonNumber
	for ; decoder.More() && ctx.Err() == nil && (isNested || t.Rows == 0); t.Rows++ {
		start := decoder.InputOffset()
		err := decoder.Decode(&row)
		bad, isBad := errors.AsType[badEntry](err)
		switch {
		case isBad && bad[0] != '[':
			offset := start + int64(bytes.Index(text[start:], []byte(bad)))
			return nil, notANumber(at-1+lineAt(text, offset), strings.Trim(string(bad), `"`))
		case err != nil:
			return nil, fault(here(), "numbers and rows are mixed, or lists are nested three deep: write a list of numbers or a list of rows")
		case t.Rows > 0 && len(row) != t.Columns:
			return nil, ragged(here(), len(row), t.Columns)
		}
		t.Columns = len(row)
		for _, x := range row {
			t.Values = append(t.Values, float64(x))
		}
	}
	if !isNested {
		t.Rows, t.Columns = t.Columns, 1
	}
	switch rest := string(bytes.TrimSpace(text[decoder.InputOffset():])); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(t.Values) == 0:
		return nil, fault(at, "the list is empty")
	case isNested && rest != "]" || !isNested && rest != "":
		return nil, fault(here(), "the list does not end here as it should")
	}
	return t, nil
}
