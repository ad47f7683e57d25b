package control

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// The most of each thing that can be told apart on a small screen.
const (
	mostSprings = 20
	mostCarts   = 10
	mostStates  = 12
)

// spring adds a coil between two points, with its turns this far above and below the straight line.
func (s *stage) spring(coils *figure.Series, x0, y0, x1, y1, width float64, springs int) {
	const lead = 0.2 // the straight share at each end
	bends := 2 * max(1, min(s.resolution/springs/9, 6))
	at := func(share, aside float64) { coils.Append(x0+share*(x1-x0), y0+share*(y1-y0)+aside) }
	at(0, 0)
	at(lead, 0)
	for i := range bends {
		at(lead+(1-2*lead)*(float64(i)+0.5)/float64(bends), width*float64(1-i%2*2))
	}
	at(1-lead, 0)
	at(1, 0)
	coils.Append(math.NaN(), math.NaN())
}

// block adds a filled rectangle around a point. It is made of lines, which move by less than a cell.
func block(blocks *figure.Series, x, y, halfWidth, halfHeight float64) {
	for _, aside := range (figure.Axis{Min: -halfHeight, Max: halfHeight}).Samples(21) {
		blocks.X, blocks.Y = append(blocks.X, x-halfWidth, x+halfWidth, math.NaN()), append(blocks.Y, y+aside, y+aside, math.NaN())
	}
}

// chain draws masses on springs between two walls.
func (s *stage) chain() figure.Figure {
	n := s.Plant.States()
	positions := span{0, n / 2}
	reach, end := s.reach(positions), float64(positions.count+1)
	f := figure.Figure{Title: "masses on springs", X: figure.Axis{Label: figure.Count(positions.count, "mass", "masses"), Max: end, Ticks: []figure.Tick{}}}
	f.Y = s.stack(1.1*reach, 1.1*reach)
	for _, l := range s.lanes {
		state := l.motion[s.moment]
		line := func(name string, role figure.Role, displacement func(i int) float64) figure.Series {
			line := figure.Series{Name: name, Role: role, Extra: []figure.Column{{Name: "displacement"}, {Name: "t"}}}
			for i := range positions.count {
				line.Append(float64(i+1), l.level+within(displacement(i), 1.1*reach), displacement(i), s.times[s.moment])
			}
			return line
		}
		masses := line(l.name, l.role, func(i int) float64 { return state[i] }).Unlist()
		xs, ys := slices.Concat([]float64{0}, masses.X, []float64{end}), slices.Concat([]float64{l.level}, masses.Y, []float64{l.level})
		springs, blocks := figure.Series{Role: figure.Guide, X: xs, Y: ys}, figure.Series{Role: l.role}
		if positions.count <= mostSprings {
			half := min(0.12, end/50) // of a mass's width
			masses.Kind, springs.X, springs.Y = figure.Dots, nil, nil
			for i := range len(xs) - 1 {
				s.spring(&springs, xs[i]+half*float64(min(i, 1)), ys[i], xs[i+1]-half*float64(min(positions.count-i, 1)), ys[i+1], 0.1*reach, len(xs)-1)
			}
			for i := range masses.X {
				block(&blocks, masses.X[i], masses.Y[i], half, 0.18*reach)
			}
		}
		f.Add(figure.Segment("", 0, l.level, end, l.level, figure.Faint).Dash().Optional(figure.Finest), springs)
		for _, wall := range []float64{0, end} {
			f.Add(figure.Segment("", wall, l.level-0.6*reach, wall, l.level+0.6*reach, figure.Guide))
		}
		masses.Pinned, blocks.Pinned = l.level == 0, l.level == 0
		f.Add(blocks, masses)
		if len(state) > n && l.level == 0 {
			estimate := line("observer's estimate", figure.Second, func(i int) float64 { return state[i] - state[n+i] })
			if positions.count <= mostSprings {
				estimate.Kind, estimate.Marker = figure.Marks, figure.Ring
			}
			f.Add(estimate.Optional(figure.Detail))
		}
	}
	return f
}

