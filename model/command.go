package model

import (
	"regexp"
	"slices"
	"strings"

	"rhoscope/model/figure"
)

// Assignments lists what the user set and is in effect, at full precision. Parsing them from the
// lab's default gives the same problem.
func (s Scenario) Assignments() []Assignment {
	var all []Assignment
	for _, k := range s.lab.Knobs {
		stored, set := s.stored(k.Name)
		switch {
		case !set || s.OverruledBy(k.Name) != "":
		case k.Numeric():
			all = append(all, Assign(k.Name, s.Number(k.Name)))
		default:
			all = append(all, Assignment{k.Name, stored.Text, stored.Data})
		}
	}
	return all
}

// ChangesTo lists the assignments that Apply needs to turn s into other, a scenario of the same lab.
func (s Scenario) ChangesTo(other Scenario) []Assignment {
	from, to := s.Assignments(), other.Assignments()
	var changes []Assignment
	var cleared []string
	for _, k := range s.lab.Knobs {
		isThis := func(a Assignment) bool { return a.Knob == k.Name }
		was, wanted := find(from, isThis), find(to, isThis)
		if slices.Contains(cleared, k.Name) {
			was = nil
		}
		switch {
		case wanted != nil && (was == nil || *was != *wanted):
			changes = append(changes, *wanted)
		case wanted == nil && was != nil:
			changes = append(changes, Assignment{Knob: k.Name, Text: Auto})
		default:
			continue
		}
		cleared = append(cleared, Names(k.Clears)...)
	}
	return changes
}

// Flags writes assignments as words of a command line.
func Flags(assignments []Assignment) []string {
	var words []string
	for _, a := range assignments {
		words = append(words, "--"+a.Knob, a.Text)
	}
	return words
}

// flagsTo writes the changes from s to other, with those in the lab that it marks.
func (s Scenario) flagsTo(other Scenario) []string {
	words := Flags(s.ChangesTo(other))
	for _, a := range s.MarksTo(other) {
		words = append(words, "--mark", a.Knob+"="+a.Text)
	}
	return words
}

// Needs says that a knob's flag is unclear without one of some others. The first is a choice, which a
// copied command names.
type Needs struct {
	OneOf []Handle
	Why   string
}

// spelledOut sets the choices that the command line would miss to the defaults that they have.
func (s Scenario) spelledOut() Scenario {
	for _, k := range s.lab.Knobs {
		if k.Needs != nil && s.IsSet(k.Name) && !s.Sets(k.Needs.OneOf...) {
			choice := s.lab.mustKnob(k.Needs.OneOf[0].Name())
			s = s.With(choice.Name, choice.Default)
		}
	}
	return s
}

// Command is the shell command that opens this state.
func (st State) Command() string {
	lab, s := st.Lab(), st.Scenario.AsAsked().spelledOut()
	words := append([]string{"rhoscope", lab.Name}, lab.Default().flagsTo(s)...)
	for _, pin := range st.Pinned() {
		flags := s.flagsTo(pin.Scenario.spelledOut())
		if pin.Label != "" {
			flags = append(flags, "--label", pin.Label)
		}
		words = append(words, "--pin", commandLine(flags))
	}
	var figures []string
	for pane := range lab.Panes {
		if pane != st.Pane && st.Views[pane] != 0 {
			figures = append(figures, st.FigureIn(pane))
		}
	}
	if figures != nil || st.Pane != 0 || st.Views[0] != 0 {
		words = append(words, "--figure", strings.Join(append(figures, st.FigureIn(st.Pane)), ","))
	}
	if st.Zoom {
		words = append(words, "--zoom")
	}
	return commandLine(words)
}

var plainWord = regexp.MustCompile(`^[\w./+-][\w./+,:=@-]*$`)

// commandLine joins words for a POSIX shell, with all but the plainest in quotes and no control codes.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(Printable(word), "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Captioned lists the knobs that a caption states.
func (s Scenario) Captioned() []*Knob {
	return slices.DeleteFunc(s.Visible(), func(k *Knob) bool { return k.Kind == File && s.Text(k.Name) == "" || k.Minor && !s.IsSet(k.Name) })
}

// Caption describes the scenario in one line.
func (s Scenario) Caption() string {
	var parts []string
	for _, k := range s.Captioned() {
		parts = append(parts, s.Describe(k))
	}
	return strings.Join(append(parts, s.describeMarks(s.lab.Default())...), ", ")
}

// Caption describes the scenario and its pins in one line, for a figure.
func (st State) Caption() string {
	caption := st.Scenario.Caption()
	for _, pin := range st.Pinned() {
		caption += "; " + pin.Caption(st.Scenario)
	}
	return caption
}

// FileSummary says what was read from a knob's file, and what became of it.
func (s Scenario) FileSummary(name string) string {
	summary := s.Data(name).Summary()
	if k := s.lab.mustKnob(name); k.Detail != nil {
		summary += "; " + k.Detail(s)
	}
	return Printable(summary)
}

// Describe writes one knob with its value: "κ = 25", "noise iterate".
func (s Scenario) Describe(k *Knob) string {
	if shown := s.Shown(k.Name); k.Numeric() && shown != k.Unset && shown != figure.Missing {
		return k.Label() + " = " + shown
	}
	return k.Label() + " " + s.Shown(k.Name)
}
