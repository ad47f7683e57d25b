package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// A few eigenvalues at the ends cause most of the scatter, since a probe's weight on each is as random as
// its mean. Where every lane has found one, its multiplicity takes the place of that weight. That is the
// estimate which projecting out the eigenvectors would give, and none is ever formed.

const (
	mostTaken = 200   // nodes at each end that are tried
	impurity  = 0.005 // how much of other eigenvectors a lane's vector may hold
)

// taken is an eigenvalue that stands for every node within its reach.
type taken struct {
	lambda, reach float64
	count         int
}

// deflate finds those eigenvalues, in ascending order. It need not count again those that were taken earlier.
func (r *run) deflate(ctx context.Context, rules *[lanes]rule, earlier []taken) ([]taken, error) {
	var found []taken
	for i, node := range rules[0] {
		if min(i, len(rules[0])-1-i) < mostTaken && isPure(rules, node.lambda, rules[0].gap(i)) {
			found = append(found, taken{lambda: node.lambda, reach: rules[0].gap(i) / 2})
		}
	}
	var diagonals, besides [lanes][]float64
	for l := range lanes {
		diagonals[l], besides[l] = r.jacobi(l)
	}
	err := parallel.For(ctx, len(found), func(_, i int) {
		t, sum := &found[i], 0.0
		var weights across
		for l := range lanes {
			for _, node := range rules[l].within(t.lambda, t.reach) {
				weights[l], sum = weights[l]+node.weight, sum+node.weight*node.lambda
			}
		}
		t.lambda = sum / floats.Sum(weights[:])
		if same := slices.IndexFunc(earlier, func(e taken) bool { return math.Abs(e.lambda-t.lambda) < sameValue/10*rules[0].size() }); same >= 0 {
			t.count = earlier[same].count
			return
		}
		images := mat.NewDense(lanes, buckets, nil)
		for l, weight := range weights {
			x := project(diagonals[l], besides[l], t.lambda+1e-3*t.reach)
			length := x[0] * r.betas[0][l]
			if !(math.Abs(length*length-weight) < 0.01*weight+impurity*impurity) {
				return
			}
			for j, share := range x {
				floats.AddScaled(images.RawRowView(l), over(share*length, r.betas[j][l]), r.sketches[l][j][:])
			}
		}
		t.count = clearRank(images)
	})
	return slices.DeleteFunc(found, func(t taken) bool { return t.count == 0 }), err
}

// takeZeros takes out zeros that are too many for the lanes to count, if a factorisation can count them.
func (q *quadrature) takeZeros(ctx context.Context) error {
	zero, first := q.ends.lowest[0].Lambda, q.rules[0]
	counted := len(q.taken) > 0 && q.ends.snap(q.taken[0].lambda) == zero
	if counted || len(q.ends.lowest) != 2 || math.Abs(zero) > sameValue*q.ends.size() || q.ends.snap(first[0].lambda) != zero {
		return nil
	}
	if q.scatter == nil { // the first stage
		q.zeros = q.run.a.countBelow(ctx, q.run.unit, 0.437*q.ends.least(), 0.4*q.ends.least())
	}
	if q.zeros > 0 {
		q.taken = slices.Insert(q.taken, 0, taken{first[0].lambda, first.gap(0) / 2, q.zeros})
	}
	return ctx.Err()
}

// isPure reports whether each lane's nodes near λ are an eigenvalue there, and nothing else.
func isPure(rules *[lanes]rule, lambda, gap float64) bool {
	for _, r := range rules {
		stray := 0.0
		for _, node := range r.within(lambda, gap/2) {
			stray += node.weight * (node.residual*node.residual + (node.lambda-lambda)*(node.lambda-lambda))
		}
		if !(math.Sqrt(stray) < impurity*gap) {
			return false
		}
	}
	return true
}

