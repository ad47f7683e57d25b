package presets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"rhoscope/model"
)

// Record appends a screen to a walkthrough file as its last step, and creates the file if there is
// none. What the file holds is kept byte for byte, and a file with a mistake in it is left alone.
func Record(w *model.Work, host model.Host, name string, st model.State) error {
	old, err := readFile(host, name)
	exists := !errors.Is(err, fs.ErrNotExist)
	if exists && err != nil {
		return err
	}
	step, err := stepAfter(w, host, name, old, st)
	if err != nil {
		return err
	}
	if bytes.Contains(old, []byte("\r\n")) {
		step = strings.ReplaceAll(step, "\n", "\r\n")
	}
	whole := append(old, step...)
	if _, err := parseFile(w, host, name, whole); err != nil {
		return cmp.Or(w.Context().Err(),
			model.BadInput("", "the step was not added, since the file would no longer load (it must be UTF-8, with steps written as [[step]]): %w", err))
	}
	return host.Save(name, exists, func(file io.Writer) error {
		_, err := file.Write(whole)
		return err
	})
}

// stepAfter is the text that adds st to a file that holds old.
func stepAfter(w *model.Work, host model.Host, name string, old []byte, st model.State) (string, error) {
	root, err := parseDocument(old)
	if err != nil {
		return "", locate(name, err)
	}
	var text strings.Builder
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		text.WriteString("\n")
	}
	var previous model.State
	switch {
	case root.get("step") != nil:
		wt, err := parseFile(w, host, name, old)
		if err != nil {
			return "", err
		}
		if previous, err = wt.State(w, len(wt.Steps)); err != nil {
			return "", err
		}
	case len(root.children) == 0:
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
func describe(w *model.Work, line func(key, value string), folder string, previous, st model.State) {
	changes := previous.Scenario.ChangesTo(st.Scenario)
	if changes != nil {
		line("set", inlineTable(knobEntries(st.Lab(), folder, changes)))
	}
	marks := previous.Scenario.MarksTo(st.Scenario)
	if len(marks) > 0 {
		line("mark", inlineTable(knobEntries(st.Lab().Marks, folder, marks)))
	}
	if st.Pinned() != nil {
		replayed, _ := changed(w, previous.Scenario, changes, marks) // Record reads the step back, and reports any error
		line("pin", inlineTable(pinEntries(folder, replayed, st.Pin.In(st.Lab()))))
	} else if previous.Pin.Lab() != nil {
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

// pinEntries turns a scenario into its pin.
func pinEntries(folder string, s, pin model.Scenario) []string {
	entries := knobEntries(s.Lab(), folder, s.ChangesTo(pin))
	if marks := s.MarksTo(pin); len(marks) > 0 {
		entries = append(entries, " mark = "+inlineTable(knobEntries(s.Lab().Marks, folder, marks)))
	}
	return entries
}

func inlineTable(entries []string) string { return "{" + strings.Join(entries, ",") + " }" }

func knobEntries(lab *model.Lab, folder string, assignments []model.Assignment) []string {
	entries := make([]string, len(assignments))
	for i, a := range assignments {
		value := quoted(a.Text)
		if a.Data != nil {
			value = quoted(asPath(lab.Knob(a.Knob), pathFrom(folder, a.Text)))
		} else if lab.Knob(a.Knob).Numeric() && a.Text != model.Auto {
			value = a.Text
		}
		entries[i] = " " + a.Knob + " = " + value
	}
	return entries
}

// pathFrom names a file as a walkthrough in that folder must.
func pathFrom(folder, file string) string {
	if standsAlone(file) {
		return file
	}
	file, _ = filepath.Abs(file)
	from, _ := filepath.Abs(folder)
	if relative, err := filepath.Rel(from, file); err == nil && !standsAlone(folder+"/") {
		return filepath.ToSlash(relative)
	}
	return file
}

// quoted is text as a TOML string.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(model.Printable(text)) + `"`
}
