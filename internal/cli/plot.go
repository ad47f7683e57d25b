package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui"
	"rhoscope/tui/canvas"
)

// plotFlags are what plot takes beside the knobs.
type plotFlags struct {
	figure, output, format, size string
	bare                         bool
	look                         lookFlags
}

// textFormat draws the figure in terminal cells.
const textFormat = "text"

var plotFormats = append([]string{textFormat}, export.Formats...)

func plotCommand(env *Env) *cobra.Command {
	return perLab(&cobra.Command{
		Use:   "plot [LAB]",
		Short: "draw one figure, in the terminal or as SVG, PNG, PDF or CSV",
		Long:  "plot draws a figure of the explorer in the terminal, as a picture for a paper, or as the table of its points.",
		Example: `  rhoscope plot momentum --figure transient --method nesterov --kappa 1e4
  rhoscope plot momentum --figure noise --hessian my-matrix.csv --pin '--method heavy-ball' -o noise.pdf
  rhoscope plot momentum --format svg > plane.svg`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		knobs.addPin(cmd)
		var p plotFlags
		figures := knobs.lab.FigureNames()
		cmd.Flags().StringVar(&p.figure, "figure", figures[0], "the `NAME` of the figure: "+strings.Join(figures, ", "))
		complete(cmd, "figure", false, figures...)
		cmd.Flags().StringVarP(&p.output, "output", "o", standardOutput, "write to this `FILE`, in the format that its name ends in")
		cmd.Flags().StringVar(&p.format, "format", "", "the `FORMAT`, when no file name gives it: "+strings.Join(plotFormats, ", "))
		complete(cmd, "format", false, plotFormats...)
		cmd.Flags().BoolVar(&p.bare, "bare", false, "leave out the title, numbers and caption, for a paper that has its own")
		cmd.Flags().StringVar(&p.size, "size", "", "`COLSxROWS` of a figure in text (default: to suit the terminal, or 80x24)")
		complete(cmd, "size", false)
		p.look = addLookFlags(cmd)
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			request, write, err := p.writer(env)
			if err != nil {
				return err
			}
			if _, err := oneOf("figure", p.figure, figures); err != nil {
				return err
			}
			w, meter := env.work(cmd.Context())
			st, err := knobs.state(w, env.Host)
			meter.clear()
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("figure") {
				p.figure = st.FigureIn(0)
			} else if _, err := st.Show(p.figure); err != nil {
				return err
			}
			// The figure is computed once the file is open, so that a wrong folder costs no waiting.
			return env.deliver(cmd.Context(), p.output, func(out io.Writer) error {
				f, caption, err := p.compute(w, st, request)
				meter.clear()
				if err != nil {
					return err
				}
				env.noteFiles(st.Scenario.Assignments(), func(a model.Assignment) string { return st.Scenario.FileSummary(a.Knob) })
				return write(out, f, caption)
			})
		}
	})
}

func (p plotFlags) compute(w *task.Work, st model.State, r model.Request) (f figure.Figure, caption string, err error) {
	problem, err := st.Scenario.Pose()
	if err != nil {
		return f, "", err
	}
	f = problem.Figure(w, p.figure, r, st.Pinned())
	if p.bare {
		return export.Bare(f), "", w.Err()
	}
	return f, st.Caption(), w.Err()
}

type figureWriter func(out io.Writer, f figure.Figure, caption string) error

// writer checks the flags, and returns how to ask for the figure and how to write it.
func (p plotFlags) writer(env *Env) (model.Request, figureWriter, error) {
	format, err := p.chosenFormat()
	onScreen := env.Terminal != nil && p.output == standardOutput
	switch {
	case err != nil:
		return model.Request{}, nil, err
	case format == textFormat:
		return p.textWriter(env, onScreen)
	case p.size != "":
		return model.Request{}, nil, model.BadInput("size", "has no effect on %s: it counts the cells of a figure in text", format)
	case onScreen && (format == "png" || format == "pdf"):
		return model.Request{}, nil, model.BadInput("format", "%s would garble the terminal: redirect standard output, or name a file with -o", format)
	}
	return model.PageRequest, func(out io.Writer, f figure.Figure, caption string) error {
		return export.Write(out, format, f, caption)
	}, nil
}

func (p plotFlags) chosenFormat() (string, error) {
	named, err := export.FormatOf(p.output)
	switch {
	case p.format == "" && p.output == standardOutput:
		return textFormat, nil
	case p.format == "":
		return named, err
	case err == nil && named != p.format:
		return "", model.BadInput("format", "%s does not go with the name %s: leave --format out", p.format, p.output)
	}
	if _, err := oneOf("format", p.format, plotFormats); err != nil {
		return "", err
	}
	return p.format, checkName(p.output, p.format)
}

func (p plotFlags) textWriter(env *Env, onScreen bool) (model.Request, figureWriter, error) {
	const leastCols, leastRows, most = 30, 8, 1000
	cols, rows, colours := 80, 24, colorprofile.NoTTY
	if onScreen {
		if !env.dumb() {
			colours = colorprofile.Env(env.Environ)
		}
		if t := env.Terminal; t.Cols > 0 {
			cols, rows = max(leastCols, min(t.Cols, 120)), max(leastRows, min(t.Rows-4, 32))
		}
	}
	if p.size != "" {
		_, _ = fmt.Sscanf(p.size, "%dx%d", &cols, &rows) // checked by writing them back
		if fmt.Sprintf("%dx%d", cols, rows) != p.size || cols < leastCols || rows < leastRows || max(cols, rows) > most {
			return model.Request{}, nil, model.BadInput("size", "must be from %dx%d to %dx%d, not %q", leastCols, leastRows, most, most, p.size)
		}
	}
	options, err := p.look.options(env)
	return model.Request{Resolution: canvas.Resolution(cols), Playhead: model.End}, func(out io.Writer, f figure.Figure, caption string) error {
		surface := canvas.NewSurface(canvas.NewTheme(options.Glyphs, options.Theme == tui.LightTheme, nil).Suit(colours), cols, rows)
		canvas.Pane{Figure: f.Finely()}.Draw(surface)
		lines := []string{surface.String()}
		if caption != "" {
			lines = append(lines, surface.Wrap(options.Glyphs.Spell(caption), cols)...)
		}
		_, err := io.WriteString(&colorprofile.Writer{Forward: out, Profile: colours}, strings.Join(lines, "\n")+"\n")
		return err
	}, err
}

// exportFigure is the explorer's way to write a figure.
func exportFigure(out io.Writer, name string, f figure.Figure, caption string) error {
	format, err := export.FormatOf(name)
	if err != nil {
		return err
	}
	return export.Write(out, format, f, caption)
}
