package certify

import (
	"context"

	"rhoscope/dynamics"
	"rhoscope/dynamics/cycle"
)

// Verdict says whether a method converges on every function of its class.
type Verdict int

// The verdicts, from the worst.
const (
	Diverges Verdict = iota // on a quadratic
	Cycles                  // on another function, though every quadratic converges
	Open                    // there is neither a proof nor a cycle
	Proved
)

// Judge looks for a proof, by Rate or by TightNoise's inequality with this memory, and for a cycle,
// which it returns with the verdict Cycles. The quick tests come first.
func Judge(ctx context.Context, m dynamics.Method, memory int) (Verdict, cycle.Cycle) {
	if !m.Stable() {
		return Diverges, cycle.Cycle{}
	}
	if Converges(m) {
		return Proved, cycle.Cycle{}
	}
	if c, found := cycle.Rotation(m); found {
		return Cycles, c
	}
	if c, found := cycle.Mixture(m); found {
		return Cycles, c
	}
	if _, proved := (lifted{m, memory, 0}).solve(ctx, false); proved {
		return Proved, cycle.Cycle{}
	}
	return Open, cycle.Cycle{}
}
