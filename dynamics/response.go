package dynamics

import (
	"math"

	"rhoscope/dynamics/spectrum"
)

// Response is a mode's motion without noise, in closed form (Lemma 4.1). Its methods take a whole
// time t ≥ 0 and constant time. For an unstable mode they may overflow to ±Inf, but are never NaN.
type Response struct {
	mode        Mode
	rho, logRho float64
	// angle is that of complex roots, reflected into the right half-plane. For real roots it is the
	// logarithm of the ratio of their sizes, which is not positive.
	angle float64
}

// Response prepares the mode's closed forms.
func (m Mode) Response() Response {
	r := Response{mode: m, rho: m.Rho()}
	r.logRho = Rate{r.rho, m.Gap()}.LogRho()
	switch {
	case !m.Real():
		r.angle = math.Atan2(-m.split, math.Abs(m.B))
	case r.rho > 0:
		r.angle = math.Log1p(-min(min(m.split, math.Abs(m.B))/r.rho, 1))
	}
	return r
}

func odd(t float64) bool { return math.Floor(t/2) != t/2 }

// shape is (μ₁ᵗ − μ₂ᵗ)/(μ₁ − μ₂) and (μ₁ᵗ + μ₂ᵗ)/2 over ρ^(t−1), for t ≥ 1 and the roots μ.
func (r *Response) shape(t float64) (difference, mean float64) {
	switch m := &r.mode; {
	case m.split == 0:
		difference, mean = t, r.rho
	case m.split < 0:
		sin, cos := math.Sincos(t * r.angle)
		difference, mean = sin*2*r.rho/-m.split, cos*r.rho
	default:
		fall := -math.Expm1(t * r.angle) // 1 − (μ₂/μ₁)ᵗ
		if m.A < 0 && odd(t) {
			fall = 2 - fall
		}
		difference, mean = fall*r.rho/m.split, (1-fall/2)*r.rho
	}
	switch {
	case r.mode.B <= 0:
		return difference, mean
	case odd(t):
		return difference, -mean
	}
	return -difference, mean
}

// decayed is x·ρ^(t−1).
func (r *Response) decayed(x, t float64) float64 {
	if x == 0 {
		return 0
	}
	return x * math.Exp((t-1)*r.logRho)
}

// Impulse is u_t, the motion from x₀ = 0 and x₁ = 1. Any motion is u_t·x₁ − A·u_{t−1}·x₀.
func (r Response) Impulse(t float64) float64 {
	if t <= 1 {
		return t
	}
	difference, _ := r.shape(t)
	return r.decayed(difference, t)
}

// Growth is the largest size of x_t over all starts with x₀² + x₁² = 1.
func (r Response) Growth(t float64) float64 {
	if t <= 1 {
		return 1
	}
	if r.mode.A == 0 {
		return math.Abs(r.Impulse(t))
	}
	return math.Hypot(r.Impulse(t), r.mode.A*r.Impulse(t-1))
}

// Balanced is the motion from rest, x₀ = x₁ = 1.
func (r Response) Balanced(t float64) float64 {
	if t <= 1 {
		return 1
	}
	difference, mean := r.shape(t)
	return r.decayed(mean+(r.mode.D+r.mode.H)/2*difference, t)
}

// Responses is the motion of several modes.
type Responses []Response

// Responses prepares the modes at some levels, such as a spectrum's Sample.
func (m Method) Responses(levels []spectrum.Level) Responses {
	responses := make(Responses, len(levels))
	for i, level := range levels {
		responses[i] = m.Mode(level).Response()
	}
	return responses
}

// Growth is J(t) of (4.7): the largest Growth among the modes.
func (rs Responses) Growth(t float64) (largest float64) {
	for i := range rs {
		largest = max(largest, rs[i].Growth(t))
	}
	return largest
}

// Balanced is the largest size of Balanced among the modes.
func (rs Responses) Balanced(t float64) (largest float64) {
	for i := range rs {
		largest = max(largest, math.Abs(rs[i].Balanced(t)))
	}
	return largest
}
