package tomltree

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Remove deletes keys from a table, which may be missing.
func (n *Node) Remove(keys ...string) {
	if n != nil {
		n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return slices.Contains(keys, child.Key) })
	}
}

// SetTrue gives a table's key the value true.
func (n *Node) SetTrue(key string) {
	n.Remove(key)
	n.Children = append(n.Children, &Node{Key: key, kind: unstable.Bool, Text: "true"})
}

// Document writes a table as a file, with its keys in order. Each table of the list named sections has a heading.
func (n *Node) Document(sections string) string {
	var text strings.Builder
	for _, entry := range n.Children {
		if entry.Key != sections {
			text.WriteString(entry.pair() + "\n")
		}
	}
	for _, table := range n.Get(sections).Items() {
		text.WriteString("\n[[" + Key(sections) + "]]\n")
		for _, entry := range table.Children {
			text.WriteString(entry.pair() + "\n")
		}
	}
	return text.String()
}

func (n *Node) pair() string { return Key(n.Key) + " = " + n.value() }

func (n *Node) value() string {
	parts := make([]string, len(n.Children))
	switch n.kind {
	case unstable.Table:
		for i, entry := range n.Children {
			parts[i] = entry.pair()
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case unstable.Array:
		for i, item := range n.Children {
			parts[i] = item.value()
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case unstable.String:
		return Quote(n.Text)
	case unstable.Float:
		return strings.ToLower(n.Text) // as inf and nan must be
	}
	return n.Text
}

// Quote writes a string on one line. JSON's escapes are TOML's, which needs one more.
func Quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string cannot fail
	return strings.NewReplacer("\n", "", "\x7f", `\u007f`).Replace(quoted.String())
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Key writes a key, in quotes if it needs them.
func Key(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return Quote(key)
}
