package cli

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/task"
)

// perLab returns parent with a sub-command for each lab. setUp gives a command its own flags and
// its RunE; it is also called for parent itself, with the first lab.
func (env *Env) perLab(parent *cobra.Command, setUp func(cmd *cobra.Command, knobs *knobFlags)) *cobra.Command {
	prepare := func(cmd *cobra.Command, lab *model.Lab) {
		cmd.Args, cmd.ValidArgsFunction = noArguments, cobra.NoFileCompletions
		cmd.Flags().SortFlags = false
		knobs := addKnobFlags(cmd, lab)
		cmd.PreRunE = knobs.checkNeeds
		setUp(cmd, knobs)
	}
	prepare(parent, labs.All[0])
	parent.AddGroup(&cobra.Group{ID: "labs", Title: "Labs:"})
	prefix := "rhoscope "
	if parent.Name() != "rhoscope" {
		prefix += parent.Name() + " "
	}
	for _, lab := range labs.All {
		cmd := &cobra.Command{Use: lab.Name, Short: lab.Summary, GroupID: "labs"}
		for _, example := range lab.Examples {
			if parent.Name() == "rhoscope" || parent.Name() == "eval" {
				cmd.Example += "  " + prefix + lab.Name + " " + example + "\n"
			}
		}
		cmd.Example = strings.TrimSuffix(cmd.Example, "\n")
		if env.line == nil || slices.Contains(env.line, lab.Name) {
			prepare(cmd, lab)
		} else { // it can only be listed, and the flags of all labs take a fifth of a short run
			cmd.RunE = parent.RunE
		}
		parent.AddCommand(cmd)
	}
	return parent
}

// knobFlags collects a lab's knobs from the command line, in the order given.
type knobFlags struct {
	lab         *model.Lab
	assignments []model.Assignment
	marks       []model.Assignment // to knobs of the lab that this one marks
	pins        []string           // the flags of each
}

const knobAndValue = "KNOB=VALUE"

// textFlag is a flag that hands its text to a function.
type textFlag struct {
	kind string
	set  func(text string)
}

func (f textFlag) String() string        { return "" }
func (f textFlag) Type() string          { return f.kind }
func (f textFlag) Set(text string) error { f.set(text); return nil }

func addKnobFlags(cmd *cobra.Command, lab *model.Lab) *knobFlags {
	flags := &knobFlags{lab: lab}
	kinds := map[model.Kind]string{model.Real: "NUMBER", model.Integer: "COUNT", model.Choice: "NAME", model.Word: "NAME", model.File: "FILE"}
	for _, k := range lab.Knobs {
		usage := k.Help
		if len(k.Choices) > 0 {
			usage += ": " + strings.Join(k.ChoiceNames(), ", ")
		}
		if k.Kind == model.File && len(k.Choices) > 0 {
			usage += ", or a file"
		}
		if fallback := k.DefaultText(); fallback != "" && fallback != "none" {
			usage += " (default " + fallback + ")"
		}
		cmd.Flags().Var(textFlag{kinds[k.Kind], func(text string) {
			flags.assignments = append(flags.assignments, model.Assignment{Knob: k.Name, Text: text})
		}}, k.Name, usage)
		var choices []string
		for _, option := range k.Choices {
			choices = append(choices, cobra.CompletionWithDesc(option.Name, option.Help))
		}
		complete(cmd, k.Name, k.Kind == model.File, choices...)
	}
	if lab.Marks != nil {
		cmd.Flags().Var(textFlag{knobAndValue, func(text string) {
			knob, value, _ := strings.Cut(text, "=")
			flags.marks = append(flags.marks, model.Assignment{Knob: knob, Text: value})
		}}, "mark", "set a knob of the "+lab.Marks.Name+" lab, whose scenario the figures mark; give it once for each")
		complete(cmd, "mark", false)
	}
	return flags
}

// addPin adds --pin to a command.
func (f *knobFlags) addPin(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.pins, "pin", nil,
		"a scenario to compare with: this one, changed by these `'FLAGS'`, among which --label names it; up to five")
	complete(cmd, "pin", false)
}

// checkNeeds refuses a knob that is unclear without another. Either may be a flag or be swept.
func (f *knobFlags) checkNeeds(cmd *cobra.Command, _ []string) error {
	given := f.given()
	swept, _ := cmd.Flags().GetStringArray("over") // only sweep has it
	for _, over := range swept {
		name, _, _ := strings.Cut(over, "=")
		given = append(given, name)
	}
	return unmetNeed(f.lab, given, func(name string) bool { return slices.Contains(given, name) })
}

// given names the knobs that the flags set.
func (f *knobFlags) given() (names []string) {
	for _, a := range f.assignments {
		if a.Text != model.Auto {
			names = append(names, a.Knob)
		}
	}
	return names
}

func unmetNeed(lab *model.Lab, given []string, isSet func(name string) bool) error {
	for _, name := range given {
		if k := lab.Knob(name); k != nil && k.Needs != nil && !slices.ContainsFunc(model.Names(k.Needs.OneOf), isSet) {
			return model.BadInput(name, "%s", k.Needs.Why)
		}
	}
	return nil
}

// loaded returns the assignments with their files read.
func (f *knobFlags) loaded(w *task.Work, host model.Host) ([]model.Assignment, error) {
	return f.lab.Load(w, host, f.assignments)
}

// state returns the scenario and the pins that the flags describe.
func (f *knobFlags) state(w *task.Work, host model.Host) (model.State, error) {
	if len(f.pins) > model.MaxPins {
		return model.State{}, model.BadInput("pin", "is given %d times, and %d is the most: sweep draws more curves", len(f.pins), model.MaxPins)
	}
	assignments, err := f.loaded(w, host)
	if err != nil {
		return model.State{}, err
	}
	scenario, err := f.lab.Default().Parse(w, assignments...)
	if err == nil {
		scenario, err = scenario.Mark(w, f.marks...)
	}
	if err != nil {
		return model.State{}, err
	}
	st := model.Open(scenario)
	for i, flags := range f.pins {
		st.Pins[i], err = pinned(w, host, scenario, flags)
		if err != nil {
			return st, model.BadInput("pin", "%w", err)
		}
	}
	return st, nil
}

// pinned changes a scenario by flags.
func pinned(w *task.Work, host model.Host, base model.Scenario, text string) (pin model.Labelled, err error) {
	words, err := shellquote.Split(text)
	if err != nil {
		return pin, err
	}
	cmd := &cobra.Command{Use: base.Lab().Name}
	flags := addKnobFlags(cmd, base.Lab())
	label := cmd.Flags().String("label", "", "")
	refuseRepeats(cmd)
	if err := cmd.Flags().Parse(words); err != nil {
		return pin, flagError(cmd, err)
	}
	if extra := cmd.Flags().Args(); len(extra) > 0 && *label != "" {
		return pin, model.BadInput("label", "needs quotes around several words, as in --label %q", *label+" "+strings.Join(extra, " "))
	}
	if err := noArguments(cmd, cmd.Flags().Args()); err != nil {
		return pin, err
	}
	assignments, err := flags.loaded(w, host)
	if err == nil {
		base, err = base.Change(w, assignments...)
	}
	if err == nil {
		err = unmetNeed(base.Lab(), flags.given(), base.IsSet)
	}
	if err == nil {
		base, err = base.Mark(w, flags.marks...)
	}
	return model.Labelled{Scenario: base, Label: model.Printable(strings.TrimSpace(*label))}, err
}
