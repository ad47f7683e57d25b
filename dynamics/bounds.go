package dynamics

import "math"

// Range is the least and the most that a quantity can be.
type Range struct{ Min, Max float64 }

// Times scales both ends by a factor that is not negative.
func (r Range) Times(factor float64) Range { return Range{r.Min * factor, r.Max * factor} }

// Class is every quadratic in N dimensions with extreme eigenvalues L/Kappa and L, under one noise.
// Its bounds hold for all methods at once. For a single method under any noise, those of iterate
// noise also hold, with Sigma set to that method's σw.
type Class struct {
	Kappa, L float64
	N        int
	Noise    Noise
}

// terms gives n, 1+ρ for the settling time ts, and σ².
func (c Class) terms(ts float64) (n, p, power float64) {
	return float64(c.N), 2 - 1/ts, c.Noise.Sigma * c.Noise.Sigma
}

// LeastSettlingTime is (√κ + 1)/2, which no method beats and heavy-ball reaches (Proposition 3.1).
func LeastSettlingTime(kappa float64) float64 { return (math.Sqrt(kappa) + 1) / 2 }

// Upper bounds J from above for every method that settles in at most ts (Theorem 3.1).
func (c Class) Upper(ts float64) float64 {
	n, p, _ := c.terms(ts)
	rho := p - 1
	// No method with this rate has a longer step than the heavy-ball that is tuned to it.
	longest := HeavyBall.Method(p*p*ts*ts, c.L, 0)
	return Settle(longest, longest.Ends(c.N), c.Noise).Scale(n * (1 + rho*rho) * (ts * ts * ts) / (p * p * p))
}

// Lower bounds J_min and J_max from below for every method that settles in at most ts (Theorem 3.2).
// The thesis has no bound for Langevin noise; this one rests on Ĵ(λ) > σ²/(4λ) and on
// Ĵ(m)·Ts ≥ σ²κ²/(16L).
func (c Class) Lower(ts float64) Range {
	n, _, power := c.terms(ts)
	square := c.Kappa * c.Kappa
	var atM, anywhere float64
	switch c.Noise.Model {
	case GradientNoise:
		power /= c.L * c.L
		atM, anywhere = square/(4*ts), max(square/(ts*ts*ts), 0.25)/ts
	case LangevinNoise:
		power /= c.L
		atM, anywhere = max(square/(16*ts), c.Kappa/4), 0.25
	default:
		atM, anywhere = square/(64*ts), LeastSettlingTime(c.Kappa)/ts
	}
	return Range{power * (atM + (n-1)*anywhere), power * ((n-1)*atM + anywhere)}
}

// LowerSlow bounds J_min and J_max from below for every method that settles in exactly ts
// (Theorem 3.4). It says something under iterate noise only, and is zero otherwise.
func (c Class) LowerSlow(ts float64) Range {
	if c.Noise.Model != IterateNoise {
		return Range{}
	}
	n, p, power := c.terms(ts)
	slowest := ts / (2 * p * p)
	return Range{power * (slowest + n - 1), power * ((n-1)*slowest + 1)}
}

// LowerExact is the larger of Lower and LowerSlow, for methods that settle in exactly ts.
func (c Class) LowerExact(ts float64) Range {
	fast, slow := c.Lower(ts), c.LowerSlow(ts)
	return Range{max(fast.Min, slow.Min), max(fast.Max, slow.Max)}
}

// FamilyUpper bounds J_min and J_max of HeavyBallFamily from above: (3.15) and, under iterate noise
// past Ts = (κ+1)/2, (3.17). No bound is known under Langevin noise, so there it is +Inf.
func (c Class) FamilyUpper(ts float64) Range {
	n, _, power := c.terms(ts)
	kappa := c.Kappa
	switch {
	case c.Noise.Model == LangevinNoise:
		return Range{math.Inf(1), math.Inf(1)}
	case c.Noise.Model == GradientNoise:
		scale := power * kappa / (c.L * c.L * ts)
		return Range{2 * scale * (kappa + 4*n - 7), scale * n * (kappa + 1)}
	case ts <= (kappa+1)/2:
		return Range{power * kappa * (kappa + n - 1) / ts, power * n * kappa * (kappa + 1) / (2 * ts)}
	}
	return Range{2 * power * (1 + (n-2)/kappa) * ts, power * n * ts}
}

// GrowthBound bounds Growth at a whole time t for every method with this one's rate (Theorem 4.1).
// Tuned heavy-ball and Nesterov meet it.
func (m Method) GrowthBound(t float64) float64 {
	if t <= 1 {
		return 1
	}
	return math.Exp((t-1)*m.LogRho()) * math.Hypot((t-1)*m.Rho, t)
}

// PeakBounds brackets the peak of tuned heavy-ball or Nesterov and its whole time t ≥ 1, by
// Theorem 4.2. They hold for ρ ≥ 1/e.
func (m Method) PeakBounds() (peak, time Range) {
	t := -1 / m.LogRho()
	height := math.Sqrt2 * t / math.E
	return Range{height * m.Rho, height / m.Rho}, Range{math.Floor(t), t + 1}
}
