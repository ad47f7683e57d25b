package sparse

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
)

// factor is A/unit − shift·I as LDLᵀ, without pivoting. Where L's panel is T over B, with T triangular, it holds
// T⁻¹ over −BT⁻¹, so that a solve is one product for each panel, each way.
type factor struct {
	*dissection
	unit, shift float64
	blocks      []*linalg.Matrix
	pivots      []float64
	below       int     // the negative pivots, and so the eigenvalues under the shift (Sylvester's law of inertia)
	growth      float64 // the largest term that was subtracted; the factor's error is the rounding of that

	ordered []across // scratch
	in, out linalg.Matrix
}

func (d *dissection) factorise(ctx context.Context, unit, shift float64) (*factor, error) {
	f := &factor{dissection: d, unit: unit, shift: shift, pivots: make([]float64, d.a.rows()), ordered: make([]across, d.a.rows())}
	for _, p := range d.panels {
		f.blocks = append(f.blocks, linalg.New(len(p.places), p.width))
	}
	rowAt, within := make([]int, d.a.rows()), make([]int, d.a.rows())
	for row, place := range d.place {
		rowAt[place] = row
	}
	for k, p := range d.panels {
		if err := parallel.Checkpoint(ctx); err != nil {
			return nil, err
		}
		for i, place := range p.places {
			within[place] = i
		}
		for j, own := range p.places[:p.width] {
			columns, values := d.a.row(rowAt[own])
			f.blocks[k].Row(j)[j] -= shift
			for e, column := range columns {
				if place := d.place[column]; place >= own {
					f.blocks[k].Row(within[place])[j] += values[e] / unit
				}
			}
		}
		f.eliminate(k)
	}
	return f, nil
}

// eliminate finishes a panel that all earlier ones have been subtracted from, and subtracts it from the later ones.
func (f *factor) eliminate(k int) {
	p, block := f.panels[k], f.blocks[k]
	pivots, inverse := f.pivots[p.places[0]:][:p.width], linalg.Identity(p.width)
	for j := range pivots {
		pivots[j] = block.At(j, j)
		if pivots[j] < 0 {
			f.below++
		}
		for i := j + 1; i < p.width; i++ {
			row := block.Row(i)
			share := row[j] / pivots[j]
			f.growth = max(f.growth, math.Abs(share*row[j]))
			for c := j + 1; c <= i; c++ {
				row[c] -= share * block.At(c, j)
			}
			floats.AddScaled(inverse.Row(i)[:j+1], -share, inverse.Row(j)[:j+1])
		}
	}
	scaled := linalg.Product(block, linalg.Transposed(inverse)) // BD, under the first rows
	lower := linalg.New(len(p.places), p.width)
	for i := p.width; i < len(p.places); i++ {
		floats.DivTo(lower.Row(i), scaled.Row(i), pivots)
		for j, x := range lower.Row(i) {
			f.growth = max(f.growth, math.Abs(x*x*pivots[j]))
		}
	}
	f.subtract(p, lower, scaled)
	block.Mul(lower, inverse).Scale(-1)
	for i := range p.width {
		copy(block.Row(i), inverse.Row(i))
	}
}

// subtract takes BDBᵀ from the later panels, given B and BD.
func (f *factor) subtract(p panel, lower, scaled *linalg.Matrix) {
	var head, turned linalg.Matrix
	for first, end := p.width, p.width; first < len(p.places); first = end {
		k := f.panelOf[p.places[first]]
		for end < len(p.places) && f.panelOf[p.places[end]] == k {
			end++
		}
		turned.Transpose(head.Block(scaled, first, 0, end-first, p.width))
		f.out.Mul(f.in.Block(lower, first, 0, len(p.places)-first, p.width), &turned)
		target, at := f.panels[k].places, 0
		for i, place := range p.places[first:] {
			for target[at] != place {
				at++
			}
			row := f.blocks[k].Row(at)
			for j, x := range f.out.Row(i) {
				row[p.places[first+j]-target[0]] -= x
			}
		}
	}
}

// solve replaces each lane of b by the solution for it.
func (f *factor) solve(b []across) {
	x := f.ordered
	for row, place := range f.place {
		x[place] = b[row]
	}
	gather := func(places []int32) *linalg.Matrix {
		f.in.Zero(len(places), lanes)
		for i, place := range places {
			*(*across)(f.in.Row(i)) = x[place]
		}
		return &f.in
	}
	for k, p := range f.panels {
		f.out.Mul(f.blocks[k], gather(p.places[:p.width]))
		for i, place := range p.places[:p.width] {
			floats.ScaleTo(x[place][:], 1/f.pivots[place], f.out.Row(i))
		}
		for i, place := range p.places[p.width:] {
			to, v := &x[place], (*across)(f.out.Row(p.width+i))
			*to = across{to[0] + v[0], to[1] + v[1], to[2] + v[2], to[3] + v[3], to[4] + v[4], to[5] + v[5], to[6] + v[6], to[7] + v[7]}
		}
	}
	for k := len(f.panels) - 1; k >= 0; k-- {
		p := f.panels[k]
		f.out.TMul(f.blocks[k], gather(p.places))
		for i, place := range p.places[:p.width] {
			x[place] = across(f.out.Row(i))
		}
	}
	for row, place := range f.place {
		b[row] = x[place]
	}
}

// residual sets r = b − (A/unit − shift·I)x, summed in twice the precision (Ogita, Rump and Oishi, 2005).
func (f *factor) residual(r, b, x []across) {
	for i := range r {
		diagonal := f.shift
		if f.a.laplacian { // what rounding has left of a sum that is zero
			diagonal += f.a.rowSum(i) / f.unit
		}
		var sum, lost across
		columns, values := f.a.row(i)
		for k, j := range columns {
			entry, u := -values[k]/f.unit, &x[j]
			for l := range lanes {
				term := float64(entry * u[l])
				next := sum[l] + term
				back := next - sum[l]
				lost[l] += math.FMA(entry, u[l], -term) + ((sum[l] - (next - back)) + (term - back))
				sum[l] = next
			}
		}
		for l := range lanes {
			r[i][l] = math.FMA(diagonal, x[i][l], sum[l]) + b[i][l] + lost[l]
		}
	}
}

// countBelow is the number of eigenvalues under a shift that is at least margin from them all, or 0 if it cannot be told.
func (a *Matrix) countBelow(ctx context.Context, unit, shift, margin float64) int {
	d := a.dissect(ctx)
	if d == nil {
		return 0
	}
	f, err := d.factorise(ctx, unit, shift)
	if err != nil || !(1e-14*f.growth < margin) {
		return 0
	}
	return f.below
}
