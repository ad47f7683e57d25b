package front

import (
	"cmp"
	"context"
	"slices"
)

// point is a place in a search over three numbers.
type point [3]float64

// towards moves a share of the way to q.
func (p point) towards(q point, share float64) point {
	for i := range p {
		p[i] += share * (q[i] - p[i])
	}
	return p
}

// nelderMead tries the cost at about so many points, going downhill from a simplex of this size.
// The caller keeps the best.
func nelderMead(ctx context.Context, start point, size float64, tries int, cost func(point) float64) {
	type corner struct {
		point
		cost float64
	}
	try := func(p point) corner { tries--; return corner{p, cost(p)} }
	corners := []corner{try(start)}
	for i := range start {
		moved := start
		moved[i] += size
		corners = append(corners, try(moved))
	}
	for tries > 0 && ctx.Err() == nil {
		slices.SortStableFunc(corners, func(a, b corner) int { return cmp.Compare(a.cost, b.cost) })
		best, worst := corners[0], &corners[3]
		if worst.cost-best.cost < 1e-7 {
			return
		}
		middle := best.towards(corners[1].point, 0.5).towards(corners[2].point, 1.0/3)
		next := try(worst.towards(middle, 2))
		switch {
		case next.cost < best.cost:
			if farther := try(worst.towards(middle, 3)); farther.cost < next.cost {
				next = farther
			}
		case next.cost >= corners[2].cost:
			if next.cost < worst.cost {
				*worst = next
			}
			next = try(worst.towards(middle, 0.5))
		}
		if next.cost < worst.cost {
			*worst = next
			continue
		}
		for i := 1; i < len(corners); i++ {
			corners[i] = try(corners[i].towards(best.point, 0.5))
		}
	}
}
