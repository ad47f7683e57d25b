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

const polytopeProgram = `from cmath import pi, rect

class Point(tuple):
    def __add__(p, q): return Point(a + b for a, b in zip(p, q))
    def __sub__(p, q): return p + -1 * q
    def __rmul__(p, c): return Point(c * a for a in p)

def dot(p, q): return sum((a * b.conjugate()).real for a, b in zip(p, q))
def norm(p): return dot(p, p)**0.5

sizes, turns = [%s], [%s]
corners = [Point(rect(size, 2 * pi * k * t / K) for size, k in zip(sizes, turns)) for t in range(K)]

def nearest(y):  # in the convex hull of the corners, by moving weight from the worst corner to the best
    u = min(corners, key=lambda c: norm(y - c))
    weight = {c: float(c is u) for c in corners}
    while True:
        pull = {c: dot(y - u, c) for c in corners}
        best, worst = max(corners, key=pull.get), min(filter(weight.get, corners), key=pull.get)
        gain, way = pull[best] - pull[worst], best - worst
        if gain < 1e-13 * (1 + norm(y)): return u
        share = min(weight[worst], gain / dot(way, way))
        u, weight[best], weight[worst] = u + share * way, weight[best] + share, weight[worst] - share

before = Point([%s])
x = Point([%s])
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
