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

func marksFor(legend []layout.Entry) (marks curveMarks) {
	coloured := func(e layout.Entry) bool {
		return e.Shade == nil && e.Series.IsLine() && e.Series.Role < figure.Guide
	}
	for i, e := range legend {
		alike := func(other layout.Entry) bool {
			return coloured(other) && other.Series.Role != e.Series.Role && other.Series.Dashed == e.Series.Dashed
		}
		if coloured(e) && slices.ContainsFunc(legend[:i], alike) && !slices.Contains(marks, e.Series.Role) { // the first stays plain
			marks = append(marks, e.Series.Role)
		}
	}
	return marks
}

func (marks curveMarks) draw(c draw.Canvas, s figure.Series, at vg.Point) {
	shapes := []vg.Path{
		regular(at, 2.9, 4, math.Pi/4), regular(at, 3, 3, math.Pi/2), circle(at, 2.2),
		regular(at, 2.9, 4, 0), regular(at, 3, 3, -math.Pi/2), regular(at, 3, 3, 0),
	}
	if turn := slices.Index(marks, s.Role); turn >= 0 {
		fill(c, color.White, shapes[turn])
		c.SetLineStyle(draw.LineStyle{Color: inks[s.Role], Width: 0.9})
		c.Stroke(shapes[turn])
	}
}

// drawCurveMarks spreads marks along each named curve, at other places for each colour, so that
// curves that lie on one another all show.
func (fr frame) drawCurveMarks(all []figure.Series, marks curveMarks) {
	for _, s := range all {
		turn := slices.Index(marks, s.Role)
		if turn < 0 || !s.IsLine() || s.Name == "" {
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
