package model

import (
	"cmp"
	"fmt"
	"slices"
	"unique"
)

// A lab has up to four panes of analysis. One with four may add a picture of the thing itself.
const (
	PicturePane = 4
	MaxPanes    = PicturePane + 1
)

// Lab is a Spec as everything outside the lab sees it.
type Lab struct {
	Name, Summary, Primer string
	Examples              []string
	Knobs                 []*Knob
	FirstKnob             string
	Opening               Opening
	Values                []ValueInfo
	Figures               []FigureInfo
	Panes                 [][]string
	Actions               []ActionInfo
	Marks                 *Lab
	Timed                 bool // it has a timeline
	Autoplay              bool

	knobs map[string]slot
	files []string // the names of its File knobs
	pose  func(Scenario) (Problem, error)
}

// ValueInfo describes a Value.
type ValueInfo struct {
	Name, Help string
	Kind       Kind
	OnRequest  bool // also set for a value with Args
	Args       []string
	Unfit      Unfit
	Sampled    bool
}

// FigureInfo describes a Figure.
type FigureInfo struct {
	Name, Summary, Lesson string
	Animated              bool
	Unfit                 Unfit
}

// ActionInfo describes an Action.
type ActionInfo struct{ Key, Label, Help string }

// Define returns the lab that spec declares.
func Define[P any](spec Spec[P]) *Lab {
	lab := &Lab{
		Name: spec.Name, Summary: spec.Summary, Primer: spec.Primer, Examples: spec.Examples, Knobs: spec.Knobs, FirstKnob: spec.FirstKnob.Name(),
		Opening: spec.Opening, Panes: spec.Panes, Marks: spec.Marks, Timed: spec.Timeline != nil, Autoplay: spec.Autoplay, knobs: map[string]slot{},
	}
	for _, k := range spec.Knobs {
		lab.knobs[k.Name] = slot{k, unique.Make([2]string{cmp.Or(k.Meaning, "lab "+lab.Name), k.Name})}
		if k.Kind == File {
			lab.files = append(lab.files, k.Name)
		}
	}
	for _, v := range spec.Values {
		lab.Values = append(lab.Values, ValueInfo{v.Name, v.Help, v.Kind, v.OnRequest || v.At != nil, v.Args, v.Unfit, v.Sampled})
	}
	for _, f := range spec.Figures {
		lab.Figures = append(lab.Figures, FigureInfo{f.Name, f.Summary, f.Lesson, f.Animated, f.Unfit})
	}
	for _, a := range spec.Actions {
		lab.Actions = append(lab.Actions, ActionInfo{a.Key, a.Label, a.Help})
	}
	lab.pose = func(s Scenario) (Problem, error) {
		p, err := spec.Pose(s)
		if err != nil {
			return nil, err
		}
		return &posed[P]{&spec, s, p}, nil
	}
	return lab
}

// Default is the lab's scenario with no knob set.
func (lab *Lab) Default() Scenario { return Scenario{lab: lab} }

// HasPicture reports whether the lab has a PicturePane.
func (lab *Lab) HasPicture() bool { return len(lab.Panes) > PicturePane }

// Knob returns the knob of that name, or nil.
func (lab *Lab) Knob(name string) *Knob { return lab.knobs[name].Knob }

// slot is a knob, and the place of its setting in one lab's scenarios.
type slot struct {
	*Knob
	key settingKey
}

func (lab *Lab) mustKnob(name string) slot {
	k := lab.knobs[name]
	if k.Knob == nil {
		panic(fmt.Sprintf("the %s lab declares no knob %q", lab.Name, name))
	}
	return k
}

// Value returns the value of that name, or nil.
func (lab *Lab) Value(name string) *ValueInfo {
	return find(lab.Values, func(v ValueInfo) bool { return v.Name == name })
}

// Figure returns the figure of that name, or nil.
func (lab *Lab) Figure(name string) *FigureInfo {
	return find(lab.Figures, func(f FigureInfo) bool { return f.Name == name })
}

// KnobNames lists the lab's knobs.
func (lab *Lab) KnobNames() []string { return names(lab.Knobs, func(k *Knob) string { return k.Name }) }

// ValueNames lists the lab's values.
func (lab *Lab) ValueNames() []string {
	return names(lab.Values, func(v ValueInfo) string { return v.Name })
}

// FigureNames lists the lab's figures, the default first.
func (lab *Lab) FigureNames() []string {
	return names(lab.Figures, func(f FigureInfo) string { return f.Name })
}

func find[T any](items []T, matches func(T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return &items[i]
	}
	return nil
}

func names[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}
