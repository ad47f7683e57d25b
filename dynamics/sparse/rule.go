package sparse

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/parallel"
)

// ritz is a node of a lane's Gauss rule. Its weight has the mean 1 for each eigenvalue that it stands for, and
// its residual is ‖Ax − λx‖ for its vector x. Until the copies are merged it has a sign, since theirs cancel.
type ritz struct {
	lambda, weight, residual float64
	variance                 float64 // of the nodes that were merged into it
}

// rule is in ascending order.
type rule []ritz

const (
	negligible = 1e-7  // a weight that only rounding gives, but for one time in thousands
	sameValue  = 1e-12 // of the largest eigenvalue: copies of one eigenvalue lie closer than this
)

var errNoRule = errors.New("the quadrature rule does not add up to its matrix's trace")

// together is how many lanes' rules are found in one loop, which would otherwise mostly wait for its square root.
const together = 4

// rules returns the Gauss rule of each lane.
func (r *run) rules(ctx context.Context) (*[lanes]rule, error) {
	var (
		rules  [lanes]rule
		failed [lanes]error
	)
	_ = parallel.For(ctx, lanes/together, func(_, group int) {
		var all [together]tridiagonal
		for i := range all {
			all[i] = newTridiagonal(r.jacobi(group*together + i))
		}
		diagonalise(ctx, &all)
		for i := range all {
			l := group*together + i
			rules[l], failed[l] = all[i].rule(r.betas[0][l] * r.betas[0][l])
			if failed[l] == nil {
				rules[l] = r.lens.gatherZeros(rules[l]).merged()
			}
		}
	})
	return &rules, cmp.Or(ctx.Err(), cmp.Or(failed[:]...))
}

// tridiagonal is a matrix, with entries of at most about 1, on its way to being diagonal.
type tridiagonal struct {
	rows       []tridiagonalRow
	trace      float64
	low, high  int     // the block that a sweep is on; the rows before it are done
	s, c, p, g float64 // the sweep's rotation, and what it carries along
}

// tridiagonalRow has the entries on the diagonal and after it, and the first and last of an eigenvector.
type tridiagonalRow struct{ d, e, first, last float64 }

func newTridiagonal(diagonal, beside []float64) tridiagonal {
	t := tridiagonal{rows: make([]tridiagonalRow, len(diagonal)), trace: floats.Sum(diagonal)}
	for i, d := range diagonal {
		t.rows[i] = tridiagonalRow{d: d, e: beside[i]}
	}
	end := &t.rows[len(t.rows)-1]
	t.rows[0].first, end.last, end.e = 1, end.e, 0
	return t
}

// startSweep finds the next block and Wilkinson's shift for it. If there is none, the block is empty.
func (t *tridiagonal) startSweep() {
	const zero = 1e-17
	rows := t.rows
	for t.low < len(rows)-1 && math.Abs(rows[t.low].e) <= zero {
		t.low++
	}
	high := t.low
	for math.Abs(rows[high].e) > zero {
		high++
	}
	t.high = high
	if top := rows[t.low]; high > t.low {
		g := (rows[t.low+1].d - top.d) / (2 * top.e)
		t.s, t.c, t.p, t.g = 1, 1, 0, rows[high].d-top.d+top.e/(g+math.Copysign(math.Hypot(g, 1), g))
	}
}

