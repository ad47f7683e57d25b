package tui

import (
	"fmt"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

func TestEverySignHasASpellingInASCII(t *testing.T) {
	labtest.Long(t)
	texts := []string{fmt.Sprint(Keys())}
	w := task.Alone().Work(t.Context(), nil)
	for _, lab := range labs.All {
		texts = append(texts, lab.Primer, fmt.Sprint(lab.Figures))
		for _, k := range lab.Knobs {
			texts = append(texts, k.Label(), k.Help, k.Unset, fmt.Sprint(k.Choices))
		}
		problem, err := lab.Default().Pose()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range lab.FigureNames() {
			texts = append(texts, fmt.Sprint(problem.Figure(w, name, model.Request{Resolution: 140, Playhead: model.End}, nil)))
		}
	}
	for _, wt := range walkthrough.Builtin().Search("") {
		texts = append(texts, wt.Title, wt.Summary)
		for _, step := range wt.Steps {
			texts = append(texts, step.Title, step.Text, step.Try, fmt.Sprint(step.Correction), step.Notes.String())
			if step.Ask != nil {
				texts = append(append(texts, step.Ask.Choices...), step.Ask.Why.String())
			}
			for _, check := range step.Checks {
				texts = append(texts, check.Claim)
			}
		}
	}
	terms, err := walkthrough.Terms()
	if err != nil {
		t.Fatal(err)
	}
	texts = append(texts, fmt.Sprint(terms))
	seen := map[rune]bool{'?': true}
	for _, r := range strings.Join(texts, "") {
		if !seen[r] && strings.Contains(canvas.ASCII.Spell(string(r)), "?") {
			t.Errorf("%c (%U) has no spelling", r, r)
		}
		seen[r] = true
	}
}
