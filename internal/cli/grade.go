package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/internal/grade"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

func gradeCommand(env *Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade HOMEWORK FILE-or-FOLDER...",
		Short: "mark students' answers, as CSV",
		Long: "grade works every answer out again from the lecturer's file, and writes a row for each file of answers. It says on\n" +
			"standard error what is amiss with any. It exits 1 if a file could not be marked; the others still are.",
		Example: `  rhoscope grade hw.toml answers/ -o marks.csv`,
	}
	output := cmd.Flags().StringP("output", "o", standardOutput, "write the marks to this `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		host, isLocal := env.Host.(model.LocalHost)
		if !isLocal {
			return model.ErrNoFiles
		}
		if len(args) < 2 {
			return model.BadInput("", "grade needs the homework and then the answers, as in: rhoscope grade hw.toml answers/")
		}
		if err := checkName(*output, "csv"); err != nil {
			return err
		}
		w, meter := env.work(cmd.Context())
		defer meter.clear()
		wt, err := findWalkthrough(w, env, args[0])
		if err != nil {
			return err
		}
		files, others := answerFiles(host, args[1:])
		files = slices.DeleteFunc(files, func(name string) bool { return samePath(name, wt.File) })
		sheets, err := grade.All(w, env.Host, wt, files, func(done float64) { meter.show(task.Progress{Label: "marking", Done: done}) })
		meter.clear()
		for _, name := range others {
			if !samePath(name, *output) {
				env.note(name + ": passed over, since it is not a .toml file")
			}
		}
		if err != nil {
			return err
		}
		unmarked := 0
		for _, sheet := range sheets {
			for _, remark := range sheet.Remarks {
				env.note(remark)
			}
			if !sheet.Marked {
				unmarked++
			}
		}
		err = env.deliver(cmd.Context(), *output, func(out io.Writer) error { return grade.Write(out, wt, sheets) })
		if err == nil && unmarked > 0 {
			return fmt.Errorf("%d of %s could not be marked", unmarked, figure.Count(len(sheets), "file", "files"))
		}
		return err
	}
	return cmd
}

// answerFiles lists each file once: those named, and those with .toml in their names in and under the folders.
// It returns the folders' other files too.
func answerFiles(host model.LocalHost, names []string) (files, others []string) {
	seen := map[string]bool{}
	var add func(name string, named bool)
	add = func(name string, named bool) {
		path, _ := filepath.Abs(name)
		if seen[path] {
			return
		}
		seen[path] = true
		folder := strings.TrimSuffix(name, "/") + "/"
		switch {
		case host.Lasts(name) && strings.Contains(strings.ToLower(filepath.Base(name)), ".toml"):
			files = append(files, name)
		case name == folder || named && (host.List(folder) != nil || slices.Contains(host.List(name), folder)):
			for _, entry := range host.List(folder) {
				add(entry, false)
			}
		case named:
			files = append(files, name)
		default:
			others = append(others, name)
		}
	}
	for _, name := range names {
		add(name, true)
	}
	return files, others
}

func samePath(a, b string) bool {
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}
