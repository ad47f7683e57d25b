package minibatch

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
)

// Goal asks for the least loss after Steps or, if that is 0, for the least steady loss with a settling time of at most Time.
type Goal struct {
	Steps    int
	Time     float64
	Momentum bool // β may be above 0
	Nesterov bool // γ = β, in place of 0
}

// Horizon is the budget, or else a number of steps in which a design all but settles, up to MaxSteps.
func (g Goal) Horizon() int {
	if g.Steps > 0 {
		return g.Steps
	}
	return int(min(math.Ceil(12*g.Time), MaxSteps))
}

// MaxSteps is the longest learning curve.
const MaxSteps = 1_000_000

// Design is a stable method that meets a goal, with parameters of few digits. It is the zero Design if none was found.
type Design struct {
	Found  bool
	Method dynamics.Method
}

// safeGain is the most cR of a design for a budget: at 1 the steady state is lost.
const safeGain = 0.98

// worthwhile is the share of the loss that momentum must save to be used.
const worthwhile = 0.003

// Design searches α for each β, and β by the outcome. It checks stability, and a settling time, by the exact R.
func (s Sampling) Design(ctx context.Context, goal Goal, progress func(float64)) (Design, error) {
	l := s.loop(ctx)
	design := s.design(ctx, l, goal, progress)
	return design, l.failure()
}

func (s Sampling) design(ctx context.Context, l loop, goal Goal, progress func(float64)) Design {
	d := designer{Sampling: s, Goal: goal, family: Family{Tied: goal.Nesterov}, loop: l, progress: progress}
	if goal.Steps == 0 {
		return d.forTime()
	}
	return d.forBudget(ctx)
}

// Loss is the exact value of what a goal makes least, for a stable method.
func (s Sampling) Loss(ctx context.Context, goal Goal, m dynamics.Method) (float64, error) {
	if goal.Steps == 0 {
		l := s.loop(ctx)
		l.gain(m, 0, near)
		_, _, excess := s.rest(l, m, exact)
		return excess, l.failure()
	}
	losses, err := s.Curve(ctx, m, []int{goal.Steps}, func(float64) {})
	if err != nil {
		return 0, err
	}
	return losses[0], nil
}

type designer struct {
	Sampling
	Goal
	family   Family
	loop     loop
	progress func(float64)
	tried    float64
	caution  float64 // how far under safeGain a search keeps cR
	wide     bool    // a search looks in every valley of α, and at momenta that outlast the budget
}

// overMomentum is the β, up to 1 − 1/longest, at which cost is least. Costs are logarithms.
func (d *designer) overMomentum(longest, tolerance float64, digits int, cost func(beta float64) float64) float64 {
	if !d.Momentum {
		return 0
	}
	plain := cost(0)
	best := scan(func(x float64) float64 {
		if x == 0 || d.loop.failure() != nil {
			return plain
		}
		d.tried++
		d.progress(1 - math.Exp(-d.tried/10))
		return cost(-math.Expm1(-x))
	}, math.Log(longest), tolerance)
	if best.value > plain-worthwhile {
		return 0
	}
	for unit := math.Pow10(digits + int(best.x/math.Ln10)); ; unit *= 10 {
		beta := math.Round(-math.Expm1(-best.x)*unit) / unit
		// The best β for a settling time may be at the edge of those that meet it, and rounding must not cross that.
		if d.Steps > 0 || unit > 1e15 || best.value >= tooNoisy || cost(beta) < tooNoisy {
			return beta
		}
	}
}

func (d *designer) method(alpha, beta float64) dynamics.Method {
	return d.family.Method(d.Spectrum(), alpha, beta)
}

// safe reports whether a method has at least the rate 1 − gap in the mean square, with a little to spare.
func (d *designer) safe(m dynamics.Method, gap float64) bool {
	return m.Gap > gap && (d.share() == 0 || d.share()*d.loop.gain(m, gap, near/10) < (1+safeGain)/2)
}

// typed is the method with α cut to the fewest digits, three or more, that will do.
func (d *designer) typed(alpha, beta float64, does func(dynamics.Method) bool) Design {
	for digits := 3; digits <= 17 && alpha > 0 && d.loop.failure() == nil; digits++ {
		unit := math.Pow10(int(math.Floor(math.Log10(alpha))) + 1 - digits)
		for _, nudge := range []float64{0, -unit, unit} {
			m := d.method(linalg.Significant(alpha+nudge, digits), beta)
			m = dynamics.Custom(m.Kappa, m.L, m.Alpha, m.Beta, m.Gamma)
			if does(m) {
				return Design{true, m}
			}
		}
	}
	return Design{}
}

