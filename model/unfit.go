package model

import "slices"

// Unfit says why a value or a figure does not apply to a scenario, or returns "" if it does.
type Unfit func(Scenario) string

// In is the answer for a scenario. A nil Unfit applies to all.
func (u Unfit) In(s Scenario) string {
	if u == nil {
		return ""
	}
	return u(s)
}

// SparesOneOf reports whether it applies to any of some scenarios.
func (u Unfit) SparesOneOf(scenarios []Scenario) bool {
	return slices.ContainsFunc(scenarios, func(s Scenario) bool { return u.In(s) == "" })
}

// Or gives u's cause, or else the other's.
func (u Unfit) Or(other Unfit) Unfit {
	return func(s Scenario) string {
		if why := u.In(s); why != "" {
			return why
		}
		return other.In(s)
	}
}

// ViewsOf lists the figures of a pane that apply to the scenario, or its first if none does.
func (s Scenario) ViewsOf(pane int) []string {
	all := s.lab.Panes[pane]
	if fit := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return s.lab.Figure(name).Unfit.In(s) != "" }); len(fit) > 0 {
		return fit
	}
	return all[:1]
}
