// Package figure describes a picture as data: axes, series, labels, bars and numbers.
// It says what is true, whatever the room. tui/canvas and internal/export draw it, and decide by
// its priorities what fits.
//
// Text may use Greek letters and the usual mathematical signs. A point that is not finite,
// or not positive on a log axis, is a gap. Whatever lies outside the axes is clipped.
package figure

// Figure is one picture: a bar chart (Bars), a Table and a plot (Field, Series), whichever it has,
// from the top down, with Stats under them. Beside bars or a table, the plot is the first to go.
type Figure struct {
	Title  string
	X, Y   Axis
	Square bool // a unit is as long across as it is up; a renderer may widen one axis for that
	// FreeCorner says that the top right of the plot is empty, so a renderer may put the legend there.
	FreeCorner bool
	Field      *Field
	Series     []Series // drawn in order, the last on top
	Labels     []Label
	Handles    []Handle
	Clickable  bool   // a click anywhere in the plot is a drag to there: of the handle under it, or else of ""
	Program    string // Python that reproduces what is shown, if there is any
	Bars       []Bar
	BarScale   Axis
	Table      []Row    // the first is the heading
	Stats      []Stat   // the most important first
	Notice     string   // a few words over the middle of the figure, such as why it is empty
	Pins       []string // the names of the pinned scenarios
	Own        string   // beside those, the name of the user's own
	// Ground is what the background is drawn for, such as "κ = 25". A pin is labelled with those that differ for
	// it, after its Finding, since what lies under it is then not its own.
	Ground  []string
	Finding string
	// Renamed is what the user calls some entries of the legend. One that is called "" is left out.
	Renamed map[string]string
}

// HasPlot reports whether there is anything to draw between the axes.
func (f Figure) HasPlot() bool { return len(f.Series) > 0 || f.Field != nil }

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
	Ghost              // the first pinned scenario; the roles of the others follow it
)

// Kind is how a series is drawn.
type Kind uint8

// The kinds of series.
const (
	Line    Kind = iota // the points joined in order
	Trace               // a line over time, with X ascending; bolder and coarser than Line in a terminal
	Dots                // a cloud of small dots
	Marks               // one Marker at each point
	Columns             // a column from the foot of the plot up to each point, with X ascending; if Dashed, a line through the tops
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
	Pinned   bool   // stays as a ghost when its scenario is pinned
	GhostOf  string // the name of the pin that it comes from, if any
	Tag      string // a letter or a mark that a renderer puts on the curve, to tell it from others
	Priority Priority
	Legend   Priority // of its entry in the legend, which matters less if a stat names its colour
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
	Over // on the point, even if that hides a curve
)

// Label is text at a point, in which \n starts a line. A renderer moves it clear of curves, marks
// and other labels.
type Label struct {
	Text     string
	X, Y     float64
	Side     Side
	Role     Role
	Priority Priority
}

// Handle is a point that the mouse can drag.
type Handle struct {
	Name string
	X, Y float64
}

// Row is a row of a table. The rows of one priority are shown together or not at all. An essential
// table that is too wide loses its last columns.
type Row struct {
	Cells    []string // a single one spans the columns
	Short    string   // in place of a single cell, if the table would be too wide
	Priority Priority
}

// Bar is one row of a horizontal bar chart.
type Bar struct {
	Label    string
	Value    float64 // +Inf fills the row; NaN leaves it empty
	Text     string  // shown in place of the value
	Note     string  // shown after it, when there is room
	Role     Role
	Pinned   bool // stays as a ghost when its scenario is pinned
	Priority Priority
}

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

// IsLine reports whether the series is drawn by joining its points.
func (s Series) IsLine() bool {
	return s.Kind == Line || s.Kind == Trace || s.Kind == Columns && s.Dashed
}

// As returns the series drawn as another kind.
func (s Series) As(kind Kind) Series { s.Kind = kind; return s }

// Dash returns the series with a dashed line.
func (s Series) Dash() Series { s.Dashed = true; return s }

// Pin returns the series marked to stay as a ghost when its scenario is pinned.
func (s Series) Pin() Series { s.Pinned = true; return s }

// Unlist returns the series kept out of the legend.
func (s Series) Unlist() Series { s.Unlisted = true; return s }

// Optional returns the series with a priority.
func (s Series) Optional(priority Priority) Series { s.Priority = priority; return s }

// Add appends series to the figure.
func (f *Figure) Add(series ...Series) { f.Series = append(f.Series, series...) }
