package model

import (
	"slices"

	"rhoscope/model/task"
)

// Mark is Apply for the knobs of the lab that this one marks.
func (s Scenario) Mark(w *task.Work, assignments ...Assignment) (Scenario, error) {
	if len(assignments) == 0 {
		return s, nil
	}
	there, err := s.In(s.lab.Marks).Apply(w, assignments...)
	if err != nil {
		return s, BadInput("mark", "%w", err)
	}
	return s.orPosed(there.In(s.lab), nil)
}

// MarksTo lists what Mark needs, after the assignments of ChangesTo, to turn s into other.
func (s Scenario) MarksTo(other Scenario) []Assignment {
	marked := s.lab.Marks
	if marked == nil {
		return nil
	}
	return slices.DeleteFunc(s.In(marked).ChangesTo(other.In(marked)), func(a Assignment) bool {
		return s.lab.Knob(a.Knob) != nil && s.key(a.Knob) == s.In(marked).key(a.Knob)
	})
}

// describeMarks writes the knobs of the marked lab that differ from those of base.
func (s Scenario) describeMarks(base Scenario) (parts []string) {
	there := s.In(s.lab.Marks)
	for _, a := range base.MarksTo(s) {
		parts = append(parts, "marked "+there.Describe(there.lab.Knob(a.Knob)))
	}
	return parts
}
