package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/internal/handout"
	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// handoutFlags are tour's for writing a file to hand out.
type handoutFlags struct {
	output    string
	solutions bool
}

func addHandoutFlags(cmd *cobra.Command) *handoutFlags {
	var h handoutFlags
	cmd.Flags().StringVarP(&h.output, "output", "o", "", "write a `FILE` to hand out: .html to read or print, .toml to work through")
	cmd.Flags().BoolVar(&h.solutions, "solutions", false, "with -o, keep the answers, reasons and solutions")
	return &h
}

// check refuses what does not go together, before any work.
func (h *handoutFlags) check(cmd *cobra.Command, env *Env, args []string) error {
	given, format := cmd.Flags().Changed, strings.ToLower(filepath.Ext(h.output))
	switch {
	case !given("output") && h.solutions:
		return model.BadInput("solutions", "is for a file to hand out: name one with -o")
	case !given("output"):
		return nil
	case env.Client != nil:
		return model.BadInput("output", "a server hands out no files")
	case len(args) == 0:
		return model.BadInput("output", "name the walkthrough too, as in: rhoscope tour start -o start.html")
	case format != ".html" && format != ".htm" && format != ".toml":
		return model.BadInput("output", "the name must end in .html or .toml")
	case given("step") || given("answers"):
		return model.BadInput("output", "writes every step and takes no answers: leave out --step and --answers")
	case format == ".toml" && given("student"):
		return model.BadInput("student", "has no effect on a .toml file, which serves the whole class")
	}
	return nil
}

func (h *handoutFlags) write(cmd *cobra.Command, env *Env, name string) error {
	w, meter := env.work(cmd.Context())
	defer meter.clear()
	wt, err := findWalkthrough(w, env, name)
	switch {
	case err != nil:
		return err
	case h.solutions && wt.StudentCopy:
		return model.BadInput("solutions", "%s is a student's copy, which has none", wt.Source())
	case strings.EqualFold(filepath.Ext(h.output), ".toml"):
		meter.clear()
		return h.writeCopy(cmd.Context(), env, wt)
	}
	page := handout.Handout{Walkthrough: wt, Solutions: h.solutions}
	if cmd.Flags().Changed("student") {
		page.Student, err = walkthrough.StudentName(cmd.Flag("student").Value.String())
		if err != nil {
			return err
		}
	}
	return env.deliver(cmd.Context(), h.output, func(out io.Writer) error { return page.Write(w, out) })
}

func (h *handoutFlags) writeCopy(ctx context.Context, env *Env, wt *walkthrough.Walkthrough) error {
	text, err := wt.ForStudents()
	if err != nil {
		return err
	}
	if h.solutions {
		text = wt.Whole()
		env.note(h.output + " is the lecturer's whole file, with the presenter's notes")
	}
	if len(wt.DataFiles) > 0 {
		env.note("it names data that must go with it, placed as beside " + wt.Source() + ": " + strings.Join(wt.DataFiles, ", "))
	}
	return env.deliver(ctx, h.output, func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	})
}
