package datafile

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file recognises text that has the look of a list of edges, but means something else.

const adjacencyList = `an adjacency list, with a node and its neighbours on each row: convert it with awk '!/^#/{sub(/:/,"");for(i=2;i<=NF;i++)print $1,$i}' FILE`

// refuseNeighbourLists refuses the formats that give each node's neighbours.
func refuseNeighbourLists(rs *records) error {
	rows := rs.sample
	switch {
	case slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) == 2 && isDictionary(r.cells[1]) }):
		return fault(0, "the file is a multiline adjacency list: %s", viaNetworkX("multiline_adjlist"))
	case isMETIS(rows):
		return fault(0, "the file is a graph in METIS form, with a line of counts and then each node's neighbours: "+
			"if nodes have no weights, convert it with awk '!/^%%/{if(!n++)w=$3%%2;else for(i=1;i<=NF;i+=1+w)print n-1,$i,w?$(i+1):1}' FILE")
	case isLGL(rs):
		return fault(0, `the file is a graph in LGL form: convert it with awk '/^#/{u=$2;next}{print u,$0}' FILE`)
	case isAdjacencyList(rs):
		return fault(0, "the file is %s", adjacencyList)
	}
	return nil
}

// isMutual reports whether lists of neighbours, of which some node has two, name each other.
func isMutual(neighbours map[string][]string) bool {
	pairs := 0
	for node, others := range neighbours {
		for k, other := range others {
			back, listed := neighbours[other]
			if other == node || slices.Contains(others[:k], other) || listed && !slices.Contains(back, node) {
				return false
			}
			if listed && len(others) > 1 {
				pairs++
			}
		}
	}
	return pairs > 0 && 4*pairs >= len(neighbours) || pairs > 20
}

// isMETIS recognises a line of counts, above rows that hold the neighbours of the nodes 1, 2, 3….
func isMETIS(rows []record) bool {
	counts, rest := rows[0], rows[1:]
	nodes := wholeNumber(counts.cells[0])
	if len(counts.cells) < 2 || len(counts.cells) > 4 || len(rest) < 3 || nodes < len(rest) || wholeNumber(counts.cells[1]) < 0 {
		return false
	}
	neighbours := map[string][]string{}
	for _, r := range rest {
		neighbours[strconv.Itoa(r.number-counts.number)] = r.cells
	}
	if len(counts.cells) == 2 || !metisWeights.matches(counts.cells[2]) {
		return isMutual(neighbours)
	}
	return counts.cells[2] != "1" || len(counts.cells) == 3 && slices.ContainsFunc(rest, func(r record) bool { return len(r.cells) > 3 })
}

var metisWeights = pattern(`^(1|0?01|01[01])$`)

// isAdjacencyList recognises the comments of networkx's write_adjlist, and rows that start with different nodes
// and are either mutual or, as when each edge is given once, of many lengths.
func isAdjacencyList(rs *records) bool {
	if len(rs.comments) > 1 && strings.HasPrefix(rs.comments[1].text, "# GMT ") {
		return true
	}
	neighbours, lengths := map[string][]string{}, map[int]bool{}
	for _, r := range rs.sample {
		node := strings.TrimSuffix(r.cells[0], ":")
		if _, twice := neighbours[node]; twice {
			return false
		}
		neighbours[node] = r.cells[1:]
		if wholeNumber(node) >= 0 {
			lengths[len(r.cells)] = true
		}
	}
	return len(lengths) > 2 || len(neighbours) > 2 && isMutual(neighbours)
}

// isLGL recognises blocks of neighbours, each under a comment that holds one node, as igraph's write_lgl has them.
func isLGL(rs *records) bool {
	named := false
	for _, comment := range rs.comments {
		node := strings.TrimPrefix(comment.text, "# ")
		below := slices.IndexFunc(rs.sample, func(r record) bool { return r.number == comment.number+1 })
		if strings.ContainsAny(node, "#% ") || below >= 0 && (len(rs.sample[below].cells) > 2 || slices.Contains(rs.sample[below].cells[:1], node)) {
			return false
		}
		named = named || wholeNumber(node) >= 0 || slices.ContainsFunc(rs.sample, func(r record) bool { return r.cells[0] == node })
	}
	return named && rs.comments[0].number == 1 && (len(rs.comments) > 1 || len(rs.sample[0].cells) == 1)
}

