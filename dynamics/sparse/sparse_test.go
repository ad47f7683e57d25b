package sparse

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

var trials = flag.Int("trials", 1, "shuffles of each matrix in the test of the stated error")

// known is a graph whose eigenvalues come by another route.
type known struct {
	edges  []Entry
	values []float64
}

func line(n int, closed bool) (g known) {
	period := 2 * n
	if closed {
		period, g.edges = n, []Entry{{n - 1, 0, -1}}
	}
	for i := range n {
		g.values = append(g.values, 4*math.Pow(math.Sin(math.Pi*float64(i)/float64(period)), 2))
		if i > 0 {
			g.edges = append(g.edges, Entry{i, i - 1, -1})
		}
	}
	return g
}

// grown has hubs, and weights that span so many decades. With one link for each new node it is a tree.
func grown(t testing.TB, n, links int, decades float64) (g known) {
	rng, ends := rand.New(rand.NewPCG(uint64(n), 1)), []int{0}
	for i := 1; i < n; i++ {
		for range links {
			if old := ends[rng.IntN(len(ends))]; old != i {
				g.edges, ends = append(g.edges, Entry{i, old, -math.Pow(10, decades*rng.Float64())}), append(ends, i, old)
			}
		}
	}
	values, err := Densely(t.Context(), NewLaplacian(n, slices.Values(g.edges)).part(0), nil)
	if err != nil {
		t.Fatal(err)
	}
	values[0], g.values = 0, values
	return g
}

// times is the Cartesian product, whose eigenvalues are all the sums.
func (g known) times(h known) (p known) {
	n := len(h.values)
	for i, x := range g.values {
		for _, y := range h.values {
			p.values = append(p.values, x+y)
		}
		for _, e := range h.edges {
			p.edges = append(p.edges, Entry{i*n + e.Row, i*n + e.Column, e.Value})
		}
	}
	for j := range n {
		for _, e := range g.edges {
			p.edges = append(p.edges, Entry{e.Row*n + j, e.Column*n + j, e.Value})
		}
	}
	return p
}

func (g known) beside(h known) known {
	both := known{slices.Clone(g.edges), slices.Concat(g.values, h.values)}
	for _, e := range h.edges {
		both.edges = append(both.edges, Entry{e.Row + len(g.values), e.Column + len(g.values), e.Value})
	}
	return both
}

// shuffled renames the nodes, which gives the probes other signs.
func (g known) shuffled(seed int) []Entry {
	rng := rand.New(rand.NewPCG(uint64(seed), 2))
	name, edges := rng.Perm(len(g.values)), slices.Clone(g.edges)
	for i, e := range edges {
		edges[i] = Entry{name[e.Row], name[e.Column], e.Value}
	}
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	return edges
}

// hessian is the Laplacian plus a multiple of the identity, as a matrix that is not known to be one.
func (g known) hessian(shift float64) *Matrix {
	entries := g.shuffled(0)
	for _, e := range entries {
		entries = append(entries, Entry{e.Row, e.Row, -e.Value}, Entry{e.Column, e.Column, -e.Value})
	}
	for i := range g.values {
		entries = append(entries, Entry{i, i, shift})
	}
	return New(len(g.values), slices.Values(entries))
}

func ignore(float64) {}

