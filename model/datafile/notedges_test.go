package datafile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/graph"
)

func sameSpectrum(g, h *graph.Graph) bool {
	var a, b mat.EigenSym
	return g.Nodes == h.Nodes && a.Factorize(g.Laplacian(), false) && b.Factorize(h.Laplacian(), false) &&
		floats.EqualApprox(a.RawValues(), b.RawValues(), 1e-10)
}

// sample is a connected graph, with the means to write it as other programs do.
type sample struct{ *graph.Graph }

// randomGraph is a path, a ring, a tree or a tree with more edges, numbered at random.
func randomGraph(rng *rand.Rand, shape, nodes int) sample {
	g, name := &graph.Graph{Nodes: nodes}, rng.Perm(nodes)
	join := func(i, j int) {
		if e := (graph.Edge{From: min(name[i], name[j]), To: max(name[i], name[j]), Weight: 1}); i != j && !slices.Contains(g.Edges, e) {
			g.Edges = append(g.Edges, e)
		}
	}
	for i := 1; i < nodes; i++ {
		if shape < 2 {
			join(i-1, i)
		} else {
			join(rng.IntN(i), i)
		}
		if shape == 3 {
			join(rng.IntN(nodes), i)
		}
	}
	if shape == 1 {
		join(0, nodes-1)
	}
	return sample{g}
}

// edges writes each edge's nodes, counted from 1, and a time. The format may leave out the last.
func (s sample) edges(format string) (text string) {
	for k, e := range s.Edges {
		text += fmt.Sprintf(format, e.From+1, e.To+1, 1_100_000_000+977*k)
	}
	return text
}

// lists writes each node with its degree, and then its neighbours: all of them, or those after it.
func (s sample) lists(node, neighbour, end string, all bool) (text string) {
	for i := range s.Nodes {
		others, degree := "", 0
		for _, e := range s.Edges {
			if e.From == i || all && e.To == i {
				others, degree = others+fmt.Sprintf(neighbour, e.From+e.To-i+1), degree+1
			}
		}
		text += strings.NewReplacer("NODE", fmt.Sprint(i+1), "DEGREE", fmt.Sprint(degree)).Replace(node) + others + end
	}
	return text
}

const pair = "%[1]d %[2]d\n"

// readable holds the texts that must give the graph.
func (s sample) readable() map[string]string {
	return map[string]string{
		"SNAP":                 "# Undirected graph\n# FromNodeId\tToNodeId\n" + s.edges("%[1]d\t%[2]d\n"),
		"KONECT":               "% sym unweighted\n% 9 9 9\n" + s.edges(pair),
		"networkx":             s.edges("%d %d {'time': %d}\n"),
		"networkx, Weight":     s.edges("%d %d {'km': %d, 'Weight': 1}\n"),
		"SIF, headed":          "source type target\n" + s.edges("n%[1]d pp n%[2]d\n"),
		"weights":              s.edges("%[1]d %[2]d 1\n"),
		"times, commented":     "# SRC DST UNIXTS\n" + s.edges("%d %d %d\n"),
		"times, headed":        "u,v,time\n" + s.edges("%d,%d,%d\n"),
		"times first":          "# timestamp,from,to\n" + s.edges("%[3]d,%[1]d,%[2]d\n"),
		"weights and times":    "source target weight time\n% sym positive\n" + s.edges("%d %d 1 %d\n"),
		"two files, joined":    strings.Repeat("source,target\n"+s.edges("%[1]d,%[2]d\n"), 2),
		"sections in comments": "# ring\n" + s.edges(pair) + "# again\n" + s.edges(pair),
	}
}

