package claim

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"rhoscope/model"
	"rhoscope/model/task"
)

// endShare is how often a random place is an end of its range, where bounds tend to be met.
const endShare = 0.2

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
// A place of NaN leaves its knob alone. Knobs that do not go together are outside the claim's conditions.
func (c *Check) try(w *task.Work, s model.Scenario, places []float64) (trial, error) {
	ev := &evaluation{lets: c.lets, work: w}
	for i, span := range c.over {
		if math.IsNaN(places[i]) {
			continue
		}
		var err error
		s, err = s.Apply(w, span.assignment(ev.env(s, nil), places[i]))
		if err != nil {
			return trial{outcome: c.without(Outside, "knobs that go together ("+err.Error()+")")}, w.Context().Err()
		}
	}
	outcome, err := c.decide(w, s)
	return trial{places, s, outcome}, err
}
