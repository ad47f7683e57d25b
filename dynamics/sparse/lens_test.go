package sparse

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/internal/numtest"
)

func (g known) scaled(by float64) known {
	g = known{slices.Clone(g.edges), slices.Clone(g.values)}
	for i := range g.edges {
		g.edges[i].Value *= by
	}
	floats.Scale(by, g.values)
	return g
}

// plate is the square of the Laplacian of a free grid, as in a stiffness matrix. It has one zero.
func plate(long, wide int) (*Matrix, []float64) {
	g := line(long, false).times(line(wide, false))
	a, sums := g.hessian(0), map[[2]int]float64{}
	for k := range a.rows() {
		columns, values := a.row(k)
		for p, i := range columns {
			for q, j := range columns {
				if i <= j {
					sums[[2]int{int(i), int(j)}] += values[p] * values[q]
				}
			}
		}
	}
	var entries []Entry
	for at, value := range sums {
		entries = append(entries, Entry{at[0], at[1], value})
	}
	slices.SortFunc(entries, func(p, q Entry) int { return (p.Row-q.Row)*a.rows() + p.Column - q.Column })
	floats.Mul(g.values, g.values)
	return New(a.rows(), slices.Values(entries)), g.values
}

func TestAFactorSolvesAndCounts(t *testing.T) {
	for name, g := range map[string]known{
		"grid": line(9, false).times(line(10, true)).times(line(11, false)), "hubs": grown(t, 400, 3, 2),
		"parts": line(60, false).beside(line(9, true).times(line(9, true))),
	} {
		for _, shift := range []float64{-0.01, 0.377} {
			a := g.hessian(0)
			f, err := a.dissect(t.Context()).factorise(t.Context(), 2, shift)
			if want := floats.Count(func(x float64) bool { return x < 2*shift }, g.values); err != nil || f.below != want {
				t.Fatalf("%s: %d eigenvalues under %v, want %d (%v)", name, f.below, shift, want, err)
			}
			b := newRun(a, 1, 0).now
			x, left := slices.Clone(b), slices.Clone(b)
			f.solve(x)
			f.residual(left, b, x)
			if i := slices.IndexFunc(left, func(r across) bool { return !(floats.Norm(r[:], 2) < 1e-7) }); i >= 0 {
				t.Errorf("%s, shift %v: row %d leaves %v", name, shift, i, left[i])
			}
		}
	}
}

func TestALensFindsTheEndsOfIllConditionedMatrices(t *testing.T) {
	numtest.Long(t)
	layers := line(8, false).times(line(8, false)).times(line(9, false).scaled(0.3e-9))
	beam, beamValues := plate(700, 2)
	for name, c := range map[string]struct {
		a      *Matrix
		values []float64
	}{
		"beam":        {beam, beamValues},
		"weak layers": {NewLaplacian(len(layers.values), slices.Values(layers.edges)), layers.values},
	} {
		_, exponent := math.Frexp(c.a.bound())
		r := &reduction{laplacian: c.a.laplacian, unit: math.Ldexp(1, exponent)}
		r.quadrature.run = newRun(c.a, r.unit, 0)
		_ = r.quadrature.stepTo(t.Context(), 300, func() {})
		r.quadrature.settled()
		s, err := r.magnify(t.Context(), c.a.dissect(t.Context()), ignore)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, ridge := range []float64{0, 1e-6, 0.03} {
			errs, stated := compare(t, s.List, c.values, ridge)
			for i := range errs {
				if !(math.Abs(errs[i]) < 4*stated[i]) {
					t.Errorf("%s, ridge %v: J is off by %v, and is said to be by %v", name, ridge, errs[i], stated[i])
				}
			}
		}
	}
}

func TestATinyRidgeHasItsDigits(t *testing.T) {
	numtest.Long(t)
	const ridge = 0x1p-30
	g := line(101, true).times(line(100, true))
	s, err := g.hessian(ridge).Reduce(t.Context(), Densely, nil)
	if err != nil {
		t.Fatal(err)
	}
	floats.AddConst(ridge, g.values)
	compare(t, s.List, g.values, 0)
}

func TestALargePartTurnsToTheLensByItself(t *testing.T) {
	numtest.Long(t)
	const weak = 1e-9
	g := line(3, false).beside(line(22, true).times(line(22, true)).times(line(22, true)))
	g.edges = append(g.edges, Entry{0, 3, -weak})
	g.values[0] = weak * (1.0/3 + 1/float64(len(g.values)-3)) // to first order
	s, err := NewLaplacian(len(g.values), slices.Values(g.edges)).Reduce(t.Context(), Densely, nil)
	if err != nil {
		t.Fatal(err)
	}
	if errs, stated := compare(t, s.List, g.values, 0); !(math.Abs(errs[0]) < 4*stated[0]) {
		t.Errorf("J is off by %v, and is said to be by %v", errs[0], stated[0])
	}
}

// A long run finds lone low modes again and again, and the copies must not hide that they are known.
func TestRefiningKeepsTheLowModesThatWereTakenOut(t *testing.T) {
	numtest.Long(t)
	g := line(60, false).times(line(60, false)).times(line(3, false).scaled(1e-8))
	for seed := range 2 {
		for i, s := range stages(t, NewLaplacian(len(g.values), slices.Values(g.shuffled(seed)))) {
			if errs, _ := compare(t, s.List, g.values, 0); !(math.Abs(errs[0]) < 1e-4) {
				t.Fatalf("at stage %d J is off by %v", i, errs[0])
			}
		}
	}
}

// A tuned method has as much noise within m of L as at m, even if m stands alone or is another part's.
func TestEigenvaluesNearLStayApartWhateverSetsM(t *testing.T) {
	crowded := line(12, false).times(line(12, false)).times(line(3, false).scaled(0x1p-26))
	entries, values := crowded.scaled(-1).edges, []float64{0x1p-26}
	for _, e := range crowded.edges {
		entries = append(entries, Entry{e.Row, e.Row, e.Value}, Entry{e.Column, e.Column, e.Value})
	}
	for i, lambda := range crowded.values {
		entries, values = append(entries, Entry{i, i, 9}), append(values, 9-lambda)
	}
	n := len(crowded.values)
	for _, c := range []struct {
		a     *Matrix
		exact []float64
	}{{New(n, slices.Values(entries)), values[:1:1]}, {New(n+1, slices.Values(append(entries, Entry{n, n, values[0]}))), nil}} {
		s, err := (&reduction{exact: c.exact}).estimate(t.Context(), c.a, ignore)
		if err != nil {
			t.Fatal(err)
		}
		if errs, stated := compare(t, s.List, values, 0); !(math.Abs(errs[0]) < min(4*stated[0], 0.01)) {
			t.Errorf("with %v exact, J is off by %v, and is said to be by %v", c.exact, errs[0], stated[0])
		}
	}
}
