package walkthrough

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"rhoscope/model"
	"rhoscope/model/formula"
)

// Term is an entry of the glossary.
type Term struct {
	Name string
	Also []string // other spellings
	Labs []string // those in which it means this; none stands for all
	Text string
	See  string // the walkthrough that introduces it, if any
}

var terms = sync.OnceValues(func() ([]Term, error) {
	file, err := readPreset[struct{ Term []Term }]("glossary.toml")
	return file.Term, err
})

// Terms returns the built-in glossary.
func Terms() ([]Term, error) { return terms() }

// Glossary lists the terms that have a meaning in a lab, and then those of its knobs that are not among them.
func Glossary(lab *model.Lab) (here, elsewhere []Term) {
	all, _ := terms()
	for _, t := range all {
		if t.Labs == nil || slices.Contains(t.Labs, lab.Name) {
			here = append(here, t)
		} else {
			elsewhere = append(elsewhere, t)
		}
	}
	for _, k := range lab.Knobs {
		if !slices.ContainsFunc(here, func(t Term) bool { return slices.Contains(t.spellings(), k.Label()) }) {
			here = append(here, Term{Name: k.Label(), Also: []string{k.Name}, Text: "A knob: " + k.Help + "."})
		}
	}
	return here, elsewhere
}

func (t Term) spellings() []string { return append([]string{t.Name}, t.Also...) }

// FirstIn is where the term first stands in a text as a word of its own, or -1. The text went through spell.
// Case tells symbols apart, but not words.
func (t Term) FirstIn(text string, spell func(string) string) int {
	first := -1
	for _, word := range t.spellings() {
		forms := []string{spell(word)}
		if head, size := utf8.DecodeRuneInString(word); utf8.RuneCountInString(word) > 3 {
			capital := spell(string(unicode.ToUpper(head)) + word[size:])
			forms = append(forms, capital, capital+"s", forms[0]+"s")
		}
		for _, form := range forms {
			if at := indexWord(text, form); at >= 0 && (first < 0 || at < first) {
				first = at
			}
		}
	}
	return first
}

// indexWord takes a Greek letter for a word of its own, as in αλ.
func indexWord(text, word string) int {
	latin := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	head, _ := utf8.DecodeRuneInString(word)
	tail, _ := utf8.DecodeLastRuneInString(word)
	for from := 0; word != "" && strings.Contains(text[from:], word); {
		at := from + strings.Index(text[from:], word)
		from = at + len(word)
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[from:])
		joinedBefore := latin(head) && (latin(before) || before == '\'' || before == '’')
		joinedAfter := latin(tail) && (latin(after) || unicode.Is(unicode.Lm, after))
		if !joinedBefore && !joinedAfter {
			return at
		}
	}
	return -1
}

// Fit ranks a term for a search: 0 if the query is its name, then its name but for case, a part of
// its name, and words of its text. It is -1 if it does not match.
func (t Term) Fit(query string) int {
	spellings := t.spellings()
	for i, spelling := range spellings {
		spellings[i] = formula.Plain(spelling)
	}
	names := strings.ToLower(strings.Join(spellings, " "))
	query = formula.Plain(query)
	switch {
	case slices.Contains(spellings, query):
		return 0
	case slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, query) }):
		return 1
	case strings.Contains(names, strings.ToLower(query)):
		return 2
	case holdsWords(names+" "+t.Text, query):
		return 3
	}
	return -1
}
