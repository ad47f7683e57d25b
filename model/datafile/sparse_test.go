package datafile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
)

func TestASparseTableHasTheEigenvaluesOfItsDenseForm(t *testing.T) {
	const lower = "%%MatrixMarket matrix coordinate real symmetric\n5 5 5\n1 1 2\n4 1 -1.5\n2 5 3\n5 5 1\n3 2 0\n"
	for _, file := range append(savedFiles(t, "matrix-c*.npz"), lower) {
		table, _ := ReadHessian(t.Context(), "h", strings.NewReader(file), nil)
		want, _ := eigen.Symmetric(t.Context(), table.Rows, table.Dense(), nil)
		matrix, _, err := table.Sparse()
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := matrix.Reduce(t.Context(), sparse.Densely, nil); !floats.EqualApprox(got.List.Values(), want, 1e-13) {
			t.Errorf("got %v, want %v", got.List.Values(), want)
		}
	}
	table, _ := ReadHessian(t.Context(), "h", strings.NewReader(strings.Replace(lower, "symmetric", "general", 1)), nil)
	if _, _, err := table.Sparse(); err == nil || !strings.Contains(err.Error(), "entry (4, 1) is -1.5 but (1, 4) is 0") {
		t.Errorf("one triangle of a general matrix gives %v", err)
	}
}

func TestWeightedTables(t *testing.T) {
	want := []spectrum.Node{{Lambda: 0.5, Weight: 1}, {Lambda: 7, Weight: 2}}
	for _, text := range []string{"eigenvalue,count\n0.5,1\n7,2\n", "Weight\tλ\n1\t0.5\n2\t7\n", ",eigenvalues,weights\n0,0.5,1.0\n1,7,2.0\n", "eigenvalue;count\r\n0,5;1\r\n7;2\r\n",
		"# eigenvalue weight\n0.5 1\n7 2\n"} {
		if h, err := ReadHessian(t.Context(), "h", strings.NewReader(text), nil); err != nil || !h.IsWeighted() || !slices.Equal(h.Weighted(), want) {
			t.Errorf("%q: got %+v, %v", text, h, err)
		}
	}
	for text, cause := range map[string]string{
		"eigenvalue,count\n1,-1\n2,3\n": "negative", "eigenvalue,count\n1,0\n": "add up to 0", "1.5,2\n3,4\n5,6\n": "eigenvalue,weight",
		"eigenvalue,density\n1,2\n3,4\n": "eigenvalue,weight", "eigenvalue,count\n,1\n2.25,3\n7,2\n": "line 2: a cell is empty",
		"eigenvalue,count\n1,\n2,\n": `line 2: the column "count" has no number`,
	} {
		if _, err := ReadHessian(t.Context(), "h", strings.NewReader(text), nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestSparseLimits(t *testing.T) {
	const banner = "%%MatrixMarket matrix coordinate real general\n"
	for size, cause := range map[string]string{"1000001 1000001 1": "1000000 rows", "9 9 20000001": "too many entries", "1000000 1000000 20000000": "cut short"} {
		if _, err := ReadHessian(t.Context(), "h", strings.NewReader(banner+size+"\n1 1 1\n"), nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", size, err)
		}
	}
}

func TestThePlainSplitIsTheUsualOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, separator := range " ,;\t" {
		rs := &records{lines: &lines{}}
		rs.cut(separator)
		for range 2000 {
			text := make([]byte, 1+rng.IntN(9))
			for i := range text {
				text[i] = "12.-e ,;\t"[rng.IntN(9)]
			}
			if rs.splitPlain(string(text)) {
				plain := slices.Clone(rs.plain)
				if usual := rs.split(string(text) + " # note"); !slices.Equal(plain, usual) {
					t.Errorf("%q: got %q, want %q", text, plain, usual)
				}
			}
		}
	}
}
