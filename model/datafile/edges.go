package datafile

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/spectrum"
)

// Edges is the user's graph.
type Edges struct {
	Graph    *graph.Graph      // with each edge once, and no loops
	Names    []string          // of its nodes, as the file gives them; they may hold any character
	Spectrum spectrum.Spectrum // of its Laplacian; Flat counts the graph's parts

	summary string
}

// Summary says in one line what was read, in which form, and what was left out.
func (e *Edges) Summary() string { return e.summary }

// ReadEdges reads an undirected graph from a list of edges or an adjacency matrix, in any of the formats
// of ReadHessian, and finds its spectrum. progress is as for ReadHessian.
func ReadEdges(ctx context.Context, name string, r io.Reader, progress func(done float64)) (*Edges, error) {
	b := &builder{index: map[string]int{}}
	if err := b.read(meter(ctx, r, MaxBytes, span(progress, 0, readingShare))); err != nil {
		return nil, named(name, err)
	}
	e := &Edges{Graph: b.graph(), Names: b.names}
	var err error
	if e.Spectrum, err = e.Graph.Spectrum(ctx, span(progress, readingShare, 1)); err != nil {
		return nil, named(name, err)
	}
	noun := "edge"
	if slices.ContainsFunc(e.Graph.Edges, func(edge graph.Edge) bool { return edge.Weight != 1 }) {
		noun = "weighted edge"
	}
	found := count(e.Graph.Nodes, "node") + " and " + count(len(e.Graph.Edges), noun)
	if parts := len(e.Graph.Components()); parts > 1 {
		found += ", in " + count(parts, "separate part") + ","
	}
	if b.loops > 0 {
		b.leave(count(b.loops, "loop"))
	}
	if b.repeats > 0 {
		b.leave(count(b.repeats, "repeated edge"))
	}
	e.summary = b.describe(found) + lookalikes(b.names)
	return e, nil
}

// lookalikes points out the first two names that may be one node typed in two ways.
func lookalikes(names []string) string {
	seen := map[string]string{}
	for _, name := range names {
		key := strings.Trim(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(name))), " "), ".,;:*_")
		if other, ok := seen[key]; ok {
			return "; " + quote(other) + " and " + quote(name) + " are different nodes"
		}
		seen[key] = name
	}
	return ""
}

// builder collects the edges of a graph, each pair of nodes once.
type builder struct {
	account
	index                 map[string]int
	names                 []string
	weights               [][]float64 // to each earlier node; NaN where no edge was listed
	edges, loops, repeats int
}

func (b *builder) read(r io.Reader) error {
	in, f, err := open(r)
	if err != nil {
		return err
	}
	if f != delimited {
		t, err := readTable(in, f)
		if err != nil {
			return err
		}
		return b.addTable(t)
	}
	rs, err := newRecords(in)
	if err != nil {
		return err
	}
	if isAdjacency(rs) {
		t, err := readDelimited(rs)
		if err != nil {
			return err
		}
		return b.addTable(t)
	}
	return b.addRecords(rs)
}

func (b *builder) node(at int, name string) (int, error) {
	if i, ok := b.index[name]; ok {
		return i, nil
	}
	i := len(b.names)
	if i == graph.MaxNodes {
		return 0, fault(at, "the graph is too large: the limit is %d nodes", graph.MaxNodes)
	}
	if name == "" || isMissingNode(name) {
		return 0, fault(at, "a node is missing, with %s in its place: each edge needs two", quote(name))
	}
	name = strings.Clone(name)
	b.index[name], b.names = i, append(b.names, name)
	b.weights = append(b.weights, slices.Repeat([]float64{math.NaN()}, i))
	return i, nil
}

// isMissingNode lets through the words, such as Nan and None, that may also be names.
func isMissingNode(name string) bool {
	return slices.Contains([]string{"NaN", "nan", "NA", "<NA>", "N/A", "n/a", "NULL"}, name) || spreadsheetError.MatchString(name)
}

