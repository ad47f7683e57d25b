package lmi

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// elimination is a sparse LU factorisation of a pencil's terms, each taken as a row of entries.
// Each unknown is tied to one entry of X = F(z), its pivot, and each of the other entries then obeys an equation.
type elimination struct {
	*pencil
	base    []float64 // F(0)
	pivots  []share
	reduced [][]share // each term without the earlier pivots and its own
	taken   [][]share // the multiples of earlier reduced terms, by their number, that were taken from it
}

// eliminate returns nil if there are no terms, or they are dependent or not finite.
func eliminate(p *pencil) *elimination {
	k := len(p.terms)
	e := &elimination{pencil: p, pivots: make([]share, k), reduced: make([][]share, k), taken: make([][]share, k)}
	e.base, _ = p.at(nil)
	row, room := make([]float64, p.entries), make([]share, 0, 12*k)
	for i, term := range p.terms {
		for _, s := range term {
			row[s.place] += s.value
		}
		from := len(room)
		for j, pivot := range e.pivots[:i] {
			if row[pivot.place] == 0 {
				continue
			}
			multiple := row[pivot.place] / pivot.value
			room, row[pivot.place] = append(room, share{j, multiple}), 0
			for _, s := range e.reduced[j] {
				row[s.place] -= multiple * s.value
			}
		}
		e.taken[i], from = room[from:], len(room)
		for place, value := range row {
			if value != 0 {
				room = append(room, share{place, value})
				if last := len(room) - 1; math.Abs(value) > math.Abs(room[from].value) {
					room[from], room[last] = room[last], room[from]
				}
			}
		}
		if len(room) == from || !finite(row) {
			return nil
		}
		e.pivots[i], e.reduced[i] = room[from], room[from+1:]
		clear(row)
	}
	if k == 0 || !finite(e.base) {
		return nil
	}
	return e
}

// complete fills in the pivots' entries of a lower triangle, so that its product with each reduced term
// is as wanted, and turns it into the symmetric matrix with the same products.
func (e *elimination) complete(a, wanted []float64) {
	for i, pivot := range slices.Backward(e.pivots) {
		rest := wanted[i]
		for _, s := range e.reduced[i] {
			rest -= s.value * a[s.place]
		}
		a[pivot.place] = rest / pivot.value
	}
	e.symmetrize(a)
}

// equations restates the problem of the least cost·z in X = F(z).
func (e *elimination) equations(cost []float64) *program {
	p := &program{shape: e.shape, rows: e.zeros((e.entries+e.order)/2 - len(e.terms)), cost: make([]float64, e.entries)}
	tied, wanted := make([]bool, e.entries), make([]float64, len(cost))
	for _, pivot := range e.pivots {
		tied[pivot.place] = true
	}
	for place, opposite := range e.mirror {
		if place >= opposite && !tied[place] {
			row := p.rows[len(p.sides)]
			row[place] = 1
			e.complete(row, wanted)
			p.sides = append(p.sides, floats.Dot(row, e.base))
		}
	}
	for i, c := range cost {
		wanted[i] = c
		for _, s := range e.taken[i] {
			wanted[i] -= s.value * wanted[s.place]
		}
	}
	e.complete(p.cost, wanted)
	p.offset = -floats.Dot(p.cost, e.base)
	return p
}

// unknowns returns the z at which F(z) has the pivots' entries of x.
func (e *elimination) unknowns(x []float64) []float64 {
	rest, z := floats.SubTo(make([]float64, len(x)), x, e.base), make([]float64, len(e.terms))
	for i, pivot := range e.pivots {
		z[i] = rest[pivot.place] / pivot.value
		for _, s := range e.reduced[i] {
			rest[s.place] -= z[i] * s.value
		}
	}
	for i, taken := range slices.Backward(e.taken) {
		for _, s := range taken {
			z[s.place] -= z[i] * s.value
		}
	}
	return z
}
