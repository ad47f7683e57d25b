package canvas

import (
	"image"

	"rhoscope/model/figure"
)

// Pane is a figure in a frame, with its title on the top edge and its legend on the bottom one.
type Pane struct {
	Figure  figure.Figure
	Focused bool
	Tag     []Span  // at the right of the top edge
	Cursor  *Cursor // the place being read off, if any
}

// Cursor is a point of a plot, or a bar.
type Cursor struct {
	X, Y float64
	Bar  int
}

// Inside is the room that a pane of this size leaves for its figure.
func Inside(w, h int) image.Rectangle { return Box(2, 1, w-4, h-2) }

// Resolution is the number of dots across a pane of this width.
func Resolution(w int) int { return dotsAcross * max(Inside(w, 3).Dx(), 25) }

// Affords is the last priority that a pane of this size shows.
func Affords(size image.Point) figure.Priority {
	switch room := Inside(size.X, size.Y); {
	case room.Dy() < lowPane:
		return figure.Essential
	case room.Dy() >= 25 && room.Dx() >= 50:
		return figure.Finest
	case room.Dx() >= 70:
		return figure.Fine
	}
	return figure.Detail
}

// lowPane is the height of the room under which every row counts.
const lowPane = 9

// Draw fills the surface with the pane.
func (p Pane) Draw(s Surface) Geometry {
	f := p.Figure.Within(Affords(image.Pt(s.W, s.H)))
	f = tagged(f, s.Theme.colourless)
	if s.W < widePane { // its legend needs the room for the pins
		f.Own = ""
	}
	s.Frame(f.Title, p.Focused, p.Tag...)
	room := Inside(s.W, s.H)
	most := statRoom(room.Dy())
	if f.HasPlot() && !s.Sub(room).stack(f, room.Dy()-s.Sub(room).statRows(f.Stats, most)).plot {
		f.Series, f.Field = nil, nil
	}
	place, short := s.placeLegend(f)
	listed := place == onEdge || place == twoRows
	if place == twoRows {
		room.Max.Y--
	}
	text := s.Sub(room).stack(f, 0).rows() // the least that bars and a table take
	cramped := f.HasPlot() && room.Dy() <= lowPane || max(text, len(f.Bars))+s.Sub(room).statRows(f.Stats, 3) > room.Dy()
	if !listed && cramped && len(f.Stats) > 0 { // the numbers may use the bottom edge
		room.Max.Y, most = room.Max.Y+1, most+1
	}
	inside := s.Sub(room)
	if !f.HasPlot() {
		most = max(min(most, inside.H-min(len(f.Bars), inside.H-1)), inside.H-max(text, len(f.Bars)))
	}
	body := inside.Sub(Box(0, 0, inside.W, inside.H-inside.statRows(f.Stats, most)))

	var g Geometry
	if top := body.drawStack(f, p.Cursor); f.HasPlot() {
		plot := body.Sub(Box(0, top, body.W, body.H))
		g, f.Series = plot.plot(f)
		if place != nowhere || room.Max.Y < s.H {
			s.legend(f, place, short, plot)
		}
		plot.cursor(g, p.Cursor)
		g.Area = g.Area.Add(room.Min).Add(image.Pt(0, top))
	}
	body.notice(f.Notice)
	inside.Sub(Box(0, body.H, inside.W, inside.H)).stats(f.Stats, len(f.Pins))
	if first, edge := s.at(2, s.H-1), s.at(1, s.H-1); first != nil && first.glyph != edge.glyph {
		s.Set(1, s.H-1, ' ', Style{})
	}
	return g
}

// statRoom is the most rows that numbers may take in a figure of some height.
func statRoom(height int) int {
	switch {
	case height < 4:
		return 0
	case height < 9:
		return 1
	case height < 20:
		return 2
	}
	return 3
}

// Frame draws a border around the surface, with a title and a tag on its top edge.
func (s Surface) Frame(title string, focused bool, tag ...Span) {
	edge, heading, glyphs := Ink(figure.Faint), Bold(figure.Plain), []rune("╭╮╰╯─│")
	if focused {
		edge, heading, glyphs = Ink(figure.Main), Bold(figure.Main), []rune("┏┓┗┛━┃")
	}
	for _, y := range []int{0, s.H - 1} {
		s.Repeat(1, y, s.W-2, glyphs[4], edge)
	}
	for y := 1; y < s.H-1; y++ {
		s.Set(0, y, glyphs[5], edge)
		s.Set(s.W-1, y, glyphs[5], edge)
	}
	for i, corner := range []image.Point{{0, 0}, {s.W - 1, 0}, {0, s.H - 1}, {s.W - 1, s.H - 1}} {
		s.Set(corner.X, corner.Y, glyphs[i], edge)
	}
	// A title gives way to a short tag, but keeps its first words.
	room := s.W - 4
	if width := s.SpansWidth(tag...); width > 0 && room-width-2 >= min(s.Width(title), 20) {
		room -= width + 2
		s.Write(s.WriteSpans(s.Write(s.W-3-width, 0, " ", edge), 0, tag...), 0, " ", edge)
	}
	if title != "" {
		s.Write(1, 0, " "+s.Shorten(title, room)+" ", heading)
	}
}

func (s Surface) cursor(g Geometry, cursor *Cursor) {
	if cursor == nil || g.Area.Empty() {
		return
	}
	foot, inside := g.Cell(cursor.X, g.Y.Min)
	for row := g.Area.Min.Y; inside && row < g.Area.Max.Y; row++ {
		if s.at(foot.X, row).glyph == 0 {
			s.Set(foot.X, row, '┊', Ink(figure.Guide))
		}
	}
	if at, inside := g.Cell(cursor.X, cursor.Y); inside {
		s.Set(at.X, at.Y, '◆', Style{Reverse: true})
	}
}

func (s Surface) notice(text string) {
	if text == "" {
		return
	}
	lines := s.Wrap(text, min(s.W-2, 60))
	for i, line := range lines {
		s.Write((s.W-s.Width(line))/2-1, max(0, (s.H-len(lines))/2)+i, " "+line+" ", Ink(figure.Plain))
	}
}
