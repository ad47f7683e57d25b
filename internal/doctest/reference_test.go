package doctest

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/tui"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const generated = "<!-- Made by `go test ./internal/doctest -update` from the program's own tables. -->\n"

// page is Markdown being written.
type page struct{ strings.Builder }

func (p *page) row(cells ...string) {
	escape := strings.NewReplacer("|", `\|`, "*", `\*`)
	for _, cell := range cells {
		p.WriteString("| " + escape.Replace(cell) + " ")
	}
	p.WriteString("|\n")
}

func (p *page) table(headings ...string) {
	p.WriteString("\n")
	p.row(headings...)
	p.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
}

func code(text string) string { return "`" + text + "`" }

func (p *page) check(t *testing.T, name string) {
	path := "../../docs/" + name
	if *update {
		if err := os.WriteFile(path, []byte(p.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(path); err != nil || string(stored) != p.String() {
		t.Fatalf("docs/%s is out of date (%v): run go test ./internal/doctest -update", name, err)
	}
}

func TestKeysPage(t *testing.T) {
	var p page
	p.WriteString("# Keys\n\n" + generated + "\nIn the explorer, `?` lists the keys that work at that moment.\n")
	p.table("where", "key", "does")
	group := ""
	for _, key := range tui.Keys() {
		where := ""
		if key.Group != group {
			where, group = key.Group, key.Group
		}
		p.row(where, code(key.Keys), key.Help)
	}
	p.check(t, "keys.md")
}

func TestReferencePage(t *testing.T) {
	var p page
	p.WriteString("# Knobs, values and figures\n\n" + generated + `
A knob is a flag (` + "`--kappa 100`" + `), a row of the knob panel and a name in formulas. A value marked † is computed only
when it is named: with ` + "`--values`" + `, or in a formula. One with arguments is a function, for formulas only.

`)
	for i, lab := range labs.All {
		fmt.Fprintf(&p, "%d. [%s](#%s): %s\n", i+1, lab.Name, lab.Name, lab.Summary)
	}
	described := map[string]string{} // the lab under which each knob's row first stands
	for _, lab := range labs.All {
		fmt.Fprintf(&p, "\n## %s\n", lab.Name)
		p.knobs(lab, described)
		p.table("value", "meaning")
		for _, value := range lab.Values {
			name := code(value.Name)
			if value.Args != nil {
				name = code(value.Name + "(" + strings.Join(value.Args, ", ") + ")")
			} else if value.OnRequest {
				name += " †"
			}
			p.row(name, value.Help)
		}
		p.table("figure", "shows")
		for _, figure := range lab.Figures {
			p.row(code(figure.Name), figure.Summary)
		}
	}
	p.check(t, "reference.md")
}

func (p *page) knobs(lab *model.Lab, described map[string]string) {
	var rows [][]string
	shared := map[string][]string{}
	for _, k := range lab.Knobs {
		row := []string{code("--" + k.Name), k.DefaultText(), accepted(k), k.Help}
		if first, known := described[strings.Join(row, " ")]; known {
			shared[first] = append(shared[first], row[0])
		} else {
			described[strings.Join(row, " ")], rows = lab.Name, append(rows, row)
		}
	}
	for _, other := range labs.Names() {
		if shared[other] != nil {
			fmt.Fprintf(p, "\nAs in [%s](#%s): %s.\n", other, other, strings.Join(shared[other], ", "))
		}
	}
	if rows != nil {
		p.table("knob", "default", "takes", "meaning")
	}
	for _, row := range rows {
		p.row(row...)
	}
}

func accepted(k *model.Knob) string {
	if k.Numeric() {
		return k.Accepts()
	}
	var choices []string
	for _, option := range k.Choices {
		choices = append(choices, code(option.Name)+": "+option.Help)
	}
	if k.Kind == model.File {
		choices = append(choices, "a file")
	}
	return strings.Join(choices, "<br>")
}
