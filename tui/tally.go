package tui

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
)

// Entry is one student's answer to a step of a lecture. It does not say whose, and once handed in it does not change.
type Entry struct {
	Answer walkthrough.Answer

	// Of a design:
	scenario model.Scenario
	met      bool
	slack    float64 // of the claim that has least

	mu   sync.Mutex
	dots map[string]figure.Series // by figure; see dotsIn
}

// Tally is a class's answers to one step. Nobody may change it.
type Tally struct {
	Entries  []*Entry
	Students int // those who are here, and those who answered and left
}

// done counts those who have answered a question, or met a goal.
func (t *Tally) done(step *walkthrough.Step) (count int) {
	for _, entry := range t.Entries {
		if entry.met || step.Goal == nil {
			count++
		}
	}
	return count
}

// Count says how far the class has come with a step.
func (t *Tally) Count(step *walkthrough.Step) string {
	if step.Goal == nil {
		return fmt.Sprintf("%d of %d answered", t.done(step), t.Students)
	}
	return fmt.Sprintf("%d of %d met the goal", t.done(step), t.Students)
}

// Votes counts those for each choice.
func (t *Tally) Votes(ask *walkthrough.Ask) []int {
	if ask.Choices == nil {
		return nil
	}
	votes := make([]int, len(ask.Choices))
	for _, entry := range t.Entries {
		votes[int(entry.Answer.Number)-1]++
	}
	return votes
}

// Guesses lists them from the least.
func (t *Tally) Guesses() []float64 {
	guesses := make([]float64, len(t.Entries))
	for i, entry := range t.Entries {
		guesses[i] = entry.Answer.Number
	}
	slices.Sort(guesses)
	return guesses
}

// ranked lists the designs, from the one that meets the goal with most room to the one that misses it by most.
func (t *Tally) ranked() []*Entry {
	return slices.SortedStableFunc(slices.Values(t.Entries), func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(model.Bool(b.met), model.Bool(a.met)), cmp.Compare(b.slack, a.slack))
	})
}
