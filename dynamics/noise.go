package dynamics

import ()

// NoiseModel says how the size σw of the noise in a step depends on the step size.
type NoiseModel string

// The noise models.
const (
	IterateNoise  NoiseModel = "iterate"  // σw = σ
	GradientNoise NoiseModel = "gradient" // σw = ασ
	LangevinNoise NoiseModel = "langevin" // σw = √α·σ
)

// Noise is white noise of size Sigma under a model.
type Noise struct {
	Model NoiseModel
	Sigma float64
}

// UnitNoise has σw = 1 for every method.
var UnitNoise = Noise{IterateNoise, 1}

// power is σw² for the step size α. Settle alone applies it.
func (n Noise) power(alpha float64) float64 {
	switch n.Model {
	case GradientNoise:
		return (alpha * n.Sigma) * (alpha * n.Sigma)
	case LangevinNoise:
		return alpha * n.Sigma * n.Sigma
	default:
		return n.Sigma * n.Sigma
	}
}
