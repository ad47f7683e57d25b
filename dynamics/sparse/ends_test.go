package sparse

import (
	"math"
	"slices"
	"testing"

	"rhoscope/dynamics/internal/numtest"
)

// A probe often has less than one eigenvalue's weight at such an end, and that must stand.
func TestAPairTooCloseToCountLeavesNoBias(t *testing.T) {
	numtest.Long(t)
	const shuffles, weak = 8, 0.5e-3
	g := line(9, true).times(line(9, true)).times(line(2, false).scaled(weak)).times(line(2, false).scaled(weak * (1 + 3e-8)))
	mean := 0.0
	for seed := range shuffles {
		found := stages(t, NewLaplacian(len(g.values), slices.Values(g.shuffled(seed))))
		errs, stated := compare(t, found[len(found)-1].List, g.values, 0)
		mean += errs[0] / stated[0] / shuffles
	}
	if !(math.Abs(mean) < 3/math.Sqrt(shuffles)) {
		t.Errorf("J is off by %.2f stated errors on average", mean)
	}
}

func TestTheBulkUnderALoneLargeEigenvalueIsNotTakenForZeros(t *testing.T) {
	const penalty = 4e6
	g := line(30, false).times(line(30, false))
	entries := []Entry{{0, 0, penalty}}
	for _, e := range g.edges {
		entries = append(entries, e, Entry{e.Row, e.Row, 1}, Entry{e.Column, e.Column, 1})
	}
	for i := range g.values {
		entries = append(entries, Entry{i, i, 1})
	}
	a := New(len(g.values), slices.Values(entries))
	values, err := Densely(t.Context(), a.part(0), nil)
	if err != nil {
		t.Fatal(err)
	}
	found := stages(t, a)
	last := found[len(found)-1]
	if errs, stated := compare(t, last.List, values, 0); !last.List.Estimated() || !(math.Abs(errs[0]) < 4*stated[0]) {
		t.Errorf("J is off by %v, and is said to be by %v (%q)", errs[0], stated[0], last.Method)
	}
}

func TestMIsNotTheMeanOfACluster(t *testing.T) {
	const n, apart = 2000, 3e-5
	for _, m := range []float64{1e-3, 1e-7} {
		var entries []Entry
		for i := range n {
			lambda := m * (1 + apart)
			if i == 0 {
				lambda = m
			} else if i > n-100 {
				lambda = float64(i) / (n - 1)
			}
			entries = append(entries, Entry{i, i, lambda})
		}
		q := quadrature{run: newRun(New(n, slices.Values(entries)), 1, 0)}
		for settled := false; !settled; settled = q.settled() {
			if err := q.stepTo(t.Context(), q.nextCheck(), func() {}); err != nil || q.depth > 1000 {
				t.Fatalf("m = %v is not found in %d steps (%v)", m, q.depth, err)
			}
		}
		if got := q.ends.first().Lambda; !(math.Abs(got/m-1) < 5e-7) {
			t.Errorf("m is %v, want %v", got, m)
		}
	}
}
