package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
)

func evalCommand(env *Env) *cobra.Command {
	return env.perLab(&cobra.Command{
		Use:   "eval [LAB]",
		Short: "print a lab's values",
		Long:  "eval prints a lab's values at full precision, or an estimate with its standard error. An unstable method is a result, not an error.",
		Example: `  rhoscope eval momentum --method nesterov --kappa 1e6
  rhoscope eval momentum --hessian my-matrix.csv --values J,settling_time --json`,
	}, func(cmd *cobra.Command, knobs *knobFlags) {
		knobs.addPin(cmd)
		asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
		names := cmd.Flags().StringSlice("values", nil, "compute only these values")
		complete(cmd, "values", false, knobs.lab.ValueNames()...)
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			w, meter := env.work(cmd.Context())
			st, err := knobs.state(w, env.Host)
			meter.clear()
			if err != nil {
				return err
			}
			return evaluate(cmd.Context(), env, st, *names, *asJSON)
		}
	})
}

// chosenValues returns the values of these names or, for none, all that the lab prints unasked.
func chosenValues(scenarios []model.Scenario, names []string) ([]model.ValueInfo, error) {
	lab := scenarios[0].Lab()
	var chosen []model.ValueInfo
	var known []string
	for _, value := range lab.Values {
		if len(names) == 0 && !value.OnRequest && value.Unfit.SparesOneOf(scenarios) {
			chosen = append(chosen, value)
		}
		if value.Args == nil {
			known = append(known, value.Name)
		}
	}
	for _, name := range names {
		value := lab.Value(strings.TrimSpace(name))
		if value == nil || value.Args != nil {
			return nil, model.BadInput("values", "the %s lab has no %q: %s", lab.Name, name, nearest.Hint(name, known))
		}
		if !slices.ContainsFunc(chosen, func(v model.ValueInfo) bool { return v.Name == value.Name }) { // a JSON key comes once
			chosen = append(chosen, *value)
		}
	}
	return chosen, nil
}

// report is a scenario with its values.
type report struct {
	name     string // of the lab, or of a pin
	scenario model.Scenario
	results  []result
	code     []string
}

type result struct {
	model.ValueInfo
	number float64
	stderr float64 // 0 unless it is an estimate
	rows   [][]float64
}

func evaluate(ctx context.Context, env *Env, st model.State, names []string, asJSON bool) error {
	scenarios := []model.Scenario{st.Scenario}
	titles := []string{st.Lab().Name}
	for _, pin := range st.Pinned() {
		scenarios, titles = append(scenarios, pin.Scenario), append(titles, pin.Name)
	}
	values, err := chosenValues(scenarios, names)
	if err != nil {
		return err
	}
	w, meter := env.work(ctx)
	reports := make([]report, len(scenarios))
	for i := 0; err == nil && i < len(scenarios); i++ {
		reports[i], err = newReport(w, scenarios[i], values, i == 0 && len(names) == 0)
		reports[i].name = titles[i]
	}
	meter.clear()
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(env.Stdout, reports)
	}
	return writeText(env.Stdout, reports)
}

func newReport(w *task.Work, s model.Scenario, values []model.ValueInfo, withCode bool) (report, error) {
	r := report{scenario: s}
	problem, err := s.Pose()
	for i := 0; err == nil && i < len(values); i++ {
		next := result{ValueInfo: values[i]}
		next.Help = cmp.Or(next.Unfit.In(s), next.Help)
		if next.Kind == model.Matrix {
			next.rows = problem.Matrix(w, next.Name)
		} else {
			next.number, next.stderr = figure.Measured(problem.Value(w, next.Name), s.ErrorOf(w, next.Name))
		}
		r.results, err = append(r.results, next), w.Err()
	}
	if err == nil && withCode {
		r.code, err = problem.Code(w), w.Err()
	}
	return r, err
}
