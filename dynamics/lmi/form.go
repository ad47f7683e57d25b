package lmi

import "gonum.org/v1/gonum/mat"

// Form is a symmetric matrix, as the monomials of its quadratic form. Like ones add up.
type Form []Monomial

// Monomial is Weight·x[I]·x[J].
type Monomial struct {
	I, J   int
	Weight float64
}

// Plus adds the product weight·(p·x)(q·x), as append would.
func (f Form) Plus(weight float64, p, q []float64) Form {
	for i, a := range p {
		if a == 0 {
			continue
		}
		for j, b := range q {
			if b != 0 {
				f = append(f, Monomial{i, j, weight * a * b})
			}
		}
	}
	return f
}

// FormOf returns the form xᵀSx.
func FormOf(s mat.Symmetric) (f Form) {
	for i := range s.SymmetricDim() {
		f = append(f, Monomial{i, i, s.At(i, i)})
		for j := range i {
			f = append(f, Monomial{i, j, 2 * s.At(i, j)})
		}
	}
	return f
}

// Matrix returns the form's matrix.
func (f Form) Matrix(order int) *mat.SymDense {
	s := mat.NewSymDense(order, nil)
	for _, m := range f {
		s.SetSym(m.I, m.J, s.At(m.I, m.J)+m.entry())
	}
	return s
}

// entry is what the monomial adds to the matrix at (I, J).
func (m Monomial) entry() float64 {
	if m.I == m.J {
		return m.Weight
	}
	return m.Weight / 2
}
