package datafile

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"
	"strconv"

	"rhoscope/dynamics/graph"
)

// Edges is the user's graph.
type Edges struct {
	Graph *graph.Graph // with each edge once, and no loops

	summary string
}

// Summary says in one line what was read, in which form, and what was left out.
func (e *Edges) Summary() string { return e.summary }

// ReadEdges reads an undirected graph from a list of edges or an adjacency matrix. The formats and progress
// are those of ReadHessian.
func ReadEdges(ctx context.Context, name string, r io.Reader, progress func(done float64)) (*Edges, error) {
	return read(ctx, name, r, MaxBytes, progress, func(in *source) (*Edges, error) {
		b := &builder{}
		t, rs, err := readAny(in)
		if err == nil && rs != nil {
			err = refuseLongList(in)
			if err == nil {
				err = b.addText(rs)
			}
		} else if err == nil {
			err = b.addTable(t)
		}
		if err != nil {
			return nil, err
		}
		return b.finish()
	})
}

// refuseLongList counts the rows of numbers in a large file, which is far quicker than reading them.
func refuseLongList(in *source) error {
	const shortestRow = 4
	file, is := in.file.(io.ReaderAt)
	if !is || sizeOf(in.file) < shortestRow*MaxEntries {
		return nil
	}
	block, rows := make([]byte, 1<<18), 0
	for at := int64(0); rows <= MaxEntries && in.ctx.Err() == nil; at += int64(len(block) - 1) {
		n, err := file.ReadAt(block, at)
		for rest := block[:n]; ; {
			end := bytes.IndexByte(rest, '\n')
			if end < 0 || end+1 == len(rest) {
				break
			}
			rest = rest[end+1:]
			if isNumeral(rest[0]) {
				rows++
			}
		}
		if at == 0 && isNumeral(block[0]) {
			rows++
		}
		if err != nil { // which reading the rows will meet too
			break
		}
	}
	if rows > MaxEntries {
		return tooManyEntries(0)
	}
	return nil
}

// builder collects the edges of a graph.
type builder struct {
	account
	nodes
	looped      nodes       // those with a loop, which join the others last
	edges       pile[Entry] // each from its later node to its earlier one
	rows, loops int
	isMatrix    bool
	remark      string // on a row that could be read in another way
	weightKey   string // under which networkx's dictionaries hold the weight
	unknownKey  line   // the first key of theirs that holds a number and has no known name
}

