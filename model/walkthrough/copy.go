package walkthrough

import (
	"regexp"
	"slices"

	"rhoscope/model/formula"
	"rhoscope/model/tomltree"
)

// Whole is the walkthrough's file as it was written.
func (wt *Walkthrough) Whole() string { return string(wt.text) }

// ForStudents is the file to hand out. It has no answers, reasons, solutions, notes or comments, nothing that a
// question keeps covered, and no definition that only those needed.
func (wt *Walkthrough) ForStudents() (string, error) {
	root, err := tomltree.Parse(wt.text)
	if err != nil {
		return "", err
	}
	root.Remove("title")
	root.SetTrue("student_copy")
	steps := root.Get("step").Items()
	for i, table := range steps {
		table.Remove("notes", "solution")
		if ask := wt.Steps[i].Ask; ask != nil {
			hideAnswer(table, ask)
		}
	}
	needed := map[string]bool{}
	for _, table := range append([]*tomltree.Node{root}, steps...) {
		for _, entry := range table.Children {
			if slices.Contains([]string{"check", "correction", "goal", "when", "over", "for", "vary"}, entry.Key) {
				addNames(needed, entry)
			}
		}
	}
	keepDefinitions(needed, append([]*tomltree.Node{root}, steps...))
	return "title = " + tomltree.Quote(wt.Title) + "\n" + root.Document("step"), nil // it may have been the file's name
}

func hideAnswer(step *tomltree.Node, ask *Ask) {
	step.Remove("try", "correction")
	if !ask.Shows.Checks {
		step.Remove("check")
	}
	step.Get("ask").Remove("answer", "why")
	if ask.Choices == nil {
		step.Get("ask").SetTrue("number")
	}
}

var nameLike = regexp.MustCompile(`[\pL_][\pL\d_]*`)

// addNames notes every word in a node that could be a name in a formula.
func addNames(names map[string]bool, n *tomltree.Node) {
	for _, word := range nameLike.FindAllString(formula.Plain(n.Text), -1) {
		names[word] = true
	}
	for _, child := range n.Children {
		addNames(names, child)
	}
}

// keepDefinitions removes those of each table's let that the needed names do not lead to.
func keepDefinitions(needed map[string]bool, tables []*tomltree.Node) {
	var definitions []*tomltree.Node
	for _, table := range tables {
		if let := table.Get("let"); let != nil {
			definitions = append(definitions, let.Children...)
		}
	}
	unneeded := func(d *tomltree.Node) bool { return !needed[nameLike.FindString(formula.Plain(d.Key))] }
	for known := -1; known < len(needed); {
		known = len(needed)
		for _, d := range definitions {
			if !unneeded(d) {
				addNames(needed, d)
			}
		}
	}
	for _, table := range tables {
		if let := table.Get("let"); let != nil {
			let.Children = slices.DeleteFunc(let.Children, unneeded)
		}
	}
}
