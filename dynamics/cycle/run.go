package cycle

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"rhoscope/dynamics"
)

// Polygon is the regular one with so many corners, the roots of unity.
type Polygon int

// Nearest returns the point of the polygon, with its inside, that is nearest to y.
func (p Polygon) Nearest(y complex128) complex128 {
	half := math.Pi / float64(p)
	normal := cmplx.Rect(1, half*(2*math.Floor(cmplx.Phase(y)/(2*half))+1))
	side, depth := math.Sincos(half)
	if turned := y * cmplx.Conj(normal); real(turned) > depth {
		return normal * complex(depth, max(-side, min(imag(turned), side)))
	}
	return y
}

// Value returns the polygon's f(y), for curvatures from m to l.
func (p Polygon) Value(m, l float64, y complex128) float64 {
	u := p.Nearest(y)
	return m*dot(y, y)/2 + (l-m)*dot(u, y-u/2)
}

func dot(a, b complex128) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// projection returns a function that replaces y by the polytope's nearest point. Beyond polygons it knows
// that only where it is a corner, and gives NaN elsewhere.
func (c Cycle) projection() func(y []complex128) {
	if len(c.Waves) == 1 {
		return func(y []complex128) { y[0] = Polygon(c.Period).Nearest(y[0]) }
	}
	corners := make([][]complex128, c.Period)
	for t := range corners {
		corners[t] = c.Corner(t)
	}
	return func(y []complex128) {
		for _, corner := range corners {
			nearer := func(other []complex128) bool { // whether the way to the other corner leads nearer to y
				sum := 0.0
				for i := range y {
					sum += dot(y[i]-corner[i], other[i]-corner[i])
				}
				return sum > 0
			}
			if !slices.ContainsFunc(corners, nearer) {
				copy(y, corner)
				return
			}
		}
		y[0] = cmplx.NaN()
	}
}

// Run returns x₀ to x_steps of the method on the function, started on a multiple of the Orbit.
func (c Cycle) Run(m dynamics.Method, multiple float64, steps int) [][]complex128 {
	project, path := c.projection(), [][]complex128{c.Orbit(m, 0)}
	velocity, u := cmplxs.SubTo(make([]complex128, len(c.Waves)), path[0], c.Orbit(m, -1)), make([]complex128, len(c.Waves))
	cmplxs.ScaleReal(multiple, path[0])
	cmplxs.ScaleReal(multiple, velocity)
	ahead := func(x, v complex128) complex128 { return complex(m.Ahead(real(x), real(v)), m.Ahead(imag(x), imag(v))) }
	for t := range steps {
		x := slices.Clone(path[t])
		for i, v := range velocity {
			u[i] = ahead(x[i], v)
		}
		project(u)
		for i, v := range velocity {
			g := complex(m.M(), 0)*ahead(x[i], v) + complex(m.L-m.M(), 0)*u[i]
			velocity[i] = complex(m.Step(real(v), real(g), 0), m.Step(imag(v), imag(g), 0))
		}
		cmplxs.Add(x, velocity)
		path = append(path, x)
	}
	return path
}

// Miss runs the method for a period, and returns how far its last two points are from its first two,
// as a share of a step's length.
func (c Cycle) Miss(m dynamics.Method) float64 {
	path := c.Run(m, 1, c.Period+1)
	return (cmplxs.Distance(path[0], path[c.Period], 2) + cmplxs.Distance(path[1], path[c.Period+1], 2)) / cmplxs.Distance(path[0], path[1], 2)
}

// Traps reports whether the run comes back to its start, to within rounding.
func (c Cycle) Traps(m dynamics.Method) bool { return c.Miss(m) < 1e-8 }
