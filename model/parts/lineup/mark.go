package lineup

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// MarkOnMap adds the user's method to a map, and returns the nearest point of the map. A method beyond it gets
// a labelled mark there, unless the user chose the frame. Pins keep only their true place.
func MarkOnMap(f *figure.Figure, r model.Request, x, y float64) (nearX, nearY float64) {
	f.Add(figure.Point(Own.Name, x, y, figure.Disc, figure.Plain).Pin().Unlist())
	nearX, nearY = min(x, f.X.Max), max(f.Y.Min, min(y, f.Y.Max))
	if (nearX != x || nearY != y) && r.Window(*f) == f.Window() {
		f.Add(figure.Point("", nearX, nearY, figure.Disc, figure.Plain))
		f.Labels = slices.Insert(f.Labels, 0, figure.Label{Text: "off the map", X: nearX, Y: nearY, Side: figure.Left})
	}
	return nearX, nearY
}