// project is the direction of the probe's part in the eigenspace nearest to shift, by inverse iteration.
func project(diagonal, beside []float64, shift float64) []float64 {
	n := len(diagonal)
	x := make([]float64, n)
	x[0] = 1
	d, below, above := make([]float64, n), make([]float64, n), make([]float64, n)
	for range 3 {
		copy(d, diagonal)
		copy(below, beside)
		copy(above, beside)
		floats.AddConst(-shift, d)
		gonum.Implementation{}.Dgtsv(n, 1, below[:n-1], d, above[:n-1], x, 1) // the caller checks the result
		floats.Scale(1/floats.Norm(x, 2), x)
	}
	return x
}

// clearRank is the dimension of an eigenspace, given the sketch of each probe's part in it. It is 0 if the
// singular values leave a doubt, or if the lanes are too few to show it.
func clearRank(images *mat.Dense) int {
	const none, some = 6 * impurity, 24 * impurity
	var svd mat.SVD
	if !svd.Factorize(images, mat.SVDNone) {
		return 0
	}
	values := svd.Values(nil)
	rank := slices.IndexFunc(values, func(x float64) bool { return x < some })
	if rank < 0 || rank > lanes-2 || values[rank] > none {
		return 0
	}
	return rank
}

// sample is a lane's estimate of a spectrum of so many eigenvalues. It starts with the exact ones.
func (r rule) sample(exact []taken, e ends, eigenvalues int) []spectrum.Node {
	var sure, rest []spectrum.Node
	for _, t := range exact {
		sure = append(sure, spectrum.Node{Lambda: e.snap(t.lambda), Weight: float64(t.count)})
	}
	for _, node := range r {
		for len(exact) > 0 && exact[0].lambda+exact[0].reach < node.lambda {
			exact = exact[1:]
		}
		if len(exact) == 0 || node.lambda < exact[0].lambda-exact[0].reach {
			rest = append(rest, spectrum.Node{Lambda: e.snap(node.lambda), Weight: node.weight})
		}
	}
	return filled(sure, rest, eigenvalues)
}

// filled appends rest to sure, scaled so that together they stand for so many eigenvalues.
func filled(sure, rest []spectrum.Node, eigenvalues int) []spectrum.Node {
	scale := (float64(eigenvalues) - weightOf(sure)) / weightOf(rest)
	for _, node := range rest {
		sure = append(sure, spectrum.Node{Lambda: node.Lambda, Weight: scale * node.Weight})
	}
	return sure
}

func weightOf(nodes []spectrum.Node) (weight float64) {
	for _, node := range nodes {
		weight += node.Weight
	}
	return weight
}

// withEnds gives each sample a node at each end, and their mean one eigenvalue there at least. All get the same
// weight: to raise only the samples that have too little would bias the mean.
func (q *quadrature) withEnds(samples [][]spectrum.Node) (raised [][]spectrum.Node) {
	const trace = 1e-9
	var added []spectrum.Node
	for _, end := range append(slices.Clip(q.ends.lowest), q.ends.highest) {
		lacking := 1.0
		for _, sample := range samples {
			for _, node := range sample {
				if node.Lambda == end.Lambda {
					lacking -= node.Weight / float64(len(samples))
				}
			}
		}
		added = append(added, spectrum.Node{Lambda: end.Lambda, Weight: max(lacking, trace)})
	}
	a, sure := q.run.a, len(q.taken)
	for _, sample := range samples {
		raised = append(raised, filled(slices.Concat(sample[:sure], added), sample[sure:], a.rows()-a.zeros()))
	}
	return raised
}

// snap is the λ of a node. One that is at an end, as far as can be told, or beyond it, is moved to that end.
func (e ends) snap(x float64) float64 {
	lambda := e.lens.source(x)
	low, high := e.poles()
	slack := max(1e-13*e.scale(lambda), 4e-16*math.Abs(lambda))
	switch {
	case lambda <= e.least()+1e-5*(e.least()-low)+slack:
		nearest := e.least()
		for _, end := range e.lowest {
			if math.Abs(end.Lambda-lambda) < math.Abs(nearest-lambda) {
				nearest = end.Lambda
			}
		}
		return nearest
	case lambda >= e.highest.Lambda-1e-5*(high-e.highest.Lambda)-2*e.highest.Doubt-slack:
		return e.highest.Lambda
	}
	return lambda
}