// stages goes by the routes of a large matrix, whatever its size.
func stages(t *testing.T, a *Matrix) (all []*Spectrum) {
	s, err := (&reduction{laplacian: a.laplacian}).estimate(t.Context(), a, ignore)
	for ; s != nil && err == nil; s, err = s.Refined(t.Context(), ignore) {
		all = append(all, s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// compare checks the ends and the size, and returns each tuned method's error in J and its stated error, over J.
func compare(t *testing.T, list *spectrum.List, values []float64, ridge float64) (errs, stated []float64) {
	t.Helper()
	want, _ := spectrum.NewList(values).Spectrum(1e-13, ridge)
	got, err := list.Spectrum(1e-13, ridge)
	if err != nil {
		t.Fatal(err)
	}
	if !(math.Abs(got.M()/want.M()-1) < 5e-7 && math.Abs(got.L()/want.L()-1) < 5e-7) || got.N() != want.N() || got.Flat() != want.Flat() {
		t.Errorf("m, L, n and zeros are %v, %v, %d, %d; want %v, %v, %d, %d", got.M(), got.L(), got.N(), got.Flat(), want.M(), want.L(), want.N(), want.Flat())
	}
	for _, tuning := range []dynamics.Tuning{dynamics.Gradient, dynamics.Nesterov, dynamics.GradientStandard} {
		steady := dynamics.Settle(tuning.Method(got.Kappa(), got.L(), 0), got, dynamics.UnitNoise)
		j, _ := steady.J(t.Context())
		truth, _ := dynamics.Settle(tuning.Method(want.Kappa(), want.L(), 0), want, dynamics.UnitNoise).J(t.Context())
		stderr := list.Error(func(i int) float64 {
			replica, _ := list.Replicas()[i].Spectrum(1e-13, ridge)
			return steady.Sum(slices.Collect(replica.All()))
		})
		errs, stated = append(errs, j/truth-1), append(stated, stderr/truth)
	}
	return errs, stated
}

func TestTheStatedErrorIsHonest(t *testing.T) {
	numtest.Long(t)
	pair, cube := line(2, false), line(2, false)
	for range 10 {
		cube = cube.times(pair)
	}
	var all []float64
	for name, g := range map[string]known{
		"grid":      line(45, false).times(line(45, false)),
		"oblong":    line(90, false).times(line(23, false)),
		"torus":     line(15, true).times(line(15, true)).times(line(15, true)),
		"power law": grown(t, 60, 2, 0).times(grown(t, 70, 2, 0)),
		"weighted":  grown(t, 800, 3, 2).times(line(4, false)),
		"two parts": line(40, false).times(line(40, true)).beside(grown(t, 700, 3, 0)),
		"hypercube": cube,
	} {
		var scores []float64
		for seed := range *trials {
			found := stages(t, NewLaplacian(len(g.values), slices.Values(g.shuffled(seed))))
			for _, s := range []*Spectrum{found[0], found[len(found)-1]} {
				errs, stated := compare(t, s.List, g.values, 0)
				if s == found[len(found)-1] && slices.Max(stated) > 1.5*Target {
					t.Errorf("%s ends with the errors %v", name, stated)
				}
				floats.Div(errs, stated)
				scores = append(scores, errs...)
			}
		}
		t.Logf("%s: the error over the stated one has the mean %.2f and the size %.2f, at most %.1f", name,
			floats.Sum(scores)/float64(len(scores)), floats.Norm(scores, 2)/math.Sqrt(float64(len(scores))), floats.Norm(scores, math.Inf(1)))
		all = append(all, scores...)
	}
	if size := floats.Norm(all, 2) / math.Sqrt(float64(len(all))); !(0.5 < size && size < 1.5) {
		t.Errorf("the errors are %.2f times those stated", size)
	}
}

func TestCountingBoundsChainsAndTrees(t *testing.T) {
	for name, g := range map[string]known{
		"path": line(30_000, false), "ring": line(20_000, true), "ladder": line(6000, false).times(line(2, false)),
		"short ring": line(300, true), "tree": grown(t, 500, 1, 3),
	} {
		for _, a := range []*Matrix{NewLaplacian(len(g.values), slices.Values(g.shuffled(1))), g.hessian(0)} {
			if !a.laplacian && name == "ring" || testing.Short() && len(g.values) > 1000 {
				continue
			}
			list := stages(t, a)[0].List
			errs, stated := compare(t, list, g.values, 0)
			for i := range errs {
				if !(math.Abs(errs[i]) <= stated[i]+1e-7 && stated[i] <= Target) || list.Estimated() != (len(g.values) > 1000) {
					t.Errorf("%s: J is off by %v, and is said to be by %v", name, errs[i], stated[i])
				}
			}
		}
	}
}

func TestAMatrixMayBeSingularOrIndefinite(t *testing.T) {
	numtest.Long(t)
	grid := line(12, false).times(line(13, false)).times(line(11, true))
	for _, c := range []struct {
		g            known
		shift, ridge float64
	}{{grid, 0, 0}, {grid.beside(grid), 0, 1e-3}, {grid, 1e-6, 0}, {grid, -1, 1.5}} {
		values := slices.Clone(c.g.values)
		floats.AddConst(c.shift, values)
		errs, stated := compare(t, stages(t, c.g.hessian(c.shift))[0].List, values, c.ridge)
		if !(math.Abs(errs[0]) < 5*stated[0]+1e-6) {
			t.Errorf("shift %v, ridge %v: J is off by %v, and is said to be by %v", c.shift, c.ridge, errs[0], stated[0])
		}
	}
}

func TestZerosAreCountedHoweverMany(t *testing.T) {
	numtest.Long(t)
	block := line(5, false).times(line(5, false)).times(line(5, true))
	many := block
	for range 22 {
		many = many.beside(block)
	}
	for _, s := range stages(t, many.hessian(0)) {
		if errs, stated := compare(t, s.List, many.values, 0); !(math.Abs(errs[0]) < 4*stated[0]) {
			t.Errorf("J is off by %v, and is said to be by %v", errs[0], stated[0])
		}
	}
}

func TestWhatAnEstimateCannotTellIsWithheld(t *testing.T) {
	numtest.Long(t)
	block := line(5, false).times(line(5, false)).times(line(5, true))
	for cause, c := range map[string]struct {
		a         *Matrix
		flatBelow float64
	}{"m inside the spectrum": {block.beside(block).hessian(1), 0.5}, "m lost in rounding": {block.hessian(1e-12), 0}} {
		_, err := stages(t, c.a)[0].List.Spectrum(c.flatBelow, 0)
		if _, unsure := errors.AsType[spectrum.UnsureError](err); !unsure {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestSmallPartsAreExactBesideALargeOne(t *testing.T) {
	numtest.Long(t)
	g := line(20, true).times(line(20, true)).times(line(19, false)).beside(line(300, false)).beside(line(1, false)).beside(line(2, false))
	s, err := g.hessian(0).Reduce(t.Context(), Densely, nil)
	if err != nil {
		t.Fatal(err)
	}
	if errs, stated := compare(t, s.List, g.values, 0); !s.List.Estimated() || !(math.Abs(errs[0]) < 5*stated[0]+1e-5) {
		t.Errorf("J is off by %v, and is said to be by %v", errs, stated)
	}
}

func TestRefiningGivesTheSameWhateverHappens(t *testing.T) {
	g := line(25, false).times(line(25, false)).times(line(24, true))
	a := NewLaplacian(len(g.values), slices.Values(g.edges))
	first, _ := a.Reduce(t.Context(), Densely, nil)
	want, _ := first.Refined(t.Context(), ignore)

	defer parallel.Pretend(5)()
	first, _ = a.Reduce(t.Context(), Densely, nil)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := first.Refined(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got, _ := first.Refined(t.Context(), ignore); !slices.Equal(got.List.Values(), want.List.Values()) {
		t.Error("the second stage differs")
	}
}

func TestTheVectorKernelsAgreeWithThePlainOnes(t *testing.T) {
	g := grown(t, 150, 3, 1)
	a := g.hessian(0.5)
	r, p, q := newRun(a, 1, 0), across{1, 2, 3, 4, 5, 6, 7, 8}, across{8, 7, 6, 5, 4, 3, 2, 1}
	fast, plain := newRun(a, 1, 1).now, newRun(a, 1, 1).now
	var fastSketch, plainSketch sketch
	got := slices.Concat([]across{a.multiply(fast, r.now, 3, 150, &p, &q), subtract(fast, r.now, r.mix, &p, &fastSketch)}, fast, fastSketch[:])
	want := slices.Concat([]across{a.multiplyPlainly(plain, r.now, 3, 150, &p, &q), subtractPlainly(plain, r.now, r.mix, &p, &plainSketch)}, plain, plainSketch[:])
	for i := range want {
		if !floats.EqualApprox(got[i][:], want[i][:], 1e-11) {
			t.Fatalf("row %d: got %v, want %v", i, got[i], want[i])
		}
	}
}

func TestTheEigenvaluesTakenOutHaveTheirTrueMultiplicities(t *testing.T) {
	for name, g := range map[string]known{"grid": line(50, false).times(line(50, false)), "hubs": grown(t, 300, 1, 0).times(line(5, true))} {
		a := NewLaplacian(len(g.values), slices.Values(g.shuffled(0)))
		q := quadrature{run: newRun(a, 256, 0)}
		for steps := 150; steps < 1000; steps *= 2 {
			_ = q.stepTo(t.Context(), steps, func() {})
			q.taken, _ = q.run.deflate(t.Context(), q.rules, q.taken)
			for _, taken := range q.taken {
				if want := floats.Count(func(x float64) bool { return math.Abs(x/256-taken.lambda) < taken.reach }, g.values); taken.count != want {
					t.Errorf("%s, %d steps: %+v, want %d", name, steps, taken, want)
				}
			}
		}
		if len(q.taken) < 20 {
			t.Errorf("%s: only %d were taken out", name, len(q.taken))
		}
	}
}

func TestAnEstimatesHistogramIsNearTheTrueOne(t *testing.T) {
	numtest.Long(t)
	g := grown(t, 150, 2, 0.3).times(grown(t, 160, 2, 0.3))
	first, _ := NewLaplacian(len(g.values), slices.Values(g.edges)).Reduce(t.Context(), Densely, nil)
	got, _ := first.List.Spectrum(0, 0)
	want, _ := spectrum.NewList(g.values).Spectrum(0, 0)
	counts, _ := got.Histogram(t.Context(), want.Edges(64, false), spectrum.Counts)
	truth, _ := want.Histogram(t.Context(), want.Edges(64, false), spectrum.Counts)
	if misplaced := floats.Distance(counts, truth, 1) / float64(want.N()); misplaced > 0.04 || math.Abs(floats.Sum(counts)-float64(want.N())) > 1e-6 {
		t.Errorf("the bins differ by %.1f%% of all", 100*misplaced)
	}
}
