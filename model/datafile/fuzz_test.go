package datafile

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
)

func checkMessage(t *testing.T, text string) {
	if text != model.Printable(text) || len(text) > 4000 {
		t.Errorf("%q is not one short line of plain text", text)
	}
}

// fuzzHessian starts from the samples that begin with a prefix, and keeps that prefix, so that the
// search stays in one format.
func fuzzHessian(f *testing.F, prefix string, more ...string) {
	for _, text := range slices.Concat(slices.Sorted(maps.Values(listFiles)), slices.Sorted(maps.Values(matrixFiles)),
		slices.Sorted(maps.Keys(faultyHessians)), more) {
		if rest, has := strings.CutPrefix(text, prefix); has {
			f.Add(rest)
		}
	}
	f.Fuzz(func(t *testing.T, rest string) {
		h, err := ReadHessian(t.Context(), "h", strings.NewReader(prefix+rest), nil)
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		checkMessage(t, h.Summary())
		if h.IsWeighted() && len(spectrum.NewWeighted(h.Weighted()).Values()) == 0 {
			t.Errorf("no weight in %+v", h)
		}
		if h.Rows > 100 && h.Values == nil {
			return // too large to spell out
		}
		if values := h.Dense(); len(values) == 0 || len(values) != h.Rows*h.Columns || floats.HasNaN(values) {
			t.Errorf("got %+v", h)
		}
	})
}

func FuzzReadHessian(f *testing.F) { fuzzHessian(f, "") }
func FuzzReadMarket(f *testing.F)  { fuzzHessian(f, "%%MatrixMarket matrix ") }
func FuzzReadNumPy(f *testing.F)   { fuzzHessian(f, "\x93NUMPY") }

func FuzzReadGzip(f *testing.F) {
	fuzzHessian(f, gzipMagic, gzipped(listFiles["column"]), gzipped("1\n")+gzipped("2\n"))
}

func FuzzReadArchive(f *testing.F) { fuzzHessian(f, "PK", savedFiles(f, "matrix-*.npz")...) }

func FuzzReadWeighted(f *testing.F) {
	fuzzHessian(f, "eigenvalue,weight", "eigenvalue,weight\n-0.5,0.25\n7,0.5\n7,0.25\n")
}

func FuzzReadEdges(f *testing.F) {
	for _, text := range pathFiles {
		f.Add(text)
	}
	for text := range faultyEdges {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := ReadEdges(t.Context(), "g", strings.NewReader(text), nil)
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		checkMessage(t, e.Summary())
		if slices.ContainsFunc(e.Graph.Edges, func(edge graph.Edge) bool {
			return edge.From >= edge.To || edge.To >= e.Graph.Nodes || !(edge.Weight > 0)
		}) {
			t.Errorf("got %+v", e)
		}
	})
}

func FuzzReadPlant(f *testing.F) {
	for text := range plantFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ReadPlant(t.Context(), "p", strings.NewReader(text))
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		checkMessage(t, p.Summary())
		if rows, columns := p.B.Dims(); rows != p.States() || columns != p.Inputs() || math.IsNaN(p.Q.Trace()) {
			t.Errorf("got %+v", p.Plant)
		}
	})
}

func FuzzReadProblem(f *testing.F) {
	for text := range problemFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ReadProblem(t.Context(), "p", strings.NewReader(text))
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		checkMessage(t, p.Summary())
		if !(0 < p.M && p.M <= p.L) || math.IsInf(p.L, 0) || floats.HasNaN(p.Singular) {
			t.Errorf("got %+v", p.Quadratic)
		}
	})
}