// fewLevels is the most levels of a sketch that is quick enough to search more than once.
const fewLevels = 128

// forBudget searches the sketch. Its long leaps misjudge a loss that falls by many orders, so then it
// searches again with short ones, if that is quick.
func (d *designer) forBudget(ctx context.Context) Design {
	const steepFall = 1e-4
	sketch := d.sketch()
	design, loss := d.searchSketch(sketch, coarseLeaps)
	leaps := coarseLeaps
	if d.share() > 0 && len(sketch.levels) <= fewLevels && loss < steepFall*sketch.walk(design.Method, 0).loss() {
		leaps = fineLeaps
		design, loss = d.searchSketch(sketch, leaps)
	}
	design, loss = d.widen(sketch, design, loss)
	if !design.Found || !sketch.misjudges(design.Method, d.share(), d.loop) {
		return design
	}
	return d.correct(ctx, design, loss, func() (Design, float64) { return d.searchSketch(sketch, leaps) })
}

// widen replaces a design if a wide search ends far lower. Levels that stand apart each have a valley of their own.
func (d *designer) widen(sketch sketch, design Design, loss float64) (Design, float64) {
	const sparse, illConditioned, farLower = 16, 1000, 0.9
	if n := len(sketch.levels); n > fewLevels || n > sparse && d.Spectrum().Kappa() < illConditioned {
		return design, loss
	}
	d.wide = true
	other, _ := d.searchSketch(sketch, coarseLeaps)
	d.wide = false
	after := func(m dynamics.Method) float64 { return sketch.after(m, d.share(), d.Steps, fineLeaps) }
	if other.Found && (!design.Found || after(other.Method) < farLower*after(design.Method)) {
		return other, after(other.Method)
	}
	return design, loss
}

// correct replaces a design whose exact loss is above its sketched one. If exact curves are quick it searches with
// those, and otherwise again, further from the edge of stability, for as long as that lowers the exact loss.
func (d *designer) correct(ctx context.Context, design Design, sketched float64, again func() (Design, float64)) Design {
	const quickCurve = 3e6
	exact := func(m dynamics.Method) float64 {
		if loss, err := d.Loss(ctx, d.Goal, m); err == nil { // the loop reports a cancellation
			return loss
		}
		return math.Inf(1)
	}
	least, n := exact(design.Method), float64(d.Spectrum().N())
	if least > 1.05*sketched && (float64(d.Steps)+d.Rows())*n*n < quickCurve {
		if other, loss := d.search(0.3, exact); other.Found && loss < least {
			return other
		}
	}
	for least > 1.05*sketched {
		d.caution = safeGain - 0.9*d.share()*d.loop.gain(design.Method, 0, near)
		other, loss := again()
		if !other.Found {
			break
		}
		reached := exact(other.Method)
		if !(reached < least) {
			break
		}
		design, least, sketched = other, reached, loss
	}
	return design
}

func (d *designer) searchSketch(sketch sketch, leaps int) (Design, float64) {
	return d.search(1.2/float64(leaps), func(m dynamics.Method) float64 { return sketch.after(m, d.share(), d.Steps, leaps) })
}

// search is the stable method with the least loss, and that loss. The tolerance is on the logarithms of α and 1−β.
func (d *designer) search(tolerance float64, lossOf func(dynamics.Method) float64) (Design, float64) {
	c, limit, place, record := d.share(), safeGain-d.caution, -6.0, math.Inf(1)
	cost := func(m dynamics.Method) float64 {
		if loss := lossOf(m); loss < overflow {
			return math.Log(max(loss, 1e-300))
		}
		return tooNoisy + math.Log(m.Alpha)
	}
	// overStep asks the loop about stability only if the answer could be the best so far.
	overStep := func(beta, tolerance float64) (alpha, least float64) {
		noiseless := d.method(1, beta).StableAlphas().Max
		at := func(x float64) float64 { return cost(d.method(noiseless*sigmoid(x), beta)) }
		var best point
		if d.wide { // from a step that hardly moves the mode at L within the budget
			steps := float64(d.Steps)
			shortest := math.Log(max(1-beta, 1/steps) / (8 * steps))
			best = scan(func(x float64) float64 { return at(shortest + x) }, 5-shortest, tolerance)
			best.x += shortest
		} else {
			best = downhill(at, min(max(place, -20), 3), -30, 9, tolerance)
		}
		place, alpha, least = best.x, noiseless*sigmoid(best.x), best.value
		if least < record && c > 0 && c*d.loop.gain(d.method(alpha, beta), 0, near) > limit {
			alpha = d.edge(d.loop, d.family, beta, limit, alpha)
			least = cost(d.method(alpha, beta))
		}
		record = min(record, least)
		return alpha, least
	}
	longest := float64(d.Steps)
	if d.wide {
		longest *= 16
	}
	beta := d.overMomentum(longest, tolerance, 2, func(beta float64) float64 {
		_, least := overStep(beta, tolerance)
		return least
	})
	record = math.Inf(1)
	alpha, least := overStep(beta, tolerance/8)
	return d.typed(alpha, beta, func(m dynamics.Method) bool { return cost(m) < least+worthwhile && d.safe(m, 0) }), math.Exp(least)
}

