// Package figure describes a picture as data: axes, series, labels, bars and numbers.
// It knows no terminal and no file format; tui/canvas and internal/export draw it.
//
// Text may use Greek letters and the usual mathematical signs. A point that is not finite,
// or not positive on a log axis, is a gap. Whatever lies outside the axes is clipped.
package figure

// Figure is one picture: a bar chart (Bars), a Table and a plot (Series, Map), whichever it has, from
// the top down, with Stats under them.
type Figure struct {
	Title  string
	X, Y   Axis
	Square bool // a unit is as long across as it is up; a renderer may widen one axis for that
	// FreeCorner says that the top right of the plot is empty, so a small pane may put the legend there.
	FreeCorner bool
	Map        *Map
	Series     []Series // drawn in order, the last on top
	Labels     []Label
	Handles    []Handle
	Bars       []Bar // above the plot, if there is one too
	BarScale   Axis
	Table      [][]string // the first row is the heading; a row of one cell spans the columns
	Stats      []Stat     // the most important first: a small pane drops the last
	Notice     string     // a few words over the middle of the figure, such as why it is empty
}

// Role says what a thing is for. Renderers choose its colour.
type Role uint8

// The roles. Main is always the user's own scenario.
const (
	Plain  Role = iota // ordinary text
	Main               // blue
	Second             // orange
	Third              // green
	Fourth             // purple
	Bound              // yellow: what a theorem promises
	Bad                // red: unstable, unreachable, failed
	Guide              // grey: frames of reference
	Faint              // dim grey: background detail
	Ghost              // the pinned scenario
)

// Kind is how a series is drawn.
type Kind uint8

// The kinds of series.
const (
	Line    Kind = iota // the points joined in order
	Trace               // a line over time, with X ascending; bolder and coarser than Line in a terminal
	Dots                // a cloud of small dots
	Marks               // one Marker at each point
	Columns             // a column from the foot of the plot up to each point, with X ascending; if Dashed, only its top
	Area                // the polygon with these corners, tinted, without an outline
	Band                // the tinted strip between Y and Y2, with X ascending
)

// Marker is the shape of a mark.
type Marker uint8

// The markers.
const (
	Disc Marker = iota
	Ring
	Diamond
	Triangle
	Box
	Cross
	Bullet // a small disc
)

// Series is a set of points and the way to draw them.
type Series struct {
	Name     string // a named series is in the legend and the CSV, and the cursor reads it
	Unlisted bool   // keeps a named series out of the legend, when a Label or the title names it
	Kind     Kind
	Role     Role
	Marker   Marker
	Dashed   bool
	Pinned   bool // stays as a ghost when its scenario is pinned
	X, Y     []float64
	Y2       []float64 // the other edge of a Band
	Extra    []Column  // further numbers at each point, for the cursor and the CSV
}

// Column is a named number for each point of a series.
type Column struct {
	Name   string
	Values []float64
}

// Side places a label relative to its point.
type Side uint8

// The sides.
const (
	Right Side = iota
	Left
	Above
	Below
	Centre
)

// Label is text at a point. A renderer may move it to another side, or leave it out where an
// earlier label or a mark is in the way.
type Label struct {
	Text string
	X, Y float64
	Side Side
	Role Role
}

// Handle is a point that the mouse can drag.
type Handle struct {
	Name string
	X, Y float64
}

// Map colours the whole plot by class, in Cols × Rows equal cells.
type Map struct {
	Cols, Rows int
	Cells      []uint8 // indexes Classes, row by row from the bottom left; any other number is blank
	Classes    []Class // at most four, so that shades tell them apart without colour
}

// Class is one kind of cell in a Map.
type Class struct {
	Name string
	Role Role
}

// Bar is one row of a horizontal bar chart.
type Bar struct {
	Label  string
	Value  float64 // +Inf fills the row; NaN leaves it empty
	Text   string  // shown in place of the value
	Note   string  // shown after it, when there is room
	Role   Role
	Pinned bool // stays as a ghost when its scenario is pinned
}

// Stat is a labelled number under a figure, such as "J 93.4".
type Stat struct {
	Label string
	Value float64 // NaN: does not exist, or is still being computed
	Text  string  // shown in place of the value
	Note  string  // shown after it, when there is room
	Role  Role
	Ratio float64 // to the same stat of the pinned scenario; 0 when there is none
}

// Remark is a stat that is only words.
func Remark(text string) Stat { return Stat{Note: text} }

// Point is a series of one mark.
func Point(name string, x, y float64, marker Marker, role Role) Series {
	return Series{Name: name, Kind: Marks, Marker: marker, Role: role, X: []float64{x}, Y: []float64{y}}
}

// Segment is a straight line between two points.
func Segment(name string, x0, y0, x1, y1 float64, role Role) Series {
	return Series{Name: name, Role: role, X: []float64{x0, x1}, Y: []float64{y0, y1}}
}

// Curve is the line through (x, f(x)) for each of xs.
func Curve(name string, role Role, xs []float64, f func(x float64) float64) Series {
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return Series{Name: name, Role: role, X: xs, Y: ys}
}

// As returns the series drawn as another kind.
func (s Series) As(kind Kind) Series { s.Kind = kind; return s }

// Dash returns the series with a dashed line.
func (s Series) Dash() Series { s.Dashed = true; return s }

// Pin returns the series marked to stay as a ghost when its scenario is pinned.
func (s Series) Pin() Series { s.Pinned = true; return s }

// Unlist returns the series kept out of the legend.
func (s Series) Unlist() Series { s.Unlisted = true; return s }

// Add appends series to the figure.
func (f *Figure) Add(series ...Series) { f.Series = append(f.Series, series...) }
