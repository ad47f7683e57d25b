// Package tomltree reads a user's TOML file as a tree, so that a mistake in it can be given its line.
package tomltree

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// The limits of a file, far above a long lecture's needs.
const (
	MaxSize = 256 << 10
	MaxKeys = 200 // of a table
)

// Node is a TOML value that remembers its line and the order of its keys, which decoding into
// structs and maps would lose.
type Node struct {
	Key      string
	Line     int
	kind     unstable.Kind // Table, Array, String, Bool, Float for any number, or a kind of date
	Text     string
	Children []*Node
}

// lineError is a mistake on one line of a file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return e.err.Error() }

// Blame puts err on the line of the knob that it is about, or else on the given line.
func Blame(err error, knobLines map[string]int, line int) error {
	if input, is := errors.AsType[*model.InputError](err); is && knobLines[input.Knob] > 0 {
		line = knobLines[input.Knob]
	}
	return &lineError{line, err}
}

// Locate turns a mistake in a file into bad input that reads "file:line: what".
func Locate(file string, err error) error {
	if at, is := errors.AsType[*lineError](err); is {
		file += ":" + strconv.Itoa(at.line)
	}
	return model.BadInput("", "%s", model.Printable(file+": "+err.Error()))
}

// Parse reads TOML into a tree.
func Parse(saved []byte) (*Node, error) {
	if len(saved) > MaxSize {
		return nil, fmt.Errorf("the file may have at most %d KB", MaxSize>>10)
	}
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, err
	}
	root, err := buildTree(data) // first, since decoding takes time in the square of a table's keys
	if _, crowded := errors.AsType[*lineError](err); crowded {
		return nil, err
	}
	// The tree has only had its syntax checked. Decoding also refuses keys and tables that repeat.
	if err := toml.Unmarshal(data, new(struct{})); err != nil {
		return nil, invalidTOML(data, err)
	}
	return root, err
}

// invalidTOML places the decoder's error, in plainer words where the mistake is a usual one.
func invalidTOML(data []byte, err error) error {
	const start = "this is not valid TOML: "
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	decode, is := errors.AsType[*toml.DecodeError](err)
	if !is {
		return errors.New(start + reason)
	}
	line, column := decode.Position()
	text := strings.Split(string(data), "\n")[line-1]
	before, rest := text[:min(column-1, len(text))], text[min(column-1, len(text)):]
	switch r, size := utf8.DecodeRuneInString(rest); {
	case size > 1 && unicode.IsLetter(r):
		reason = fmt.Sprintf("put a key or a formula with %c in quotes, or spell it out", r)
	case size > 1:
		reason = fmt.Sprintf("%q cannot stand here: use plain spaces, and straight quotes around text", r)
	case size == 1 && unicode.IsLetter(r) && strings.HasSuffix(strings.TrimSpace(before), "="):
		reason = `put words and formulas in quotes, as in method = "heavy-ball"`
	}
	return &lineError{line, errors.New(start + reason)}
}

func buildTree(data []byte) (*Node, error) {
	var parser unstable.Parser
	parser.Reset(data)
	b := builder{data: data, line: 1}
	root := &Node{Line: 1, kind: unstable.Table}
	for table := root; b.crowded == nil && parser.NextExpression(); {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			b.fill(b.descend(table, expression.Key()), expression.Value())
		case unstable.ArrayTable:
			list := b.descend(root, expression.Key())
			table = &Node{Key: list.Key, Line: b.line, kind: unstable.Table}
			list.kind, list.Children = unstable.Array, append(list.Children, table)
		default:
			table = b.descend(root, expression.Key())
		}
	}
	return root, cmp.Or(b.crowded, parser.Error())
}

// builder counts lines as it moves forward through a document.
type builder struct {
	data         []byte
	offset, line int
	crowded      error // a table has too many keys
}

func (b *builder) advance(to unstable.Range) {
	if offset := int(to.Offset); offset > b.offset {
		b.line += bytes.Count(b.data[b.offset:offset], []byte("\n"))
		b.offset = offset
	}
}

// descend follows a dotted key, adding the tables that are missing.
func (b *builder) descend(at *Node, keys unstable.Iterator) *Node {
	for keys.Next() {
		b.advance(keys.Node().Raw)
		if at.kind == unstable.Array && len(at.Children) > 0 {
			at = at.Children[len(at.Children)-1]
		}
		key := string(keys.Node().Data)
		next := at.Get(key)
		if next == nil {
			next = &Node{Key: key, Line: b.line, kind: unstable.Table}
			if len(at.Children) < MaxKeys {
				at.Children = append(at.Children, next)
			} else if b.crowded == nil {
				b.crowded = next.Errorf("a table may have at most %d keys", MaxKeys)
			}
		}
		at = next
	}
	return at
}

func (b *builder) fill(n *Node, value *unstable.Node) {
	n.kind, n.Text = value.Kind, string(value.Data)
	switch children := value.Children(); value.Kind {
	case unstable.InlineTable:
		n.kind = unstable.Table
		for children.Next() {
			b.fill(b.descend(n, children.Node().Key()), children.Node().Value())
		}
	case unstable.Array:
		for children.Next() {
			b.advance(children.Node().Raw)
			item := &Node{Key: n.Key, Line: b.line}
			b.fill(item, children.Node())
			n.Children = append(n.Children, item)
		}
	case unstable.Integer, unstable.Float:
		number, _ := strconv.ParseFloat(strings.ReplaceAll(n.Text, "_", ""), 64)
		if whole, err := strconv.ParseInt(n.Text, 0, 64); err == nil {
			number = float64(whole)
		}
		if strings.HasSuffix(n.Text, "nan") {
			number = math.NaN()
		}
		n.kind, n.Text = unstable.Float, figure.Exact(number)
	}
}

// Get returns the value of a table's key. It is nil if either is missing.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Key == key }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Items lists an array's values. A single value is a list of one, and a missing one of none.
func (n *Node) Items() []*Node {
	switch {
	case n == nil:
		return nil
	case n.kind == unstable.Array:
		return n.Children
	}
	return []*Node{n}
}

// IsTable and its kin are false for a missing node.
func (n *Node) IsTable() bool  { return n != nil && n.kind == unstable.Table }
func (n *Node) IsList() bool   { return n != nil && n.kind == unstable.Array }
func (n *Node) IsNumber() bool { return n != nil && n.kind == unstable.Float }
func (n *Node) IsText() bool   { return n != nil && n.kind == unstable.String }
func (n *Node) IsBool() bool   { return n != nil && n.kind == unstable.Bool }
func (n *Node) IsFalse() bool  { return n.IsBool() && n.Text == "false" }

// Errorf returns a mistake on the node's line.
func (n *Node) Errorf(format string, args ...any) error {
	return &lineError{n.Line, fmt.Errorf(format, args...)}
}
