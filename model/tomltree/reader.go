package tomltree

import (
	"math"
	"slices"
	"strconv"

	"rhoscope/model/figure"
	"rhoscope/model/markup"
	"rhoscope/model/nearest"
)

// Reader takes typed values from nodes. It keeps the first mistake, and gives zero values for
// mistakes and for missing nodes, so that its callers need not stop to look.
type Reader struct {
	Err error
}

// Fail notes a mistake at n.
func (r *Reader) Fail(n *Node, format string, args ...any) {
	if r.Err == nil {
		r.Err = n.Errorf(format, args...)
	}
}

// Accept reports whether err is nil, and otherwise blames n for it.
func (r *Reader) Accept(n *Node, err error) bool {
	if err != nil {
		r.Fail(n, "%w", err)
	}
	return err == nil
}

// Entries lists the values of a table.
func (r *Reader) Entries(n *Node) []*Node {
	switch {
	case n == nil:
	case !n.IsTable():
		r.Fail(n, "%s must be a table, as in %s = { name = value }", n.Key, n.Key)
	default:
		return n.Children
	}
	return nil
}

// List is n.Items, up to a limit.
func (r *Reader) List(n *Node, most int) []*Node {
	if len(n.Items()) > most {
		r.Fail(n, "%s may have at most %d entries", n.Key, most)
		return nil
	}
	return n.Items()
}

// Allow refuses any other key in a table.
func (r *Reader) Allow(table *Node, keys ...string) {
	for _, entry := range r.Entries(table) {
		if !slices.Contains(keys, entry.Key) {
			r.Fail(entry, "unknown key %q: %s", entry.Key, nearest.Hint(entry.Key, keys))
		}
	}
}

// Prose is a string as one printable line.
func (r *Reader) Prose(n *Node) string {
	if n == nil {
		return ""
	}
	if !n.IsText() {
		r.Fail(n, "%s must be text in quotes", n.Key)
	}
	return markup.Line(n.Text)
}

// Word is one of the known strings, or "" if it is missing.
func (r *Reader) Word(n *Node, known []string) string {
	text := r.Prose(n)
	if n != nil && !slices.Contains(known, text) {
		r.Fail(n, "there is no %s %q: %s", n.Key, text, nearest.Hint(text, known))
		return ""
	}
	return text
}

// Scalar is the text of a number or a string.
func (r *Reader) Scalar(n *Node) string {
	if !n.IsText() && !n.IsNumber() {
		r.Fail(n, "%s must be a number, or text in quotes", n.Key)
	}
	return n.Text
}

// Number is one from lo to hi, or otherwise if it is missing.
func (r *Reader) Number(n *Node, otherwise, lo, hi float64) float64 {
	if n == nil {
		return otherwise
	}
	x, _ := strconv.ParseFloat(n.Text, 64)
	if !n.IsNumber() || math.IsNaN(x) || x < lo || x > hi {
		r.Fail(n, "%s must be a number from %s to %s", n.Key, figure.Exact(lo), figure.Exact(hi))
		return otherwise
	}
	return x
}

// Whole is Number for a whole one.
func (r *Reader) Whole(n *Node, otherwise, lo, hi int) int {
	x := r.Number(n, float64(otherwise), float64(lo), float64(hi))
	if x != math.Trunc(x) {
		r.Fail(n, "%s must be a whole number", n.Key)
	}
	return int(x)
}

// Flag is false if it is missing.
func (r *Reader) Flag(n *Node) bool {
	if n != nil && !n.IsBool() {
		r.Fail(n, "%s must be true or false", n.Key)
	}
	return n.IsBool() && !n.IsFalse()
}
