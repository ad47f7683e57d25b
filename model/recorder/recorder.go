// Package recorder writes the explorer's screens down as the steps of a walkthrough.
package recorder

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
	"rhoscope/model/walkthrough"
)

// Recorder appends screens to walkthrough files. It reads a data file at most once, and not at all
// if a screen holds it. It is for one goroutine at a time.
type Recorder struct {
	host   model.LocalHost
	loader *walkthrough.Loader
}

// New returns a Recorder that has read nothing yet.
func New(host model.LocalHost) *Recorder { return &Recorder{host, walkthrough.NewLoader(host)} }

// dataOf lists the data files of a screen.
func dataOf(st model.State) []model.Assignment {
	all := slices.Concat(st.Scenario.Assignments(), st.Lab().Default().MarksTo(st.Scenario))
	for _, pin := range st.Pinned() {
		all = append(all, dataOf(model.Open(pin.Scenario))...)
	}
	return slices.DeleteFunc(all, func(a model.Assignment) bool { return a.Data == nil })
}

// CanRecord refuses a screen that no step could bring back.
func CanRecord(host model.LocalHost, st model.State) error {
	for _, a := range dataOf(st) {
		if !host.Lasts(a.Text) {
			return model.BadInput(a.Knob, "a step cannot name %s, which is a pipe or is gone: save the data in a file, and load that", a.Text)
		}
	}
	return nil
}

// Record appends a screen to a walkthrough file as its last step, creates the file if there is none, and
// returns the walkthrough. What the file holds is kept byte for byte, and a file with a mistake in it is left alone.
func (r *Recorder) Record(w *task.Work, name string, st model.State) (wt *walkthrough.Walkthrough, err error) {
	for _, a := range dataOf(st) {
		r.loader.Remember(st.Lab(), a)
	}
	const tries = 1000 // each that fails is someone else's save that succeeded
	for range tries {
		wt, err = r.try(w, name, st)
		if !errors.Is(err, model.ErrChanged) {
			break
		}
	}
	return wt, err
}

func (r *Recorder) try(w *task.Work, name string, st model.State) (*walkthrough.Walkthrough, error) {
	old, err := r.loader.Text(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = model.CheckEnding(name, "a walkthrough", ".toml", ".txt")
	}
	if err != nil {
		return nil, err
	}
	step, err := r.stepAfter(w, name, old, st)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(old, []byte("\r\n")) {
		step = strings.ReplaceAll(step, "\n", "\r\n")
	}
	wt, err := r.loader.Parse(w, name, append(old, step...))
	if err != nil {
		return nil, cmp.Or(w.Context().Err(),
			model.BadInput("", "%w (a file that is added to must be UTF-8, with steps written as [[step]])", err))
	}
	return wt, r.host.Append(name, old, []byte(step))
}

// stepAfter is the text that adds st to a file that holds old.
func (r *Recorder) stepAfter(w *task.Work, name string, old []byte, st model.State) (string, error) {
	root, err := tomltree.Parse(old)
	if err != nil {
		return "", tomltree.Locate(name, err)
	}
	var text strings.Builder
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		text.WriteString("\n")
	}
	var previous model.State
	switch {
	case root.Get("step") != nil:
		wt, err := r.loader.Parse(w, name, old)
		if err != nil {
			return "", err
		}
		previous, err = wt.State(w, len(wt.Steps))
		if err != nil {
			return "", err
		}
	case len(root.Children) == 0:
		fmt.Fprintf(&text, "title = %s\nlab = %s\n", quoted(strings.TrimSuffix(filepath.Base(name), ".toml")), quoted(st.Lab().Name))
		previous = model.Open(st.Lab().Default())
	}
	text.WriteString("\n[[step]]\n")
	line := func(key, value string) { fmt.Fprintf(&text, "%s = %s\n", key, value) }
	line("text", quoted(st.Scenario.Caption()))
	if previous.Lab() != st.Lab() {
		line("lab", quoted(st.Lab().Name))
	}
	if previous.Lab() == nil {
		previous = model.Open(st.Lab().Default())
	}
	describe(w, line, filepath.Dir(name), previous.Switch(st.Lab()), st)
	return text.String(), nil
}

// describe writes the keys that lead from one state to the next in the same lab.
func describe(w *task.Work, line func(key, value string), folder string, previous, st model.State) {
	changes := previous.Scenario.ChangesTo(st.Scenario)
	if changes != nil {
		line("set", inlineTable(knobEntries(st.Lab(), folder, changes)))
	}
	marks := previous.Scenario.MarksTo(st.Scenario)
	if len(marks) > 0 {
		line("mark", inlineTable(knobEntries(st.Lab().Marks, folder, marks)))
	}
	if pins := st.Pinned(); pins != nil {
		replayed, _ := walkthrough.Changed(w, previous.Scenario, changes, marks) // Record reads the step back, and reports any error
		line("pin", pinTables(folder, replayed, pins))
	} else if previous.Pins.Count() > 0 {
		line("pin", "false")
	}
	figures := quoted(st.FigureIn(st.Pane))
	for pane := range st.Lab().Panes {
		if pane != st.Pane && st.Views[pane] != previous.Views[pane] {
			figures = quoted(st.FigureIn(pane)) + ", " + figures
		}
	}
	if strings.Contains(figures, ",") {
		figures = "[" + figures + "]"
	}
	line("figure", figures)
	line("knob", quoted(st.Knob))
	if st.Zoom {
		line("zoom", "true")
	}
	switch {
	case st.Playing:
		line("play", "true")
	case st.Playhead != model.End:
		line("playhead", fmt.Sprint(st.Playhead))
	case st.Lab().Autoplay:
		line("play", "false")
	}
}

// pinTables writes the table that turns a scenario into its pin, or a list of them.
func pinTables(folder string, s model.Scenario, pins []model.Pin) string {
	var tables []string
	for _, pin := range pins {
		entries := knobEntries(s.Lab(), folder, s.ChangesTo(pin.Scenario))
		if marks := s.MarksTo(pin.Scenario); len(marks) > 0 {
			entries = append(entries, " mark = "+inlineTable(knobEntries(s.Lab().Marks, folder, marks)))
		}
		if pin.Label != "" {
			entries = append(entries, " label = "+quoted(pin.Label))
		}
		tables = append(tables, inlineTable(entries))
	}
	if len(tables) == 1 {
		return tables[0]
	}
	return "[" + strings.Join(tables, ", ") + "]"
}

func inlineTable(entries []string) string { return "{" + strings.Join(entries, ",") + " }" }

func knobEntries(lab *model.Lab, folder string, assignments []model.Assignment) []string {
	entries := make([]string, len(assignments))
	for i, a := range assignments {
		value := quoted(a.Text)
		if a.Data != nil {
			value = quoted(walkthrough.NameFrom(folder, lab.Knob(a.Knob), a.Text))
		} else if lab.Knob(a.Knob).Numeric() && a.Text != model.Auto {
			value = a.Text
		}
		entries[i] = " " + a.Knob + " = " + value
	}
	return entries
}

// quoted is text as a TOML string.
func quoted(text string) string { return tomltree.Quote(model.Printable(text)) }
