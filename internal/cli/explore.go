package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/nearest"
	"rhoscope/tui"
	"rhoscope/tui/canvas"
)

func exploreCommand(env *Env) *cobra.Command {
	return env.perLab(&cobra.Command{
		Use:   "rhoscope [LAB]",
		Short: "Explore noisy momentum methods in the terminal",
		Long: `rhoscope shows what momentum buys and what it costs: turn the knobs with the arrow keys,
and the panes follow. It opens the momentum lab, whose flags are below, unless you name another.
A number may be a formula, such as 1/L. With no terminal it prints what eval prints.`,
		Example: `  rhoscope
  rhoscope --method nesterov --kappa 1e4 --pin '--method gradient'
  rhoscope --hessian my-matrix.csv
  rhoscope eval momentum --method heavy-ball --json`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		knobs.addPin(cmd)
		figures := cmd.Flags().StringSlice("figure", nil, "bring these figures forward, and focus the last")
		complete(cmd, "figure", false, knobs.lab.FigureNames()...)
		zoom := cmd.Flags().Bool("zoom", false, "fill the screen with the focused pane")
		look := addLookFlags(cmd)
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			options, err := look.options(env)
			if err != nil {
				return err
			}
			w, meter := env.work(cmd.Context())
			st, err := knobs.state(w, env.Host)
			meter.clear()
			for i := 0; err == nil && i < len(*figures); i++ {
				st, err = st.Show((*figures)[i])
			}
			if err != nil {
				return err
			}
			if !env.canExplore() {
				return evaluate(cmd.Context(), env, st, nil, false)
			}
			if len(knobs.assignments) > 0 || len(knobs.pins) > 0 {
				st.Scenario = st.Scenario.AsAsked()
			} else {
				st = st.Welcome()
			}
			options.Start, options.Chosen = st, cmd.HasParent() || len(knobs.assignments) > 0
			options.Start.Zoom = *zoom
			return env.Terminal.Explore(cmd.Context(), options)
		}
	})
}

// lookFlags are the flags of whatever draws in the terminal.
type lookFlags struct{ glyphs, theme *string }

func addLookFlags(cmd *cobra.Command) lookFlags {
	look := lookFlags{
		cmd.Flags().String("glyphs", "", "characters to draw with: braille, blocks or ascii (default: braille, or ascii if the locale is not UTF-8)"),
		cmd.Flags().String("theme", tui.ThemeNames[0], "colours for a dark or light background, or auto to ask the terminal"),
	}
	complete(cmd, "glyphs", false, canvas.GlyphNames...)
	complete(cmd, "theme", false, tui.ThemeNames...)
	return look
}

// options returns the explorer's options, but for the state to start in.
func (look lookFlags) options(env *Env) (tui.Options, error) {
	glyphs, err := oneOf("glyphs", cmp.Or(*look.glyphs, canvas.GlyphNames[env.glyphs()]), canvas.GlyphNames)
	if err != nil {
		return tui.Options{}, err
	}
	theme, err := oneOf("theme", *look.theme, tui.ThemeNames)
	return tui.Options{
		Host: env.Host, Tasks: env.Tasks, Glyphs: canvas.Glyphs(glyphs), Theme: tui.Theme(theme), Export: exportFigure, Library: env.Library, Parting: env.Stderr,
	}, err
}

// oneOf returns the place of a flag's text among its choices.
func oneOf(flag, text string, choices []string) (int, error) {
	if at := slices.Index(choices, text); at >= 0 {
		return at, nil
	}
	return 0, model.BadInput(flag, "there is no %q: %s", text, nearest.Hint(text, choices))
}