// isCountLine reports whether a first row may give the numbers of nodes and edges of the rows that have been added.
func (b *builder) isCountLine(cells []string) bool {
	lowest, highest := math.MaxInt, -1
	for _, name := range b.names {
		lowest, highest = min(lowest, wholeNumber(name)), max(highest, wholeNumber(name))
	}
	countsNodes := func(cell string) bool { // some may have no edge, if they are numbered
		n := wholeNumber(cell)
		return n == len(b.names) || n > len(b.names) && lowest >= 0 && highest < n+min(lowest, 1)
	}
	countsEdges := func(cell string) bool { // each may be listed both ways
		m, edges := wholeNumber(cell), b.edges.last
		return m == b.rows || m == b.rows-b.loops || 2*m == b.rows && len(edges) > 0 && (len(b.edges.full) > 0 || slices.ContainsFunc(edges[1:], edges[0].samePlace))
	}
	switch {
	case len(cells) == 1:
		return countsNodes(cells[0]) || countsEdges(cells[0])
	case len(cells) == 3 && cells[0] == cells[1]: // the size of a matrix
		cells = cells[1:]
	case len(cells) == 3 && cells[2] != "0" && cells[2] != "1": // which may say whether there are weights
		return false
	}
	beyond := lowest >= 0 && wholeNumber(cells[1]) > max(highest, wholeNumber(cells[0]))+1 // no node, so a count of some kind
	return b.rows > 1 && len(b.names) > 2 && (countsNodes(cells[0]) && (countsEdges(cells[1]) || beyond || wholeNumber(cells[1]) == 2*b.rows) ||
		countsEdges(cells[0]) && countsNodes(cells[1]) && b.rows > highest+1)
}

// refuseTags refuses a list whose comments may be edges, as when the nodes are hashtags.
func (b *builder) refuseTags(comments []line) error {
	if node := slices.IndexFunc(b.names, isComment); node >= 0 {
		for _, comment := range comments {
			if len(comment.text) > 1 && comment.text[0] == b.names[node][0] && comment.text[1] != ' ' {
				return fault(comment.number, "%s may be a comment or an edge, since %s is a node: put such nodes in quotes", quote(comment.text), quote(b.names[node]))
			}
		}
	}
	return nil
}

// areTimes reports whether numbers from least to most vary, and are all years, dates such as 20240131, or Unix times
// from 1973 to 2039 in seconds or a thousandth, millionth or billionth of one.
func areTimes(least, most float64) bool {
	ranges := [][2]float64{{1900, 2100}, {19e6, 21e6}, {1e8, 22e8}, {1e11, 22e11}, {1e14, 22e14}, {1e17, 22e17}}
	return least < most && slices.ContainsFunc(ranges, func(times [2]float64) bool { return times[0] <= least && most <= times[1] })
}

// refuseTimes refuses weights that look like times.
func (b *builder) refuseTimes() error {
	least, most := math.Inf(1), 0.0
	for _, e := range b.edges.last {
		if e.Value != math.Trunc(e.Value) && e.Value < 1e8 {
			return nil
		}
		least, most = min(least, e.Value), max(most, e.Value)
	}
	if areTimes(least, most) {
		return fault(0, "the third column may hold weights or timestamps: save the rows as text, under the header source target weight or source target time")
	}
	return nil
}

const spacedNames = "if names have spaces in them, part the cells with commas or tabs"

// refuseShiftedColumns refuses rows of three unnamed cells in which the last may be a node.
func refuseShiftedColumns(rs *records) error {
	rows := rs.sample
	header := func(names string) string { return strings.ReplaceAll(names, " ", string(rs.csv.Comma)) }
	if slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) != 3 || isDictionary(r.cells[2]) }) {
		return nil
	}
	if !slices.ContainsFunc(rows, func(r record) bool { return !isName(r.cells[2]) }) {
		return fault(rows[0].number, "the third column holds names, not weights: %s; otherwise name the columns in a header, "+
			"such as %s for Cytoscape's SIF, or %s", spacedNames, header("source type target"), header("index source target"))
	}
	var firsts []float64
	seconds, thirds, rising, chained := map[int]bool{}, map[int]bool{}, true, 0
	for k, r := range rows {
		first, isNumeric := parseNumber(r.cells[0])
		second, third := wholeNumber(r.cells[1]), wholeNumber(r.cells[2])
		if !isNumeric || second < 0 || third < 0 {
			return nil
		}
		if k > 0 && (r.cells[0] == rows[k-1].cells[1] || r.cells[1] == rows[k-1].cells[0]) {
			chained++ // as the edges of a path are
		}
		rising = rising && (k == 0 || first > firsts[k-1])
		firsts, seconds[second], thirds[third] = append(firsts, first), true, true
	}
	least, most := slices.Min(firsts), slices.Max(firsts)
	switch {
	case 2*len(thirds) < len(seconds) || len(thirds) < 3: // too few to be nodes
	case areTimes(least, most) && !areTimes(float64(slices.Min(slices.Collect(maps.Keys(seconds))))-1, most):
		return fault(0, "the first column may hold nodes or timestamps: add the header %s or %s", header("source target weight"), header("time source target"))
	case rising && len(rows) > 4 && 4*chained < 3*(len(rows)-1):
		return fault(0, "the first column may hold nodes or number the rows, as pandas' index does: add the header %s or %s",
			header("source target weight"), header("index source target"))
	}
	return nil
}
