package cycle

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
)

// Mixture returns the shortest cycle of several waves that the method has been run on, or false.
//
// With weights aⱼ ≥ 0 as the squared sizes, each point is nearest to its own corner if
// Σ aⱼ·Re[w(zⱼ)(1 − zⱼᵏ)] ≥ 0 for every k. The weights with the most to spare solve a matrix game.
func Mixture(m dynamics.Method) (Cycle, bool) {
	for period := 4; period <= longestMixture; period++ {
		waves := period / 2
		chords, gains := make([]complex128, period), make([]float64, waves)
		for k := range chords {
			chords[k] = 1 - cmplx.Rect(1, 2*math.Pi*float64(k)/float64(period))
		}
		payoffs := make([]float64, (period-1)*waves)
		for j := range gains {
			a := newAngle(period, j+1)
			w := -a.characteristic(&m.AtL) / a.characteristic(&m.AtM)
			gains[j] = cmplx.Abs(w)
			for k := 1; k < period; k++ {
				payoffs[(k-1)*waves+j] = real(w*chords[k*a.turns%period]) / gains[j]
			}
		}
		weights, wins := play(payoffs, waves)
		if !wins {
			continue
		}
		floats.Div(weights, gains)
		c := Cycle{Period: period}
		for j, weight := range weights {
			if weight > 0 {
				c.Waves = append(c.Waves, Wave{j + 1, math.Sqrt(weight / floats.Sum(weights))})
			}
		}
		slices.SortFunc(c.Waves, func(a, b Wave) int { return cmp.Compare(b.Size, a.Size) })
		if c.Traps(m) {
			return c, true
		}
	}
	return Cycle{}, false
}

// play returns weights for the columns of a matrix, with entries from −2 to 2, that make its least row sum
// largest, and whether that is positive. It is the simplex method on: most Σx with (3 − payoffs)·x ≤ 1.
func play(payoffs []float64, columns int) (weights []float64, wins bool) {
	const shift, tiny = 3, 1e-12
	rows, width := len(payoffs)/columns, columns+1
	tableau := slices.Repeat([]float64{1}, (rows+1)*width)
	row := func(i int) []float64 { return tableau[i*width:][:width] }
	for k, payoff := range payoffs {
		row(k / columns)[k%columns] = shift - payoff
	}
	gain := row(rows) // of each variable outside the basis, and then minus Σx
	gain[columns] = 0
	names := make([]int, columns+rows) // of the variables that stand for the columns, and then for the rows
	for i := range names {
		names[i] = i
	}
	for range 10 * rows {
		enter, leave, least := floats.MaxIdx(gain[:columns]), -1, math.Inf(1)
		for i := range rows {
			if r := row(i); r[enter] > tiny && r[columns] < least*r[enter] {
				leave, least = i, r[columns]/r[enter]
			}
		}
		if gain[enter] < tiny || leave < 0 {
			break
		}
		pivot := row(leave)
		scale := 1 / pivot[enter]
		pivot[enter] = 1
		floats.Scale(scale, pivot)
		for i := range rows + 1 {
			if r := row(i); i != leave {
				factor := r[enter]
				r[enter] = 0
				floats.AddScaled(r, -factor, pivot)
			}
		}
		names[enter], names[columns+leave] = names[columns+leave], names[enter]
	}
	weights = make([]float64, columns)
	for i, name := range names[columns:] {
		if name < columns {
			weights[name] = row(i)[columns]
		}
	}
	return weights, -gain[columns]*shift > 1
}
