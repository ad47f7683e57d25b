package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"rhoscope/internal/disk"
	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui"
)

// lessonFlags say where a walkthrough opens, and whose homework it is.
type lessonFlags struct{ step, student, answers *string }

func addLessonFlags(cmd *cobra.Command) lessonFlags {
	return lessonFlags{
		cmd.Flags().String("step", "", "open at this step, by its number or its id"),
		cmd.Flags().String("student", "", "work through it as homework, with this student's own numbers"),
		cmd.Flags().String("answers", "", "save each answer in this file at once, and resume from it"),
	}
}

// check refuses flags that could only be ignored.
func (lessonFlags) check(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"step", "student", "answers"} {
		switch flag := cmd.Flags().Lookup(name); {
		case flag.Changed && len(args) == 0:
			return model.BadInput(name, "needs a walkthrough: give its id or its file")
		case flag.Changed && flag.Value.String() == "":
			return model.BadInput(name, "cannot be empty")
		}
	}
	return nil
}

// open finds a walkthrough, with the homework that the flags or the server make of it.
func (flags lessonFlags) open(w *task.Work, env *Env, name string) (*walkthrough.Walkthrough, *tui.Homework, error) {
	switch {
	case env.Client != nil && *flags.answers != "":
		return nil, nil, model.BadInput("answers", "%w", model.ErrNoFiles)
	case env.isHomework(name) && env.canExplore() && !env.Client.Presenting():
		wt := env.Client.Homework()
		answers, err := env.Client.SignIn(w.Context(), *flags.student)
		return wt, &tui.Homework{Walkthrough: wt.For(answers.Student), Answers: answers, Store: env.Client}, err
	}
	wt, err := findWalkthrough(w, env, name)
	if err != nil {
		return nil, nil, err
	}
	if env.Client != nil && *flags.student != "" {
		return nil, nil, model.BadInput("student", "is for homework, and this server keeps no answers to %s", wt.ID)
	}
	hw, err := flags.homework(wt)
	return wt, hw, err
}

// homework is nil if the flags ask for none.
func (flags lessonFlags) homework(wt *walkthrough.Walkthrough) (*tui.Homework, error) {
	if *flags.student == "" && *flags.answers == "" {
		return nil, nil
	}
	hw := &tui.Homework{Answers: walkthrough.Answers{Title: wt.Title}}
	var err error
	if *flags.student != "" {
		hw.Answers.Student, err = walkthrough.StudentName(*flags.student)
		if err != nil {
			return nil, err
		}
	}
	if *flags.answers != "" {
		hw.Store, hw.Answers, err = disk.OpenAnswers(*flags.answers, hw.Answers.Student, wt.Title)
		if err != nil {
			return nil, err
		}
	}
	if hw.Answers.Student == "" {
		return nil, model.BadInput("answers", "a new file needs a name to go in it: add --student NAME")
	}
	hw.Walkthrough = wt.For(hw.Answers.Student)
	return hw, nil
}

// start is the first screen: at the step that was asked for, or else where the homework was left, or
// else at the one that covers the id.
func (flags lessonFlags) start(w *task.Work, wt *walkthrough.Walkthrough, id string, hw *tui.Homework) (model.State, error) {
	var answers walkthrough.Answers
	if hw != nil {
		wt, answers = hw.Walkthrough, hw.Answers
	}
	step, err := wt.StepNamed(cmp.Or(*flags.step, answers.Step))
	if err != nil && *flags.step != "" {
		return model.State{}, err
	} else if err != nil {
		step = wt.StepOf(id)
	}
	return wt.Resume(w, step, answers)
}
