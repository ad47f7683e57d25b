package datafile

import (
	"slices"
	"strings"

	"rhoscope/dynamics/graph"

	"golang.org/x/text/unicode/norm"
)

// nodes numbers the names of a graph's nodes as they come.
type nodes struct {
	names    []string
	byName   map[string]int32
	bySerial []int32 // one more than the node, for the names that are small numbers
}

// serial is the value of a name that is a whole number of up to seven digits, written plainly.
func serial(name string) (value int, is bool) {
	if name == "" || len(name) > 7 || name[0] == '0' && name != "0" {
		return 0, false
	}
	for i := range len(name) {
		if name[i] < '0' || name[i] > '9' {
			return 0, false
		}
		value = 10*value + int(name[i]-'0')
	}
	return value, true
}

func (n *nodes) find(name string) (node int32, known bool) {
	value, is := serial(name)
	switch {
	case !is:
		node, known = n.byName[name]
	case value < len(n.bySerial):
		node, known = n.bySerial[value]-1, n.bySerial[value] > 0
	}
	return node, known
}

// missingNodes leaves out the words, such as Nan and None, that may also be names.
var missingNodes = []string{"", "NaN", "nan", "NA", "<NA>", "N/A", "n/a", "NULL"}

// node finds a name, or adds it.
func (n *nodes) node(at int, name string) (int32, error) {
	if i, known := n.find(name); known {
		return i, nil
	}
	if len(n.names) == graph.MaxNodes {
		return 0, fault(at, "the graph is too large: the limit is %d nodes", graph.MaxNodes)
	}
	if slices.Contains(missingNodes, name) || name[0] == '#' && spreadsheetError.matches(name) {
		return 0, fault(at, "a node is missing, with %s in its place: each edge needs two", quote(name))
	}
	return n.insert(name), nil
}

func (n *nodes) insert(name string) int32 {
	name, node := strings.Clone(name), int32(len(n.names))
	n.names = append(n.names, name)
	if value, is := serial(name); is {
		n.bySerial = append(n.bySerial, make([]int32, max(0, value+1-len(n.bySerial)))...)
		n.bySerial[value] = node + 1
	} else if n.byName == nil {
		n.byName = map[string]int32{name: node}
	} else {
		n.byName[name] = node
	}
	return node
}

// lookalikes points out the first two names that may be one node typed in two ways.
func (n *nodes) lookalikes() string {
	if len(n.byName) == 0 {
		return ""
	}
	seen := map[string]string{}
	for _, name := range n.names {
		key := strings.Trim(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(name))), " "), ".,;:*_")
		if other, ok := seen[key]; ok {
			return "; " + quote(other) + " and " + quote(name) + " are different nodes"
		}
		seen[key] = name
	}
	return ""
}
