package primaldual

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/normal"
)

const (
	epsilon = 0x1p-52
	// leastAngle is how near to dependent rows may be, and still fix the space that they span to six digits.
	leastAngle = 1e-10
	// MaxEntry bounds the size of the entries of Q and T, and its inverse the eigenvalues of Q from below.
	MaxEntry = 1e30
)

// ErrStiff reports a flow whose covariance cannot be found to ten digits.
var ErrStiff = errors.New("the flow's time scales are too far apart to solve for J")

// Quadratic is the problem of minimising xᵀQx/2 subject to Tx = 0. It never changes once made.
type Quadratic struct {
	Q        *mat.SymDense
	T        *mat.Dense
	M, L     float64   // the least and largest eigenvalues of Q
	Singular []float64 // the singular values of T that are not zero, in descending order

	turned *linalg.Matrix // Q in the basis of T's right singular vectors
}

// NewQuadratic takes over q, which must be positive definite, and t, which may have any rank.
// It cannot stop while it factorises n×n matrices, whatever ctx says.
func NewQuadratic(ctx context.Context, q *mat.SymDense, t *mat.Dense) (*Quadratic, error) {
	n := q.SymmetricDim()
	k, columns := t.Dims()
	if columns != n {
		return nil, fmt.Errorf("T is %d×%d but Q is %d×%d: T needs a column for each variable", k, columns, n, n)
	}
	for _, m := range []mat.Matrix{q, t} {
		if !(max(mat.Max(m), -mat.Min(m)) <= MaxEntry) || math.IsNaN(mat.Sum(m)) {
			return nil, fmt.Errorf("the entries of Q and T must be at most %g in size", MaxEntry)
		}
	}
	p, dense := &Quadratic{Q: q, T: t}, linalg.From(q)
	p.M, p.L = linalg.EigenRange(dense)
	if least := max(float64(n)*epsilon*p.L, 1/MaxEntry); !(p.M >= least) {
		return nil, fmt.Errorf("Q must be positive definite, with no eigenvalue under %.2g, but its least is %.3g", 1.05*least, p.M)
	}
	if p.L*epsilon > linalg.Accuracy*p.M { // rounding beside L would show in M and in J
		p.M, _ = linalg.DefiniteRange(dense.Extend())
	}
	if math.IsNaN(p.M) {
		return nil, errors.New("Q is too near singular for its least eigenvalue to be found")
	}
	singular, basis, err := axes(ctx, t)
	if err != nil {
		return nil, err
	}
	p.Singular, p.turned = singular, new(linalg.Matrix).TMul(basis, linalg.Product(dense, basis)).AddTranspose().Scale(0.5)
	return p, nil
}

// Random returns a problem with n variables and k constraints. T has Gaussian entries, and Q has
// eigenvalues from m to κm, evenly spread on a log scale, along random directions. It needs n ≥ 2.
func Random(ctx context.Context, n, k int, m, kappa float64, seed uint64) (*Quadratic, error) {
	rng := normal.New(seed, math.MaxUint64) // apart from the streams of a simulation
	gaussian := func(rows int) *mat.Dense {
		g := mat.NewDense(rows, n, nil)
		g.Apply(func(int, int, float64) float64 { return rng.Float64() / math.Sqrt(float64(n)) }, g)
		return g
	}
	root, tau, work := gaussian(n), make([]float64, n), make([]float64, n)
	lapack.Dgeqr2(n, n, root.RawMatrix().Data, n, tau, work)
	lapack.Dorg2r(n, n, n, root.RawMatrix().Data, n, tau, work)
	var q mat.SymDense
	root.Apply(func(_, j int, v float64) float64 { return v * math.Pow(kappa, float64(j)/float64(2*n-2)) }, root)
	q.SymOuterK(m, root)
	return NewQuadratic(ctx, &q, gaussian(k))
}

// OnGraph returns the problem in which each node has curvature m and each edge asks its ends to agree.
func OnGraph(ctx context.Context, g *graph.Graph, m float64) (*Quadratic, error) {
	q, t := mat.NewSymDense(g.Nodes, nil), mat.NewDense(max(1, len(g.Edges)), g.Nodes, nil)
	for i := range g.Nodes {
		q.SetSym(i, i, m)
	}
	for _, e := range incidence(g) {
		t.Set(e.row, e.column, t.At(e.row, e.column)+e.value)
	}
	return NewQuadratic(ctx, q, t)
}

// Size returns the number of variables and the number of rows of T.
func (p *Quadratic) Size() (n, k int) {
	k, n = p.T.Dims()
	return n, k
}

// Isotropic is the J that Theorem 5.1 gives when Q is replaced by M·I, with k the rank of T.
func (p *Quadratic) Isotropic(f Flow) float64 {
	j := float64(p.turned.Rows()-len(p.Singular)) * f.Free(p.M)
	for _, s := range p.Singular {
		j += f.Constrained(p.M, s*s)
	}
	return j
}

// Variances solves the Lyapunov equation (5.12) and returns the variance of x along each right
// singular vector of T, those of Singular first. They add up to J.
//
// The multipliers of redundant constraints wander for ever but never reach x, so they are left out.
func (p *Quadratic) Variances(ctx context.Context, f Flow) ([]float64, error) {
	_, x, err := p.steady(ctx, f)
	if err != nil {
		return nil, err
	}
	variances := make([]float64, p.turned.Rows())
	for i := range variances {
		variances[i] = x.At(i, i)
	}
	return variances, nil
}

// steady returns the flow's matrix and its steady covariance, in the basis in which T is diagonal.
func (p *Quadratic) steady(ctx context.Context, f Flow) (a, x *linalg.Matrix, err error) {
	n, rank := p.turned.Rows(), len(p.Singular)
	// A very weak coupling only sets how slowly a multiplier moves, not how far it pushes x. Raising
	// it to this floor changes J in the tenth digit and keeps the slowest pole in reach.
	floor := 1e-5 * p.M
	a, noise := p.system(f, floor), linalg.New(n+rank, n+rank).AddDiagonal(f.S2)
	for i := range n {
		noise.Set(i, i, f.S1)
	}
	fast, slow := p.L, p.M
	if rank > 0 {
		strongest, weakest := p.Singular[0], p.Singular[rank-1]
		fast = max(p.L+strongest*strongest/f.Mu, strongest)
		slow = min(p.M, math.Pow(max(weakest, floor), 2)/(p.L+weakest*weakest/f.Mu))
	}
	system := linalg.System{Shift: math.Sqrt(fast * slow)}
	x = new(linalg.Matrix)
	err = system.Factor(ctx, a)
	if err == nil {
		err = new(linalg.Solver).Covariance(ctx, x, &system, noise)
	}
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), ErrStiff)
	}
	return a, x, nil
}

// system is A of (5.10) in the basis in which T is diagonal, with no coupling weaker than floor.
func (p *Quadratic) system(f Flow, floor float64) *linalg.Matrix {
	n, size := p.turned.Rows(), p.turned.Rows()+len(p.Singular)
	coupling := linalg.New(size, size)
	for i, s := range p.Singular {
		coupling.Set(i, i, -s*s/f.Mu)
		coupling.Set(i, n+i, -max(s, floor))
		coupling.Set(n+i, i, max(s, floor))
	}
	return coupling.Add(-1, linalg.New(size, size).Paste(0, 0, p.turned))
}

// Poles returns the eigenvalues of A, without the zeros of redundant constraints, or nil if they
// cannot be found. Each has an error of round-off in the largest.
func (p *Quadratic) Poles(f Flow) []complex128 { return linalg.Poles(p.system(f, 0)) }
