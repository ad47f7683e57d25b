package presets

import (
	"context"
	"errors"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"rhoscope/model"
)

const (
	huntTime   = time.Second
	huntTrials = 3000
	// endShare is how often a random place is an end of its range, where bounds tend to be met.
	endShare = 0.2
)

// ErrNoRanges is Hunt's answer for a check that has nowhere to look.
var ErrNoRanges = errors.New("this check is about these settings alone: it names no knobs to hunt over")

// CanHunt reports whether the check names knobs that it holds over.
func (c *Check) CanHunt() bool { return len(c.over) > 0 }

// random is seeded by the claim, so that editing one check leaves the points of the others alone.
func (c *Check) random(seed uint64) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(c.Formula))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

func (c *Check) randomPlaces(random *rand.Rand) []float64 {
	places := make([]float64, len(c.over))
	for i, s := range c.over {
		places[i] = random.Float64()
		if s.ends != nil && random.Float64() < endShare {
			places[i] = float64(random.IntN(2))
		}
	}
	return places
}

// trial is the claim at one point of its ranges.
type trial struct {
	places   []float64
	scenario model.Scenario
	outcome  Outcome
}

// try moves the knobs of s to places in their ranges, in order, and tests the claim there.
// Knobs that do not go together are outside the claim's conditions.
func (c *Check) try(w *model.Work, s model.Scenario, places []float64) (trial, error) {
	ev := &evaluation{lets: c.lets, work: w}
	for i, span := range c.over {
		var err error
		if s, err = s.Apply(w, span.assignment(ev.env(s, nil), places[i])); err != nil {
			return trial{outcome: c.without(Outside, "knobs that go together ("+err.Error()+")")}, w.Context().Err()
		}
	}
	outcome, err := c.decide(w, s)
	return trial{places, s, outcome}, err
}

// Hunt searches the check's ranges, for about a second, for a counterexample or else the tightest
// case. The knobs without a range stay as they are in s, or as in the check's step if s is outside
// its conditions. The Work must be one that waits.
func (c *Check) Hunt(w *model.Work, s model.Scenario) (model.Scenario, Outcome, error) {
	if !c.CanHunt() {
		return s, c.without(Computing, ""), ErrNoRanges
	}
	here, err := c.decide(w, s)
	if err != nil {
		return s, here, err
	}
	best := trial{scenario: s, outcome: here}
	if here.Verdict == Outside {
		st, err := c.tour.State(w, c.step)
		if err != nil {
			return s, here, err
		}
		s = st.Scenario
	}
	ctx, cancel := context.WithTimeout(w.Context(), huntTime)
	defer cancel()
	found, err := c.search(model.NewWork(ctx, nil), s)
	if err != nil && ctx.Err() == nil {
		return best.scenario, here, err
	}
	if found.outcome.Verdict != Undefined && found.outcome.clearlyTighterThan(here) {
		best = found
	}
	if best.outcome.Verdict == Outside {
		return best.scenario, here, errors.New("the hunt found no point that meets the claim's conditions")
	}
	return best.scenario, best.outcome, w.Context().Err()
}

// clearlyTighterThan keeps a bound that is met exactly from being chased through its rounding errors.
func (o Outcome) clearlyTighterThan(other Outcome) bool {
	o.Slack += 1e-14
	return o.tighterThan(other)
}

// search alternates random points with ever smaller moves around the best one.
func (c *Check) search(w *model.Work, s model.Scenario) (best trial, err error) {
	random := c.random(0)
	for i := range huntTrials {
		places := c.randomPlaces(random)
		if best.places != nil && i > 20 && i%3 != 0 {
			places = nearby(random, best.places)
		}
		next, err := c.try(w, s, places)
		if err != nil {
			return best, err
		}
		if next.outcome.Verdict != Undefined && next.outcome.clearlyTighterThan(best.outcome) {
			best = next
		}
	}
	return best, nil
}

func nearby(random *rand.Rand, places []float64) []float64 {
	places = slices.Clone(places)
	reach, surely := 1/float64(int(1)<<random.IntN(12)), random.IntN(len(places))
	for i := range places {
		if i == surely || random.IntN(3) == 0 {
			places[i] = max(0, min(places[i]+reach*random.NormFloat64(), 1))
		}
	}
	return places
}
