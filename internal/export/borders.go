package export

import (
	"gonum.org/v1/plot/vg"

	"rhoscope/model/figure"
)

// drawBorders paints over the steps between a field's shades, if it knows where they really part.
func (fr frame) drawBorders(f *figure.Field) {
	for shade, patches := range f.Patches() {
		var path vg.Path
		for _, patch := range fr.runs(patches.X, patches.Y) {
			if corners := fr.ClipPolygonXY(patch); len(corners) > 2 {
				path.Move(corners[0])
				for _, corner := range corners[1:] {
					path.Line(corner)
				}
				path.Close()
			}
		}
		fill(fr, shadeTint(f.Shades[shade]), path)
	}
}
