package certify

import (
	"fmt"
	"strings"

	"rhoscope/dynamics"
	"rhoscope/dynamics/cycle"
	"rhoscope/model/figure"
)

const polygonProgram = `from cmath import phase, rect
from math import cos, pi, sin

def nearest(y):  # in the polygon whose corners are the K-th roots of unity
    n = rect(1, pi / K * (2 * (phase(y) // (2 * pi / K)) + 1))
    z, depth, side = y / n, cos(pi / K), sin(pi / K)
    return y if z.real <= depth else n * complex(depth, max(-side, min(z.imag, side)))

norm = abs
before, x = %s, %s
`

const polytopeProgram = `from numpy import arange, array, exp, ones, outer, pi, vstack
from numpy.linalg import norm
from scipy.optimize import nnls

corners = array([%s]) * exp(2j * pi / K * outer(arange(K), [%s]))

def nearest(y):  # in the convex hull of the corners
    a = nnls(vstack([(corners - y).view(float).T, ones(K)]), [0] * 2 * len(y) + [1])[0]
    return a @ corners / a.sum()

before = array([%s])
x = array([%s])
`

const wholeProgram = `# The curvature of f is between m and L and its minimum is at 0, yet the method repeats K steps for ever.
# Each complex number is a pair of coordinates.
m, L, K = %s, %s, %d
alpha, beta, gamma = %s, %s, %s

%s
def f(y): return (L * norm(y)**2 - (L - m) * norm(y - nearest(y))**2) / 2
def gradient(y): return m * y + (L - m) * nearest(y)

for t in range(1, 100 * K + 1):
    before, x = x, x + beta * (x - before) - alpha * gradient(x + gamma * (x - before))
    if t > 98 * K:
        print(t, f(x), %s)
`

// program is Python that runs the method on a cycle's function, and prints its last two laps of a hundred.
func program(m dynamics.Method, c cycle.Cycle) string {
	point := func(t int) string {
		var parts []string
		for _, z := range c.Orbit(m, t) {
			parts = append(parts, "complex("+figure.Exact(real(z))+", "+figure.Exact(imag(z))+")")
		}
		return strings.Join(parts, ", ")
	}
	shape, shown := fmt.Sprintf(polygonProgram, point(-1), point(0)), "x"
	if len(c.Waves) > 1 {
		var sizes, turns []string
		for _, wave := range c.Waves {
			sizes, turns = append(sizes, figure.Exact(wave.Size)), append(turns, fmt.Sprint(wave.Turns))
		}
		shown = "*x"
		shape = fmt.Sprintf(polytopeProgram, strings.Join(sizes, ", "), strings.Join(turns, ", "), point(-1), point(0))
	}
	return fmt.Sprintf(wholeProgram, figure.Exact(m.M()), figure.Exact(m.L), c.Period,
		figure.Exact(m.Alpha), figure.Exact(m.Beta), figure.Exact(m.Gamma), shape, shown)
}
