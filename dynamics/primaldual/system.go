package primaldual

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/spectrum"
)

// Penalty is a convex g that acts on each entry of Tx and is least at 0. The zero value enforces Tx = 0.
type Penalty struct {
	Kind PenaltyKind
	Size float64 // the weight of L1, or the half-width of Box
}

// PenaltyKind names a family of penalties.
type PenaltyKind int

// The penalties.
const (
	Box PenaltyKind = iota // the constraint |Tx| ≤ Size, which is Tx = 0 when Size is 0
	L1                     // Size·‖Tx‖₁
)

// Prox is the proximal operator of μg.
func (g Penalty) Prox(v, mu float64) float64 {
	if g.Kind == L1 {
		return v - clip(v, g.Size*mu)
	}
	return clip(v, g.Size)
}

func clip(v, limit float64) float64 { return max(-limit, min(v, limit)) }

// entry is one number of a sparse matrix. Entries in the same place add up.
type entry struct {
	row, column int
	value       float64
}

func nonzeros(m mat.Matrix) (entries []entry) {
	rows, columns := m.Dims()
	for i := range rows {
		for j := range columns {
			if v := m.At(i, j); v != 0 {
				entries = append(entries, entry{i, j, v})
			}
		}
	}
	return entries
}

// incidence has a row √weight·(eᵢ − eⱼ) for each edge.
func incidence(g *graph.Graph) (entries []entry) {
	for i, e := range g.Edges {
		root := math.Sqrt(e.Weight)
		entries = append(entries, entry{i, e.From, root}, entry{i, e.To, -root})
	}
	return entries
}

// System holds Q and T in sparse form, to simulate the flow for xᵀQx/2 + g(Tx).
// Whatever the Penalty, its equilibrium is x = 0, ν = 0.
type System struct {
	n, k int
	q, t []entry
	m, l float64 // the least and largest eigenvalues of Q
	norm float64 // the largest singular value of T

	dense  *Quadratic       // nil on a graph
	levels []spectrum.Level // a graph's non-zero eigenvalues
}

// System returns the problem's matrices.
func (p *Quadratic) System() *System {
	s := &System{q: nonzeros(p.Q), t: nonzeros(p.T), m: p.M, l: p.L, dense: p}
	s.n, s.k = p.Size()
	for _, singular := range p.Singular {
		s.norm = max(s.norm, singular)
	}
	return s
}

// GraphSystem returns the matrices of OnGraph, given a Summary of the spectrum of the graph's Laplacian.
func GraphSystem(g *graph.Graph, m float64, levels []spectrum.Level) *System {
	s := &System{n: g.Nodes, k: len(g.Edges), t: incidence(g), m: m, l: m, levels: levels}
	for _, level := range levels {
		s.norm = math.Sqrt(level.Lambda)
	}
	for i := range g.Nodes {
		s.q = append(s.q, entry{i, i, m})
	}
	return s
}

// constraints sets dst to Tx.
func (s *System) constraints(dst, x []float64) {
	clear(dst)
	for _, e := range s.t {
		dst[e.row] += e.value * x[e.column]
	}
}

// drift sets dst to the noiseless velocity (5.5) at state = (x, ν). pull is scratch space for k numbers.
func (s *System) drift(dst, state, pull []float64, f Flow, g Penalty) {
	x, nu, dx, dnu := state[:s.n], state[s.n:], dst[:s.n], dst[s.n:]
	s.constraints(dnu, x)
	for i, tx := range dnu {
		dnu[i] = tx - g.Prox(tx+f.Mu*nu[i], f.Mu)
		pull[i] = dnu[i]/f.Mu + nu[i]
	}
	clear(dx)
	for _, e := range s.q {
		dx[e.row] -= e.value * x[e.column]
	}
	for _, e := range s.t {
		dx[e.column] -= e.value * pull[e.row]
	}
}

// Dissipation returns the rate at which the noiseless flow lowers (‖x‖² + ‖ν‖²)/(2m) at
// state = (x, ν). The certificate of Theorem 5.3 says that it is at least ‖x‖².
func (s *System) Dissipation(f Flow, g Penalty, state []float64) float64 {
	velocity := make([]float64, len(state))
	s.drift(velocity, state, make([]float64, s.k), f, g)
	return -floats.Dot(state, velocity) / s.m
}

// Size returns the lengths of x and of ν.
func (s *System) Size() (n, k int) { return s.n, s.k }
