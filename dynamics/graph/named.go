package graph

// Torus is the periodic grid with side ≥ 3 nodes along each of dim axes; with dim 1 it is a ring.
// A node's digits in base side are its coordinates.
func Torus(dim, side int) *Graph {
	g := &Graph{Nodes: 1}
	for range dim {
		g.Nodes *= side
	}
	for stride := 1; stride < g.Nodes; stride *= side {
		for i := range g.Nodes {
			along := i / stride % side
			g.Edges = append(g.Edges, Edge{i, i + stride*((along+1)%side-along), 1})
		}
	}
	return g
}

// Path joins each node to the one before.
func Path(nodes int) *Graph { return joinedTo(nodes, func(i int) (int, int) { return i - 1, i }) }

// Star joins each node to node 0.
func Star(nodes int) *Graph { return joinedTo(nodes, func(int) (int, int) { return 0, 1 }) }

// Complete joins each node to every other.
func Complete(nodes int) *Graph { return joinedTo(nodes, func(i int) (int, int) { return 0, i }) }

// joinedTo joins each node i > 0 to a run of earlier ones.
func joinedTo(nodes int, run func(i int) (first, end int)) *Graph {
	g := &Graph{Nodes: nodes}
	for i := 1; i < nodes; i++ {
		for j, end := run(i); j < end; j++ {
			g.Edges = append(g.Edges, Edge{j, i, 1})
		}
	}
	return g
}
