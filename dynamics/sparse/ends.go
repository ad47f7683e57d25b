package sparse

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/dynamics/spectrum"
)

// ends are the extreme eigenvalues. Under the last of lowest lie only those that may be zeros.
type ends struct {
	lowest  []spectrum.End
	highest spectrum.End
	lens    lens      // through which they were found
	others  []float64 // the least and the largest positive eigenvalue of the exact parts, if they have any
}

// mayBeZero is the share of the largest eigenvalue up to which one that stands apart may be a rounded zero.
const mayBeZero = 1e-5

// zeros counts the lowest nodes that may be zeros. Each must be found as an end is, so a crowd is not counted:
// it is the bulk of a spectrum under a few large eigenvalues, such as a penalty gives.
func (r rule) zeros() (count int) {
	const apart, crowd = 50, 64
	for i := 0; i < min(len(r), crowd)-1 && math.Abs(r[i].lambda) <= mayBeZero*r.size(); i++ {
		if r[i+1].lambda > apart*max(r[i].lambda, -r[0].lambda) {
			count = i + 1
		}
	}
	return count
}

// findEnds bounds the error of each end in two ways: by its residual, squared over the gap to the next
// (Kato and Temple), and by how far half of the independent lanes lie from the best.
func (r *run) findEnds(rules *[lanes]rule) ends {
	end := func(rank int, sign float64) spectrum.End {
		type candidate struct {
			ritz
			gap float64
		}
		var found []candidate
		for l, nodes := range rules {
			i := min(rank, len(nodes)-1)
			if sign < 0 {
				i = len(nodes) - 1
			}
			found = append(found, candidate{nodes[i], nodes.gap(i)})
			found[l].lambda = r.polished(l, nodes[i].lambda, nodes.gap(i))
		}
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(sign*a.lambda, sign*b.lambda) })
		node, apart := found[0], math.Abs(found[lanes/2-1].lambda-found[0].lambda)
		size := rules[0].size()
		best := spectrum.End{Lambda: r.lens.source(node.lambda), Doubt: max(node.residual*min(1, node.residual/node.gap), apart, 2e-16*size)}
		if math.Abs(best.Lambda) > sameValue*size {
			best.Doubt = max(best.Doubt, node.hidden(apart, size))
		}
		best.Doubt /= r.lens.power(best.Lambda)
		return best
	}
	var zeros [lanes]int
	for l := 0; l < lanes && !r.a.laplacian; l++ {
		zeros[l] = r.lens.sources(rules[l]).zeros()
	}
	slices.Sort(zeros[:])
	e := ends{highest: end(0, -1), lens: r.lens}
	for rank := range zeros[lanes/2] + 1 {
		e.lowest = append(e.lowest, end(rank, 1))
	}
	return e
}

// hidden is how far from a node an eigenvalue may lie, if the node is the mean of a cluster. One among many adds
// little to the residual, and less to how far the lanes are apart. What rounding explains is left out.
func (node ritz) hidden(apart, size float64) float64 {
	unresolved := min(node.residual*math.Sqrt(node.weight), (apart-1e-15*size)*node.weight)
	return max(unresolved, math.Sqrt(node.variance)-roundedZero*size)
}

// polished is a node again, by its Rayleigh quotient, without the rounding that the many sweeps of a long rule add.
func (r *run) polished(lane int, lambda, gap float64) float64 {
	diagonal, beside := r.jacobi(lane)
	x, change := project(diagonal, beside, lambda+1e-4*gap), 0.0
	for j := range x {
		row := (diagonal[j] - lambda) * x[j]
		if j > 0 {
			row += beside[j-1] * x[j-1]
		}
		if j+1 < len(x) {
			row += beside[j] * x[j+1]
		}
		change += x[j] * row
	}
	if !(math.Abs(change) < sameValue/20) {
		return lambda
	}
	return lambda + change
}

// first is the least eigenvalue that is no zero. One that only may be a zero counts too, unless a negative one shows
// that zeros have been scattered.
func (e ends) first() spectrum.End {
	zero, lowest := sameValue*e.size(), e.lowest
	for len(lowest) > 1 && (lowest[0].Lambda < zero || e.lowest[0].Lambda < -zero) {
		lowest = lowest[1:]
	}
	return lowest[0]
}

// sure reports whether that has six digits, which rounding may deny it.
func (e ends) sure() bool { return e.first().Doubt <= 5e-7*math.Abs(e.first().Lambda) }

func (e ends) least() float64 { return e.lowest[len(e.lowest)-1].Lambda }
func (e ends) size() float64  { return max(-e.lowest[0].Lambda, e.highest.Lambda) }

// scale is what rounding is a share of, near an eigenvalue.
func (e ends) scale(lambda float64) float64 { return e.size() / e.lens.power(lambda) }

// poles are where the noise of a tuned method is infinite. A matrix that is not definite is taken with a small ridge.
func (e ends) poles() (low, high float64) {
	m := e.least()
	if m <= 0 {
		m = 1e-3 * e.size()
	}
	margin := m // above L it is the least m that the whole matrix may have
	if first := e.first().Lambda; first > 0 {
		margin = first
	}
	if e.others != nil {
		margin = min(margin, e.others[0]+max(0, e.others[1]-e.highest.Lambda))
	}
	return e.least() - m, e.highest.Lambda + margin
}

// shortfall is how many times too large the errors of the ends are. L must also be known well within m,
// which is all the margin that a tuned method leaves.
func (e ends) shortfall() float64 {
	const digits, rounding = 2e-7, 1e-14
	_, pole := e.poles()
	worst := e.highest.Doubt / max(rounding*e.scale(e.highest.Lambda), min(digits*e.size(), 1e-3*(pole-e.highest.Lambda)))
	for _, end := range e.lowest {
		allowed := digits * math.Abs(end.Lambda)
		if allowed < 3e-16*e.scale(end.Lambda) { // out of reach
			allowed = rounding * e.size()
		}
		worst = max(worst, end.Doubt/allowed)
	}
	return worst
}

// noises has the shapes of Ĵ(λ) for tuned gradient descent or heavy-ball, for Nesterov's method, and of λ·Ĵ(λ)
// for the latter. An estimate is refined until their sums are accurate.
func (e ends) noises() []func(lambda float64) float64 {
	low, high := e.poles()
	least := e.least()
	damping := 2 * math.Sqrt((least-low)*(high-low))
	above := func(lambda float64) float64 { return max(lambda, least) - low }
	return []func(float64) float64{
		func(lambda float64) float64 { return 1/above(lambda) + 1/(high-min(lambda, e.highest.Lambda)) },
		func(lambda float64) float64 { return 1 / (above(lambda) * (above(lambda) + damping)) },
		func(lambda float64) float64 { return 1 / (above(lambda) + damping) },
	}
}
