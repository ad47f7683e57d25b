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
	const cluster, rest = 4000, 900
	for _, c := range []struct {
		m, apart float64
		found    bool
	}{{1e-3, 4e-6, true}, {1e-8, 5e-5, false}} { // the second is closer than copies are
		var entries []Entry
		for i := range cluster {
			lambda := c.m * (1 + c.apart)
			if i == 0 || !c.found && i%2 == 0 {
				lambda = c.m
			}
			entries = append(entries, Entry{i, i, lambda})
		}
		for i := range rest {
			entries = append(entries, Entry{cluster + i, cluster + i, 0.1 + 0.8*float64(i)/rest})
		}
		entries = append(entries, Entry{cluster + rest, cluster + rest, 1})
		q, settled := quadrature{run: newRun(New(len(entries), slices.Values(entries)), 1, 0)}, false
		for ; !settled && q.depth < 400; settled = q.settled() {
			if err := q.stepTo(t.Context(), q.nextCheck(), func() {}); err != nil {
				t.Fatal(err)
			}
		}
		if got := q.ends.first().Lambda; (settled || c.found) && !(settled && math.Abs(got/c.m-1) < 5e-7) {
			t.Errorf("m is %v, want %v (settled: %v)", got, c.m, settled)
		}
	}
}
