package simulate

import "math"

// moments is the count, mean and spread of some numbers.
type moments struct{ count, mean, spread float64 } // spread is the sum of squared deviations

// merge takes in other numbers, by the rule of Chan, Golub and LeVeque.
func (m *moments) merge(other moments) {
	count, shift := m.count+other.count, other.mean-m.mean
	share := other.count / count
	m.spread += other.spread + shift*share*m.count*shift
	m.count, m.mean = count, m.mean+shift*share
}

func (m moments) estimate() Estimate {
	return Estimate{m.mean, math.Sqrt(m.spread / (m.count * (m.count - 1)))}
}

func momentsOf(values []float64) moments {
	m := moments{count: float64(len(values))}
	for _, value := range values {
		m.mean += value
	}
	m.mean /= m.count
	for _, value := range values {
		m.spread += (value - m.mean) * (value - m.mean)
	}
	return m
}

// tally describes ‖x‖² at one step, and its average so far, over some runs.
type tally struct{ square, average moments }

func (k *tile) tally() tally {
	squares, averages := k.slope[:k.Runs], k.noise[:k.Runs]
	for run := range k.Runs {
		var square, sum float64
		sums := k.sum[run*k.Width:][:k.Width]
		for i, x := range k.x[run*k.Width:][:k.Width] {
			square += x * x
			sum += sums[i]
		}
		squares[run], averages[run] = square, sum/float64(k.t)
	}
	return tally{momentsOf(squares), momentsOf(averages)}
}

// ledger gathers the tiles' tallies, always in the same order.
type ledger struct {
	times    []int
	frames   []account
	diverged int
}

// account is one frame: the runs that are complete, and the pieces so far of the next.
type account struct {
	tally
	openSquare, openAverage float64
}

// enter takes in what each tile of a wave has tallied, from one frame on.
func (l *ledger) enter(wave []tile, tallies [][]tally, frame int) {
	if l.frames == nil {
		l.frames = make([]account, len(l.times))
	}
	for i := range wave {
		if at := wave[i].diverged; at > 0 && (l.diverged == 0 || at < l.diverged) {
			l.diverged = at
		}
		for j, piece := range tallies[i] {
			a := &l.frames[frame+j]
			a.openSquare += piece.square.mean
			a.openAverage += piece.average.mean
			if wave[i].endsRun {
				piece.square.mean, piece.average.mean = a.openSquare, a.openAverage
				a.square.merge(piece.square)
				a.average.merge(piece.average)
				a.openSquare, a.openAverage = 0, 0
			}
		}
	}
}

func (l *ledger) result() Result {
	r := Result{Diverged: l.diverged}
	for i, a := range l.frames {
		if a.square.count == 0 || l.diverged > 0 && l.times[i] >= l.diverged {
			break
		}
		r.Frames = append(r.Frames, Frame{l.times[i], a.square.estimate(), a.average.estimate()})
	}
	return r
}
