package datafile

import (
	"slices"

	"rhoscope/dynamics/spectrum"
)

var (
	eigenvalueName   = pattern(`(?i)^(eig(en)?[ _]?(val(ue)?)?s?|lambdas?|λ|nodes?)$`)
	multiplicityName = pattern(`(?i)^(counts?|weights?|multiplicity|multiplicities)$`)
)

// maxWeight keeps the sum of the counts a whole number.
const maxWeight = 1e15

// weightColumn is the column of counts or weights in a table of two that are headed so, and otherwise negative.
func (t *Table) weightColumn() int {
	if !isWeightedHeader(t.Headings) {
		return -1
	}
	return slices.IndexFunc(t.Headings, multiplicityName.matches)
}

func isWeightedHeader(cells []string) bool {
	return len(cells) == 2 && slices.ContainsFunc(cells, eigenvalueName.matches) && slices.ContainsFunc(cells, multiplicityName.matches)
}

// IsWeighted reports whether the table gives eigenvalues, each with a count or a weight.
func (t *Table) IsWeighted() bool { return t.weightColumn() >= 0 && t.Columns == 2 }

// Weighted returns the rows of such a table.
func (t *Table) Weighted() []spectrum.Node {
	nodes, w := make([]spectrum.Node, t.Rows), t.weightColumn()
	for i := range nodes {
		nodes[i] = spectrum.Node{Lambda: t.Values[2*i+1-w], Weight: t.Values[2*i+w]}
	}
	return nodes
}

func (t *Table) checkWeights() error {
	total := 0.0
	for _, node := range t.Weighted() {
		if node.Weight < 0 {
			return fault(0, "the eigenvalue %v has the weight %v: weights must not be negative", node.Lambda, node.Weight)
		}
		total += node.Weight
	}
	if total < 1/maxWeight || total > maxWeight {
		return fault(0, "the weights add up to %v, which must lie from %g to %g", total, 1/maxWeight, maxWeight)
	}
	return nil
}
