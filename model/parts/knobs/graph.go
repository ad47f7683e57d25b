package knobs

import (
	"context"
	"fmt"
	"io"
	"math"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/figure"
)

// The named graphs.
const (
	Torus    = "torus"
	Ring     = "ring"
	Path     = "path"
	Star     = "star"
	Complete = "complete"
)

// maxTorusDim is the most dimensions in which a torus of side 3 has no more than spectrum.MaxNodes.
const maxTorusDim = 17

// The handles of the knobs.
const (
	graphKind model.ChoiceKnob           = "graph"
	dimension model.NumberKnob           = "d"
	side      model.NumberKnob           = "side"
	nodes     model.NumberKnob           = "nodes"
	edgeFile  model.FileKnob[*EdgesFile] = "edges"
)

// Graph is the knobs that choose a graph: graph, d, side, nodes and edges. PoseNetwork reads them.
func Graph() []*model.Knob {
	const meaning = "graph"
	return []*model.Knob{
		graphKind.Declare(model.Knob{
			Meaning: meaning, Default: model.Text(Torus),
			Help: "which nodes are neighbours",
			Choices: []model.Option{
				{Name: Torus, Help: "a grid in d dimensions that wraps around"},
				{Name: Ring, Help: "a cycle"},
				{Name: Path, Help: "a line"},
				{Name: Star, Help: "one hub joined to every other node"},
				{Name: Complete, Help: "every node joined to every other"},
			},
			OverruledBy: overruledByEdges,
		}),
		dimension.Declare(model.Knob{
			Kind: model.Integer, Meaning: meaning, Default: model.Number(2), Min: 1, Max: maxTorusDim,
			Help:  "the dimension of the torus",
			Nudge: model.Add(1), Slider: model.Linear(1, 6), OverruledBy: onlyForTorus(true),
		}),
		side.Declare(model.Knob{
			Kind: model.Integer, Meaning: meaning, Default: model.Number(20), Min: 3, Max: spectrum.MaxNodes,
			Help:  "the nodes along each axis of the torus, which has side^d in all",
			Nudge: model.Round, OverruledBy: onlyForTorus(true),
			Range: func(s model.Scenario) (lo, hi float64, why string) {
				why = fmt.Sprintf("when d is %d, for at most %s nodes", dimension.Int(s), figure.Exact(spectrum.MaxNodes))
				return 3, float64(LongestSide(dimension.Int(s), spectrum.MaxNodes)), why
			},
			Slider: func(s model.Scenario) figure.Axis {
				return figure.Axis{Min: 3, Max: float64(LongestSide(dimension.Int(s), spectrum.MaxNodes)), Log: true}
			},
		}),
		nodes.Declare(model.Knob{
			Kind: model.Integer, Meaning: meaning, Default: model.Number(50), Min: 2, Max: spectrum.MaxNodes,
			Help:  "the nodes of a ring, path, star or complete graph",
			Nudge: model.Round, Slider: model.Log(2, 1e6), OverruledBy: onlyForTorus(false),
			Derive: func(s model.Scenario) (model.Setting, bool) {
				if onlyForTorus(false)(s) == nil {
					return model.Setting{}, false
				}
				return model.Number(float64(PoseNetwork(s).Nodes())), true
			},
			ByHand: func(s model.Scenario) model.Scenario { // only as a ring can a torus have any number of nodes
				if graphKind.In(s) == Torus {
					return graphKind.Set(s, Ring)
				}
				return s
			},
			Range: func(s model.Scenario) (lo, hi float64, why string) {
				if graphKind.In(s) == Ring {
					return 3, spectrum.MaxNodes, "for a ring"
				}
				return 2, spectrum.MaxNodes, ""
			},
		}),
		edgeFile.Declare(model.Knob{
			Meaning: meaning, Unset: "none",
			Help: "your own graph: a file with two nodes and an optional weight on each line, or an adjacency matrix",
			Load: loadEdges,
		}),
	}
}

// EdgesFile is the user's graph, with the spectrum of its Laplacian.
type EdgesFile struct {
	*datafile.Edges
	eigenvalues
}

