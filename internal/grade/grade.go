// Package grade marks files of answers by the lecturer's walkthrough.
package grade

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"rhoscope/dynamics/parallel"
	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// patience is how long one file may take, so that a design made to be slow holds up no other.
const patience = time.Minute

// Sheet is one file with its marks.
type Sheet struct {
	File, Student string
	Marked        bool
	Points        map[string]float64 // by id, for the steps that it answers
	Remarks       []string           // each names the file
}

// All marks the files, and returns them in the order of the students' names. What is wrong with one file
// is among its remarks. The error is the homework's, or the context's.
func All(w *task.Work, host model.Host, wt *walkthrough.Walkthrough, files []string, progress func(done float64)) ([]Sheet, error) {
	switch {
	case wt.StudentCopy:
		return nil, model.BadInput("", "%s is a student's copy, which has no answers: mark with the lecturer's file", wt.Source())
	case !slices.ContainsFunc(wt.Steps, (*walkthrough.Step).Asks):
		return nil, model.BadInput("", "%s has no question and no goal to mark", wt.Source())
	case len(files) == 0:
		return nil, model.BadInput("", "there are no files of answers there")
	}
	sheets := make([]Sheet, len(files))
	var done atomic.Int64
	err := parallel.For(w.Context(), len(files), func(_, i int) {
		ctx, stop := context.WithTimeout(w.Context(), patience)
		defer stop()
		s := &sheets[i]
		s.File = files[i]
		err := s.mark(w.Client().Work(ctx, nil), host, wt)
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("%s: its designs take more than a minute to work out", s.File)
		}
		if err != nil {
			s.Remarks = append(s.Remarks, "not marked: "+err.Error())
		}
		s.Marked = err == nil
		progress(float64(done.Add(1)) / float64(len(files)))
	})
	slices.SortStableFunc(sheets, func(a, b Sheet) int { return cmp.Compare(strings.ToLower(a.Student), strings.ToLower(b.Student)) })
	remarkOnNamesakes(sheets)
	return sheets, err
}

func (s *Sheet) mark(w *task.Work, host model.Host, wt *walkthrough.Walkthrough) error {
	answers, err := read(host, s.File)
	if err != nil {
		return err
	}
	s.Student, s.Points = answers.Student, map[string]float64{}
	if answers.Title != "" && answers.Title != wt.Title {
		s.remark("it was saved for %q, not for %q", answers.Title, wt.Title)
	}
	own := wt.For(s.Student)
	for i, step := range own.Steps {
		answer, given := answers.Given[step.ID]
		if !given || !step.Asks() {
			continue
		}
		mark, err := own.Mark(w, i, answer)
		if err != nil {
			return fmt.Errorf("%s: step %s: %w", s.File, step.ID, err)
		}
		if mark.Fault != "" {
			s.remark("%s earns nothing: %s", step.ID, mark.Fault)
		}
		s.Points[step.ID] = mark.Points
	}
	for _, id := range slices.Sorted(maps.Keys(answers.Given)) {
		if _, asked := s.Points[id]; !asked {
			s.remark("it answers %q, which the homework does not ask", id)
		}
	}
	return nil
}

func read(host model.Host, name string) (walkthrough.Answers, error) {
	file, err := host.Open(name)
	if err != nil {
		return walkthrough.Answers{}, err
	}
	defer file.Close()
	return walkthrough.ReadAnswers(name, file)
}

func (s *Sheet) remark(format string, args ...any) {
	s.Remarks = append(s.Remarks, s.File+" ("+s.Student+"): "+fmt.Sprintf(format, args...))
}

// remarkOnNamesakes points out files that claim one name. Each keeps its own row, so none can spoil another's marks.
func remarkOnNamesakes(sorted []Sheet) {
	count := map[string]int{}
	for _, s := range sorted {
		count[strings.ToLower(s.Student)]++
	}
	for i := range sorted {
		if s, files := &sorted[i], count[strings.ToLower(sorted[i].Student)]; s.Marked && files > 1 {
			s.remark("%d files have this name, each with a row; this one scores %s", files, export.Cell(s.score()))
		}
	}
}

func (s *Sheet) score() float64 { return total(slices.Collect(maps.Values(s.Points))) }

// total adds points as on paper, where 0.1 and 0.2 make 0.3.
func total(points []float64) (sum float64) {
	for _, p := range points {
		sum += math.Round(p * 1e6)
	}
	return sum / 1e6
}

// Write writes a row for each marked sheet. The cell of a step that was not answered is empty.
func Write(out io.Writer, wt *walkthrough.Walkthrough, sheets []Sheet) error {
	asking := slices.DeleteFunc(slices.Clone(wt.Steps), func(s *walkthrough.Step) bool { return !s.Asks() })
	rows := [][]string{slices.Clone(walkthrough.MarkColumns)}
	var available []float64
	for _, step := range asking {
		rows[0], available = append(rows[0], export.TextCell(step.ID)), append(available, step.Points)
	}
	for _, s := range sheets {
		if !s.Marked {
			continue
		}
		row := []string{export.TextCell(s.Student), export.Cell(s.score()), export.Cell(total(available))}
		for _, step := range asking {
			cell := ""
			if points, answered := s.Points[step.ID]; answered {
				cell = export.Cell(points)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(out).WriteAll(rows)
}
