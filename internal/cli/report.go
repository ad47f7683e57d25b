package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// scalarText writes a value at full precision, or missing if it is infinite or does not exist.
func scalarText(kind model.Kind, number float64, missing string) string {
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return missing
	case kind == model.Boolean:
		return strconv.FormatBool(number != 0)
	case kind == model.Integer && math.Abs(number) < 1e18:
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return figure.Exact(number + 0)
}

func rowText(row []float64, separator string) string {
	texts := make([]string, len(row))
	for i, number := range row {
		texts[i] = scalarText(model.Real, number, "null")
	}
	return strings.Join(texts, separator)
}

// matrixText writes a matrix of up to twelve entries to six digits, with a semicolon between rows.
func matrixText(rows [][]float64) string {
	if len(rows) == 0 {
		return "none"
	}
	if len(rows)*len(rows[0]) > 12 {
		return fmt.Sprintf("%d×%d matrix (see --json)", len(rows), len(rows[0]))
	}
	return figure.Matrix(rows, 6)
}

// writeText prints a value a line, with a further column for each pin.
func writeText(out io.Writer, reports []report) error {
	var text bytes.Buffer
	for i, r := range reports {
		if i > 0 {
			r.name = "pinned " + r.name
		}
		fmt.Fprintf(&text, "# %s: %s\n", r.name, r.scenario.Caption())
		for _, a := range r.scenario.Assignments() {
			if a.Data != nil {
				fmt.Fprintf(&text, "# %s: %s\n", a.Knob, r.scenario.FileSummary(a.Knob))
			}
		}
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, value := range reports[0].results {
		fmt.Fprint(table, value.Name)
		for _, r := range reports {
			cell := scalarText(value.Kind, r.results[i].number, "none")
			if value.Kind == model.Matrix {
				cell = matrixText(r.results[i].rows)
			} else if result := r.results[i]; result.stderr > 0 {
				cell = figure.Bare(result.number) + " ± " + figure.Digits(result.stderr, 2)
			}
			fmt.Fprint(table, "\t"+cell)
		}
		fmt.Fprintln(table, "\t# "+value.Help)
	}
	_ = table.Flush() // it writes to memory
	if code := reports[0].code; code != nil {
		text.WriteString("\n" + strings.Join(code, "\n") + "\n")
	}
	_, err := out.Write(text.Bytes())
	return err
}

// object is a JSON object that keeps its keys in order.
type object []string

func (o *object) add(key, encoded string) { *o = append(*o, quoted(key)+":"+encoded) }
func (o object) String() string           { return "{" + strings.Join(o, ",") + "}" }

// quoted is a JSON string. It also escapes the control codes that JSON allows and a terminal obeys.
func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	var safe strings.Builder
	for _, r := range string(encoded) {
		if unicode.IsControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func writeJSON(out io.Writer, reports []report) error {
	whole := reports[0].object()
	if len(reports) > 1 {
		var pins []string
		for _, r := range reports[1:] {
			pin := r.object()
			pin.add("name", quoted(r.name))
			pins = append(pins, pin.String())
		}
		whole.add("pinned", pins[0])
		whole.add("pins", "["+strings.Join(pins, ",")+"]")
	}
	_, err := fmt.Fprintln(out, whole)
	return err
}

func (r report) object() object {
	var whole, knobs, files, values, stderrs object
	s := r.scenario
	for _, k := range s.Lab().Knobs {
		switch _, derived := s.Derived(k.Name); {
		case s.OverruledBy(k.Name) != "" && !derived:
		case k.Numeric():
			knobs.add(k.Name, scalarText(k.Kind, s.Number(k.Name), "null"))
		case s.Text(k.Name) != "":
			knobs.add(k.Name, quoted(s.Text(k.Name)))
			if s.Data(k.Name) != nil {
				files.add(k.Name, quoted(s.FileSummary(k.Name)))
			}
		}
	}
	for _, value := range r.results {
		values.add(value.Name, value.encoded())
		if value.stderr > 0 {
			stderrs.add(value.Name, figure.Exact(value.stderr))
		}
	}
	whole.add("lab", quoted(s.Lab().Name))
	whole.add("knobs", knobs.String())
	if files != nil {
		whole.add("files", files.String())
	}
	whole.add("values", values.String())
	if stderrs != nil {
		whole.add("errors", stderrs.String())
	}
	if r.code != nil {
		whole.add("code", quoted(strings.Join(r.code, "\n")))
	}
	return whole
}

func (r result) encoded() string {
	if r.Kind != model.Matrix {
		return scalarText(r.Kind, r.number, "null")
	}
	if r.rows == nil {
		return "null"
	}
	rows := make([]string, len(r.rows))
	for i, row := range r.rows {
		rows[i] = "[" + rowText(row, ",") + "]"
	}
	return "[" + strings.Join(rows, ",") + "]"
}