// Summary says what was read, and whether its spectrum is an estimate.
func (f *EdgesFile) Summary() string { return f.Edges.Summary() + f.remark() }

// Refined is that of model.Estimate.
func (f *EdgesFile) Refined(ctx context.Context, progress func(float64)) (model.Estimate, error) {
	return f.refined(ctx, progress, func(next eigenvalues) model.Estimate { return &EdgesFile{f.Edges, next} })
}

// Replica is that of model.Estimate.
func (f *EdgesFile) Replica(i int) model.Data { return &EdgesFile{f.Edges, f.replica(i)} }

func loadEdges(ctx context.Context, name string, r io.Reader, progress func(float64)) (model.Data, error) {
	reading, solving := stages(progress)
	edges, err := datafile.ReadEdges(ctx, name, r, reading)
	if err != nil {
		return nil, err
	}
	found, err := edges.Graph.Reduce(ctx, solving)
	if err != nil {
		return nil, datafile.Named(name, err)
	}
	return &EdgesFile{edges, eigenvalues{found}}, nil
}

func overruledByEdges(s model.Scenario) model.Handle {
	if s.Sets(edgeFile) {
		return edgeFile
	}
	return nil
}

// onlyForTorus overrules a knob on every graph but the torus or, given false, on the torus.
func onlyForTorus(torus bool) func(model.Scenario) model.Handle {
	return func(s model.Scenario) model.Handle {
		if by := overruledByEdges(s); by != nil || (graphKind.In(s) == Torus) == torus {
			return by
		}
		return graphKind
	}
}

// LongestSide is the largest side that gives a torus in dim dimensions no more than so many nodes.
func LongestSide(dim, nodes int) int {
	return int(math.Pow(float64(nodes)+0.5, 1/float64(dim)))
}

// Network is the graph that the Graph knobs choose. It is comparable.
type Network struct {
	Kind     string          // one of the named graphs, or "" for the user's
	Dim      int             // of a torus; 1 for the other named graphs
	Size     int             // the side of a torus, or the nodes of another named graph
	Edges    *datafile.Edges // the user's graph, or nil
	Spectrum spectrum.Spectrum
}

// PoseNetwork returns the scenario's graph.
func PoseNetwork(s model.Scenario) Network {
	if edges, given := edgeFile.In(s); given {
		nonZero, _ := edges.List.Spectrum(0, 0) // Reduce has tried that
		return Network{Edges: edges.Edges, Spectrum: nonZero}
	}
	if kind := graphKind.In(s); kind != Torus {
		return NamedNetwork(kind, 1, nodes.Int(s))
	}
	return NamedNetwork(Torus, dimension.Int(s), side.Int(s))
}

// NamedNetwork returns a named graph with the given Dim and Size.
func NamedNetwork(kind string, dim, size int) Network {
	n := Network{Kind: kind, Dim: dim, Size: size}
	switch kind {
	case Path:
		n.Spectrum = spectrum.Path(size)
	case Star:
		n.Spectrum = spectrum.Star(size)
	case Complete:
		n.Spectrum = spectrum.Complete(size)
	default:
		n.Spectrum = spectrum.Torus(dim, size)
	}
	return n
}

// Graph lists the graph's edges, which takes memory in proportion to their number.
func (n Network) Graph() *graph.Graph {
	switch n.Kind {
	case "":
		return n.Edges.Graph
	case Path:
		return graph.Path(n.Size)
	case Star:
		return graph.Star(n.Size)
	case Complete:
		return graph.Complete(n.Size)
	}
	return graph.Torus(n.Dim, n.Size)
}

// Nodes counts the graph's nodes.
func (n Network) Nodes() int { return n.Spectrum.N() + n.Spectrum.Flat() }

// Components counts the graph's connected parts.
func (n Network) Components() int { return n.Spectrum.Flat() }

// Name says in a few words what kind of graph it is: "2-d torus", "ring", "your graph".
func (n Network) Name() string {
	switch n.Kind {
	case "":
		return "your graph"
	case Torus:
		return fmt.Sprintf("%d-d torus", n.Dim)
	case Complete:
		return "complete graph"
	}
	return n.Kind
}
