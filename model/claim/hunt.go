package claim

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"rhoscope/model"
	"rhoscope/model/task"
)

const (
	searchTime = 850 * time.Millisecond
	tidyTime   = 250 * time.Millisecond
	huntTrials = 6000
	population = 30
)

// ErrNoRanges is Hunt's answer for a check that has nowhere to look.
var ErrNoRanges = errors.New("this check is about these settings alone: it names no knobs to hunt over")

// CanHunt reports whether the check names knobs that it holds over.
func (c *Check) CanHunt() bool { return len(c.over) > 0 }

// Hunt searches the check's ranges, for about a second, for a counterexample or else the tightest
// case, and returns s itself if nothing is tighter. Knobs that do not matter stay as they are in s,
// or as in home if s is outside its conditions. The Work must be one that waits.
func (c *Check) Hunt(w *task.Work, s, home model.Scenario) (model.Scenario, Outcome, error) {
	if !c.CanHunt() {
		return s, c.without(Computing, ""), ErrNoRanges
	}
	here, err := c.decide(w, s)
	if err != nil {
		return s, here, err
	}
	from := s.In(c.lab)
	if here.Verdict == Outside {
		from = home
	}
	h := hunt{check: c, from: from, random: c.random(0)}
	if err := errors.Join(h.within(w, searchTime, h.search), h.within(w, tidyTime, h.tidy)); err != nil {
		return s, here, err
	}
	switch {
	case h.best.beats(trial{outcome: here}, rounding):
		return h.best.scenario, h.best.outcome, nil
	case here.Verdict == Outside:
		return s, here, errors.New("the hunt found no point that meets the claim's conditions")
	}
	return s, here, nil
}

// beats reports whether a trial has numbers, and is tighter than another by more than a margin of slack.
func (t trial) beats(other trial, margin float64) bool {
	return t.outcome.Verdict != Undefined && t.outcome.tighterThan(other.outcome, margin)
}

type hunt struct {
	check  *Check
	from   model.Scenario
	random *rand.Rand
	best   trial
}

// within runs a stage of the hunt for which running out of time is no error.
func (h *hunt) within(w *task.Work, limit time.Duration, stage func(*task.Work) error) error {
	ctx, cancel := context.WithTimeout(w.Context(), limit)
	defer cancel()
	if err := stage(w.Client().Work(ctx, nil)); ctx.Err() == nil {
		return err
	}
	return w.Context().Err()
}

// search is differential evolution, which follows the narrow ridges that tuned methods lie on, with
// every fourth trial spent close to the best point.
func (h *hunt) search(w *task.Work) error {
	members := make([]trial, population)
	for i := range huntTrials {
		member := &members[i%population]
		places := h.check.randomPlaces(h.random)
		switch {
		case member.places == nil:
		case h.random.IntN(4) == 0:
			member, places = &h.best, h.nearby(h.best.places)
		default:
			h.cross(places, *member, members)
		}
		next, err := h.check.try(w, h.from, places)
		if err != nil {
			return err
		}
		for _, rival := range []*trial{member, &h.best} {
			if next.beats(*rival, 0) {
				*rival = next
			}
		}
	}
	return nil
}

// cross replaces random places by one member's, moved by the difference of two more, if all three have any.
func (h *hunt) cross(places []float64, parent trial, members []trial) {
	base, to, from := pick(members, h.random.Float64()), pick(members, h.random.Float64()), pick(members, h.random.Float64())
	if base.places == nil || to.places == nil || from.places == nil {
		return
	}
	scale := 0.3 + 0.6*h.random.Float64()
	for i := range places {
		places[i] = parent.places[i]
		if h.random.IntN(10) > 0 {
			places[i] = max(0, min(base.places[i]+scale*(to.places[i]-from.places[i]), 1))
		}
	}
}

func (h *hunt) nearby(places []float64) []float64 {
	places = slices.Clone(places)
	reach, surely := math.Ldexp(1, -h.random.IntN(12)), h.random.IntN(len(places))
	for i := range places {
		if i == surely || h.random.IntN(3) == 0 {
			places[i] = max(0, min(places[i]+reach*h.random.NormFloat64(), 1))
		}
	}
	return places
}

// tidy puts back each knob that makes no difference, so that the screen shows only what does.
func (h *hunt) tidy(w *task.Work) error {
	found := h.best
	for i := range found.places {
		places := slices.Clone(h.best.places)
		places[i] = math.NaN()
		next, err := h.check.try(w, h.from, places)
		if err != nil {
			return err
		}
		if next.beats(found, -rounding-0.01*math.Abs(found.outcome.Slack)) {
			h.best = next
		}
	}
	return nil
}
