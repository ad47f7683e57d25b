package export

import (
	"image"
	"slices"

	"gonum.org/v1/plot/vg"

	"rhoscope/model/figure"
)

// drawHidden draws again, in short dashes, each named line that later ones cover, so that the legend
// names nothing that cannot be seen.
func (fr frame) drawHidden(all []figure.Series) {
	const dash, period = 3, 12
	covered, turn := map[image.Point]bool{}, 0
	for _, s := range slices.Backward(all) {
		if !s.IsLine() {
			continue
		}
		strokes := fr.ClipLinesXY(fr.runs(s.X, s.Y)...)
		spots, open := spotsAlong(strokes), 0
		for spot := range spots {
			if !covered[spot] {
				open++
			}
		}
		if s.Name != "" && s.Role != figure.Faint && 8*open < len(spots) {
			style := lineOf(s)
			style.Dashes, style.DashOffs = []vg.Length{dash, period - dash}, vg.Length(turn*(dash+1))
			fr.StrokeLines(style, strokes...)
			turn++
		}
		for spot := range spots {
			covered[spot] = covered[spot] || !s.Dashed
		}
	}
}

// spotsAlong is the squares, a point wide, that strokes pass through.
func spotsAlong(strokes [][]vg.Point) map[image.Point]bool {
	spots := map[image.Point]bool{}
	eachSegment(strokes, func(from, way vg.Point, length vg.Length) {
		for along := vg.Length(0); along < length; along += 0.5 {
			at := from.Add(way.Scale(along / length))
			spots[image.Pt(int(at.X), int(at.Y))] = true
		}
	})
	return spots
}