// refused holds texts, each with the word that its refusal must have.
func (s sample) refused() map[string]string {
	n, m := s.Nodes, len(s.Edges)
	counts := fmt.Sprintf("%d %d\n", n, m)
	return map[string]string{
		counts + s.edges(pair):                                       "count the nodes",
		counts + s.edges("%[1]d %[2]d 2.5\n"):                        "count the nodes",
		counts + s.edges(pair+"%[2]d %[1]d\n"):                       "count the nodes",
		fmt.Sprintln(n) + s.edges(pair):                              "count the nodes",
		fmt.Sprintln(n, n, m) + s.edges(pair):                        "count the nodes",
		counts + s.edges(pair) + "0 0\n":                             "count the nodes",
		fmt.Sprintln(n, 2*m) + s.edges(pair):                         "count the nodes",
		s.edges("%[1]d %[2]d {'capacity': 4}\n"):                     `"capacity"`,
		s.edges("n%[1]d pp n%[2]d\n"):                                "SIF",
		s.edges("Ann N%[1]d E%[2]d\n"):                               "names have spaces",
		"c a graph\np edge " + counts + s.edges("e "+pair):           "DIMACS",
		"p sp " + counts + s.edges("a %[1]d %[2]d 7\n"):              "DIMACS",
		"p tw " + counts + s.edges(pair):                             "DIMACS",
		counts + s.lists("", " %d", "\n", true):                      "METIS",
		fmt.Sprintln(n, m, "001") + s.lists("", "%d 7 ", "\n", true): "METIS",

		s.lists("NODE", " %d", "\n", false):                            "adjacency list",
		s.lists("NODE", " %d", "\n", true):                             "adjacency list",
		s.lists("NODE:", " %d", "\n", true):                            "adjacency list",
		"#a.py\n# GMT Mon\n# \n" + s.lists("NODE", " %d", "\n", false): "adjacency list",
		s.lists("NODE DEGREE\n", "%d {}\n", "", false):                 "multiline adjacency list",
		s.lists("# NODE\n", "%d 2.5\n", "", false):                     "LGL",
		"1 Ann\n2 Bob\n#\n" + s.edges(pair):                            "Trivial Graph",

		s.edges("%d %d %d\n"):                                                                 "timestamps",
		s.edges("%d %d %d000\n"):                                                              "timestamps",
		"% sym positive\n" + s.edges("%d %d 1 %d\n"):                                          "source target weight time",
		"# from to km\n" + s.edges("%[1]d %[2]d 12\n"):                                        `"km"`,
		"1 1 2\n" + s.edges("%[1]d %[2]d -1\n"):                                               "Laplacian",
		s.edges("  (%[1]d, %[2]d)\t1.0\n"):                                                    "printed sparse matrix",
		"Links of the lab\nperson,friend\n" + s.edges("n%[1]d,n%[2]d\n"):                      "may be a header",
		"Network 1\n" + s.edges(pair):                                                         "may be a header",
		"nodes 9\nedges 8\n" + s.edges(pair):                                                  "may be a header",
		"ann n1 2\n" + s.edges("n%[1]d n%[2]d\n"):                                             "has 3 cells",
		"0,1\n" + s.edges("n%[1]d,n%[2]d\n"):                                                  "may be a header",
		"ann,#n1\n" + s.edges("#n%[1]d,#n%[2]d\n"):                                            "may be a comment",
		"*Vertices 9\n*Edges\n" + s.edges(pair):                                               "Pajek",
		"graph {\n" + s.edges("%[1]d -- %[2]d;\n") + "}":                                      "DOT",
		"dl n=9\nformat=edgelist1\ndata:\n" + s.edges(pair):                                   "UCINET",
		"<?xml version='1.0'?>\n<graphml>\n":                                                  "GraphML",
		"Creator \"x\"\ngraph\n[\n" + s.edges("  edge [ source %[1]d target %[2]d ]\n") + "]": "GML",
	}
}

func TestAGraphIsReadRightlyOrRefusedByName(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 60 {
		nodes := 6 + rng.IntN(30)
		if trial < 4 { // longer than what is read ahead
			nodes += sampleLines
		}
		s := randomGraph(rng, trial%4, nodes)
		for name, text := range s.readable() {
			if e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err != nil || !sameSpectrum(e.Graph, s.Graph) {
				t.Errorf("%s, %.80q: got %+v, %v", name, text, e, err)
			}
		}
		for text, want := range s.refused() {
			if e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.80q: got %+v, %v; want %s", text, e, err, want)
			}
		}
	}
}

