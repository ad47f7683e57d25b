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
	dropDefinitions(root, steps)
	return "title = " + tomltree.Quote(wt.Title) + "\n" + root.Document("step"), nil // it may have been the file's name
}

func hideAnswer(step *tomltree.Node, ask *Ask) {
	step.Remove("try", "correction")
	if !ask.Shows.Checks {
		step.Remove("check", "when", "over", "for")
	}
	step.Get("ask").Remove("answer", "why")
	if ask.Choices == nil {
		step.Get("ask").SetTrue("number")
	}
}

var nameLike = regexp.MustCompile(`[\pL_][\pL\d_]*`)

// addNames notes every word in a node's formulas that could be a name.
func addNames(names map[string]bool, n *tomltree.Node) {
	if n == nil || n.Key == "say" {
		return
	}
	for _, word := range nameLike.FindAllString(formula.Plain(n.Text), -1) {
		names[word] = true
	}
	for _, child := range n.Children {
		addNames(names, child)
	}
}

// dropDefinitions removes from each let what no step needs any longer.
func dropDefinitions(root *tomltree.Node, steps []*tomltree.Node) {
	needed := map[*tomltree.Node]bool{}
	for _, step := range steps {
		noteDefinitions(needed, root, step)
	}
	for _, table := range append([]*tomltree.Node{root}, steps...) {
		if let := table.Get("let"); let != nil {
			let.Children = slices.DeleteFunc(let.Children, func(d *tomltree.Node) bool { return !needed[d] })
			if len(let.Children) == 0 {
				table.Remove("let")
			}
		}
	}
}

// noteDefinitions notes those that a step's formulas lead to, of its own and the file's. Another step's are not in its reach.
func noteDefinitions(needed map[*tomltree.Node]bool, root, step *tomltree.Node) {
	names := map[string]bool{}
	var definitions []*tomltree.Node
	for _, table := range []*tomltree.Node{root, step} {
		for _, key := range []string{"check", "goal", "when", "over", "for", "vary"} {
			addNames(names, table.Get(key))
		}
		addNames(names, table.Get("correction").Get("check"))
		if let := table.Get("let"); let != nil {
			definitions = append(definitions, let.Children...)
		}
	}
	for known := -1; known < len(names); {
		known = len(names)
		for _, d := range definitions {
			if names[nameLike.FindString(formula.Plain(d.Key))] {
				needed[d] = true
				addNames(names, d)
			}
		}
	}
}
