// Package averaging runs the noisy two-step method on a graph, and watches the values of some nodes.
//
// A run starts from a long wave with a ripple on it. Iterate takes every step on every node. Superpose adds
// up waves of a named graph instead, in a time that grows with neither the graph nor the steps.
package averaging

import (
	"math"

	"rhoscope/dynamics/graph"
)

// The most nodes that are watched: in a row, and along each side of a square.
const rowNodes, squareSide = 256, 32

// Wave is a pattern over the nodes. On a named graph it is an eigenvector of the Laplacian.
type Wave struct {
	At     func(node int) float64
	Lambda float64
	Square float64 // the sum of At² over all nodes
	Start  float64 // its part in the start
}

// Scene is how a run on some graph starts, and what is watched.
type Scene struct {
	Nodes   int
	Watched []int // evenly spread; row by row, if they make a square
	Side    int   // of that square, or 0
	// Waves begin with the longest, and hold the whole start.
	Waves  []Wave
	Ripple int // indexes Waves

	hub bool // node 0 moves with the Waves alone
}

// rippleShare is the height of the ripple, where the long wave has 1.
const rippleShare = 0.6

// spread is count evenly spread numbers below n, or all of them.
func spread(n, count int) []int {
	picked := make([]int, min(n, count))
	for i := range picked {
		picked[i] = i * n / len(picked)
	}
	return picked
}

// Places are the ranks of the watched nodes among all.
func (s Scene) Places() []int { return spread(s.Nodes, len(s.Watched)) }

// ripples is how many times a ripple goes up and down along some nodes: often, but slowly enough to be drawn.
func ripples(nodes, most int) int { return min(max(2, nodes/6), most, nodes/2) }

// cycleWave is the j-th eigenvector of a cycle: a constant, then the cosine and the sine of each frequency.
func cycleWave(nodes, j int) Wave {
	k := (j + 1) / 2
	angle, shift, square := 2*math.Pi*float64(k)/float64(nodes), 0.0, float64(nodes)/2
	if k == 0 || 2*k == nodes {
		square *= 2
	}
	if j > 0 && j%2 == 0 {
		shift = math.Pi / 2
	}
	at := func(node int) float64 { return math.Cos(angle*float64(node) - shift) }
	return Wave{At: at, Lambda: 4 * math.Pow(math.Sin(angle/2), 2), Square: square}
}

// Ring is the scene of a cycle.
func Ring(nodes int) Scene {
	const waves = 48
	s := Scene{Nodes: nodes, Watched: spread(nodes, rowNodes), Ripple: 2 * (ripples(nodes, 8) - 1)}
	for j := range min(waves, nodes-1) {
		s.Waves = append(s.Waves, cycleWave(nodes, j+1))
	}
	return s.started()
}

// Path is the scene of nodes in a line.
func Path(nodes int) Scene {
	const waves = 48
	s := Scene{Nodes: nodes, Watched: spread(nodes, rowNodes), Ripple: min(2*ripples(nodes, 8), nodes-1) - 1}
	for k := range min(waves, nodes-1) {
		angle := math.Pi * float64(k+1) / float64(nodes)
		at := func(node int) float64 { return math.Cos(angle * (float64(node) + 0.5)) }
		s.Waves = append(s.Waves, Wave{At: at, Lambda: 4 * math.Pow(math.Sin(angle/2), 2), Square: float64(nodes) / 2})
	}
	return s.started()
}

// Complete is the scene of nodes that are all joined, on which every pattern has one eigenvalue.
func Complete(nodes int) Scene {
	s := Path(nodes)
	for i := range s.Waves {
		s.Waves[i].Lambda = float64(nodes)
	}
	return s
}

// Star is the scene of leaves around the hub, node 0. Its only rough pattern sets the hub against them all.
func Star(nodes int) Scene {
	if nodes == 2 {
		return Complete(2)
	}
	leaves := Path(nodes - 1).Waves[0]
	long := Wave{Lambda: 1, Square: leaves.Square, At: func(node int) float64 { return float64(min(node, 1)) * leaves.At(node-1) }}
	hub := Wave{Lambda: float64(nodes), Square: float64(nodes) / float64(nodes-1), At: func(node int) float64 {
		if node == 0 {
			return -1
		}
		return 1 / float64(nodes-1)
	}}
	return Scene{Nodes: nodes, Watched: spread(nodes, rowNodes), Waves: []Wave{long, hub}, Ripple: 1, hub: true}.started()
}

// Torus is the scene of a periodic grid. It watches one slice along the first two axes.
func Torus(dim, side int) Scene {
	if dim == 1 {
		return Ring(side)
	}
	const mostRipples = 3
	layers := 1
	for range dim - 2 {
		layers *= side
	}
	along := spread(side, squareSide)
	s := Scene{Nodes: side * side * layers, Side: len(along)}
	for _, row := range along {
		for _, col := range along {
			s.Watched = append(s.Watched, row*side+col)
		}
	}
	perAxis := min(2*mostRipples+1, side)
	for j := 1; j < perAxis*perAxis; j++ {
		across, up := cycleWave(side, j%perAxis), cycleWave(side, j/perAxis)
		at := func(node int) float64 { return across.At(node%side) * up.At(node/side%side) }
		s.Waves = append(s.Waves, Wave{At: at, Lambda: across.Lambda + up.Lambda, Square: across.Square * up.Square * float64(layers)})
	}
	s.Ripple = (2*ripples(side, mostRipples)-1)*(perAxis+1) - 1
	// The long wave runs along both axes, which makes a hill in the middle.
	s.Waves[0].Start, s.Waves[perAxis-1].Start, s.Waves[s.Ripple].Start = -0.5, -0.5, 1.5*rippleShare
	return s
}

// Of is the scene of any graph. Its nodes are put in order of distance from an outermost one, part by
// part, and start as those of a path would. These waves are no eigenvectors, so only Iterate can run it.
func Of(g *graph.Graph) Scene {
	order, rank := g.Outwards(), make([]int, g.Nodes)
	for i, node := range order {
		rank[node] = i
	}
	s := Path(g.Nodes)
	for i, place := range s.Watched {
		s.Watched[i] = order[place]
	}
	for i, wave := range s.Waves {
		s.Waves[i] = Wave{At: func(node int) float64 { return wave.At(rank[node]) }, Lambda: math.NaN(), Square: wave.Square, Start: wave.Start}
	}
	return s
}

func (s Scene) started() Scene {
	s.Waves[s.Ripple].Start = rippleShare
	s.Waves[0].Start = 1
	return s
}
