package sparse

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/parallel"
)

// run is Lanczos's recurrence from a random probe in each lane. It keeps two vectors and never reorthogonalises:
// an eigenvalue may then be found several times over, but its copies share its weight (Greenbaum, 1989).
type run struct {
	a      *Matrix
	unit   float64 // the matrix is divided by this
	lens   lens    // through which it is seen: the rules have their nodes at x(λ)
	seed   uint64  // counts the runs before it
	pieces []int   // the rows at which the work is cut; the same on any number of cores

	now, before []across // not normalised
	mix         []float64
	partial     []sketch // of each piece

	alphas, betas []across // betas[j] is the length of vector j before it is normalised
	sketches      [lanes][][buckets]float64
}

// stepWork measures one step, in entries.
func (a *Matrix) stepWork() int { return len(a.values) + 4*a.rows() }

func (r *run) stepWork() int {
	work := r.a.stepWork()
	for _, pole := range r.lens {
		work += pole.solveWork()
	}
	return work
}

func newRun(a *Matrix, unit float64, seed uint64) *run {
	const pieceWork = 100_000
	n := a.rows()
	r := &run{a: a, unit: unit, seed: seed, pieces: []int{0}, now: make([]across, n), before: make([]across, n), mix: make([]float64, n)}
	for i := buckets; i < n; i += buckets {
		if last := r.pieces[len(r.pieces)-1]; int(a.starts[i]-a.starts[last])+4*(i-last) > pieceWork {
			r.pieces = append(r.pieces, i)
		}
	}
	r.pieces = append(r.pieces, n)
	r.partial = make([]sketch, len(r.pieces)-1)

	// Alike matrices would err alike if they had the same probes.
	var salt uint64
	for _, column := range a.columns[:min(len(a.columns), 1<<16)] {
		salt = 1_000_003*salt + uint64(column)
	}
	// Signs alone would scatter least, but can be orthogonal to an eigenvector such as (1, −1, 0, …).
	random := rand.NewPCG(seed, salt)
	nearSign := func() float64 {
		x := float64(int64(random.Uint64())) / (1 << 63)
		return math.Copysign(0.85, x) + 0.3*x
	}
	for i := range n {
		r.mix[i] = nearSign()
		for l := range lanes {
			r.before[i][l] = nearSign()
		}
	}
	for k := 0; a.laplacian && k < len(a.ends); k++ {
		centre(r.before[a.part(k).first:a.ends[k]])
	}
	r.finishStep(across{})
	return r
}

func centre(rows []across) {
	var mean across
	for i := range rows {
		floats.AddScaled(mean[:], 1/float64(len(rows)), rows[i][:])
	}
	for i := range rows {
		floats.Sub(rows[i][:], mean[:])
	}
}

func (r *run) steps() int { return len(r.alphas) }

// over is x/length, or 0 in a lane that has come to its end.
func over(x, length float64) float64 {
	if length < 1e-100 {
		return 0
	}
	return x / length
}

// advance can be cancelled and taken up again.
func (r *run) advance(ctx context.Context, steps int, stepped func()) error {
	for j := r.steps(); j < steps; j++ {
		if err := parallel.Checkpoint(ctx); err != nil {
			return err
		}
		var p, q across
		for l, beta := range r.betas[j] {
			p[l], q[l] = over(1, beta)/r.unit, over(beta, r.betas[max(j-1, 0)][l])
		}
		alpha := r.sum(func(_, first, end int) across { return r.a.multiply(r.before, r.now, first, end, &p, &q) })
		magnified := r.lens.add(r.before, r.now, &p)
		for l, beta := range r.betas[j] {
			alpha[l] = over(alpha[l]+magnified[l], beta)
			p[l] = over(alpha[l], beta)
		}
		r.alphas = append(r.alphas, alpha)
		r.finishStep(p)
		stepped()
	}
	return nil
}

// finishStep makes before − p·now the next vector.
func (r *run) finishStep(p across) {
	partial := r.partial
	clear(partial)
	beta := r.sum(func(piece, first, end int) across {
		return subtract(r.before[first:end], r.now[first:end], r.mix[first:end], &p, &partial[piece])
	})
	for piece := 1; piece < len(partial); piece++ {
		for b := range buckets {
			floats.Add(partial[0][b][:], partial[piece][b][:])
		}
	}
	for l := range lanes {
		var image [buckets]float64
		for b := range image {
			image[b] = partial[0][b][l]
		}
		beta[l], r.sketches[l] = math.Sqrt(beta[l]), append(r.sketches[l], image)
	}
	r.now, r.before, r.betas = r.before, r.now, append(r.betas, beta)
}

func (r *run) sum(of func(piece, first, end int) across) (total across) {
	partial := make([]across, len(r.pieces)-1)
	_ = parallel.For(context.Background(), len(partial), func(_, i int) { partial[i] = of(i, r.pieces[i], r.pieces[i+1]) })
	for i := range partial {
		floats.Add(total[:], partial[i][:])
	}
	return total
}

// jacobi returns a lane's tridiagonal matrix. The last entry of beside leads out of it.
func (r *run) jacobi(lane int) (diagonal, beside []float64) {
	for j := range r.alphas {
		diagonal, beside = append(diagonal, r.alphas[j][lane]), append(beside, r.betas[j+1][lane])
	}
	return diagonal, beside
}
