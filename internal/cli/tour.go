package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/walkthrough"
)

func tourCommand(env *Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tour [ID or FILE]",
		Short: "open a walkthrough, or the list of them",
		Long:  "tour leads you through a result of the thesis on the live panes. With no terminal it prints the list, or the text.",
		Example: `  rhoscope tour start
  rhoscope tour thm-3.2
  rhoscope tour lecture.toml --step 3
  rhoscope tour homework.toml --student ada --answers mine.toml
  rhoscope tour lecture.toml -o notes.html`,
		ValidArgsFunction: completeWalkthroughs,
	}
	look, lesson, handout := addLookFlags(cmd), addLessonFlags(cmd), addHandoutFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := look.options(env)
		if err != nil {
			return err
		}
		if len(args) > 1 {
			return model.BadInput("", "tour opens one walkthrough: %q is one too many", args[1])
		}
		if err := cmp.Or(handout.check(cmd, env, args), lesson.check(cmd, args)); err != nil {
			return err
		}
		if handout.output != "" {
			return handout.write(cmd, env, args[0])
		}
		options.Start, options.Chosen, options.Library = model.Open(labs.All[0].Default()), true, env.library()
		if len(args) == 0 {
			if !env.canExplore() {
				return writeWalkthroughList(env.Stdout, options.Library)
			}
			options.Listing = true
			return env.Terminal.Explore(cmd.Context(), options)
		}
		w, meter := env.work(cmd.Context())
		wt, homework, err := lesson.open(w, env, args[0])
		options.Homework = homework
		if err == nil {
			options.Start, err = lesson.start(w, wt, args[0], options.Homework)
		}
		meter.clear()
		switch step := options.Start.Step; {
		case err != nil:
			return err
		case env.canExplore():
		case options.Homework != nil:
			return model.BadInput("", "homework is done in the explorer, which needs a terminal; -o writes a handout")
		case *lesson.step != "":
			return writeWalkthrough(env.Stdout, wt.Title, wt.Steps[step:step+1], step)
		default:
			return writeWalkthrough(env.Stdout, wt.Title, wt.Steps, 0)
		}
		if wt.File != "" || options.Homework != nil {
			options.Library = options.Library.With(wt)
		}
		if hw := options.Homework; hw != nil && hw.Store != nil {
			if err := hw.Store.Save(hw.Answers, nil); err != nil { // nothing is new, but a failure is better found before the work
				return err
			}
		}
		return env.Terminal.Explore(cmd.Context(), options)
	}
	return cmd
}

func completeWalkthroughs(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return walkthrough.Builtin().IDs(), cobra.ShellCompDirectiveDefault
}

func writeWalkthroughList(out io.Writer, library *walkthrough.Library) error {
	var text strings.Builder
	all, chapter, width := library.Search(""), "", 0
	for _, wt := range all {
		width = max(width, len(wt.ID))
	}
	for _, wt := range all {
		if wt.Chapter != chapter {
			chapter = wt.Chapter
			fmt.Fprintln(&text, chapter)
		}
		fmt.Fprintf(&text, "  %-*s  %s\n", width, model.Printable(wt.ID), wt.Title)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// writeWalkthrough prints the text, with the questions left open.
func writeWalkthrough(out io.Writer, title string, steps []*walkthrough.Step, first int) error {
	var text strings.Builder
	fmt.Fprintln(&text, title)
	for i, step := range steps {
		fmt.Fprintf(&text, "\n%d. %s\n%s", first+i+1, step.Title, step.Body.Page())
		if step.Ask != nil {
			for j, choice := range step.Ask.Choices {
				fmt.Fprintf(&text, "  (%d) %s\n", j+1, choice)
			}
			continue
		}
		if step.Goal != nil {
			for _, goal := range step.Goal.Claims {
				fmt.Fprintln(&text, "Goal:", goal.Claim)
			}
			fmt.Fprintln(&text, "Free:", strings.Join(step.Goal.Free, ", "))
		}
		for _, check := range step.LessonChecks() {
			fmt.Fprintln(&text, "Claim:", check.Claim)
		}
		if step.Try != "" {
			fmt.Fprintln(&text, "Try:", step.Try)
		}
		if step.Correction != nil {
			fmt.Fprintln(&text, step.Correction)
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}
