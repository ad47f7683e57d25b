package model

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Spec declares a lab whose scenarios pose problems of type P. Define turns it into a Lab.
// Every function in it must be quick, and leave slow work to a Task.
type Spec[P any] struct {
	Name    string
	Summary string // one line, in lower case and without a full stop
	// Primer says in a few words, and a formula of lines up to 24 wide, what the lab is about.
	Primer string
	// PrimerFor takes the place of Primer for a problem that it does not fit, and otherwise returns "".
	PrimerFor func(p P) string
	Examples  []string // flags worth trying, for --help

	Knobs     []*Knob // in the order of the knob panel
	FirstKnob Handle  // the one chosen when the lab opens
	Opening   Opening // what else it opens on, if not its defaults
	// Pose checks that the knobs go together, with BadInput or Impossible, and builds the problem.
	Pose func(Scenario) (P, error)

	// Marks is another lab whose scenario the figures show as a mark, so that commands must carry it.
	Marks *Lab

	Values  []Value[P]
	Figures []Figure[P]
	// Panes lists up to four panes, each as the names of the figures that are its views. A fifth is the PicturePane.
	Panes [][]string
	// Sentence explains the present state in at most about 150 characters. Alarm marks trouble,
	// such as divergence.
	Sentence func(w *task.Work, p P) (text string, alarm bool)

	// Code, unless it is nil, gives lines for the user to paste into a program, or none. eval prints them.
	Code func(w *task.Work, p P) []string

	// Timeline gives the lab a playhead, and the keys that start, stop, step and restart it.
	Timeline func(w *task.Work, p P) Timeline
	Autoplay bool // the playhead starts running when the lab opens; otherwise it rests at the end
	Actions  []Action[P]
}

// Value declares one named result. Exactly one of Of, At and Rows is given.
// NaN stands for a value that does not exist or is not ready; a Boolean is 1 or 0.
type Value[P any] struct {
	Name string
	Help string // one line, in lower case and without a full stop
	Kind Kind
	// OnRequest keeps the value out of eval and sweep unless it is named: a second route to a
	// number, say, that walkthroughs check the first against.
	OnRequest bool
	Args      []string // the names of At's arguments; formulas call such a value as a function
	Unfit     Unfit    // where it does not apply it is NaN, and is printed only if it is named
	// Sampled marks the outcome of a random run. It has an error of its own, so it is not run again to find what an Estimate adds.
	Sampled bool

	Of   func(w *task.Work, p P) float64
	At   func(w *task.Work, p P, args []float64) float64
	Rows func(w *task.Work, p P) [][]float64 // for a Matrix; nil if it does not exist
}

// Figure declares one named picture.
type Figure[P any] struct {
	Name     string
	Summary  string // one line, in lower case and without a full stop
	Lesson   string // what the figure means and how to read it, with its formula; blank lines part paragraphs
	Animated bool   // it depends on the playhead
	Unfit    Unfit  // where it does not apply its pane shows another view, and it draws only the cause

	// Draw need not think of pinned scenarios beyond marking series and bars as Pinned, and calling
	// the request's Widen before it draws a curve from one end of an axis to the other.
	Draw func(w *task.Work, p P, r Request) figure.Figure
	// Drag returns the scenario that puts one of the figure's handles at (x, y).
	Drag func(s Scenario, p P, handle string, x, y float64) Scenario
}

// Request says how a figure is wanted.
type Request struct {
	// Resolution is how many points resolve a curve across the plot, at least about 50. It makes
	// curves and fields finer, and changes nothing that the figure says.
	Resolution int
	Playhead   int // the step of the timeline to show; it may be beyond the last

	shared *figure.Figure // has the axes, if a pin needs wider ones than the figure chose
	framed figure.Window  // what the user asked to see, if anything
}

// Widen gives a figure whose axes have been chosen the wider ones that it shares with pins, if any.
func (r Request) Widen(f *figure.Figure) {
	if r.shared != nil {
		f.Cover(*r.shared)
	}
}

// Reaching returns the request with the axes of a figure, for curves to be drawn on to their ends.
func (r Request) Reaching(f figure.Figure) Request {
	r.shared = &f
	return r
}

// Window is where a figure's map is to be worked out: in the user's frame, or else over its own axes.
func (r Request) Window(f figure.Figure) figure.Window { return cmp.Or(r.framed, f.Window()) }

// Framing returns the request with a frame, for maps to fill.
func (r Request) Framing(w figure.Window) Request {
	r.framed = w
	return r
}

// PageRequest is the Request for a figure that is to be written to a file.
var PageRequest = Request{Resolution: 400, Playhead: End}

// End is the Playhead that shows the whole run.
const End = math.MaxInt

// Timeline is the course of a lab's run.
type Timeline struct {
	Steps    int // the last step
	PerFrame int // steps played in a thirtieth of a second
	Hold     int // further thirtieths for which each frame stays, in a run that is to be followed step by step
}

// Action is a key of the lab's own.
type Action[P any] struct {
	Key   string
	Label string // a word for the footer
	Help  string
	// Do returns the next state. It runs behind the screen, so its Work waits for tasks.
	Do func(w *task.Work, p P, st State) (State, error)
}

// Bool is the number of a Boolean value.
func Bool(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// OrNaN is the value if it exists and is ready, as Task.Get reports it.
func OrNaN(value float64, exists bool) float64 {
	if !exists {
		return math.NaN()
	}
	return value
}

// Finite reports whether none of the numbers is infinite or NaN.
func Finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}
