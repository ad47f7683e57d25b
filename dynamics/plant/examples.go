package plant

import "rhoscope/dynamics/linalg"

// block is the s×s matrix i·I + t·T, where T has 2 on its diagonal and −1 beside it.
type block struct{ i, t float64 }

func assemble(s int, blocks [][]block) *linalg.Matrix {
	m := linalg.New(s*len(blocks), s*len(blocks[0]))
	for row, band := range blocks {
		for col, b := range band {
			for k := range s {
				i, j := row*s+k, col*s+k
				m.Set(i, j, b.i+2*b.t)
				if k > 0 && b.t != 0 {
					m.Set(i-1, j, -b.t)
					m.Set(i, j-1, -b.t)
				}
			}
		}
	}
	return m
}

// MassSpring returns a chain of s unit masses joined by unit springs and dampers (sections 6.8.2
// and 8.5). The states are the positions and then the velocities, a force acts on each mass, and
// the positions are measured.
func MassSpring(s int) *Plant {
	p := &Plant{
		A: assemble(s, [][]block{{{}, {i: 1}}, {{t: -1}, {t: -1}}}),
		B: assemble(s, [][]block{{{}}, {{i: 1}}}),
		C: assemble(s, [][]block{{{i: 1}, {}}}),
	}
	return p.fillWeights()
}

// WeightedMasses is the fewest masses of WeightedMassSpring.
const WeightedMasses = 4

// WeightedMassSpring returns MassSpring with a heavy weight on the first position and a heavier
// one on the fourth force (section 6.8.1), which makes the cost ill-conditioned.
func WeightedMassSpring(s int) *Plant {
	p := MassSpring(s)
	p.Q.Set(0, 0, 101)
	p.R.Set(3, 3, 1001)
	return p
}

// Pendula returns s inverted pendula on carts joined by springs and dampers, sampled every 0.1
// (section 7.6). The states are the angles, their rates, the positions and their rates. The plant
// is unstable, and K0 stabilises it.
func Pendula(s int) *Plant {
	held := linalg.Exp(assemble(s, [][]block{ // the last block row holds the force constant
		{{}, {i: 1}, {}, {}, {}},
		{{i: 20}, {}, {t: 1}, {t: 1}, {i: -1}},
		{{}, {}, {}, {i: 1}, {}},
		{{i: -10}, {}, {t: -1}, {t: -1}, {i: 1}},
		{{}, {}, {}, {}, {}},
	}).Scale(0.1))
	n := 4 * s
	p := &Plant{
		Time: linalg.Discrete,
		A:    new(linalg.Matrix).Block(held, 0, 0, n, n),
		B:    new(linalg.Matrix).Block(held, 0, n, n, s),
		Q:    linalg.Identity(n).Paste(0, 0, linalg.Identity(s).Scale(10)),
		K0:   assemble(s, [][]block{{{i: -50}, {i: -10}, {i: -5}, {i: -5}}}),
	}
	return p.fillWeights()
}

// Leaky returns n separate leaky integrators: A = −I and B = I.
func Leaky(n int) *Plant {
	return (&Plant{A: linalg.Identity(n).Scale(-1), B: linalg.Identity(n)}).fillWeights()
}

// TwinOptima returns a plant with one state on which (K, L) = (1, 2) and (2, 1) both give the
// best LQG controller: A = −1, B = C = R = V = 1, Q = 3 and W = 8.
func TwinOptima() *Plant {
	p := Leaky(1)
	p.C = linalg.Identity(1)
	p.Q.Scale(3)
	p.W.Scale(8)
	return p.fillWeights()
}

// Nonconvex returns the plant of appendix D.1, A = 0 and B = −I with two states, whose closed loop is the gain itself.
func Nonconvex() *Plant {
	return (&Plant{A: linalg.New(2, 2), B: linalg.Identity(2).Scale(-1)}).fillWeights()
}
