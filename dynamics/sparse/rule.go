package sparse

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"rhoscope/dynamics/parallel"
)

// ritz is a node of a lane's Gauss rule. Its weight has the mean 1 for each eigenvalue that it stands for, and
// its residual is ‖Ax − λx‖ for its vector x.
type ritz struct{ lambda, weight, residual float64 }

// rule is in ascending order.
type rule []ritz

const (
	negligible = 1e-7  // a weight that only rounding gives, but for one time in thousands
	sameValue  = 1e-12 // of the largest eigenvalue: copies of one eigenvalue lie closer than this
)

var errNoRule = errors.New("the quadrature rule does not add up to its matrix's trace")

// rules returns the Gauss rule of each lane.
func (r *run) rules(ctx context.Context) (*[lanes]rule, error) {
	var (
		rules  [lanes]rule
		failed [lanes]error
	)
	_ = parallel.For(ctx, lanes, func(_, l int) {
		diagonal, beside := r.jacobi(l)
		rules[l], failed[l] = gauss(ctx, diagonal, beside, r.betas[0][l]*r.betas[0][l])
	})
	return &rules, cmp.Or(ctx.Err(), cmp.Or(failed[:]...))
}

// gauss is the method of Golub and Welsch: implicit QL steps that rotate only the first and last rows of the
// eigenvectors. It overwrites d and e, whose entries are at most about 1.
func gauss(ctx context.Context, d, e []float64, mass float64) (rule, error) {
	n, trace := len(d), 0.0
	for _, x := range d {
		trace += x
	}
	first, last := make([]float64, n), make([]float64, n)
	first[0], last[n-1], e[n-1] = 1, e[n-1], 0
	for low, sweeps := 0, 0; low < n && sweeps < 30*n; sweeps++ {
		high := low
		for math.Abs(e[high]) > 1e-18 {
			high++
		}
		if high == low {
			low++
			continue
		}
		if sweeps%64 == 0 && parallel.Checkpoint(ctx) != nil {
			return nil, ctx.Err()
		}
		g := (d[low+1] - d[low]) / (2 * e[low])
		g = d[high] - d[low] + e[low]/(g+math.Copysign(math.Hypot(g, 1), g))
		s, c, p := 1.0, 1.0, 0.0
		for i := high - 1; i >= low; i-- {
			f, b := s*e[i], c*e[i]
			length := math.Sqrt(f*f + g*g)
			e[i+1], s, c = length, 0, 1
			if length > 1e-150 {
				s, c = f/length, g/length
			}
			g = d[i+1] - p
			t := (d[i]-g)*s + 2*c*b
			p = s * t
			d[i+1], g = g+p, c*t-b
			first[i], first[i+1] = c*first[i]-s*first[i+1], s*first[i]+c*first[i+1]
			last[i], last[i+1] = c*last[i]-s*last[i+1], s*last[i]+c*last[i+1]
		}
		d[low], e[low], e[high] = d[low]-p, g, 0
	}
	nodes := make(rule, n)
	for i := range nodes {
		nodes[i], trace = ritz{d[i], mass * first[i] * first[i], math.Abs(last[i])}, trace-d[i]
	}
	if !(math.Abs(trace)+slices.Max(e) < 1e-12*float64(n)) {
		return nil, errNoRule
	}
	slices.SortFunc(nodes, func(a, b ritz) int { return cmp.Compare(a.lambda, b.lambda) })
	return nodes.merged(), nil
}

// size is that of the largest eigenvalue.
func (r rule) size() float64 { return max(-r[0].lambda, r[len(r)-1].lambda) }

// merged has one node for the copies of each eigenvalue, and none that are negligible.
func (r rule) merged() rule {
	var kept rule
	near := sameValue * r.size()
	for _, node := range r {
		switch last := len(kept) - 1; {
		case node.weight < negligible:
		case last < 0 || node.lambda-kept[last].lambda > near:
			kept = append(kept, node)
		default:
			k := &kept[last]
			k.weight += node.weight
			share := node.weight / k.weight
			k.lambda += share * (node.lambda - k.lambda)
			k.residual = math.Sqrt((1-share)*k.residual*k.residual + share*node.residual*node.residual)
		}
	}
	return kept
}

// gap is the distance from a node to the nearest other.
func (r rule) gap(i int) float64 {
	gap := r.size()
	if i > 0 {
		gap = r[i].lambda - r[i-1].lambda
	}
	if i < len(r)-1 {
		gap = min(gap, r[i+1].lambda-r[i].lambda)
	}
	return gap
}

// within returns the nodes that are closer to λ than reach.
func (r rule) within(lambda, reach float64) rule {
	search := func(x float64) int {
		i, _ := slices.BinarySearchFunc(r, x, func(node ritz, x float64) int { return cmp.Compare(node.lambda, x) })
		return i
	}
	return r[search(lambda-reach):search(lambda+reach)]
}
