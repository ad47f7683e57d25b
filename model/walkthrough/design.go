package walkthrough

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
)

// Design is the answer that a scenario gives to the goal: the values in force of its free knobs.
func (g *Goal) Design(s model.Scenario) Answer {
	design := []model.Assignment{}
	for _, name := range g.Free {
		if s.OverruledBy(name) == "" {
			design = append(design, inForce(s, name))
		}
	}
	return Answer{Design: design}
}

func inForce(s model.Scenario, name string) model.Assignment {
	switch {
	case !s.Lab().Knob(name).Numeric():
		return model.Assignment{Knob: name, Text: s.Text(name)}
	case math.IsNaN(s.Number(name)):
		return model.Assignment{Knob: name, Text: model.Auto}
	}
	return model.Assign(name, s.Number(name))
}

// has reports whether a knob has a value already, but for the last digits, in which platforms differ.
func has(s model.Scenario, a model.Assignment) bool {
	if x, err := strconv.ParseFloat(a.Text, 64); err == nil && s.Lab().Knob(a.Knob).Numeric() {
		return math.Abs(x-s.Number(a.Knob)) <= 1e-14*math.Abs(s.Number(a.Knob))
	}
	return inForce(s, a.Knob).Text == a.Text
}

// Scenario is the step's starting scenario with a design entered, knob by knob as in the explorer.
// The screen and the marks both come from it. A design that moves a locked knob is refused.
func (g *Goal) Scenario(w *task.Work, start model.Scenario, a Answer) (model.Scenario, error) {
	s, entered := start, map[string]model.Assignment{}
	for _, given := range a.Design {
		k, err := start.Lab().FindKnob(given.Knob)
		if err != nil {
			return start, err
		}
		given.Knob = k.Name
		_, twice := entered[k.Name]
		switch _, err := strconv.ParseFloat(given.Text, 64); {
		case twice:
			return start, model.BadInput("", "it gives %s twice", k.Name)
		case k.Numeric() && err != nil && given.Text != model.Auto:
			return start, model.BadInput(k.Name, "must be a plain number")
		case !slices.Contains(g.Free, k.Name) && !has(start, given):
			return start, model.BadInput("", "it moves %s, which is locked", k.Name)
		}
		entered[k.Name] = given
	}
	for _, name := range g.Free {
		if given, is := entered[name]; is && !has(s, given) {
			var err error
			s, err = s.Enter(w, given)
			if err != nil {
				return start, err
			}
		}
	}
	return s, nil
}

// Resume is State with the design that the answers hold for the step, if its goal accepts that.
func (wt *Walkthrough) Resume(w *task.Work, step int, all Answers) (model.State, error) {
	st, err := wt.State(w, step)
	if err != nil {
		return st, err
	}
	if a, given := all.To(wt.Steps[st.Step]); given && a.Design != nil {
		designed, _ := wt.Steps[st.Step].Goal.Scenario(w, st.Scenario, a)
		st = st.With(designed)
	}
	return st, nil
}

// Move is where a student gets to who tries to go from one scenario to another.
// If that would move a locked knob, the error names it.
func (g *Goal) Move(w *task.Work, start, from, to model.Scenario) (model.Scenario, error) {
	reached, err := g.Scenario(w, start, g.Design(to))
	if err != nil {
		return from, err
	}
	for _, k := range start.Lab().Knobs {
		if wanted := inForce(to, k.Name); !slices.Contains(g.Free, k.Name) && !has(from, wanted) && !has(reached, wanted) {
			return from, Locked(k)
		}
	}
	return reached, nil
}

// Locked is the refusal to move a knob that a goal does not free.
func Locked(k *model.Knob) error { return model.BadInput("", "%s is locked for this goal", k.Label()) }

// Outcomes tests each claim of the goal. With a Work that does not wait, some may be Computing.
func (g *Goal) Outcomes(w *task.Work, s model.Scenario) []claim.Outcome {
	outcomes := make([]claim.Outcome, len(g.Claims))
	for i, c := range g.Claims {
		outcomes[i] = c.Evaluate(w, s)
	}
	return outcomes
}

// Met reports whether all the outcomes hold.
func Met(outcomes []claim.Outcome) bool { return firstUnmet(outcomes) < 0 }

func firstUnmet(outcomes []claim.Outcome) int {
	return slices.IndexFunc(outcomes, func(o claim.Outcome) bool { return o.Verdict != claim.Holds })
}

// HasSolution reports whether the file gives one.
func (g *Goal) HasSolution() bool { return g.solution != nil }

// Solution is the scenario that the file's solution makes of the step's starting one. Its knobs are
// entered in the order written, and each formula sees those before it. The Work must be one that waits.
func (g *Goal) Solution(w *task.Work, start model.Scenario) (model.Scenario, error) {
	if !g.HasSolution() {
		return start, errors.New("the goal has no solution")
	}
	s := start
	for _, knob := range g.solution {
		a, err := knob.in(w, s)
		if err == nil {
			s, err = s.Enter(w, a)
		}
		if err != nil {
			return start, err
		}
	}
	return g.Scenario(w, start, g.Design(s))
}

func (k solved) in(w *task.Work, s model.Scenario) (model.Assignment, error) {
	if k.number == nil {
		return model.Assignment{Knob: k.knob, Text: k.choice}, nil
	}
	x, err := k.number.In(w, s)
	return model.Assign(k.knob, x), err
}
