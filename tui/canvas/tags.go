package canvas

import (
	"math"
	"slices"

	"rhoscope/model/figure"
)

// tagged returns the figure with a tag on the curves that cells cannot tell apart. Of several pins, each has
// its mark on one curve, unless a point in colour shows it already. Without colour, the curves of the legend
// get letters, if two would look alike.
func tagged(f figure.Figure, colourless bool) figure.Figure {
	if !colourless && len(f.Pins) < 2 {
		return f
	}
	f.Series = slices.Clone(f.Series)
	if colourless {
		letter(f.Series)
	}
	for i, pin := range f.Pins {
		line := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.GhostOf == pin && s.IsLine() })
		shown := slices.ContainsFunc(f.Series, func(s figure.Series) bool {
			return s.GhostOf == pin && s.Kind == figure.Marks && s.Marker == figure.GhostMarker(i)
		})
		if line >= 0 && len(f.Pins) > 1 && (colourless || !shown) {
			f.Series[line].Tag = PinMark(i)
		}
	}
	f.Labels = slices.Concat(f.Labels, tagLabels(f))
	return f
}

// letter gives the first letters to the user's own curves.
func letter(all []figure.Series) {
	var own, others []int
	alike := map[bool]int{}
	for i, s := range all {
		if s.Name == "" || s.Unlisted || s.Kind != figure.Line && s.Kind != figure.Trace {
			continue
		}
		alike[s.Dashed]++
		if s.Role == figure.Main && !s.Dashed {
			own = append(own, i)
		} else {
			others = append(others, i)
		}
	}
	for n, i := range slices.Concat(own, others) {
		if max(alike[false], alike[true]) > 1 {
			all[i].Tag = string(rune('a' + n%26))
		}
	}
}

// tagLabels puts each tag where its curve is furthest from the other curves and tags.
func tagLabels(f figure.Figure) (labels []figure.Label) {
	if !slices.ContainsFunc(f.Series, func(s figure.Series) bool { return s.Tag != "" }) {
		return nil
	}
	courses := make([][]point, len(f.Series))
	for i, s := range f.Series {
		courses[i] = course(f, s)
	}
	var placed []point
	for i, s := range f.Series {
		if s.Tag == "" || len(courses[i]) == 0 {
			continue
		}
		best, least := courses[i][0], math.Inf(1)
		for _, p := range courses[i] {
			crowd := 3*nearness(p, placed) + nearness(p, []point{{0, p.y}, {1, p.y}}) + math.Abs(p.x-0.5)/10
			for _, other := range courses {
				crowd += nearness(p, other)
			}
			if crowd < least {
				best, least = p, crowd
			}
		}
		placed = append(placed, best)
		labels = append(labels, figure.Label{Text: s.Tag, X: f.X.At(best.x), Y: f.Y.At(best.y), Side: figure.Over, Role: s.Role})
	}
	return labels
}

// course is some places along a line that are in sight, as shares of the axes.
func course(f figure.Figure, s figure.Series) (places []point) {
	const count = 64
	last := min(len(s.X), len(s.Y)) - 1
	at := func(k int) point { return point{f.X.Share(s.X[k]), f.Y.Share(s.Y[k])} }
	for n := 0; n < count && last > 0 && s.IsLine(); n++ {
		k, share := math.Modf(float64(n*last) / count)
		if p := at(int(k)).towards(at(int(k)+1), share); p.x >= 0 && p.x <= 1 && p.y >= 0 && p.y <= 1 {
			places = append(places, p)
		}
	}
	return places
}

// nearness falls from 1, where p is one of the others, towards 0 far from all.
func nearness(p point, others []point) float64 {
	const reach = 0.05
	least := math.Inf(1)
	for _, q := range others {
		least = min(least, (p.x-q.x)*(p.x-q.x)+(p.y-q.y)*(p.y-q.y))
	}
	return 1 / (1 + least/(reach*reach))
}
