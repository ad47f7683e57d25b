package export

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// labelLine is the height of a line of a label, in points.
const labelLine = 10

// drawLabels lays the labels out in whole points from the frame's top left corner.
func (p *page) drawLabels(fr frame, f figure.Figure) {
	var strokes, faint [][]vg.Point // labels keep clear of the first, and hide both
	for _, s := range f.Series {
		switch {
		case s.IsLine() && s.Role != figure.Faint:
			strokes = append(strokes, fr.runs(s.X, s.Y)...)
		case s.IsLine() || s.Kind == figure.Band:
			faint = slices.Concat(faint, fr.runs(s.X, s.Y), fr.runs(s.X, s.Y2))
		}
	}
	onPage := func(r image.Rectangle) vg.Rectangle {
		return box(fr.Min.X+vg.Length(r.Min.X), fr.Max.Y-vg.Length(r.Max.Y), fr.Min.X+vg.Length(r.Max.X), fr.Max.Y-vg.Length(r.Min.Y))
	}
	sheet := layout.Sheet{
		Size: image.Pt(int(fr.Size().X), int(fr.Size().Y)), Step: image.Pt(5, 6),
		Spot: func(x, y float64) (image.Rectangle, bool) {
			at, placed := fr.point(x, y)
			centre := image.Pt(int(at.X-fr.Min.X+0.5), int(fr.Max.Y-at.Y+0.5))
			return image.Rectangle{Min: centre, Max: centre}.Inset(-markRadius - 1), placed && fr.holds(at)
		},
		Measure: func(text string) (size image.Point) {
			for line := range strings.SplitSeq(text, "\n") {
				size = image.Pt(max(size.X, int(p.width(line, tickSize))+4), size.Y+labelLine)
			}
			return size
		},
		Ink: func(r image.Rectangle) int {
			within := draw.Canvas{Rectangle: onPage(r)}
			return len(within.ClipLinesXY(strokes...))
		},
	}
	for _, label := range sheet.Place(f) {
		room := onPage(label.Box)
		within, onShades := draw.Canvas{Rectangle: room}, f.Field != nil && label.Role != figure.Plain
		if label.Covers || onShades || len(within.ClipLinesXY(faint...)) > 0 {
			fill(fr, color.White, room.Path())
		}
		for i, line := range strings.Split(label.Text, "\n") {
			at := vg.Point{X: (room.Min.X + room.Max.X) / 2, Y: room.Max.Y - labelLine*(vg.Length(i)+0.5)}
			p.draw(fr, line, tickSize, legible(label.Role), at, atMiddle)
		}
	}
}
