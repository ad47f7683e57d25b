package walkthrough

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
	"rhoscope/presets"
)

const usersChapter = "Your walkthroughs"

// Chapters holds the headings of the list, by the thesis's chapter.
var Chapters = []string{
	"Start here", "1  Introduction", "2  Noise in accelerated methods", "3  Trading speed for noise", "4  Transient growth",
	"5  Primal-dual flows", "6  Random search for continuous-time LQR", "7  Random search for discrete-time LQR", "8  The LQG landscape",
}

// kinds spells out the first part of an id, in the order of the list.
var (
	kinds     = []string{"thm", "prop", "lem", "cor", "fig"}
	kindNames = []string{"Theorem", "Proposition", "Lemma", "Corollary", "Figure"}
	numbered  = regexp.MustCompile(`^(` + strings.Join(kinds, "|") + `)-([1-8])\.(\d{1,3})$`)
)

// rank is the kind, chapter and number of an id such as thm-3.2. Other ids rank after every kind.
func rank(id string) (kind, chapter, number int) {
	parts := numbered.FindStringSubmatch(id)
	if parts == nil {
		return len(kinds), 0, 0
	}
	chapter, _ = strconv.Atoi(parts[2])
	number, _ = strconv.Atoi(parts[3])
	return slices.Index(kinds, parts[1]), chapter, number
}

func chapterOf(id string) int {
	_, chapter, _ := rank(id)
	return chapter
}

// Cite spells out an id: thm-3.2 is "Theorem 3.2". It is "" for an id that is not a numbered result.
func Cite(id string) string {
	if kind, _, _ := rank(id); kind < len(kinds) {
		return kindNames[kind] + " " + id[len(kinds[kind])+1:]
	}
	return ""
}

func inListOrder(a, b *Walkthrough) int {
	key := func(wt *Walkthrough) []int {
		kind, _, number := rank(wt.ID)
		return []int{wt.chapter, int(model.Bool(wt.ID != "start" && !strings.HasPrefix(wt.ID, "intro-"))), kind, number, int(model.Bool(wt.ID != "start"))}
	}
	return cmp.Or(slices.Compare(key(a), key(b)), cmp.Compare(a.ID, b.ID))
}

// Library is a list of walkthroughs.
type Library struct {
	all   []*Walkthrough
	parts []Part
	err   error
}

var builtin = sync.OnceValue(func() *Library {
	path, err := readPreset[struct{ Part []Part }]("path.toml")
	lib := &Library{parts: path.Part, err: err}
	names, _ := fs.Glob(presets.Files, "*/*.toml")
	for _, name := range names {
		data, _ := presets.Files.ReadFile(name)
		wt, err := parse("presets/"+name, data, func(_ *model.Lab, a model.Assignment) (model.Assignment, error) { return a, nil })
		lib.err = errors.Join(lib.err, err)
		if err == nil {
			lib.all = append(lib.all, wt)
		}
	}
	slices.SortFunc(lib.all, inListOrder)
	return lib
})

// Builtin returns the walkthroughs of the thesis. The first call parses them.
func Builtin() *Library { return builtin() }

// Err reports the built-in files that could not be read, and so are missing from the list.
func (lib *Library) Err() error { return lib.err }

// With returns the library with more walkthroughs at its head. They replace any of the same ID.
func (lib *Library) With(extra ...*Walkthrough) *Library {
	return &Library{slices.Concat(extra, lib.Without(extra...).all), lib.parts, lib.err}
}

// Without returns the library less the walkthroughs that have the IDs of these.
func (lib *Library) Without(some ...*Walkthrough) *Library {
	kept := slices.DeleteFunc(slices.Clone(lib.all), func(wt *Walkthrough) bool {
		return slices.ContainsFunc(some, func(other *Walkthrough) bool { return other.ID == wt.ID })
	})
	return &Library{kept, lib.parts, lib.err}
}

var citation = regexp.MustCompile(`^(?:(\pL+)[ .]+)?(\d\.\d+)$`)

// spelt is the id that a user means: "Theorem 3.2" and "3.2" are thm-3.2. A bare number stands for the
// first kind of result among the known ids that has it.
func spelt(typed string, known func() []string) string {
	typed = strings.ToLower(typed)
	if parts := citation.FindStringSubmatch(typed); parts != nil {
		for i, kind := range kinds {
			id := kind + "-" + parts[2]
			if parts[1] == kind || parts[1] == strings.ToLower(kindNames[i]) || parts[1] == "" && slices.Contains(known(), id) {
				return id
			}
		}
	}
	return typed
}

// Find returns the walkthrough of that ID, or else the one that covers it. See also StepOf.
func (lib *Library) Find(id string) (*Walkthrough, error) {
	if i := slices.IndexFunc(lib.all, func(wt *Walkthrough) bool { return wt.ID == id }); i >= 0 { // as each frame asks
		return lib.all[i], nil
	}
	lower := spelt(id, lib.IDs)
	for _, matches := range []func(*Walkthrough) bool{
		func(wt *Walkthrough) bool { return wt.ID == lower },
		func(wt *Walkthrough) bool { return slices.Contains(wt.Covers, lower) },
	} {
		if i := slices.IndexFunc(lib.all, matches); i >= 0 {
			return lib.all[i], nil
		}
	}
	for _, wt := range lib.all {
		for _, omitted := range wt.Omits {
			if omitted.ID == lower {
				return nil, model.BadInput("", "%s has no walkthrough (%s); the nearest is %s", lower, strings.TrimSuffix(omitted.Reason, "."), wt.ID)
			}
		}
	}
	return nil, model.BadInput("", "there is no walkthrough %q: %s", id, nearest.Hint(lower, lib.IDs()))
}

// IDs lists everything that Find accepts.
func (lib *Library) IDs() []string {
	var ids []string
	for _, wt := range lib.all {
		ids = append(ids, wt.ids()...)
	}
	return ids
}

// Search lists, in the order of the list, the walkthroughs whose ids, title, summary, chapter or lab
// hold every word of the query. If there are none, the steps' texts are searched too.
func (lib *Library) Search(query string) []*Walkthrough {
	var found []*Walkthrough
	for _, deep := range []bool{false, true} {
		for _, wt := range lib.all {
			if holdsWords(wt.index(deep), query) {
				found = append(found, wt)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// holdsWords reports whether a text holds every word of a query, in any case and with Greek letters spelt or not.
func holdsWords(text, query string) bool {
	fold := func(text string) string { return strings.ToLower(formula.Plain(text)) }
	text = fold(text)
	return !slices.ContainsFunc(strings.Fields(fold(query)), func(word string) bool { return !strings.Contains(text, word) })
}

func (wt *Walkthrough) ids() []string { return append([]string{wt.ID}, wt.Covers...) }

func (wt *Walkthrough) index(deep bool) string {
	parts := []string{wt.Title, wt.Summary, wt.Chapter, wt.Steps[0].lab.Name}
	for _, id := range wt.ids() {
		parts = append(parts, id, Cite(id))
	}
	for _, step := range wt.Steps {
		if deep {
			parts = append(parts, step.Title, step.Text, step.Try)
		}
	}
	return strings.Join(parts, " ")
}
