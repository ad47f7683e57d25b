package presets

import (
	"cmp"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/labs"
)

// The limits of a file, far above a long lecture's needs.
const (
	maxFileSize       = 256 << 10
	maxFileOperations = 500000
	maxSteps          = 1000
	maxChecks         = 20  // of a step
	maxKeys           = 200 // of a table
)

var (
	fileKeys = slices.Concat([]string{"title", "lab", "step", "id", "summary", "chapter", "covers", "omits", "correction"}, ruleKeys)
	stepKeys = slices.Concat([]string{
		"text", "set", "check", "title", "try", "figure", "knob", "pin", "mark", "lab", "reset", "zoom", "playhead", "play", "covers", "correction",
	}, ruleKeys)
)

// Read loads a user's walkthrough, with the data files that it names, which are looked for beside it.
// A mistake is bad input that gives the file and the line.
func Read(w *model.Work, host model.Host, name string) (*Walkthrough, error) {
	data, err := readFile(host, name)
	if err != nil {
		return nil, err
	}
	return dataFiles{}.parseFile(w, host, name, data)
}

func readFile(host model.Host, name string) ([]byte, error) {
	file, err := host.Open(name)
	if err != nil {
		return nil, model.BadInput("", "%w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, locate(name, err)
	}
	return data, nil
}

// dataFiles holds the data files that have been read.
type dataFiles map[dataKey]model.Data

type dataKey struct {
	lab        *model.Lab
	knob, path string
}

func keyOf(lab *model.Lab, a model.Assignment) dataKey {
	path, _ := filepath.Abs(a.Text)
	return dataKey{lab, a.Knob, cmp.Or(path, a.Text)}
}

// parseFile reads only the data files that it does not hold yet.
func (loaded dataFiles) parseFile(w *model.Work, host model.Host, name string, data []byte) (*Walkthrough, error) {
	named := map[string]bool{}
	wt, err := parse(name, data, func(lab *model.Lab, a model.Assignment) (model.Assignment, error) {
		k := lab.Knob(a.Knob)
		if k.Kind != model.File || choiceOf(k, a.Text) == nil {
			return a, nil
		}
		if !standsAlone(a.Text) {
			a.Text = asPath(k, filepath.Join(filepath.Dir(name), a.Text))
		}
		key := keyOf(lab, a)
		if _, has := loaded[key]; !has {
			read, err := lab.Load(w, host, []model.Assignment{a})
			if err != nil {
				return a, err
			}
			loaded[key] = read[0].Data
		}
		a.Data, named[a.Text] = loaded[key], true
		return a, nil
	})
	if err == nil {
		wt.ID, wt.File, wt.Chapter, wt.chapter = name, name, usersChapter, -1
		wt.DataFiles = slices.Sorted(maps.Keys(named))
		_, err = wt.states(w, len(wt.Steps))
	}
	if err = cmp.Or(w.Context().Err(), err); err != nil {
		return nil, err
	}
	return wt, nil
}

// asPath keeps the name of a file from being taken for one of the knob's choices, or for standard input.
func asPath(k *model.Knob, path string) string {
	if path == "-" || choiceOf(k, path) == nil {
		return "./" + path
	}
	return path
}

// standsAlone reports whether a path means the same from every folder.
func standsAlone(path string) bool { return filepath.IsAbs(path) || strings.HasPrefix(path, "~/") }

// parse checks every key, name and formula of a file. Whether its settings go together is left to State.
func parse(source string, data []byte, load func(*model.Lab, model.Assignment) (model.Assignment, error)) (*Walkthrough, error) {
	root, err := parseDocument(data)
	if err != nil {
		return nil, locate(source, err)
	}
	r := &reader{load: load}
	wt := r.walkthrough(root, source)
	if r.err != nil {
		return nil, locate(source, r.err)
	}
	return wt, nil
}

func (r *reader) walkthrough(root *node, source string) *Walkthrough {
	r.allow(root, fileKeys...)
	stem := model.Printable(strings.TrimSuffix(filepath.Base(source), ".toml"))
	wt := &Walkthrough{
		ID: cmp.Or(r.prose(root.get("id")), stem), Title: cmp.Or(r.prose(root.get("title")), stem),
		Summary: r.prose(root.get("summary")), Covers: r.ids(root.get("covers")), source: source,
	}
	wt.chapter = r.whole(root.get("chapter"), chapterOf(wt.ID), 0, len(chapters)-1)
	wt.Chapter = chapters[wt.chapter]
	for _, entry := range r.entries(root.get("omits")) {
		wt.Omits = append(wt.Omits, Omission{model.Printable(entry.key), r.prose(entry)})
	}
	for _, item := range root.get("correction").items() {
		wt.Corrections = append(wt.Corrections, r.correction(item))
	}
	home := r.lab(root.get("lab"), labs.All[0])
	shared := r.rules(root, rules{lab: home, tolerance: formula.Tolerance{Relative: 1e-9}, samples: defaultSamples})
	lab := home
	for _, table := range r.list(root.get("step"), maxSteps) {
		lab = r.lab(table.get("lab"), lab)
		for _, entry := range r.entries(table) {
			if lab.Knob(entry.key) != nil && !slices.Contains(stepKeys, entry.key) {
				r.fail(entry, "%[1]s is a knob: write set = { %[1]s = ... }", entry.key)
			}
		}
		r.allow(table, stepKeys...)
		inherited := shared
		if lab != home {
			inherited.lab, inherited.when, inherited.over, inherited.free = lab, nil, nil, nil
		}
		step := r.step(table, r.rules(table, inherited))
		for _, check := range step.Checks {
			check.tour, check.step = wt, len(wt.Steps)
		}
		wt.Steps, wt.Covers = append(wt.Steps, step), append(wt.Covers, step.covers...)
		if r.err != nil {
			break
		}
	}
	if len(wt.Steps) == 0 {
		r.fail(root, "there are no steps: begin each with a line [[step]]")
	}
	return wt
}

func (r *reader) ids(n *node) []string {
	var ids []string
	for _, item := range n.items() {
		ids = append(ids, strings.ToLower(r.prose(item)))
	}
	return ids
}

func (r *reader) step(table *node, rules rules) *Step {
	lab := rules.lab
	s := &Step{
		Title: r.prose(table.get("title")), Text: r.prose(table.get("text")), Try: r.prose(table.get("try")),
		Correction: r.correction(table.get("correction")),
		line:       table.line, lab: lab, covers: r.ids(table.get("covers")), pin: r.pin(table.get("pin"), lab),
		reset: r.flag(table.get("reset")), zoom: r.flag(table.get("zoom")),
	}
	s.set, s.setLines = r.assignments(table.get("set"), lab)
	s.marks = r.marks(table.get("mark"), lab)
	for _, item := range table.get("figure").items() {
		s.figures = append(s.figures, r.word(item, lab.FigureNames()))
	}
	if n := table.get("knob"); n != nil {
		if k, err := knobNamed(lab, r.prose(n)); r.accept(n, err) {
			s.knob = k.Name
		}
	}
	if n := table.get("playhead"); n != nil {
		s.playhead = new(r.whole(n, 0, 0, math.MaxInt32))
	}
	if n := table.get("play"); n != nil {
		s.play = new(r.flag(n))
	}
	for _, item := range r.list(table.get("check"), maxChecks) {
		if r.err == nil {
			s.Checks = append(s.Checks, r.check(item, rules))
		}
	}
	return s
}

func (r *reader) pin(n *node, lab *model.Lab) *pin {
	switch {
	case n == nil:
		return nil
	case n.isBool():
		return &pin{line: n.line, remove: n.isFalse()}
	}
	knobs := *n
	knobs.children = slices.DeleteFunc(slices.Clone(n.children), func(entry *node) bool { return entry.key == "mark" })
	p := &pin{line: n.line, marks: r.marks(n.get("mark"), lab)}
	p.changes, _ = r.assignments(&knobs, lab)
	return p
}

func (r *reader) marks(n *node, lab *model.Lab) []model.Assignment {
	if n == nil {
		return nil
	}
	if lab.Marks == nil {
		r.fail(n, "the %s lab marks no other lab's scenario", lab.Name)
		return nil
	}
	marks, _ := r.assignments(n, lab.Marks)
	return marks
}

func (r *reader) correction(n *node) *Correction {
	if n == nil {
		return nil
	}
	r.allow(n, "where", "printed", "correct", "example")
	c := &Correction{r.prose(n.get("where")), r.prose(n.get("printed")), r.prose(n.get("correct")), r.prose(n.get("example"))}
	if c.Where == "" || c.Printed == "" || c.Correct == "" {
		r.fail(n, "a correction needs where, printed and correct")
	}
	return c
}
