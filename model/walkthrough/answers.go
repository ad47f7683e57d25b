package walkthrough

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/tomltree"
)

// answersVersion is that of the answers file. A file that names none is of version 1.
const answersVersion = 1

// Answer is what a student gives for one step.
type Answer struct {
	Number float64            // a choice, counting from 1, or a guess
	Design []model.Assignment // for a goal, and else nil
}

// Equal reports whether two answers are the same.
func (a Answer) Equal(b Answer) bool { return a.Number == b.Number && slices.Equal(a.Design, b.Design) }

// Answers is the content of an answers file. It never changes: With returns the next.
type Answers struct {
	Student string
	Title   string            // of the homework; it may be ""
	Step    string            // the id of the step to resume at; it may be ""
	Given   map[string]Answer // by the step's id
}

// With returns the answers with one more, or with one replaced.
func (all Answers) With(id string, a Answer) Answers {
	given := map[string]Answer{}
	maps.Copy(given, all.Given)
	given[id] = a
	all.Given = given
	return all
}

// To returns the answer to a step, if there is one of the kind that it takes.
func (all Answers) To(step *Step) (Answer, bool) {
	if a, given := all.Given[step.ID]; given && step.Misfit(a) == "" {
		return a, true
	}
	return Answer{}, false
}

// ReadAnswers reads an answers file. A mistake is bad input that gives the file and the line.
func ReadAnswers(name string, file io.Reader) (Answers, error) {
	text, err := io.ReadAll(io.LimitReader(file, tomltree.MaxSize+1))
	if err != nil {
		return Answers{}, tomltree.Locate(name, err)
	}
	root, err := tomltree.Parse(text)
	if err != nil {
		return Answers{}, tomltree.Locate(name, err)
	}
	var r tomltree.Reader
	if version := r.Whole(root.Get("version"), answersVersion, 1, math.MaxInt32); version > answersVersion {
		r.Fail(root.Get("version"), "these answers are of version %d, from a later release: this one reads version %d", version, answersVersion)
	}
	if root.Get("student") == nil {
		r.Fail(root, `this is not a file of answers: it has no line student = "NAME"`)
		return Answers{}, tomltree.Locate(name, r.Err)
	}
	r.Allow(root, "version", "student", "title", "step", "answers")
	all := Answers{Title: r.Prose(root.Get("title")), Step: r.Prose(root.Get("step")), Given: map[string]Answer{}}
	r.Prose(root.Get("student"))
	all.Student, err = StudentName(root.Get("student").Text)
	r.Accept(root.Get("student"), err)
	for _, entry := range r.Entries(root.Get("answers")) {
		all.Given[model.Printable(entry.Key)] = readAnswer(&r, entry)
	}
	if r.Err != nil {
		return Answers{}, tomltree.Locate(name, r.Err)
	}
	return all, nil
}

func readAnswer(r *tomltree.Reader, n *tomltree.Node) Answer {
	if !n.IsTable() {
		x, err := strconv.ParseFloat(n.Text, 64) // in quotes or not
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			r.Fail(n, "the answer to %s must be a number, or a table of knobs", n.Key)
		}
		return Answer{Number: x}
	}
	design := []model.Assignment{}
	for _, knob := range n.Children {
		if model.Printable(knob.Key) != knob.Key {
			r.Fail(knob, "%q cannot be a knob", knob.Key)
		}
		design = append(design, model.Assignment{Knob: knob.Key, Text: model.Printable(r.Scalar(knob))})
	}
	return Answer{Design: design}
}

// Write writes the answers file.
func (all Answers) Write(file io.Writer) error {
	var text bytes.Buffer
	fmt.Fprintf(&text, "version = %d\nstudent = %s\n", answersVersion, tomltree.Quote(all.Student))
	if all.Title != "" {
		fmt.Fprintf(&text, "title = %s\n", tomltree.Quote(all.Title))
	}
	if all.Step != "" {
		fmt.Fprintf(&text, "step = %s\n", tomltree.Quote(all.Step))
	}
	text.WriteString("\n[answers]\n")
	for _, id := range slices.Sorted(maps.Keys(all.Given)) {
		fmt.Fprintf(&text, "%s = %s\n", tomltree.Key(id), all.Given[id].toml())
	}
	_, err := text.WriteTo(file)
	return err
}

func (a Answer) toml() string {
	if a.Design == nil {
		return figure.Exact(a.Number)
	}
	knobs := make([]string, len(a.Design))
	for i, knob := range a.Design {
		value := tomltree.Quote(knob.Text)
		if x, err := strconv.ParseFloat(knob.Text, 64); err == nil && figure.Exact(x) == knob.Text && !math.IsNaN(x) && !math.IsInf(x, 0) {
			value = knob.Text
		}
		knobs[i] = tomltree.Key(knob.Knob) + " = " + value
	}
	return "{ " + strings.Join(knobs, ", ") + " }"
}
