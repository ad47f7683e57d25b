package minibatch

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
)

// record takes steps, and notes the loss at some ascending times.
func record(ctx context.Context, times []int, progress func(float64), step func(), loss func() float64) ([]float64, error) {
	losses, t := slices.Repeat([]float64{math.Inf(1)}, len(times)), 0
	for i, until := range times {
		for ; t < until && loss() < overflow; t++ {
			if err := parallel.Checkpoint(ctx); err != nil {
				return nil, err
			}
			step()
			if t%16 == 0 {
				progress(float64(t) / float64(times[len(times)-1]))
			}
		}
		if !(loss() < overflow) {
			break
		}
		losses[i] = max(loss(), 0)
	}
	return losses, ctx.Err()
}

// pair is the means of eⱼeₖ, eⱼvₖ, vⱼeₖ and vⱼvₖ for two modes, packed.
type pair struct{ ee, ev, ve, vv float64 }

// course carries the mean and the second moments of a fit's error from step to step.
type course struct {
	memory
	c, gamma float64
	d, a     []float64 // of each mode
	e, v     []float64 // the means
	pairs    []pair
	ahead    []float64 // the second moment of the look-ahead, packed, and then its mean over unit
	noise    []float64
}

func (f *Fit) curve(ctx context.Context, m dynamics.Method, c float64, times []int, progress func(float64)) ([]float64, error) {
	n := len(f.levels)
	w := &course{
		memory: memory{fourth: fourth{Fit: f, ctx: ctx}, unit: floats.Norm(f.residuals, 2) / math.Sqrt(f.Rows())},
		c:      c, gamma: m.Gamma, e: slices.Clone(f.start), v: make([]float64, n), noise: make([]float64, packed(n)),
	}
	w.ahead = append(pack(n, func(j, k int) float64 { return f.start[j] * f.start[k] }), make([]float64, n)...)
	for _, square := range w.ahead[:packed(n)] {
		w.pairs = append(w.pairs, pair{ee: square})
	}
	for _, level := range f.levels {
		mode := m.Mode(level)
		w.d, w.a = append(w.d, mode.D), append(w.a, mode.A)
	}
	return record(ctx, times, progress, w.step, w.loss)
}

func (w *course) step() {
	const tiny = 1e-140 // smaller numbers are slow to multiply
	for j, e := range w.e {
		w.ahead[len(w.pairs)+j] = w.unit * (e + w.gamma*w.v[j])
		w.v[j] = w.a[j]*w.v[j] - w.d[j]*e
		w.e[j] += w.v[j]
		if math.Abs(w.e[j])+math.Abs(w.v[j]) < tiny {
			w.e[j], w.v[j] = 0, 0
		}
	}
	if w.c > 0 {
		copy(w.noise, w.spread)
		w.addGrown(w.noise, w.ahead)
	}
	for j, dj := range w.d {
		first, aj, gamma, push := packed(j), w.a[j], w.gamma, w.c*dj
		pairs, noise, ahead, d, a := w.pairs[first:][:j+1], w.noise[first:][:j+1], w.ahead[first:][:j+1], w.d[:j+1], w.a[:j+1]
		for k, p := range pairs {
			ve, vv := aj*p.ve-dj*p.ee, aj*p.vv-dj*p.ev // mode j takes its step, and then mode k
			ee, ev, kick := p.ee+ve, p.ev+vv, push*d[k]*noise[k]
			ev, vv = a[k]*ev-d[k]*ee+kick, a[k]*vv-d[k]*ve+kick
			ee, ve = ee+ev, ve+vv
			pairs[k], ahead[k] = pair{ee, ev, ve, vv}, ee+gamma*(ev+ve+gamma*vv)
		}
	}
}

func (w *course) loss() (loss float64) {
	for j := range w.d {
		loss += w.pairs[packed(j+1)-1].ee / 2
	}
	return loss
}

// memory spares most passes through the rows. The moments of one step are nearly a mix of those of earlier ones,
// so it keeps an orthonormal basis of them with its images, and makes a pass only for what that leaves out.
type memory struct {
	fourth
	unit          float64 // the size of a residual, by which a mean is multiplied to weigh like a second moment
	basis, images [][]float64
	weights       []float64
}

// addGrown adds to noise what the moments in ahead bring to it.
func (m *memory) addGrown(noise, ahead []float64) {
	const largeTable = 1e9 // multiplications in a pass
	leftOut := 3e-7
	if m.Rows()*float64(m.width*m.width) > largeTable {
		leftOut = 1e-4
	}
	whole := floats.Dot(ahead, ahead)
	m.weights = m.weights[:0]
	for _, b := range m.basis {
		m.weights = append(m.weights, floats.Dot(b, ahead))
	}
	if whole-floats.Dot(m.weights, m.weights) > leftOut*leftOut*whole {
		m.learn(ahead)
	}
	for i, image := range m.images {
		floats.AddScaled(noise, m.weights[i], image)
	}
}

func (m *memory) learn(ahead []float64) {
	if len(m.basis) >= min(mostVectors, max(12, len(m.residuals)/64)) { // a long memory pays only if a pass is dear
		m.basis, m.images, m.weights = nil, nil, nil
	}
	rest := slices.Clone(ahead)
	size, split := orthogonalise(rest, m.basis), len(m.spread)
	if !(size > 1e-150) {
		return
	}
	floats.Scale(1/size, rest)
	mean := floats.ScaleTo(make([]float64, len(m.levels)), 1/max(m.unit, 1e-300), rest[split:])
	m.basis, m.images, m.weights = append(m.basis, rest), append(m.images, m.grown(rest[:split], mean)), append(m.weights, size)
}