// nodeName gives 12, 12.0 and 1.2e+01 one name, and so the two encodings of an accent.
func nodeName(cell string) string {
	if strings.ContainsAny(cell, ".,+") {
		if n, ok := parseNumeral(cell); ok && n.value == math.Trunc(n.value) && math.Abs(n.value) < 1<<53 {
			return strconv.FormatInt(int64(n.value), 10)
		}
	}
	return norm.NFC.String(cell)
}

func (b *builder) add(at int, from, to string, weight float64) error {
	if b.loops+b.repeats-b.edges > maxIdleEdges {
		return fault(at, "too many rows are loops or repeat an edge: the limit is %d, so list each edge once", maxIdleEdges)
	}
	if from == to && from != "" {
		b.loops++
		return nil
	}
	i, err := b.node(at, from)
	if err != nil {
		return err
	}
	j, err := b.node(at, to)
	if err != nil {
		return err
	}
	return b.join(at, i, j, weight)
}

func (b *builder) join(at, i, j int, weight float64) error {
	const heaviest = 1e300 // so that no degree overflows
	switch known := &b.weights[max(i, j)][min(i, j)]; {
	case weight < 0 || weight > heaviest:
		return fault(at, "the edge from %s to %s has the weight %v: weights must not be negative, or above %g", quote(b.names[i]), quote(b.names[j]), weight, heaviest)
	case math.IsNaN(*known):
		*known = weight
		b.edges++
	case math.Abs(*known-weight) > 1e-12*weight:
		return fault(at, "the edge between %s and %s has the weight %v here and %v before: the graph is undirected, so give it one weight",
			quote(b.names[i]), quote(b.names[j]), weight, *known)
	default:
		b.repeats++
	}
	return nil
}

func (b *builder) graph() *graph.Graph {
	g := &graph.Graph{Nodes: len(b.names), Edges: make([]graph.Edge, 0, b.edges)}
	for i, row := range b.weights {
		for j, weight := range row {
			if weight > 0 {
				g.Edges = append(g.Edges, graph.Edge{From: j, To: i, Weight: weight})
			}
		}
	}
	return g
}

// addTable reads a square table as an adjacency matrix, and any other as a list of edges.
func (b *builder) addTable(t *table) error {
	b.account = t.account
	switch {
	case t.rows == t.columns && (t.rows > 3 || t.form == marketForm || t.isHollow()):
		return b.addAdjacency(t)
	case t.form == marketForm || t.columns < 2 || t.columns > 3:
		return fault(t.lineOf(0), "the table has %s and %s: give two nodes and an optional weight on each row, or a square adjacency matrix",
			count(t.rows, "row"), count(t.columns, "column"))
	}
	for i := range t.rows {
		row, weight := t.entries[i*t.columns:][:t.columns], 1.0
		if t.columns == 3 {
			weight = row[2]
		}
		if row[0] != math.Trunc(row[0]) || row[1] != math.Trunc(row[1]) {
			return fault(t.lineOf(i), "row %d joins %v and %v: nodes must be whole numbers", i+1, row[0], row[1])
		}
		if err := b.add(t.lineOf(i), strconv.FormatFloat(row[0], 'f', 0, 64), strconv.FormatFloat(row[1], 'f', 0, 64), weight); err != nil {
			return err
		}
	}
	return nil
}

// isHollow reports whether a square table is symmetric with a diagonal of zeros.
func (t *table) isHollow() bool {
	for k, x := range t.entries {
		if i, j := k/t.columns, k%t.columns; x != t.entries[j*t.columns+i] || i == j && x != 0 {
			return false
		}
	}
	return true
}

func (b *builder) addAdjacency(t *table) error {
	b.form = "an adjacency matrix in " + b.form
	n := t.rows
	for i := range n {
		if _, err := b.node(0, strconv.Itoa(i+1)); err != nil {
			return err
		}
	}
	for k, weight := range t.entries {
		if i, j := k/n, k%n; weight != 0 && i == j {
			b.loops++
		} else if weight != 0 {
			if err := b.join(t.lineOf(i), i, j, weight); err != nil {
				return err
			}
		}
	}
	b.repeats = 0 // they are the other triangle
	return nil
}