// carts draws pendula that stand on carts, which springs join.
func (s *stage) carts() figure.Figure {
	const mostLean, mostTravel, deck = 0.6, 0.3, 0.2 // in radians, spacings and rods
	all := s.Plant.States() / 4
	count := min(all, mostCarts)
	angles, positions := span{(all - count) / 2, count}, span{2*all + (all-count)/2, count}
	leanScale, travelScale := mostLean/s.reach(angles), mostTravel/s.reach(positions)
	end := float64(count + 1)
	rod := end / (mostCarts + 1) // its length along the track, which leaves a few carts about in proportion
	f := figure.Figure{Title: "pendula on carts", X: figure.Axis{Label: figure.Count(all, "pendulum", "pendula"), Max: end, Ticks: []figure.Tick{}}}
	f.Y = s.stack(0.25, 1.2)
	if count < all {
		f.X.Label = fmt.Sprintf("the middle %d of %d", count, all)
	}
	for _, l := range s.lanes {
		state := l.motion[s.moment]
		carts, rods, springs := figure.Series{Role: l.role}, figure.Series{Role: l.role, Pinned: l.level == 0}, figure.Series{Role: figure.Guide}
		bobs := figure.Series{Name: l.name, Unlisted: true, Kind: figure.Marks, Role: l.role, Pinned: l.level == 0,
			Extra: []figure.Column{{Name: "angle"}, {Name: "position"}, {Name: "t"}}}
		half, left := min(0.2, end/35), 0.0 // of a cart; and where the next spring begins
		for i := range count {
			angle, position := angles.of(state)[i], positions.of(state)[i]
			x := float64(i+1) + within(travelScale*position, 0.5)
			sin, cos := math.Sincos(within(leanScale*angle, math.Pi/2))
			bobs.Append(x+rod*sin, l.level+cos, angle, position, s.times[s.moment])
			rods.X, rods.Y = append(rods.X, x, x+rod*sin, math.NaN()), append(rods.Y, l.level, l.level+cos, math.NaN())
			block(&carts, x, l.level-deck/2, half, deck/2)
			s.spring(&springs, left, l.level-deck/2, x-half, l.level-deck/2, deck/2, count+1)
			left = x + half
		}
		s.spring(&springs, left, l.level-deck/2, end, l.level-deck/2, deck/2, count+1)
		f.Add(springs, carts, rods, bobs)
	}
	return f
}

var stateRoles = []figure.Role{figure.Main, figure.Second, figure.Third, figure.Fourth}

// states draws the states that move most against time, up to the moment.
func (s *stage) states() figure.Figure {
	n := s.Plant.States()
	order, reaches := make([]int, n), make([]float64, n)
	for i := range order {
		order[i], reaches[i] = i, s.reach(span{i, 1})
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(reaches[b], reaches[a]) })
	order = order[:min(n, mostStates)]
	named := slices.Sorted(slices.Values(order[:min(n, len(stateRoles))]))
	below, above := 0.0, 0.0
	for _, state := range slices.Concat(s.first, s.best) {
		below, above = max(below, -slices.Min(state[:n])), max(above, slices.Max(state[:n]))
	}
	margin := (below + above) / 8
	below, above = below+margin, above+margin
	f := figure.Figure{Title: "the states, let go", X: figure.Axis{Label: "t", Max: s.times[len(s.times)-1]}, Y: s.stack(below, above)}
	if len(order) < n {
		f.Stats = []figure.Stat{figure.Remark(fmt.Sprintf("the largest %d of %d states", len(order), n))}
	}
	for _, l := range s.lanes {
		f.Add(figure.Segment("", 0, l.level, f.X.Max, l.level, figure.Faint).Dash())
		for _, i := range slices.Concat(order[len(named):], named) {
			curve := figure.Series{Name: fmt.Sprint("x", i+1), Role: figure.Guide, Unlisted: true, Priority: figure.Detail, Extra: []figure.Column{{Name: "state"}}}
			if at := slices.Index(named, i); at >= 0 {
				curve.Role, curve.Priority, curve.Unlisted, curve.Pinned = stateRoles[at], figure.Essential, l.level != 0, l.level == 0 && i == order[0]
			}
			if l.level != 0 {
				curve.Name = l.name + " " + curve.Name
			}
			wasInside := true
			for t, state := range l.motion[:s.moment+1] {
				shown := max(-below, min(state[i], above))
				inside := shown == state[i]
				curve.Append(s.times[t], model.OrNaN(l.level+shown, inside || wasInside), state[i]) // it ends where it leaves its lane
				wasInside = inside
			}
			f.Add(curve)
		}
	}
	return f
}
