package eigen

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
)

// side is the side of a tile, and so the number of diagonals above the main one in the band.
// A larger one speeds up the first stage and slows down the second.
const side = 24

// tiles is a symmetric matrix, padded with zeros: [i][j] is a square tile for j ≥ i, and nil otherwise.
type tiles [][]*linalg.Matrix

func newTiles(n int, a []float64, scale float64) tiles {
	t := make(tiles, (n+side-1)/side)
	for i := range t {
		t[i] = make([]*linalg.Matrix, len(t))
		// One allocation keeps a row of tiles together in memory.
		storage := linalg.New((len(t)-i)*side, side)
		for j := i; j < len(t); j++ {
			tile := storage.Band((j-i)*side, side)
			t[i][j] = &tile
		}
	}
	for i := range n {
		for j := i; j < n; j++ {
			tile, x := t[i/side][j/side], scale*a[i*n+j]
			tile.Set(i%side, j%side, x)
			if i/side == j/side {
				tile.Set(j%side, i%side, x)
			}
		}
	}
	return t
}

// reflector is the orthogonal matrix I − UTU′, with what it takes to apply it, cut into tiles.
type reflector struct {
	T           *linalg.Matrix
	U, W        []linalg.Matrix
	left, right []linalg.Matrix // U′ above W′, and W′ above U′
	panel       []float64
}

// reduce makes the matrix a band by orthogonal similarities, one row of tiles at a time. Afterwards
// only the diagonal tiles and the lower triangles of their neighbours count.
func (t tiles) reduce(ctx context.Context, progress func(float64)) error {
	n := len(t)
	each := func() []linalg.Matrix { return make([]linalg.Matrix, n) }
	q := reflector{T: linalg.New(side, side), U: each(), W: each(), left: each(), right: each(), panel: make([]float64, side*side*n)}
	for k := range n - 1 {
		q.clear(t[k], k+1)
		if err := q.apply(ctx, t, k+1); err != nil {
			return err
		}
		left := float64(n-k-1) / float64(n)
		progress(1 - left*left*left)
	}
	return nil
}

// clear finds the reflector that leaves a row of tiles, from first on, with only a lower triangle.
func (q *reflector) clear(row []*linalg.Matrix, first int) {
	width := (len(row) - first) * side
	piece := func(i, j int) []float64 { return q.panel[i*width+(j-first)*side:][:side] }
	for j := first; j < len(row); j++ {
		for i := range side {
			copy(piece(i, j), row[j].Row(i))
		}
	}
	var tau, work [side]float64
	lapack.Dgelq2(side, width, q.panel, width, tau[:], work[:])
	for i := range side {
		start := piece(i, first)
		copy(row[first].Row(i), start[:i+1])
		clear(start[:i])
		start[i] = 1
	}
	gram := linalg.New(side, side)
	for j := first; j < len(row); j++ {
		upper := q.left[j].Zero(2*side, side).Band(0, side)
		for i := range side {
			copy(upper.Row(i), piece(i, j))
		}
		q.U[j].Transpose(&upper)
		gram.AddSymTMul(1, &q.U[j], &q.U[j])
	}
	// The recurrence of Schreiber and Van Loan. gonum's Dlarft errs when the vectors end in zeros.
	for j := range side {
		for i := range j {
			q.T.Set(i, j, -tau[j]*floats.Dot(q.T.Row(i)[i:j], gram.Row(j)[i:j]))
		}
		q.T.Set(j, j, tau[j])
	}
}

// apply turns the trailing matrix A into Q′AQ = A − UW′ − WU′, where X = AUT and W = X − ½UT′U′X.
func (q *reflector) apply(ctx context.Context, t tiles, first int) error {
	n := len(t)
	scratch := make([]linalg.Matrix, parallel.Workers())
	err := parallel.For(ctx, n-first, func(worker, j int) {
		j += first
		AU := scratch[worker].Zero(side, side)
		for i := first; i < j; i++ {
			AU.AddTMul(1, t[i][j], &q.U[i])
		}
		for i := j; i < n; i++ {
			AU.AddMul(1, t[j][i], &q.U[i])
		}
		q.W[j].Mul(AU, q.T)
	})
	if err != nil {
		return err
	}
	UX := linalg.New(side, side)
	for j := first; j < n; j++ {
		UX.AddTMul(1, &q.U[j], &q.W[j])
	}
	middle := new(linalg.Matrix).TMul(q.T, UX)
	for j := first; j < n; j++ {
		q.W[j].AddMul(-0.5, &q.U[j], middle)
		leftU, leftW := q.left[j].Band(0, side), q.left[j].Band(side, side)
		rightW, rightU := q.right[j].Zero(2*side, side).Band(0, side), q.right[j].Band(side, side)
		rightW.Copy(leftW.Transpose(&q.W[j]))
		rightU.Copy(&leftU)
	}
	return parallel.For(ctx, n-first, func(_, i int) {
		i += first
		t[i][i].AddSymTMul(-1, &q.left[i], &q.right[i])
		for j := i + 1; j < n; j++ {
			t[i][j].AddTMul(-1, &q.left[i], &q.right[j])
		}
	})
}

// newBand returns a band that is similar to scale·A. A matrix of one tile is a band already.
func newBand(ctx context.Context, n int, a []float64, scale float64, progress func(float64)) (band, error) {
	entry := func(i, j int) float64 { return scale * a[i*n+j] }
	if n > side {
		t := newTiles(n, a, scale)
		if err := t.reduce(ctx, progress); err != nil {
			return band{}, err
		}
		entry = func(i, j int) float64 { return t[i/side][j/side].At(i%side, j%side) }
	}
	b := band{n, make([]float64, (n+1)*(stride+1))}
	for i := range n {
		for j := i; j <= min(i+side, n-1); j++ {
			b.from(i, j)[0] = entry(i, j)
		}
	}
	return b, ctx.Err()
}
