package tradeoff

import (
	"math"
	"testing"
)

func TestAFullBatchThatLeavesNoLossSaysNothingOfMomentum(t *testing.T) {
	first := rung{Batch: 1, Best: 1, Plain: 1}
	if got := momentumPays([]rung{first, {Batch: 2, Best: 0.1, Plain: 0.5}, {Batch: 3}}); got != 2 {
		t.Errorf("it pays at %v, want 2", got)
	}
	if got := momentumPays([]rung{first, {Batch: 2, Best: 0.5, Plain: 0.5}, {Batch: 3, Best: 1e-90, Plain: 1e-30}}); !math.IsNaN(got) {
		t.Errorf("it pays at %v, want nowhere", got)
	}
}
