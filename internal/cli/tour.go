package cli

import (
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
  rhoscope tour lecture.toml
  rhoscope tour lecture.toml -o notes.html`,
		ValidArgsFunction: completeWalkthroughs,
	}
	look, handout := addLookFlags(cmd), addHandoutFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := look.options(env)
		if err != nil {
			return err
		}
		if len(args) > 1 {
			return model.BadInput("", "tour opens one walkthrough: %q is one too many", args[1])
		}
		if err := handout.check(cmd, env, args); err != nil {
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
		wt, err := findWalkthrough(w, env, args[0])
		if err == nil {
			options.Start, err = wt.State(w, wt.StepOf(args[0]))
		}
		meter.clear()
		switch {
		case err != nil:
			return err
		case !env.canExplore():
			return writeWalkthrough(env.Stdout, wt)
		case wt.File != "":
			options.Library = options.Library.With(wt)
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
	chapter := ""
	for _, wt := range library.Search("") {
		if wt.Chapter != chapter {
			chapter = wt.Chapter
			fmt.Fprintln(&text, chapter)
		}
		fmt.Fprintf(&text, "  %-12s  %s\n", model.Printable(wt.ID), wt.Title)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func writeWalkthrough(out io.Writer, wt *walkthrough.Walkthrough) error {
	var text strings.Builder
	fmt.Fprintln(&text, wt.Title)
	for i, step := range wt.Steps {
		fmt.Fprintf(&text, "\n%d. %s\n%s\n", i+1, step.Title, step.Text)
		if step.Correction != nil {
			fmt.Fprintln(&text, step.Correction)
		}
		for _, check := range step.Checks {
			fmt.Fprintln(&text, "Claim:", check.Claim)
		}
		if step.Try != "" {
			fmt.Fprintln(&text, "Try:", step.Try)
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}