// Small whole weights make a list of edges look most like a list of neighbours.
func TestAListOfEdgesIsRarelyDoubtedAndNeverMistaken(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	doubted := 0
	const trials = 3000
	for trial := range trials {
		s, header, text := randomGraph(rng, trial%4, 5+rng.IntN(12)), "source target\n", ""
		for k, e := range s.Edges {
			ends := []int{e.From + trial%2, e.To + trial%2}
			rng.Shuffle(2, func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
			if trial%3 == 0 {
				text += fmt.Sprintln(ends[0], ends[1])
			} else {
				header, s.Edges[k].Weight = "source target weight\n", float64(1+rng.IntN(5))
				text += fmt.Sprintln(ends[0], ends[1], s.Edges[k].Weight)
			}
		}
		e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil)
		if err != nil && strings.Contains(err.Error(), "may be an edge") {
			doubted++
			e, err = ReadEdges(t.Context(), "g", strings.NewReader(header+text), nil)
		}
		if err != nil || !sameSpectrum(e.Graph, s.Graph) {
			t.Errorf("%q: got %+v, %v", text, e, err)
		}
	}
	if doubted > trials/100 {
		t.Errorf("%d of %d were doubted", doubted, trials)
	}
}

func TestTheSidesOfABipartiteGraphAreApart(t *testing.T) {
	e, err := ReadEdges(t.Context(), "g", strings.NewReader("% bip unweighted\n% 6 3 4\n1 1\n1 2\n2 2\n2 3\n3 3\n3 4\n"), nil)
	if err != nil || !sameSpectrum(e.Graph, graph.Path(7)) {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestASmallSquareIsReadAsWhatItCanBe(t *testing.T) {
	for text, want := range map[string]*graph.Graph{
		"0 1 0\n0 0 1\n0 0 0\n":    graph.Path(3),
		"1 1 0\n1 1 1\n0 1 1\n":    graph.Path(3),
		"-1 1 0\n1 -2 1\n0 1 -1\n": graph.Path(3),
		"0 1 1\n1 2 1\n2 3 1\n":    graph.Path(4),
		"start end\nend x\nx y\n":  graph.Path(4),
	} {
		if e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err != nil || !sameSpectrum(e.Graph, want) {
			t.Errorf("%q: got %+v, %v", text, e, err)
		}
	}
}

func TestAFirstColumnOfTimesOrRowNumbersIsNotNodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for trial := range 40 {
		s, indexed := randomGraph(rng, trial%4, 12+rng.IntN(30)), ""
		for k, e := range s.Edges {
			indexed += fmt.Sprintln(k, e.From, e.To)
		}
		for header, text := range map[string]string{"index source target": indexed, "time source target": s.edges("%[3]d %[1]d %[2]d\n")} {
			if _, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil); err == nil || !strings.Contains(err.Error(), header) {
				t.Errorf("%.60q: got %v", text, err)
			}
			if e, err := ReadEdges(t.Context(), "g", strings.NewReader(header+"\n"+text), nil); err != nil || !sameSpectrum(e.Graph, s.Graph) {
				t.Errorf("%.60q under its header: got %v", text, err)
			}
		}
	}
}

func TestKeysAreNamedAsColumnsAre(t *testing.T) {
	for _, key := range []string{"weight", "Weight", "value"} {
		e, err := ReadEdges(t.Context(), "g", strings.NewReader("0 1 {'"+key+"': 4}\n1 2 {}\n"), nil)
		if err != nil || e.Graph.Edges[0].Weight+e.Graph.Edges[1].Weight != 5 {
			t.Errorf("%s: got %+v, %v", key, e, err)
		}
	}
}

func TestAListThatStartsFromZeroIsReadWhole(t *testing.T) {
	e, err := ReadEdges(t.Context(), "g.csv", strings.NewReader("0,1\n1,2\n2,3\n"), nil)
	if err != nil || len(e.Graph.Edges) != 3 || !strings.Contains(e.Summary(), "taken as an edge") {
		t.Fatalf("got %v, %v", e, err)
	}
}