// diagonalise is the method of Golub and Welsch: implicit QL sweeps that rotate only two rows of the eigenvectors.
func diagonalise(ctx context.Context, all *[together]tridiagonal) {
	for sweep := 0; sweep < 30*len(all[0].rows) && (sweep%64 != 0 || parallel.Checkpoint(ctx) == nil); sweep++ {
		longest := 0
		for l := range all {
			all[l].startSweep()
			longest = max(longest, all[l].high-all[l].low)
		}
		if longest == 0 {
			return
		}
		for back := range longest {
			for l := range all {
				t := &all[l]
				i := t.high - 1 - back
				if i < t.low {
					continue
				}
				this, next := &t.rows[i], &t.rows[i+1]
				f, b, s, c := t.s*this.e, t.c*this.e, 0.0, 1.0
				square := f*f + t.g*t.g
				next.e = math.Sqrt(square)
				if square > 1e-300 {
					inverse := next.e * (1 / square)
					s, c = f*inverse, t.g*inverse
				}
				g := next.d - t.p
				r := (this.d-g)*s + 2*c*b
				t.s, t.c, t.p, t.g, next.d = s, c, s*r, c*r-b, g+s*r
				this.first, next.first = c*this.first-s*next.first, s*this.first+c*next.first
				this.last, next.last = c*this.last-s*next.last, s*this.last+c*next.last
			}
		}
		for l := range all {
			if t := &all[l]; t.high > t.low {
				t.rows[t.low].d, t.rows[t.low].e, t.rows[t.high].e = t.rows[t.low].d-t.p, t.g, 0
			}
		}
	}
}

// rule reads off the nodes for a probe of this squared length, and checks them against the trace.
func (t *tridiagonal) rule(mass float64) (rule, error) {
	nodes, missing := make(rule, len(t.rows)), t.trace
	for i, row := range t.rows {
		nodes[i], missing = ritz{row.d, mass * row.first * row.first, row.last * math.Copysign(1, row.first), 0}, missing-row.d
	}
	if t.high > t.low || !(math.Abs(missing) < 1e-12*float64(len(nodes))) {
		return nil, errNoRule
	}
	slices.SortFunc(nodes, func(a, b ritz) int { return cmp.Compare(a.lambda, b.lambda) })
	return nodes, nil
}

// size is that of the largest eigenvalue.
func (r rule) size() float64 { return max(-r[0].lambda, r[len(r)-1].lambda) }

// merged has one node for the copies of each eigenvalue, and none that are negligible.
func (r rule) merged() rule {
	var kept rule
	areCopies := func(a, b ritz) bool { // a copy on its way there has only the weight that rounding lends it
		apart := (b.lambda - a.lambda) / r.size()
		return apart <= sameValue || apart*math.Sqrt(min(a.weight/b.weight, b.weight/a.weight)) < sameValue/100
	}
	for _, node := range r {
		switch last := len(kept) - 1; {
		case node.weight == 0:
		case last < 0 || !areCopies(kept[last], node):
			kept = append(kept, node)
		default:
			k := &kept[last]
			k.weight += node.weight
			share := node.weight / k.weight
			k.variance = (1 - share) * (k.variance + share*(node.lambda-k.lambda)*(node.lambda-k.lambda))
			k.lambda += share * (node.lambda - k.lambda)
			k.residual = math.Sqrt(1-share)*k.residual + math.Sqrt(share)*node.residual
		}
	}
	for i := range kept {
		kept[i].residual = math.Abs(kept[i].residual)
	}
	return slices.DeleteFunc(kept, func(node ritz) bool { return node.weight < negligible })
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

// spread shares out each node over the stretch that it stands for, as far as its residual allows. The lanes' nodes nearly
// coincide, so a histogram of the nodes themselves would be jagged.
func (r rule) spread() rule {
	pieces := max(1, 2000/len(r))
	var all rule
	for i, node := range r {
		from := node.lambda - min(node.residual, (node.lambda-r[max(i-1, 0)].lambda)/2)
		to := node.lambda + min(node.residual, (r[min(i+1, len(r)-1)].lambda-node.lambda)/2)
		for k := range pieces {
			all = append(all, ritz{lambda: from + (to-from)*(float64(k)+0.5)/float64(pieces), weight: node.weight / float64(pieces)})
		}
	}
	return all
}

// within returns the nodes that are closer to λ than reach.
func (r rule) within(lambda, reach float64) rule {
	search := func(x float64) int {
		i, _ := slices.BinarySearchFunc(r, x, func(node ritz, x float64) int { return cmp.Compare(node.lambda, x) })
		return i
	}
	return r[search(lambda-reach):search(lambda+reach)]
}
