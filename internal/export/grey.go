package export

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// curveMarks are the colours whose curves carry small hollow marks, each of another shape, because
// without colour they would look like another curve in the legend.
type curveMarks []figure.Role

// marksFor leaves the user's own curve plain, since it is the boldest, and bounds and guides too.
func marksFor(legend []layout.Entry) (marks curveMarks) {
	for _, e := range legend {
		role := e.Series.Role
		alike := func(other layout.Entry) bool {
			return isCurve(other.Series) && other.Series.Dashed == e.Series.Dashed && other.Series.Role != role &&
				other.Series.Role != figure.Guide && other.Series.Role != figure.Faint
		}
		plain := slices.Contains([]figure.Role{figure.Main, figure.Bound, figure.Bad, figure.Guide, figure.Faint}, role)
		if isCurve(e.Series) && !plain && !isOutline(e.Series) && slices.ContainsFunc(legend, alike) && !slices.Contains(marks, role) {
			marks = append(marks, role)
		}
	}
	return marks
}

// isCurve leaves out the pins' lines, which have dashes of their own.
func isCurve(s figure.Series) bool { return len(s.X) > 0 && s.IsLine() && s.GhostOf == "" }

func isOutline(s figure.Series) bool {
	last := min(len(s.X), len(s.Y)) - 1
	return math.Abs(s.X[0]-s.X[last])+math.Abs(s.Y[0]-s.Y[last]) < 1e-12*(math.Abs(s.X[0])+math.Abs(s.Y[0]))
}

func (marks curveMarks) draw(c draw.Canvas, s figure.Series, at vg.Point) {
	shapes := []vg.Path{
		regular(at, 2.9, 4, math.Pi/4), regular(at, 3, 3, math.Pi/2), circle(at, 2.2),
		regular(at, 2.9, 4, 0), regular(at, 3, 3, -math.Pi/2), regular(at, 3, 3, 0),
	}
	if turn := slices.Index(marks, s.Role); turn >= 0 {
		fill(c, color.White, shapes[turn%len(shapes)])
		c.SetLineStyle(draw.LineStyle{Color: inks[s.Role], Width: 0.9})
		c.Stroke(shapes[turn%len(shapes)])
	}
}

// drawCurveMarks spreads marks along each named curve, at other places for each colour, so that
// curves that lie on one another all show.
func (fr frame) drawCurveMarks(all []figure.Series, marks curveMarks) {
	for _, s := range all {
		turn := slices.Index(marks, s.Role)
		if turn < 0 || !s.IsLine() || s.Name == "" || s.Dashed && s.Unlisted {
			continue
		}
		strokes := fr.ClipLinesXY(fr.runs(s.X, s.Y)...)
		var whole vg.Length
		eachSegment(strokes, func(_, _ vg.Point, length vg.Length) { whole += length })
		pitch := max(whole/4, 30)
		next := min(pitch, whole) * (vg.Length(turn) + 0.7) / (vg.Length(len(marks)) + 0.4)
		eachSegment(strokes, func(from, way vg.Point, length vg.Length) {
			for ; next < length; next += pitch {
				marks.draw(fr.Canvas, s, from.Add(way.Scale(next/length)))
			}
			next -= length
		})
	}
}

func eachSegment(strokes [][]vg.Point, visit func(from, way vg.Point, length vg.Length)) {
	for _, stroke := range strokes {
		for i := 1; i < len(stroke); i++ {
			way := stroke[i].Sub(stroke[i-1])
			visit(stroke[i-1], way, vg.Length(math.Hypot(float64(way.X), float64(way.Y))))
		}
	}
}
