package claim

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
)

// bending changes what a claim reads of one of the lab's values, as a fault in the lab would.
type bending struct {
	name  string
	bend  func(x, turn float64) float64 // turn is 1, ½, ⅓… for each new scenario or argument, so that ratios change too
	turns map[string]float64
	read  map[string]bool // the lab's values that the claim asked for
}

type bentScope struct {
	formula.Scope
	scenario model.Scenario
	*bending
}

func (b bentScope) Number(name string, args ...float64) (float64, bool) {
	x, known := b.Scope.Number(name, args...)
	lab := b.scenario.Lab()
	if lab.Knob(name) != nil {
		if _, derived := b.scenario.Derived(name); !derived {
			return x, known // the user's input, not the lab's result
		}
	}
	b.read[name] = true
	if name != b.name {
		return x, known
	}
	key := fmt.Sprint(lab.Name, b.scenario.Assignments(), args)
	if b.turns[key] == 0 {
		b.turns[key] = 1 / float64(len(b.turns)+1)
	}
	return b.bend(x, b.turns[key]), known
}

// fails reports whether the bending breaks the check anywhere on its grid. The conditions and the grid see the true values.
func (b *bending) fails(w *task.Work, c *Check, s model.Scenario) bool {
	unconditional := *c
	unconditional.when, b.read = nil, map[string]bool{}
	bent := &evaluation{lets: c.lets, work: w, through: func(s model.Scenario, own formula.Scope) formula.Scope { return bentScope{own, s, b} }}
	var anywhere func(e *env, free []span) bool
	anywhere = func(e *env, free []span) bool {
		if len(free) == 0 {
			b.turns = map[string]float64{}
			return c.at(e).Verdict == Holds && unconditional.at(bent.env(e.scenario, e.bound)).Verdict == Fails
		}
		return slices.ContainsFunc(free[0].grid(e, gridSizes[len(c.free)]), func(x float64) bool {
			return anywhere(e.bind(Binding{free[0].name, x}), free[1:])
		})
	}
	return anywhere((&evaluation{lets: c.lets, work: w}).env(s.In(c.lab), nil), c.free)
}

// faults lists ever larger errors in a value. An equality must notice a hundred times its tolerance,
// or a slip of one in a whole number; a bound may be as loose as its theorem is.
func faults(c *Check) (all []func(x, turn float64) float64) {
	sizes := []float64{0.5, 10, 1e6, 1e60}
	if slices.Equal(c.relations, []formula.Relation{formula.Equal}) {
		sizes = []float64{100 * max(c.tolerance.Relative, c.tolerance.Absolute)}
	}
	for _, size := range sizes {
		all = append(all,
			func(x, turn float64) float64 { return x*(1+size*turn) + size*turn*model.Bool(x == 0) },
			func(x, turn float64) float64 { return x / (1 + size*turn) })
		if size >= 0.5 {
			all = append(all, func(x, turn float64) float64 { return x + size*turn }, func(x, turn float64) float64 { return x - size*turn })
		}
	}
	return append(all, func(x, _ float64) float64 { return x * model.Bool(x != 1 || len(c.relations) > 0) }) // a yes becomes a no
}

// Toothless lists the comparisons of a check that hold however the lab's values are changed, one value at a
// time. If s is outside the check's conditions, one of the others may be inside.
func Toothless(t *testing.T, c *Check, s model.Scenario, others []model.Scenario) (toothless []string) {
	w, s := labtest.Work(t), insideConditions(t, c, s, others)
	for i := range max(1, len(c.relations)) {
		link, plain := *c, bending{}
		if len(c.relations) > 0 {
			link.terms, link.relations = c.terms[i:i+2], c.relations[i:i+1]
		}
		if plain.fails(w, &link, s) {
			t.Fatalf("%s fails with nothing changed", where(c))
		}
		noticed := func(name string) bool {
			return slices.ContainsFunc(faults(&link), func(bend func(x, turn float64) float64) bool {
				return (&bending{name: name, bend: bend}).fails(w, &link, s)
			})
		}
		if !slices.ContainsFunc(slices.Sorted(maps.Keys(plain.read)), noticed) {
			toothless = append(toothless, fmt.Sprintf("%s: comparison %d of %s", where(c), i+1, c.Formula))
		}
	}
	return toothless
}

// Notices reports whether a check that holds in s fails once a value of the lab is multiplied by a factor.
func Notices(t *testing.T, c *Check, s model.Scenario, name string, factor float64) bool {
	wrong := bending{name: name, bend: func(x, _ float64) float64 { return factor * x }}
	return strings.Contains(c.Formula, name) && wrong.fails(labtest.Work(t), c, s)
}

func TestAClaimThatHoldsOfAnyNumbersIsFoundOut(t *testing.T) {
	for claim, toothless := range map[string]int{
		"J == 1*J": 1, "J/J == 1": 1, "hb.J - hb.J <= kappa": 1, "s^2 == kappa": 1, "J <= max(J, J_min)": 1, "J_min <= J == J + 0*rho": 1, "stable or not stable": 1,
		"J == J_lyapunov": 0, "J_min <= J <= J_max": 0, "J < hb.J": 0, "stable": 0,
	} {
		c, s := oneCheck(t, fmt.Sprintf("claim = %q", claim))
		if got := Toothless(t, c, s, nil); len(got) != toothless {
			t.Errorf("%s: found %q", claim, got)
		}
	}
}

func where(c *Check) string { return fmt.Sprint("line ", c.Line) }

// insideConditions is s if the check applies there, or else a scenario in which it does.
func insideConditions(t *testing.T, c *Check, s model.Scenario, others []model.Scenario) model.Scenario {
	if c.Expect == Holds {
		return s
	}
	w, random := labtest.Work(t), c.random(1)
	for range 200 {
		if found, _ := c.try(w, s, c.randomPlaces(random)); found.outcome.Verdict == Holds {
			return found.scenario
		}
	}
	for _, other := range others {
		if outcome, _ := c.decide(w, other); outcome.Verdict == Holds {
			return other
		}
	}
	t.Fatalf("%s: neither its ranges nor any step meet its conditions", where(c))
	return s
}
