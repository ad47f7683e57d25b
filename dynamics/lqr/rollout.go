package lqr

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/plant"
)

// lanes is how many states are advanced together: as many as the product takes at once.
const lanes = 4

// The nodes and weights of Gauss–Legendre quadrature on [0, 1].
var (
	gaussNodes   = [lanes]float64{0.06943184420297371, 0.33000947820757187, 0.6699905217924281, 0.9305681557970262}
	gaussWeights = [lanes]float64{0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692}
)

// Simulator gives the costs of roll-outs, exact to round-off, for stable and unstable gains alike.
// They must be exact because random search divides their differences by a tiny radius. A roll-out
// has the precision of its gain, so a gain that magnifies round-off must come extended.
//
// In either time a cost is a sum of x′Zx over four trajectories of x ← Φx: in discrete time every
// fourth step from four successive states, and in continuous time the four quadrature nodes of
// each short step. Doubling, Z ← Z + Φ′ZΦ and Φ ← Φ², halves the number of terms until it is
// cheaper to walk the rest.
type Simulator struct {
	plant *plant.Plant
	exp   linalg.Exponential

	f, rk, z, phi, back, product linalg.Matrix // back is a transpose of f or phi, which advances rows
	states, next, coefficients   linalg.Matrix
	cost                         linalg.Wide
}

// NewSimulator returns a Simulator for p.
func NewSimulator(p *plant.Plant) *Simulator { return &Simulator{plant: p} }

var noCost = linalg.Wide{High: math.NaN()}

// maxTerms bounds the number of short steps, so that it fits an integer.
const maxTerms = 1 << 60

// Cost returns the cost of u = −Kx from the state x, a row: the integral over [0, horizon] or the
// sum over t = 0…horizon, as in (7.9). It is not finite if the roll-out overflows or ctx is done.
func (s *Simulator) Cost(ctx context.Context, K, x *linalg.Matrix, horizon float64) linalg.Wide {
	s.plant.Close(K, &s.f, &s.z, &s.rk)
	legs := int64(max(6, 2*s.f.Rows()/3)) // beyond this, a doubling is cheaper than the steps that it saves
	if s.plant.Time == linalg.Discrete {
		terms := int64(horizon) + 1
		s.startDiscrete(x, int(terms%lanes))
		return s.sum(ctx, terms/lanes, legs, nil)
	}
	steps := horizon * s.exp.Prepare(&s.f)
	if !(steps < maxTerms) {
		return noCost
	}
	leg := powerOfTwoAbove(steps / float64(legs))
	terms := leg * (int64(steps)/leg + 1)
	s.startContinuous(x, horizon/float64(terms))
	return s.sum(ctx, terms, legs, nil)
}

// Horizons returns count evenly spaced horizons, of which the last is at least longest, that
// Costs can reach in one roll-out.
func Horizons(time linalg.Time, longest float64, count int) []float64 {
	spacing, offset := longest/float64(count), 0.0
	if time == linalg.Discrete {
		spacing, offset = float64(lanes*powerOfTwoAbove((longest+1)/float64(lanes*count))), 1
		count = int(math.Ceil((longest + 1) / spacing))
	}
	horizons := make([]float64, count)
	for j := range horizons {
		horizons[j] = float64(j+1)*spacing - offset
	}
	return horizons
}

// Costs fills costs with Cost at each of the horizons, which Horizons made, in one roll-out.
func (s *Simulator) Costs(ctx context.Context, costs []linalg.Wide, K, x *linalg.Matrix, horizons []float64) {
	s.plant.Close(K, &s.f, &s.z, &s.rk)
	for j := range costs {
		costs[j] = noCost
	}
	legs, leg := int64(len(horizons)), int64(horizons[0]+1)/lanes
	if s.plant.Time == linalg.Discrete {
		s.startDiscrete(x, 0)
	} else if steps := horizons[0] * s.exp.Prepare(&s.f); steps*float64(legs) < maxTerms {
		leg = powerOfTwoAbove(steps)
		s.startContinuous(x, horizons[0]/float64(leg))
	} else {
		return
	}
	s.sum(ctx, leg*legs, legs, costs)
}

// powerOfTwoAbove returns the least of 1, 2, 4… that is at least x.
func powerOfTwoAbove(x float64) int64 {
	power := int64(1)
	for float64(power) < x {
		power *= 2
	}
	return power
}

// startDiscrete counts the cost of the first skip states and puts the next four in the lanes.
func (s *Simulator) startDiscrete(x *linalg.Matrix, skip int) {
	s.cost = linalg.Wide{}
	s.back.Transpose(&s.f)
	s.states.Copy(x)
	for range skip {
		s.step()
	}
	s.product.Zero(lanes, x.Cols())
	for lane := range lanes {
		s.product.Paste(lane, 0, &s.states)
		s.advance()
	}
	s.states.Copy(&s.product)
	s.phi.Mul(s.product.Mul(&s.f, &s.f), &s.product)
}

// startContinuous puts the states at the quadrature nodes of a short step h in the lanes, each
// scaled by the root of its weight.
func (s *Simulator) startContinuous(x *linalg.Matrix, h float64) {
	s.cost = linalg.Wide{}
	s.exp.Step(&s.phi, h)
	s.back.Transpose(&s.f)
	s.states.Copy(x)
	s.product.Zero(lanes, x.Cols())
	coefficients := s.coefficients.Zero(1, lanes).Row(0)
	for lane, weight := range gaussWeights {
		coefficients[lane] = math.Sqrt(weight * h)
	}
	for j := 1; j <= linalg.ExpDegree; j++ {
		s.product.AddTMul(1, &s.coefficients, &s.states)
		for lane, node := range gaussNodes {
			coefficients[lane] *= node * h / float64(j)
		}
		s.advance()
	}
	s.states.Copy(&s.product)
}

func (s *Simulator) advance() {
	s.next.Mul(&s.states, &s.back)
	s.states, s.next = s.next, s.states
}

func (s *Simulator) step() {
	s.cost = s.cost.Plus(s.next.Mul(&s.states, &s.z).WideDot(&s.states))
	s.advance()
}

// sum adds up that many terms, of which it walks at most legs, and returns the cost. If record is
// not nil it receives the cost after each leg.
func (s *Simulator) sum(ctx context.Context, terms, legs int64, record []linalg.Wide) linalg.Wide {
	for ; terms > legs; terms /= 2 {
		if parallel.Checkpoint(ctx) != nil {
			return noCost
		}
		if math.Abs(s.phi.At(0, 0)) < 1e-8 && s.phi.Norm() < 1e-8 { // the first term is all that counts
			continue
		}
		if terms%2 == 1 {
			s.back.Transpose(&s.phi)
			s.step()
		}
		s.z.AddSymTMul(1, &s.phi, s.product.Mul(&s.z, &s.phi))
		s.product.Mul(&s.phi, &s.phi)
		s.phi, s.product = s.product, s.phi
	}
	s.back.Transpose(&s.phi)
	for leg := range terms {
		s.step()
		if record != nil {
			record[leg] = s.cost
		}
	}
	return s.cost
}
