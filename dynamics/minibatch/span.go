package minibatch

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
)

// span is the loop of a fit, seen in a few orthonormal matrices Y whose images under T are known. Growing it by
// residuals is Arnoldi's method, for R and for the steady state. T does not depend on the method, so one span serves
// every G, and later questions need few passes through the rows.
type span struct {
	fourth
	ys, images [][]float64
}

const mostVectors, mostPasses = 48, 1000

func (f *Fit) loop(ctx context.Context) loop { return &span{fourth: fourth{Fit: f, ctx: ctx}} }

func (s *span) failure() error { return cmp.Or(s.ctx.Err(), s.err) }

// orthogonalise takes from y its parts along an orthonormal basis, and returns the length of what is left.
func orthogonalise(y []float64, basis [][]float64) float64 {
	for range 2 {
		for _, b := range basis {
			floats.AddScaled(y, -floats.Dot(b, y), b)
		}
	}
	return floats.Norm(y, 2)
}

// grow adds what of y, which it takes over, lies outside the span. It reports whether that was more than a share of y.
func (s *span) grow(y []float64, share float64) bool {
	whole := floats.Norm(y, 2)
	left := orthogonalise(y, s.ys)
	if !(left > share*whole) || s.failure() != nil {
		return false
	}
	floats.Scale(1/left, y)
	s.ys, s.images = append(s.ys, y), append(s.images, s.grown(y, nil))
	return true
}

// projection is the loop of one G within the span.
type projection struct {
	*span
	g       []float64
	columns [][]float64 // of its matrix
}

func (s *span) project(m dynamics.Method, gap float64) (*projection, bool) {
	gains, finite := newGains(m, s.levels, gap)
	if !finite || s.failure() != nil {
		return nil, false
	}
	p := &projection{span: s, g: make([]float64, 0, len(s.spread))}
	for j := range s.levels {
		for k := range j + 1 {
			p.g = append(p.g, gains.between(j, k))
		}
	}
	return p, floats.Norm(p.g, 1) < 1e100
}

// matrix catches up with the span, which must not be empty.
func (p *projection) matrix() *mat.Dense {
	k := len(p.ys)
	h, scratch := mat.NewDense(k, k, nil), make([]float64, len(p.g))
	for j, image := range p.images {
		if j == len(p.columns) {
			p.columns = append(p.columns, nil)
		}
		floats.MulTo(scratch, p.g, image)
		for _, y := range p.ys[len(p.columns[j]):] {
			p.columns[j] = append(p.columns[j], floats.Dot(y, scratch))
		}
		h.SetCol(j, p.columns[j])
	}
	return h
}

func (p *projection) combine(vectors [][]float64, z []float64) []float64 {
	sum := make([]float64, len(p.g))
	for i, weight := range z {
		floats.AddScaled(sum, weight, vectors[i])
	}
	return sum
}

// leading is the eigenvector of the matrix's rightmost eigenvalue, as a unit Y and its image.
func (p *projection) leading() (y, image []float64, found bool) {
	h := p.matrix()
	var (
		e       mat.Eigen
		vectors mat.CDense
	)
	if !(mat.Norm(h, 1) < overflow) || !e.Factorize(h, mat.EigenRight) {
		return nil, nil, false
	}
	e.VectorsTo(&vectors)
	values, top := e.Values(nil), 0
	for i, value := range values {
		if real(value) > real(values[top]) {
			top = i
		}
	}
	z := make([]float64, len(values))
	for i := range z {
		z[i] = real(vectors.At(i, top))
	}
	floats.Scale(1/floats.Norm(z, 2), z)
	return p.combine(p.ys, z), p.combine(p.images, z), true
}

func (s *span) gain(m dynamics.Method, gap, tolerance float64) float64 {
	p, finite := s.project(m, gap)
	if !finite {
		return math.Inf(1)
	}
	if tolerance != rough || len(s.ys) == 0 { // G∘I is definite, so it has a part along the leading eigenvector
		diagonal := make([]float64, len(p.g))
		for j := range s.levels {
			diagonal[packed(j+1)-1] = p.g[packed(j+1)-1]
		}
		s.grow(diagonal, min(tolerance, 0.1))
	}
	for round := 0; round < mostPasses && len(s.ys) > 0; round++ {
		y, image, found := p.leading()
		if !found {
			break
		}
		next := floats.MulTo(make([]float64, len(y)), p.g, image)
		r, overlap := floats.Dot(y, next), floats.Dot(y, image)
		if overlap > 1e-3*floats.Norm(image, 2) { // the image is the left eigenvector, so this quotient has twice the digits
			r = floats.Dot(image, next) / overlap
		}
		if tolerance != rough && len(s.ys) >= mostVectors {
			s.ys, s.images, p.columns = [][]float64{y}, [][]float64{image}, nil
		}
		if tolerance == rough || !s.grow(next, tolerance) {
			return max(r, 0)
		}
	}
	s.err = ErrInexact
	return math.Inf(1)
}

// noise solves C = c·(S + T(Y)) with Y = G∘C, by corrections from within the span.
func (s *span) noise(m dynamics.Method, c, tolerance float64) []float64 {
	p, finite := s.project(m, 0)
	if !finite {
		return nil
	}
	noise, y := floats.ScaleTo(make([]float64, len(p.g)), c, s.spread), make([]float64, len(p.g))
	residual := floats.MulTo(make([]float64, len(p.g)), p.g, noise)
	for range mostPasses {
		if z := p.correction(c, residual); z != nil {
			floats.Add(y, p.combine(s.ys, z))
			floats.AddScaled(noise, c, p.combine(s.images, z))
		}
		residual = floats.MulTo(make([]float64, len(p.g)), p.g, noise)
		floats.Sub(residual, y)
		if tolerance == rough || floats.Norm(residual, 2) <= tolerance*floats.Norm(y, 2) {
			diagonal := make([]float64, len(s.levels))
			for j := range diagonal {
				diagonal[j] = noise[packed(j+1)-1]
			}
			return diagonal
		}
		if len(s.ys) >= mostVectors {
			s.ys, s.images, p.columns = nil, nil, nil
		}
		s.grow(slices.Clone(residual), 1e-3)
	}
	s.err = ErrInexact
	return nil
}

// correction is the change of Y, within the span, that leaves no residual there. It is nil if there is none.
func (p *projection) correction(c float64, residual []float64) []float64 {
	if len(p.ys) == 0 {
		return nil
	}
	h, known := p.matrix(), mat.NewVecDense(len(p.ys), nil)
	h.Scale(-c, h)
	for i, y := range p.ys {
		h.Set(i, i, h.At(i, i)+1)
		known.SetVec(i, floats.Dot(y, residual))
	}
	var z mat.VecDense
	if z.SolveVec(h, known) != nil {
		return nil
	}
	return z.RawVector().Data
}
