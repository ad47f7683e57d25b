package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

func verifyCommand(env *Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [ID or FILE]...",
		Short: "run the walkthroughs' checks",
		Long: "verify tests each claim of the walkthroughs at its step's settings, and at random points of the ranges that it\n" +
			"holds over. With none named it takes all the built-in ones. It exits 1 if a check fails.",
		Example: `  rhoscope verify
  rhoscope verify thm-3.2 lem-3.1
  rhoscope verify lecture.toml --json`,
		ValidArgsFunction: completeWalkthroughs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print a JSON list, one object a walkthrough")
	seed := cmd.Flags().Uint64("seed", 1, "seed of the random points")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		all, err := verifyAll(cmd.Context(), env, names, *seed)
		if err != nil {
			return err
		}
		text := verifiedText(all, len(names) > 0)
		if *asJSON {
			text = verifiedJSON(all)
		}
		_, err = io.WriteString(env.Stdout, text)
		if failed := countResults(all, func(r walkthrough.Result) int { return int(model.Bool(!r.Passed())) }); failed > 0 {
			return fmt.Errorf("%s failed", figure.Count(failed, "check", "checks"))
		}
		return err
	}
	return cmd
}

// findWalkthrough returns the built-in walkthrough of an id, or else the one in that file.
func findWalkthrough(w *task.Work, env *Env, name string) (*walkthrough.Walkthrough, error) {
	if env.Client != nil {
		return servedWalkthrough(w, env, name)
	}
	wt, unknown := env.library().Find(name)
	if unknown == nil {
		return wt, nil
	}
	wt, err := walkthrough.Read(w, env.Host, name)
	if !looksLikeFile(name) && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, model.ErrNoFiles)) {
		return nil, unknown
	}
	return wt, err
}

func looksLikeFile(name string) bool {
	return strings.HasSuffix(name, ".toml") || strings.ContainsAny(name, `/\`)
}

// verified is a walkthrough with what its checks found.
type verified struct {
	id string // the one that was asked for
	*walkthrough.Walkthrough
	results []walkthrough.Result
	err     error
}

func verifyAll(ctx context.Context, env *Env, names []string, seed uint64) ([]verified, error) {
	w, meter := env.work(ctx)
	defer meter.clear()
	if len(names) == 0 {
		if err := walkthrough.Builtin().Err(); err != nil {
			return nil, err
		}
		for _, wt := range env.library().Search("") {
			if wt.File == "" {
				names = append(names, wt.ID)
			}
		}
	}
	all := make([]verified, len(names))
	for i, name := range names {
		wt, err := findWalkthrough(w, env, name)
		if err != nil {
			return nil, err
		}
		all[i] = verified{id: model.Printable(name), Walkthrough: wt}
	}
	var done atomic.Int64
	err := parallel.For(ctx, len(all), func(_, i int) {
		all[i].results, all[i].err = all[i].Verify(env.Tasks.Work(ctx, nil), seed)
		meter.show(task.Progress{Label: "verifying", Done: float64(done.Add(1)) / float64(len(all))})
	})
	for _, v := range all {
		err = cmp.Or(err, v.err)
	}
	return all, err
}

func countResults(all []verified, count func(walkthrough.Result) int) (total int) {
	for _, v := range all {
		for _, r := range v.results {
			total += count(r)
		}
	}
	return total
}

// verifiedText has a line for each walkthrough and each failure and, in detail, for every check.
func verifiedText(all []verified, detail bool) string {
	var text strings.Builder
	mark := map[bool]string{true: "ok  ", false: "FAIL"}
	width := len(slices.MaxFunc(all, func(a, b verified) int { return len(a.id) - len(b.id) }).id)
	for _, v := range all {
		fmt.Fprintf(&text, "%s  %-*s  %s (%s)\n", mark[walkthrough.Passed(v.results)], width, v.id, v.Title, figure.Count(len(v.results), "check", "checks"))
		for _, r := range v.results {
			if detail || !r.Passed() {
				fmt.Fprintf(&text, "      %s  step %d  %s", mark[r.Passed()], r.Step+1, r.Text)
				if r.Passed() && r.Points > 0 {
					text.WriteString(", and at " + figure.Count(r.Points, "random point", "random points"))
				}
				text.WriteString("\n")
			}
			if !r.Passed() {
				fmt.Fprintf(&text, "            %s:%d failed %s\n", v.Source(), r.Check.Line, r.Failure)
			}
			if r.Command != "" {
				fmt.Fprintf(&text, "            %s\n", model.Printable(r.Command))
			}
		}
	}
	fmt.Fprintf(&text, "%d of %s passed, in %s, at their steps' settings and at %s\n",
		countResults(all, func(r walkthrough.Result) int { return int(model.Bool(r.Passed())) }),
		figure.Count(countResults(all, func(walkthrough.Result) int { return 1 }), "check", "checks"), figure.Count(len(all), "walkthrough", "walkthroughs"),
		figure.Count(countResults(all, func(r walkthrough.Result) int { return r.Points }), "random point", "random points"))
	return text.String()
}

func verifiedJSON(all []verified) string {
	walkthroughs := make([]string, len(all))
	for i, v := range all {
		checks := make([]string, len(v.results))
		for j, r := range v.results {
			checks[j] = resultObject(r).String()
		}
		var whole object
		whole.add("id", quoted(v.id))
		whole.add("title", quoted(v.Title))
		whole.add("passed", strconv.FormatBool(walkthrough.Passed(v.results)))
		whole.add("checks", "["+strings.Join(checks, ",")+"]")
		walkthroughs[i] = whole.String()
	}
	return "[" + strings.Join(walkthroughs, ",\n") + "]\n"
}

func resultObject(r walkthrough.Result) object {
	var check object
	check.add("claim", quoted(r.Check.Formula))
	check.add("left", scalarText(model.Real, r.Outcome.Left, "null"))
	check.add("right", scalarText(model.Real, r.Outcome.Right, "null"))
	check.add("passed", strconv.FormatBool(r.Passed()))
	check.add("verdict", quoted(r.Outcome.Verdict.String()))
	check.add("step", strconv.Itoa(r.Step+1))
	check.add("random_points", strconv.Itoa(r.Points))
	if !r.Passed() {
		check.add("failure", quoted(r.Failure))
		check.add("command", quoted(r.Command))
	}
	return check
}
