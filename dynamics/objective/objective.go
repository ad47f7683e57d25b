// Package objective holds test functions that are m-strongly convex with an L-Lipschitz
// gradient, to try a method beyond quadratics.
//
// Each is a sum over coordinates of m·x²/2 + (L − m)·φ(x) with 0 ≤ φ″ ≤ 1 and
// φ(0) = φ′(0) = 0, so its minimum is f(0) = 0 in any dimension.
package objective

import "math"

// Shape chooses φ.
type Shape int

const (
	// LogCosh has φ′ = tanh x: curvature L at the minimum and m far from it.
	LogCosh Shape = iota
	// OneSided has φ′ = max(x, 0): curvature m to the left of the minimum and L to the right.
	OneSided
	// Cycle has curvature m on [1, 2] and L elsewhere. With m = 1 and L = 25 it traps
	// the tuned heavy-ball method in a cycle (Lessard, Recht and Packard, 2016).
	Cycle
)

var names = [...]string{LogCosh: "log-cosh", OneSided: "one-sided", Cycle: "cycle"}

// Shapes lists every shape.
func Shapes() []Shape { return []Shape{LogCosh, OneSided, Cycle} }

// String returns the name that [Named] accepts.
func (s Shape) String() string { return names[s] }

// Named returns the shape called "log-cosh", "one-sided" or "cycle".
func Named(name string) (Shape, bool) {
	for _, s := range Shapes() {
		if s.String() == name {
			return s, true
		}
	}
	return 0, false
}

// Function is one coordinate of an objective whose curvature stays between M and L.
type Function struct {
	Shape Shape
	M, L  float64
}

// Value returns f(x).
func (f Function) Value(x float64) float64 {
	var phi float64
	switch f.Shape {
	case LogCosh:
		phi = logCosh(x)
	case OneSided:
		phi = halfSquare(max(x, 0))
	case Cycle:
		phi = halfSquare(min(x, 1)) + max(x-1, 0) + halfSquare(max(x-2, 0))
	}
	return f.M*halfSquare(x) + (f.L-f.M)*phi
}

// Gradient returns f′(x).
func (f Function) Gradient(x float64) float64 {
	v := [1]float64{x}
	f.Gradients(v[:], v[:])
	return v[0]
}

// Gradients sets dst[i] = f′(x[i]) for every i in x. The slices may be the same.
func (f Function) Gradients(dst, x []float64) {
	dst = dst[:len(x)]
	m, spread := f.M, f.L-f.M
	switch f.Shape {
	case LogCosh:
		for i, v := range x {
			dst[i] = m*v + spread*math.Tanh(v)
		}
	case OneSided:
		for i, v := range x {
			dst[i] = m*v + spread*positivePart(v)
		}
	case Cycle:
		for i, v := range x {
			dst[i] = m*v + spread*(v-positivePart(v-1)+positivePart(v-2))
		}
	}
}

func halfSquare(x float64) float64 { return x * x / 2 }

// positivePart is max(x, 0) without a branch, which noise would make unpredictable.
func positivePart(x float64) float64 { return (x + math.Abs(x)) / 2 }

// logCosh neither cancels near zero nor overflows far from it.
func logCosh(x float64) float64 {
	x = math.Abs(x)
	if x < 1 {
		return math.Log1p(4 * halfSquare(math.Sinh(x/2)))
	}
	return x + math.Log1p(math.Exp(-2*x)) - math.Ln2
}