// Costs above any logarithm of a loss, for a β that is too slow with noise and without. Each falls towards what is fast enough.
const tooNoisy, tooSlow = 1e4, 1e5

// shortestStep is the least α that is fast enough with a β, as far as the loop knows, and its cost. If none is,
// it is the α that comes nearest, or 0 if the noise is not to blame.
func (d *designer) shortestStep(beta float64) (alpha, cost float64) {
	gap, c, l := 1/d.Time, d.share(), d.Spectrum().L()
	lo, hi := 0.0, math.Inf(1)
	still, unit := d.method(0, beta), d.method(1/l, beta)
	for _, ends := range [][2]dynamics.Mode{{still.AtM, unit.AtM}, {still.AtL, unit.AtL}} { // the margins are affine in α
		from, to := discount(ends[0], gap), discount(ends[1], gap)
		push := ends[1].D / ((1 - gap) * (1 - gap))
		slopes := [3]float64{push * (1 - gap - gap*unit.Gamma), to.h - from.h, to.l - from.l}
		for i, offset := range [3]float64{from.d, from.h, from.l} {
			switch slope := slopes[i] * l; {
			case slope > 0:
				lo = max(lo, -offset/slope)
			case slope < 0:
				hi = min(hi, -offset/slope)
			case offset <= 0:
				return 0, 2*tooSlow - offset
			}
		}
	}
	if !(lo < hi) {
		return 0, tooSlow + math.Log1p((lo-hi)*l)
	}
	lo = max(lo, 1e-30*hi)
	gain := func(alpha float64) float64 { return max(c, 1e-9) * d.loop.gain(d.method(alpha, beta), gap, rough) }
	at := func(x float64) float64 { return lo * math.Pow(hi/lo, sigmoid(x)) }
	calmest := downhill(func(x float64) float64 { return gain(at(x)) }, -2, -20, 20, 0.1)
	if !(calmest.value < safeGain) {
		return at(calmest.x), tooNoisy + math.Log(min(calmest.value/safeGain, overflow))
	}
	alpha = crossing(func(alpha float64) float64 { return slack(gain(alpha) / safeGain) }, at(calmest.x), lo, 1e-6)
	if c == 0 { // no noise to speak of: the shortest step
		return alpha, math.Log(alpha / (1 - beta))
	}
	return alpha, math.Log(max(d.quiet(d.method(alpha, beta), rough), 1e-300))
}

// quiet is the steady loss of a stable method. For normal rows it is that at σ = 1, so that σ = 0 has a design too.
func (d *designer) quiet(m dynamics.Method, tolerance float64) float64 {
	l := d.loop
	if n, is := l.(normalLoop); is {
		n.sigma = 1
		l = n
	}
	_, _, excess := d.rest(l, m, tolerance)
	return excess
}

// forTime searches on what the loop knows, and has it learn about the answer, until that holds.
func (d *designer) forTime() Design {
	gap, c := 1/d.Time, d.share()
	for range mostRounds {
		beta := d.overMomentum(d.Time, 0.002, 4, func(beta float64) float64 {
			_, cost := d.shortestStep(beta)
			return cost
		})
		alpha, cost := d.shortestStep(beta)
		if alpha == 0 || d.loop.failure() != nil {
			break
		} else if cost >= tooNoisy {
			known := d.loop.gain(d.method(alpha, beta), gap, rough)
			if !(d.loop.gain(d.method(alpha, beta), gap, near) < known*(1-near)) {
				break
			}
			continue
		}
		m := d.method(alpha, beta)
		known := d.loop.gain(m, gap, rough)
		if c == 0 || math.Abs(d.loop.gain(m, gap, near/10)-known) < near*known && math.Abs(math.Log(max(d.quiet(m, near/10), 1e-300))-cost) < worthwhile {
			return d.typed(alpha, beta, func(m dynamics.Method) bool {
				return m.Alpha < alpha*(1+worthwhile) && d.safe(m, gap)
			})
		}
	}
	return Design{}
}
