package cli

import (
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

func plotCommand(env *Env) *cobra.Command {
	return env.perLab(&cobra.Command{
		Use:   "plot [LAB]",
		Short: "draw one figure, in the terminal or as SVG, PNG, PDF or CSV",
		Long:  "plot draws a figure of the explorer in the terminal, as a picture for a paper, or as the table of its points.",
		Example: `  rhoscope plot momentum --figure transient --method nesterov --kappa 1e4
  rhoscope plot momentum --figure noise --hessian my-matrix.csv --pin '--method heavy-ball' -o noise.pdf
  rhoscope plot momentum --figure transient --pin '--method nesterov' --pin '--method heavy-ball' --bare --width 3.3in -o growth.pdf
  rhoscope plot momentum --format svg > plane.svg`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		knobs.addPin(cmd)
		figures := knobs.lab.FigureNames()
		name := cmd.Flags().String("figure", figures[0], "the `NAME` of the figure: "+strings.Join(figures, ", "))
		complete(cmd, "figure", false, figures...)
		var label string
		addTextFlag(cmd, &label, "label", "the `NAME` of this scenario in the legend, beside its pins")
		flags := addPictureFlags(cmd)
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			format, err := flags.chosenFormat(textFormat)
			if err == nil && (format == "csv" || format == "py") {
				err = refuseInTable(cmd, format, "label")
			}
			if err != nil {
				return err
			}
			pic, err := flags.picture(env, format)
			if err != nil {
				return err
			}
			if _, err := oneOf("figure", *name, figures); err != nil {
				return err
			}
			w, meter := env.work(cmd.Context())
			st, err := knobs.state(w, env.Host)
			meter.clear()
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("figure") {
				*name = st.FigureIn(0)
			} else if _, err := st.Show(*name); err != nil {
				return err
			}
			// The figure is computed once the file is open, so that a wrong folder costs no waiting.
			return env.deliver(cmd.Context(), flags.output, func(out io.Writer) error {
				f, err := pic.draw(w, st, *name)
				meter.clear()
				if err != nil {
					return err
				}
				env.noteFiles(st.Scenario.Assignments(), func(a model.Assignment) string { return st.Scenario.FileSummary(a.Knob) })
				if label != "" {
					f = f.Called(model.Printable(label))
				}
				return pic.write(out, f, st.Caption())
			})
		}
	})
}

// draw asks for a figure and frames it. If the frame is narrower or reaches further, it asks again, for
// curves that are as fine and as long as the frame needs. A map is worked out afresh in any other frame.
func (pic picture) draw(w *task.Work, st model.State, name string) (figure.Figure, error) {
	const finest, furthest = 10, 100 // times the figure's own points and its own axis
	problem, err := st.Scenario.Pose()
	if err != nil {
		return figure.Figure{}, err
	}
	own := problem.Figure(w, name, pic.request, st.Pinned())
	framed, err := pic.frame(own)
	err = cmp.Or(w.Err(), err)
	if err == nil && own.Field != nil && framed.Window() != own.Window() {
		filled := problem.Figure(w, name, pic.request.Framing(framed.Window()), st.Pinned())
		return filled.On(framed.X, framed.Y), w.Err()
	}
	if err != nil || !pic.x.Moves() || !own.HasPlot() {
		return framed, err
	}
	r, from, to := pic.request, own.X.Share(max(framed.X.Min, own.X.Min)), own.X.Share(framed.X.Max)
	if to > 1 {
		own.X.Max = min(framed.X.Max, furthest*math.Abs(own.X.Max))
		r = r.Reaching(own)
	} else if to > from {
		r.Resolution = int(float64(r.Resolution) * min(1/(to-from), finest))
	}
	framed, err = pic.frame(problem.Figure(w, name, r, st.Pinned()))
	return framed, cmp.Or(w.Err(), err)
}

// exportFigure is the explorer's way to write a figure.
func exportFigure(out io.Writer, name string, f figure.Figure, caption string) error {
	format, err := export.FormatOf(name)
	if err != nil {
		return err
	}
	return export.Write(out, format, f, caption)
}
