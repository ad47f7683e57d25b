package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"rhoscope/internal/sweep"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

func sweepCommand(env *Env) *cobra.Command {
	return env.perLab(&cobra.Command{
		Use:   "sweep [LAB] --over KNOB=FROM:TO:COUNT[:log]",
		Short: "tabulate or draw a lab's values over one knob or two",
		Long: `sweep writes CSV: the swept knobs, then the values, at full precision and in a fixed order.
A value that is infinite or does not exist is an empty cell. With -o figure.pdf, .svg or .png, or with
--format text, it draws the table: a curve for each of a list's values, or a map over two ranges.`,
		Example: `  rhoscope sweep momentum --method nesterov --over kappa=10:1e6:50:log --values J,settling_time
  rhoscope sweep momentum --over alpha=0.1/L:2/L:20 --over beta=0:0.9:10 -o grid.csv
  rhoscope sweep momentum --over method=gradient,heavy-ball,nesterov --hessian my-matrix.csv
  rhoscope sweep momentum --over kappa=1:1e4:50:log --over method=gradient,nesterov --values settling_time -o rate.pdf
  rhoscope sweep momentum --over alpha=0.1:4:60 --over beta=0:0.95:40 --values J --format text`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		over := cmd.Flags().StringArray("over", nil, "a knob's `RANGE`, KNOB=FROM:TO:COUNT[:log] or KNOB=A,B,C; a second makes a grid")
		complete(cmd, "over", false, sweepable(knobs.lab)...)
		names := cmd.Flags().StringArray("values", nil, "compute only these `VALUES`, with commas between them; NAME=FORMULA makes a new one")
		complete(cmd, "values", false, knobs.lab.ValueNames()...)
		flags := addPictureFlags(cmd)
		var colours axisFlags
		colours.add(cmd, "z", "a map's colours")
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			format, err := flags.chosenFormat("csv")
			if err == nil && format == "csv" {
				err = refuseInTable(cmd, format, "bare", "zrange", "zscale", "zlabel")
			} else if err == nil && len(*names) == 0 {
				err = model.BadInput("values", "name those that the figure is to show: eval %s lists them", knobs.lab.Name)
			}
			if err != nil {
				return err
			}
			w, meter := env.work(cmd.Context())
			defer meter.clear()
			fixed, err := knobs.loaded(w, env.Host)
			if err != nil {
				return err
			}
			table, err := sweep.New(w, knobs.lab, fixed, *over, *names)
			if err != nil {
				return err
			}
			progress := func(done float64) {
				if env.Terminal == nil || flags.output != standardOutput || format != "csv" { // otherwise the rows show it
					meter.show(task.Progress{Label: "sweeping", Done: done})
				}
			}
			write := func(out io.Writer) (sweep.Skipped, error) { return table.Write(cmd.Context(), out, progress) }
			if format != "csv" {
				drawing, err := newSweepDrawing(env, table, flags, format, &colours)
				if err != nil {
					return err
				}
				write = func(out io.Writer) (sweep.Skipped, error) {
					numbers, err := table.Compute(cmd.Context(), progress)
					meter.clear()
					if err != nil {
						return sweep.Skipped{}, err
					}
					return numbers.Skipped, drawing.write(out, numbers, table.Caption(w))
				}
			}
			meter.clear()
			env.noteFiles(fixed, func(a model.Assignment) string { return a.Data.Summary() }) // the rest may differ by row
			var skipped sweep.Skipped
			err = env.deliver(cmd.Context(), flags.output, func(out io.Writer) (err error) {
				skipped, err = write(out)
				return err
			})
			meter.clear()
			if err == nil && skipped.Count > 0 {
				env.note(fmt.Sprintf("rows left empty: %d; the first is %v", skipped.Count, skipped.First))
			}
			return err
		}
	})
}

// sweepDrawing is how a sweep's figure is to look.
type sweepDrawing struct {
	picture picture
	colours figure.View
	levels  int
}

func newSweepDrawing(env *Env, table *sweep.Sweep, flags *pictureFlags, format string, colours *axisFlags) (d sweepDrawing, err error) {
	d.levels = 11
	if format == textFormat {
		d.levels = 4 // as many as there are glyphs
	}
	d.colours, err = colours.view()
	if err == nil && d.colours != (figure.View{}) && !table.IsMap() {
		err = model.BadInput("", "--zrange, --zscale and --zlabel are for a map, which takes two ranges")
	}
	if err == nil {
		d.picture, err = flags.picture(env, format)
	}
	return d, cmp.Or(err, table.CanDraw())
}

func (d sweepDrawing) write(out io.Writer, numbers sweep.Table, caption string) error {
	f, err := numbers.Figure(d.levels, d.colours)
	if err == nil {
		f, err = d.picture.frame(f)
	}
	if err != nil {
		return err
	}
	return d.picture.write(out, f, caption)
}

// sweepable lists the knobs that --over takes.
func sweepable(lab *model.Lab) []string {
	return slices.DeleteFunc(lab.KnobNames(), func(name string) bool { return !lab.Knob(name).Numeric() && lab.Knob(name).Choices == nil })
}
