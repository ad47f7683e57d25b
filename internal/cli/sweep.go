package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"rhoscope/internal/sweep"
	"rhoscope/model"
	"rhoscope/model/task"
)

func sweepCommand(env *Env) *cobra.Command {
	return perLab(&cobra.Command{
		Use:   "sweep [LAB] --over KNOB=FROM:TO:COUNT[:log]",
		Short: "tabulate a lab's values over one knob or two",
		Long: `sweep writes CSV: the swept knobs, then the values, at full precision and in a fixed order.
A value that is infinite or does not exist is an empty cell.`,
		Example: `  rhoscope sweep momentum --method nesterov --over kappa=10:1e6:50:log --values J,settling_time
  rhoscope sweep momentum --over alpha=0.1/L:2/L:20 --over beta=0:0.9:10 -o grid.csv
  rhoscope sweep momentum --over method=gradient,heavy-ball,nesterov --hessian my-matrix.csv`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		over := cmd.Flags().StringArray("over", nil, "a knob's `RANGE`, KNOB=FROM:TO:COUNT[:log] or KNOB=A,B,C; a second makes a grid")
		complete(cmd, "over", false, sweepable(knobs.lab)...)
		names := cmd.Flags().StringSlice("values", nil, "compute only these values")
		complete(cmd, "values", false, knobs.lab.ValueNames()...)
		output := cmd.Flags().StringP("output", "o", standardOutput, "write to this CSV `FILE`, once the table is complete")
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			if err := checkName(*output, "csv"); err != nil {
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
			meter.clear()
			env.noteFiles(fixed, func(a model.Assignment) string { return a.Data.Summary() }) // the rest may differ by row
			var skipped sweep.Skipped
			err = env.deliver(cmd.Context(), *output, func(out io.Writer) (err error) {
				skipped, err = table.Write(cmd.Context(), out, func(done float64) {
					if env.Terminal == nil || *output != standardOutput { // otherwise the rows show it
						meter.show(task.Progress{Label: "sweeping", Done: done})
					}
				})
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

// sweepable lists the knobs that --over takes.
func sweepable(lab *model.Lab) []string {
	return slices.DeleteFunc(lab.KnobNames(), func(name string) bool { return !lab.Knob(name).Numeric() && lab.Knob(name).Choices == nil })
}
