package control

import "rhoscope/dynamics/linalg"

// matrices is the bytes of that many n×n matrices.
func matrices(n, count int) int { return 8 * n * n * count }

// LoopBytes is about what the cost of one gain on n states works in: two dozen matrices, and the
// powers of the loop.
func LoopBytes(n int) int { return matrices(n, 48) }

// SolvedBytes is about what a plant of n states weighs with its start and its optimum.
func SolvedBytes(n int) int { return matrices(n, 10) }

// SamplingBytes is about what roll-outs on every core work in, with a batch of samples.
func SamplingBytes(n int) int { return LoopBytes(n) + matrices(n, 32+16*linalg.AtOnce(n)) }

// Needs is about what the setup's objective works in.
func (s *Setup) Needs() int {
	loops := 1
	if s.Start.Rows() > s.Plant.Inputs() { // an observer too
		loops = 2
	}
	return loops * LoopBytes(s.Plant.States())
}

// Bytes is about what the setup keeps alive.
func (s *Setup) Bytes() int { return SolvedBytes(s.Plant.States()) }

// RunBytes is about what the points of a run of so many iterations weigh.
func RunBytes(iterations int) int { return 64 * iterations }

// Bytes is about what the history keeps alive.
func (h *History) Bytes() int {
	return h.Setup.Bytes() + RunBytes(len(h.Points)) + len(h.Frames)*8*h.Start.Rows()*h.Start.Cols()
}
