package layout

import (
	"cmp"
	"image"
	"math"
	"slices"

	"rhoscope/model/figure"
)

// Sheet is a plot that has been drawn, measured from its top left corner.
type Sheet struct {
	Size image.Point
	Step image.Point // by which a label moves in search of a clear place
	// Spot is the room of a mark at a point of the figure, and whether that is in sight.
	Spot func(x, y float64) (image.Rectangle, bool)
	// Measure is the size of a label's text.
	Measure func(text string) image.Point
	// Ink is how much of the curves lies in a rectangle.
	Ink func(image.Rectangle) int
	// Slight is the ink that a label may hide, to stay right beside its mark.
	Slight int
}

// PlacedLabel is a label with the room that it takes.
type PlacedLabel struct {
	figure.Label
	Box    image.Rectangle
	Covers bool // a curve passes there, and must be hidden behind the text
}

// Place puts each label, by priority, at the nearest place that is clear of curves, marks and
// other labels. Where there is none, one that is essential or names a mark covers as little of the
// curves as it can, and any other is left out.
func (s Sheet) Place(f figure.Figure) (placed []PlacedLabel) {
	var taken []image.Rectangle
	for _, series := range f.Series {
		for i := 0; len(f.Labels) > 0 && series.Kind == figure.Marks && series.Marker != figure.Bullet && i < min(len(series.X), len(series.Y)); i++ {
			if spot, seen := s.Spot(series.X[i], series.Y[i]); seen {
				taken = append(taken, spot)
			}
		}
	}
	for _, label := range slices.SortedStableFunc(slices.Values(f.Labels), func(a, b figure.Label) int { return cmp.Compare(a.Priority, b.Priority) }) {
		spot, seen := s.Spot(label.X, label.Y)
		if !seen {
			continue
		}
		if box, ink := s.clearest(label, spot, taken); !box.Empty() && (ink == 0 || label.Priority == figure.Essential || slices.Contains(taken, spot)) {
			placed = append(placed, PlacedLabel{label, box, ink > 0})
			taken = append(taken, image.Rect(box.Min.X-s.Step.X, box.Min.Y, box.Max.X+s.Step.X, box.Max.Y))
		}
	}
	return placed
}

// clearest returns the first of a label's places with the least ink, which is empty if it has none.
func (s Sheet) clearest(label figure.Label, spot image.Rectangle, taken []image.Rectangle) (best image.Rectangle, least int) {
	size := s.Measure(label.Text)
	if size.X > s.Size.X || size.Y > s.Size.Y {
		return best, 0
	}
	least = math.MaxInt
	for i, corner := range s.corners(spot, size, label.Side) {
		corner = image.Pt(max(0, min(corner.X, s.Size.X-size.X)), max(0, min(corner.Y, s.Size.Y-size.Y)))
		box := image.Rectangle{Min: corner, Max: corner.Add(size)}
		if slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		if ink := s.Ink(box); ink < least {
			best, least = box, ink
		}
		besideMark := i == 0 && slices.Contains(taken, spot)
		if least == 0 || besideMark && least <= s.Slight || label.Side == figure.Over {
			break
		}
	}
	return best, least
}

// corners lists where a label's top left corner may go, the best first: on its own side, then on the
// others, then shifted along each side.
func (s Sheet) corners(spot image.Rectangle, size image.Point, own figure.Side) (all []image.Point) {
	centred := spot.Min.Add(spot.Size().Div(2)).Sub(size.Div(2))
	right, left, above, below := spot.Max.X, spot.Min.X-size.X, spot.Min.Y-size.Y, spot.Max.Y
	out := func(x, y, dx int) []image.Point { return []image.Point{{x, y}, {x + dx, y}, {x + 2*dx, y}} }
	sides := [...][]image.Point{
		figure.Right: out(right, centred.Y, s.Step.X), figure.Left: out(left, centred.Y, -s.Step.X),
		figure.Above: {{centred.X, above}}, figure.Below: {{centred.X, below}}, figure.Centre: {centred}, figure.Over: {centred},
	}
	all = slices.Concat(sides[own], sides[figure.Below], sides[figure.Above], sides[figure.Right], sides[figure.Left])
	for _, y := range []int{above, below, above - s.Step.Y, below + s.Step.Y} {
		all = append(all, image.Pt(right, y), image.Pt(left, y), image.Pt(centred.X, y))
	}
	return all
}
