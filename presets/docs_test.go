package presets_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"rhoscope/model/walkthrough"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

// numberedResults counts the theorems, propositions, lemmas and corollaries of each chapter of the thesis.
var numberedResults = map[int][]int{
	2: {9, 1, 2, 0}, 3: {7, 6, 5, 2}, 4: {4, 2, 4, 0}, 5: {3, 1, 1, 1}, 6: {4, 8, 8, 0}, 7: {1, 4, 1, 0}, 8: {0, 0, 1, 0},
}

const generated = "<!-- Written by `go test ./presets -update` from the files in presets/. -->\n\n"

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`, "_", `\_`).Replace(text)
}

func link(wt *walkthrough.Walkthrough, step int) string {
	text := fmt.Sprintf("[`%s`](../%s)", wt.ID, wt.Source())
	if step > 0 {
		text += fmt.Sprintf(", step %d", step)
	}
	return text
}

func omission(id string) (reason string, found bool) {
	for _, wt := range walkthrough.Builtin().Search("") {
		if i := slices.IndexFunc(wt.Omits, func(o walkthrough.Omission) bool { return o.ID == id }); i >= 0 {
			return wt.Omits[i].Reason, true
		}
	}
	return "", false
}

func resultsPage(t *testing.T) string {
	var page strings.Builder
	page.WriteString(generated + `# The results of the thesis

Each numbered result in chapters 2 to 8 of H. Mohammadi, *Robustness of gradient methods for data-driven decision making*
(USC, 2022), with the [walkthrough](walkthroughs.md) that shows and checks it. The thesis starts its numbers again in each
chapter, so Theorem 2 of chapter 3 is ` + "`thm-3.2`" + `. Open one with ` + "`rhoscope tour ID`" + `, or check it with
` + "`rhoscope verify ID`" + `. The lemmas of the appendices serve only the proofs, and are left out.

## In teaching order

The course assumes gradient descent and linear algebra. Each walkthrough leads to the next.

| part | walkthroughs |
|---|---|`)
	part := ""
	for _, wt := range course() {
		if title := walkthrough.Builtin().PartOf(wt); title != part {
			part = title
			fmt.Fprintf(&page, "\n| %s |", cell(part))
		}
		page.WriteString(" " + link(wt, 0))
	}
	page.WriteString("\n")
	for chapter := 2; chapter < len(walkthrough.Chapters); chapter++ {
		fmt.Fprintf(&page, "\n## %s\n\n| id | walkthrough | what it shows |\n|---|---|---|\n", strings.Replace(walkthrough.Chapters[chapter], "  ", ". ", 1))
		var listed []string
		for kind, count := range numberedResults[chapter] {
			for number := range count {
				listed = append(listed, fmt.Sprintf("%s-%d.%d", []string{"thm", "prop", "lem", "cor"}[kind], chapter, number+1))
			}
		}
		for _, wt := range walkthrough.Builtin().Search("") {
			for _, id := range append([]string{wt.ID}, wt.Covers...) {
				if wt.Chapter == walkthrough.Chapters[chapter] && !slices.Contains(listed, id) && (walkthrough.Cite(id) == "" || strings.HasPrefix(id, "fig")) {
					listed = append(listed, id)
				}
			}
		}
		for _, id := range listed {
			fmt.Fprintf(&page, "| `%s` | %s |\n", id, resultRow(t, id))
		}
	}
	return page.String()
}

func resultRow(t *testing.T, id string) string {
	wt, err := walkthrough.Builtin().Find(id)
	if reason, omitted := omission(id); err != nil && omitted {
		return "none | " + cell(reason)
	} else if err != nil {
		t.Errorf("%s has no walkthrough, and no file omits it with a reason", id)
		return "none | "
	}
	if step := wt.StepOf(id); slices.Contains(wt.Steps[step].Covers, id) {
		return link(wt, step+1) + " | " + cell(wt.Steps[step].Title)
	}
	return link(wt, 0) + " | " + cell(wt.Title)
}

func correctionsPage() string {
	var page strings.Builder
	page.WriteString(generated + `# Where the walkthroughs differ from the printed thesis

Checking each result numerically turned up the slips below, most of them in remarks, captions and proofs. The walkthroughs use
the corrected statements. Where a step is named, press E there to see the difference with live numbers.

These were checked against a text extraction of the thesis, not the typeset pages. Extraction drops large brackets, fraction
bars and the extent of roots, so an entry may be a fault of the extraction and not of the author.
`)
	heading := ""
	for _, wt := range walkthrough.Builtin().Search("") {
		row := func(c *walkthrough.Correction, step int) {
			if heading != wt.Chapter {
				heading = wt.Chapter
				fmt.Fprintf(&page, "\n## %s\n\n| where | as printed | corrected | example | walkthrough |\n|---|---|---|---|---|\n", strings.Replace(heading, "  ", ". ", 1))
			}
			fmt.Fprintf(&page, "| %s | %s | %s | %s | %s |\n", cell(c.Where), cell(c.Printed), cell(c.Correct), cell(c.Example), link(wt, step))
		}
		for i, step := range wt.Steps {
			if step.Correction != nil {
				row(step.Correction, i+1)
			}
		}
		for _, c := range wt.Corrections {
			row(c, 0)
		}
	}
	return page.String()
}

func TestGeneratedPages(t *testing.T) {
	for name, page := range map[string]string{"../docs/results.md": resultsPage(t), "../docs/corrections.md": correctionsPage()} {
		if *update {
			if err := os.WriteFile(name, []byte(page), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if saved, _ := os.ReadFile(name); strings.ReplaceAll(string(saved), "\r\n", "\n") != page {
			t.Errorf("%s is out of date: run go test ./presets -run GeneratedPages -update", name)
		}
	}
}
