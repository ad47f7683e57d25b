package spectrum

import "math"

// Toeplitz is the spectrum of the n×n tridiagonal matrix with rows −1, 2, −1.
func Toeplitz(n int) Spectrum { return sineSpectrum(float64(n+1), n, n) }

// Path is the Laplacian spectrum of two or more nodes in a line.
func Path(nodes int) Spectrum { return connected(sineSpectrum(float64(nodes), nodes-1, nodes-1)) }

// Ring is the Laplacian spectrum of three or more nodes in a cycle.
func Ring(nodes int) Spectrum {
	s := sineSpectrum(float64(nodes)/2, nodes/2, nodes-1)
	s.paired = true
	return connected(s)
}

// Star is the Laplacian spectrum of two or more nodes, one of them joined to all the others.
func Star(nodes int) Spectrum {
	if nodes == 2 {
		return Complete(2)
	}
	return connected(Low(float64(nodes), float64(nodes), nodes-1))
}

// Complete is the Laplacian spectrum of two or more nodes that are all joined.
func Complete(nodes int) Spectrum { return connected(Low(1, float64(nodes), nodes-1)) }

// Torus is the Laplacian spectrum of a periodic grid in dim ≥ 1 dimensions, with side ≥ 3 nodes
// along each. Its side^dim nodes must fit in an int.
func Torus(dim, side int) Spectrum {
	axis := Ring(side)
	if dim == 1 {
		return axis
	}
	nodes := 1
	for range dim {
		nodes *= side
	}
	l := float64(dim) * axis.l
	return connected(Spectrum{shape: torus, m: axis.m, l: l, kappa: l / axis.m, n: nodes - 1, dim: dim, side: side})
}

func connected(s Spectrum) Spectrum {
	s.flat = 1
	return s
}

func sineSpectrum(period float64, levels, n int) Spectrum {
	m := sineRise(period, 0, 1, period-1)
	l := sineRise(period, 0, float64(levels), period-float64(levels))
	return Spectrum{shape: sines, m: m, l: l, kappa: l / m, n: n, levels: levels, period: period}
}

// sineRise is f(from+by) − f(from) for f(i) = 4 sin²(πi/(2·period)), as a product of sines.
// rest is period − from − by, which the caller knows without cancellation.
func sineRise(period, from, by, rest float64) float64 {
	angle := math.Pi / (2 * period)
	return 4 * math.Sin(angle*by) * math.Sin(angle*(by+2*min(from, rest)))
}

// torusWalk lists the eigenvalues of a torus once for each ascending tuple of frequencies, since
// reflecting an axis or exchanging two of them changes nothing.
type torusWalk struct {
	Spectrum
	above, below []float64 // an axis's eigenvalues, measured up from 0 and down from its largest
}

func (s Spectrum) newTorusWalk() torusWalk {
	top, period := s.side/2, float64(s.side)/2
	t := torusWalk{s, make([]float64, top+1), make([]float64, top+1)}
	for i := range t.above {
		t.above[i] = sineRise(period, 0, float64(i), period-float64(i))
		t.below[i] = sineRise(period, float64(i), float64(top-i), period-float64(top))
	}
	return t
}

// tuple is the first frequencies of a mode, summed.
type tuple struct {
	length, last, repeats int // repeats counts the frequencies equal to last
	above, below          float64
	count                 float64 // the modes that it stands for
}

func (t *torusWalk) extend(p tuple, i int) tuple {
	next := tuple{p.length + 1, i, 1, p.above + t.above[i], p.below + t.below[i], p.count * float64(p.length+1)}
	if i == p.last {
		next.repeats = p.repeats + 1
		next.count /= float64(next.repeats)
	}
	if i != 0 && 2*i != t.side {
		next.count *= 2
	}
	return next
}

// visit adds every non-zero eigenvalue whose tuple starts with p.
func (t *torusWalk) visit(p tuple, out *batch) {
	if p.length < t.dim-1 {
		for i := p.last; i < len(t.above); i++ {
			t.visit(t.extend(p, i), out)
		}
		return
	}
	scale := 1 / (t.l - t.m)
	for i := max(p.last, 1); i < len(t.above); i++ {
		count := p.count * float64(2*t.dim)
		if i == p.last || 2*i == t.side {
			count = t.extend(p, i).count
		}
		lambda := p.above + t.above[i]
		out.add(Level{lambda, (p.below + t.below[i]) * scale, (lambda - t.m) * scale, count})
	}
}
