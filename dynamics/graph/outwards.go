package graph

// Outwards lists the nodes part by part, and in each by their hops from an outermost node.
func (g *Graph) Outwards() []int {
	neighbours := make([][]int32, g.Nodes)
	for _, e := range g.Edges {
		if e.joins() {
			neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], int32(e.To)), append(neighbours[e.To], int32(e.From))
		}
	}
	search := func(from int, seen []bool) []int {
		found := []int{from}
		seen[from] = true
		for i := 0; i < len(found); i++ {
			for _, next := range neighbours[found[i]] {
				if !seen[next] {
					found, seen[next] = append(found, int(next)), true
				}
			}
		}
		return found
	}
	var order []int
	scouted, listed := make([]bool, g.Nodes), make([]bool, g.Nodes)
	for node := range g.Nodes {
		if !listed[node] {
			part := search(node, scouted)
			order = append(order, search(part[len(part)-1], listed)...)
		}
	}
	return order
}