// add takes a row of a list of edges.
func (b *builder) add(at int, from, to string, weight float64) error {
	b.rows++
	if b.rows > len(b.names)*len(b.names)+maxIdleEdges {
		return fault(at, "too many rows are loops or repeat an edge: the limit is %d, so list each edge once", maxIdleEdges)
	}
	if from == to {
		b.loops++
		_, err := b.looped.node(at, from)
		return err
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

func (b *builder) join(at int, i, j int32, weight float64) error {
	const heaviest = 1e300 // so that no degree overflows
	if weight < 0 || weight > heaviest {
		return fault(at, "the edge from %s to %s has the weight %v: weights must not be negative, or above %g. If this is a Laplacian L, save −L",
			quote(b.names[i]), quote(b.names[j]), weight, heaviest)
	}
	if len(b.edges.full)*pileBlock+len(b.edges.last) == MaxEntries {
		return tooManyEntries(at)
	}
	b.edges.add(Entry{Row: max(i, j), Column: min(i, j), line: int32(at), Value: weight})
	return nil
}

// finish makes one edge of those that join the same nodes.
func (b *builder) finish() (*Edges, error) {
	for _, name := range b.looped.names {
		if _, err := b.node(0, name); err != nil {
			return nil, err
		}
	}
	g, noun, repeats := &graph.Graph{Nodes: len(b.names)}, "edge", 0
	edges := sortedEntries(&b.edges, g.Nodes)
	g.Edges = make([]graph.Edge, 0, len(edges))
	for k, e := range edges {
		switch repeated := k > 0 && e.samePlace(edges[k-1]); {
		case repeated && math.Abs(edges[k-1].Value-e.Value) > 1e-12*e.Value:
			return nil, fault(int(e.line), "the edge between %s and %s has the weight %v here and %v before: the graph is undirected, so give it one weight",
				quote(b.names[e.Column]), quote(b.names[e.Row]), e.Value, edges[k-1].Value)
		case repeated:
			repeats++
		case e.Value > 0:
			g.Edges = append(g.Edges, graph.Edge{From: int(e.Column), To: int(e.Row), Weight: e.Value})
		}
	}
	if slices.ContainsFunc(g.Edges, func(e graph.Edge) bool { return e.Weight != 1 }) {
		noun = "weighted edge"
	}
	found := count(g.Nodes, "node") + " and " + count(len(g.Edges), noun)
	if parts := len(g.Components()); parts > 1 {
		found += ", in " + count(parts, "separate part") + ","
	}
	if b.loops > 0 {
		b.leave(count(b.loops, "loop"))
	}
	if repeats > 0 && !b.isMatrix { // where they are the other triangle
		b.leave(count(repeats, "repeated edge"))
	}
	return &Edges{g, b.describe(found) + b.remark + b.lookalikes()}, nil
}

// addTable reads a table as an adjacency matrix, or else as a list of edges.
func (b *builder) addTable(t *Table) error {
	b.account = t.account
	if t.isAdjacency() {
		return b.addAdjacency(t)
	}
	if t.Values == nil || t.form == marketForm || t.Columns < 2 || t.Columns > 3 {
		return fault(0, "the table has %s and %s: give two nodes and an optional weight on each row, or a square adjacency matrix",
			count(t.Rows, "row"), count(t.Columns, "column"))
	}
	for row := range slices.Chunk(t.Values, t.Columns) {
		weight := 1.0
		if t.Columns == 3 {
			weight = row[2]
		}
		if row[0] != math.Trunc(row[0]) || row[1] != math.Trunc(row[1]) {
			return fault(0, "row %d joins %v and %v: nodes must be whole numbers", b.rows+1, row[0], row[1])
		}
		if err := b.add(0, strconv.FormatFloat(row[0], 'f', 0, 64), strconv.FormatFloat(row[1], 'f', 0, 64), weight); err != nil {
			return err
		}
	}
	return b.refuseTimes()
}

// isAdjacency reports whether a table is square and, if it is small enough to be edges, makes no sense as such:
// it is symmetric, with a diagonal of zeros or a row that joins no two nodes, or is 3×3 with such a diagonal.
func (t *Table) isAdjacency() bool {
	n, a := t.Rows, t.Values
	if n != t.Columns || n > 3 || n == 1 || a == nil || t.form == marketForm {
		return n == t.Columns
	}
	hollow, symmetric, edges := true, true, true
	for k, x := range a {
		i, j := k/n, k%n
		hollow, symmetric = hollow && (i != j || x == 0), symmetric && x == a[j*n+i]
		edges = edges && (j == 2 || x >= 0 && x == math.Trunc(x) && a[i*n] != a[i*n+1])
	}
	return hollow && n == 3 || symmetric && (hollow || !edges)
}

func (b *builder) addAdjacency(t *Table) (err error) {
	b.form, b.isMatrix = "an adjacency matrix in "+b.form, true
	for i := 0; i < t.Rows && err == nil; i++ {
		_, err = b.node(0, strconv.Itoa(i+1))
	}
	add := func(e Entry) {
		if e.Value != 0 && e.Row == e.Column {
			b.loops++
		} else if e.Value != 0 && err == nil {
			err = b.join(int(e.line), e.Row, e.Column, e.Value)
		}
	}
	for _, e := range t.Entries {
		add(e)
	}
	for k, x := range t.Values {
		add(Entry{Row: int32(k / t.Rows), Column: int32(k % t.Rows), Value: x})
	}
	return err
}
