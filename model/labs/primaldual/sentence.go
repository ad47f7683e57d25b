package primaldual

import (
	"fmt"
	"math"

	"rhoscope/model/figure"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	s := p.solved(w)
	switch {
	case p.bound() == 0:
		return "Without noise the flow rests at the minimum. Raise s₁ or s₂.", false
	case math.IsNaN(s.j):
		return "Whatever the constraints are, J cannot pass " + figure.Up(p.bound(), 3) + ".", false
	}
	return fmt.Sprintf("J is %s of the bound. %s", figure.Percent(s.j/p.bound()), p.why(s)), false
}

// why names what keeps J where it is.
func (p problem) why(s solution) string {
	n, k := p.size()
	loosest := p.flow.Bound(p.m, n, float64(s.rank)) // the limit as μ grows, when Q = mI
	isotropic := s.j
	if s.problem != nil {
		isotropic = s.problem.Isotropic(p.flow)
	}
	switch {
	case s.rank == 0:
		return "T is zero, so this is the plain gradient flow and no multiplier reaches x."
	case s.free > 0.9*s.j && p.isGraph():
		return "The penalty holds the nodes together, and what is left is their average, which no edge sees."
	case s.free > 0.9*s.j:
		return "The penalty holds the constraints tight, and what is left lies in the directions that T does not see."
	case s.j < 0.9*isotropic:
		return "The bound assumes the least curvature m in every direction, and this Q is steeper in most."
	case s.j < 0.9*loosest:
		return "The penalty adds λ/μ to each mode's curvature: lower μ to quiet them further, or raise it to approach the bound."
	case float64(s.rank) < k && p.flow.S2 > 0:
		return fmt.Sprintf("The penalty hardly acts, but the bound also counts %s redundant constraints, whose noise never reaches x.", figure.Number(k-float64(s.rank)))
	}
	return "The penalty hardly acts, so the curvature m alone absorbs all the noise, just as the bound assumes."
}
