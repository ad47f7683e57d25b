package datafile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rhoscope/dynamics/graph"
)

// Files that hold the path through four nodes.
var pathFiles = map[string]string{
	"plain":              "# from to\n1 2\n2 3\n3 4\n",
	"both ways, a loop":  "1 2\n2 1\n2 3\n3 4\n3 3\n",
	"names":              "ann bob\nbob cy\ncy dee\n",
	"names like u, v":    "u v\nv w\nw x\n",
	"header":             "Source,Target\r\nZürich 1,\"Bern, BE\"\r\n\"Bern, BE\",Genf\r\nZu\u0308rich 1,Sion\r\n",
	"unknown header":     "person,friend\n1,2\n2,3\n3,4\n",
	"title":              "Links of the test bed\n\n1 2\n2 3\n3 4\n",
	"Gephi":              "Id,Target,Source,Type,Weight\n7,1,2,Undirected,1\n8,2,3,Undirected,1\n9,3,4,Undirected,1\n",
	"pandas":             ",0,1\n0,11,12\n1,12,13\n2,13,14\n",
	"pandas, named":      ",source,target,weight\n0,a,b,1.0\n1,b,c,1.0\n2,c,d,1.0\n",
	"R table":            "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" \"d\"\n",
	"savetxt":            "1.0e+00 2.0e+00 1.0e+00\n2 3.0 1\n3 4 1\n",
	"networkx":           "(0, 0) (0, 1) {}\n(0, 1) (0, 2) {'colour': 'red', 'weight': np.float64(1.0)}\n(0, 2) (0, 3) {'weight': 1}\n",
	"networkx, commas":   "a,b,{'x': 2, 'weight': 1}\nb,c,{}\nc,d,{}\n",
	"adjacency":          ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,1\nd,0,0,1,0\n",
	"adjacency, savetxt": "# a b c d\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n",
	"notes":              ",source,target,note,label\n0,a,b\n1,b,c,x\n2,c,d,x,y\n",
	"adjacency, bare":    "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n",
	"JSON":               "[[1, 2], [2, 3], [3, 4]]",
	"Matrix Market":      "%%MatrixMarket matrix coordinate pattern general\n4 4 3\n1 2\n3 2\n3 4\n",
	"npy":                npyFile("<i2", "True", "(3, 2)", []int16{1, 2, 3, 2, 3, 4}),
}

var faultyEdges = map[string]string{
	"1 2 1\n2 3 -4\n":                      ", line 2: the edge from",
	"1 2 1\n2 1 3\n":                       ", line 2: the edge between",
	"1 2 1\n2 3 1\n3 4\n":                  `, line 3: "3 4" has 2 cells`,
	"a b\nb c 2\nc d 3\n":                  `, line 1: "a b" has 2 cells`,
	"1 2\n2 3\n3\n":                        `, line 3: "3" has 1 cell`,
	"1,2\n2,NaN\n":                         ", line 2: a node is missing",
	"1 2 {'weight': 1}\n2 3 {'weight': 2":  ", line 2: ",
	"1 2 {'weight': None}\n":               `, line 1: "None" is not`,
	"person,friend\nann,bob\nbob,cy\n":     `, line 1: "person,friend" may be a header`,
	"source,target,km\n1,2,7\n":            `, line 1: the column "km" may`,
	"source,target\n":                      ", line 1: no edges",
	"1 2 1 99\n2 3 1 99\n":                 ", line 1: the rows have 4 cells",
	"[[1, 2.5], [2, 3]]":                   ": row 1 joins",
	"0 1 0 0\n2 0 1 0\n0 1 0 1\n0 0 1 0\n": ": the edge between",
}

func TestFormsOfOneGraph(t *testing.T) {
	for name, text := range pathFiles {
		e, err := ReadEdges(t.Context(), name, strings.NewReader(text), nil)
		if err != nil || !sameSpectrum(e.Graph, graph.Path(4)) {
			t.Errorf("%s: got %+v, %v", name, e, err)
		}
	}
}

func TestFaultyEdges(t *testing.T) {
	var large strings.Builder
	for i := range graph.MaxNodes/2 + 2 {
		fmt.Fprintln(&large, 2*i, 2*i+1)
	}
	check := func(text, want string) {
		if _, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err == nil || !strings.HasPrefix(err.Error(), "g"+want) {
			t.Errorf("%.60q: got %v, want g%s", text, err, want)
		}
	}
	check(large.String(), ", line 500002: the graph is too large")
	for text, want := range faultyEdges {
		check(text, want)
	}
}

func TestSummaryOfEdges(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 0.5\n2 1 0.5\n3 3 1\n8 9 1\n": "5 nodes and 2 weighted edges, in 3 separate parts, from text; left out: 1 loop, 1 repeated edge",
		"0 1 1\n1 0 1\n1 1 0\n":            "3 nodes and 3 edges from an adjacency matrix in text",
		"ann,bob\nbob,Ann\n":               `3 nodes and 2 edges from CSV; "Ann" and "ann" are different nodes`,
	} {
		if e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err != nil || e.Summary() != want {
			t.Errorf("%q: got %+v, %v", text, e, err)
		}
	}
}

func TestEndlessRepeatsAreRefused(t *testing.T) {
	text := strings.Repeat("1 2\n2 2\n", maxIdleEdges/2+10)
	if _, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err == nil || !strings.Contains(err.Error(), "repeat an edge") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMillionEdges(b *testing.B) {
	var text []byte
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1_000_000 {
		text = fmt.Appendln(text, rng.IntN(2000), rng.IntN(2000))
	}
	for b.Loop() {
		if _, err := ReadEdges(b.Context(), "g", bytes.NewReader(text), nil); err != nil {
			b.Fatal(err)
		}
	}
}
