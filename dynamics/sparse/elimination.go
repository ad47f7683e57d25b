package sparse

import (
	"context"
	"math"
	"slices"

	"rhoscope/dynamics/parallel"
)

// shifts are tried a few at a time, since one factorisation mostly waits for its divisions.
type shifts [4]float64

// elimination is a plan for factorising A − σI as LDLᵀ, in an order that adds few entries. The matrix is held as a
// graph's weights −aᵢⱼ and its row sums, so a Laplacian's small eigenvalues keep their digits (Grassmann, Taksar and Heyman).
type elimination struct {
	weights, sums []float64
	// For each pivot: its row, its d neighbours' number, each of them with its edge, and the edge between each pair of them.
	plan []int32
	work int
}

type link struct{ row, edge int32 }

// eliminate orders the rows by least degree. It returns nil if one factorisation would take more than so much work.
func (a *Matrix) eliminate(ctx context.Context, unit float64, most int) *elimination {
	const maxEdges = 3_000_000
	n := a.rows()
	if edges := (len(a.values) - n) / 2; 4*edges > most || edges > maxEdges {
		return nil
	}
	e, links, degrees := &elimination{sums: make([]float64, n)}, make([][]link, n), make([]int, n)
	join := func(i, j int32, weight float64) int32 {
		edge := int32(len(e.weights))
		e.weights, links[i], links[j] = append(e.weights, weight), append(links[i], link{j, edge}), append(links[j], link{i, edge})
		degrees[i]++
		degrees[j]++
		return edge
	}
	for i := range n {
		columns, values := a.row(i)
		for k, j := range columns {
			if int(j) > i {
				join(int32(i), j, -values[k]/unit)
			}
		}
		if !a.laplacian {
			e.sums[i] = a.rowSum(i) / unit
		}
	}
	// A row waits under each degree that it has had, and counts only under its present one.
	waiting, least, scanned := make([][]int32, int(math.Sqrt(float64(most)))), 0, 0
	wait := func(i int32) {
		if d := degrees[i]; d < len(waiting) {
			waiting[d], least = append(waiting[d], i), min(least, d)
		}
	}
	for i := range n {
		wait(int32(i))
	}
	gone := func(l link) bool { return degrees[l.row] < 0 }
	for left := n; left > 0; {
		if least == len(waiting) || e.work+left*least > most || len(e.weights) > maxEdges || scanned > 100*most {
			return nil
		}
		if len(waiting[least]) == 0 {
			least++
			continue
		}
		pivot := waiting[least][len(waiting[least])-1]
		waiting[least] = waiting[least][:len(waiting[least])-1]
		if degrees[pivot] != least {
			continue
		}
		if left%1024 == 0 && parallel.Checkpoint(ctx) != nil {
			return nil
		}
		around := slices.DeleteFunc(links[pivot], gone)
		e.plan, e.work = append(e.plan, pivot, int32(least)), e.work+1+least*(least+1)/2
		links[pivot], degrees[pivot], left = nil, -1, left-1
		for _, l := range around {
			e.plan = append(e.plan, l.row, l.edge)
			degrees[l.row]--
			if len(links[l.row]) > 2*degrees[l.row] {
				links[l.row] = slices.DeleteFunc(links[l.row], gone)
			}
		}
		for k, l := range around {
			for _, earlier := range around[:k] {
				i, j := l.row, earlier.row
				if len(links[j]) < len(links[i]) {
					i, j = j, i
				}
				scanned += len(links[i])
				if at := slices.IndexFunc(links[i], func(l link) bool { return l.row == j }); at >= 0 {
					e.plan = append(e.plan, links[i][at].edge)
				} else {
					e.plan = append(e.plan, join(i, j, 0))
				}
			}
		}
		for _, l := range around {
			wait(l.row)
		}
	}
	return e
}

// below counts the eigenvalues under each shift, which is the number of negative pivots (Sylvester's law of inertia).
// scratch has a place for each weight and each sum.
func (e *elimination) below(at shifts, scratch []shifts) (counts [len(shifts{})]int) {
	weights, sums := scratch[:len(e.weights)], scratch[len(e.weights):]
	for i, w := range e.weights {
		weights[i] = shifts{w, w, w, w}
	}
	for i, s := range e.sums {
		sums[i] = shifts{s - at[0], s - at[1], s - at[2], s - at[3]}
	}
	negative := func(x float64) int { return int(math.Float64bits(x) >> 63) }
	for plan := e.plan; len(plan) > 0; {
		sum, around := &sums[plan[0]], plan[2:][:2*plan[1]]
		plan = plan[2+len(around):]
		p0, p1, p2, p3 := sum[0], sum[1], sum[2], sum[3]
		for k := 1; k < len(around); k += 2 {
			w := &weights[around[k]]
			p0, p1, p2, p3 = p0+w[0], p1+w[1], p2+w[2], p3+w[3]
		}
		const tiny = 1e-100 // keeps a pivot from being zero
		p0, p1, p2, p3 = 1/(p0+tiny), 1/(p1+tiny), 1/(p2+tiny), 1/(p3+tiny)
		counts[0] += negative(p0)
		counts[1] += negative(p1)
		counts[2] += negative(p2)
		counts[3] += negative(p3)
		for k := 0; k < len(around); k += 2 {
			w := &weights[around[k+1]]
			f0, f1, f2, f3 := w[0]*p0, w[1]*p1, w[2]*p2, w[3]*p3
			sums[around[k]].add(f0, f1, f2, f3, sum)
			for j, edge := range plan[:k/2] {
				weights[edge].add(f0, f1, f2, f3, &weights[around[2*j+1]])
			}
			plan = plan[k/2:]
		}
	}
	return counts
}

func (s *shifts) add(f0, f1, f2, f3 float64, x *shifts) {
	s[0] += f0 * x[0]
	s[1] += f1 * x[1]
	s[2] += f2 * x[2]
	s[3] += f3 * x[3]
}

// keepsDigits reports whether nothing is subtracted, so that small eigenvalues are as accurate as large ones.
func (e *elimination) keepsDigits() bool {
	return slices.Min(e.weights) >= 0 && slices.Min(e.sums) >= 0
}
