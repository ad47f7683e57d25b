package export

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
)

// inks are the roles' colours on white: Okabe and Ito's, which colour-blind readers tell apart,
// darkened where they would be too pale for text.
var inks = [...]color.RGBA{
	figure.Plain:     {0x1a, 0x1a, 0x1a, 0xff},
	figure.Main:      {0x00, 0x66, 0xb2, 0xff},
	figure.Second:    {0xe0, 0x78, 0x00, 0xff},
	figure.Third:     {0x00, 0x8f, 0x68, 0xff},
	figure.Fourth:    {0xb0, 0x4f, 0x9c, 0xff},
	figure.Bound:     {0x8a, 0x6d, 0x00, 0xff},
	figure.Bad:       {0xc4, 0x1e, 0x1e, 0xff},
	figure.Guide:     {0x66, 0x66, 0x66, 0xff},
	figure.Faint:     {0xb0, 0xb0, 0xb0, 0xff},
	figure.Ghost:     {0x6a, 0x3d, 0x9a, 0xff},
	figure.Ghost + 1: {0xb5, 0x3d, 0x1f, 0xff},
	figure.Ghost + 2: {0x0b, 0x74, 0x7d, 0xff},
	figure.Ghost + 3: {0x66, 0x74, 0x10, 0xff},
	figure.Ghost + 4: {0x26, 0x26, 0x26, 0xff},
}

// tint is an ink thinned with white. It is opaque, as some journals require.
func tint(role figure.Role, strength float64) color.RGBA {
	thin := func(c uint8) uint8 { return uint8(255 - strength*float64(255-c)) }
	ink := inks[role]
	return color.RGBA{thin(ink.R), thin(ink.G), thin(ink.B), 0xff}
}

func regionTint(role figure.Role) color.RGBA { return tint(role, 0.14) }

func shadeTint(shade figure.Shade) color.RGBA {
	switch {
	case shade.Level != "":
		return gradeTint(shade)
	case shade.Role == figure.Plain:
		return tint(shade.Role, 0)
	}
	// The depth alone sets how dark it is in grey, whatever the ink.
	inkDarkness := 1 - float64(color.GrayModel.Convert(inks[shade.Role]).(color.Gray).Y)/255
	return tint(shade.Role, min(1, (0.09+0.42*shade.Depth)/inkDarkness))
}

// gradeTint runs from pale yellow through teal to navy. It darkens steadily, so it reads in grey too.
func gradeTint(shade figure.Shade) color.RGBA {
	channel := func(pale, middle, dark float64) uint8 {
		return uint8(middle + (pale-middle)*max(0, 1-2*shade.Depth) + (dark-middle)*max(0, 2*shade.Depth-1))
	}
	return color.RGBA{channel(0xe8, 0x3c, 0x14), channel(0xec, 0x9e, 0x22), channel(0x9c, 0xb0, 0x64), 0xff}
}

var (
	frameLine = draw.LineStyle{Color: inks[figure.Plain], Width: 0.6}
	gridLine  = draw.LineStyle{Color: tint(figure.Guide, 0.16), Width: 0.4}
)

// ghostDashes tell the pins apart in grey: dashes, dots, dash and dot, long dashes, dash and two dots.
var ghostDashes = [figure.Ghosts][]vg.Length{{6, 2.5}, {1.2, 1.8}, {6, 2, 1.2, 2}, {13, 3}, {7, 1.8, 1.2, 1.8, 1.2, 1.8}}

func lineOf(s figure.Series) draw.LineStyle {
	style := draw.LineStyle{Color: inks[s.Role], Width: 1.2}
	switch s.Role {
	case figure.Main:
		style.Width = 1.8
	case figure.Guide, figure.Faint:
		style.Width = 0.8
	}
	if s.Dashed && s.Role >= figure.Ghost {
		style.Dashes = ghostDashes[s.Role-figure.Ghost]
	} else if s.Dashed {
		style.Dashes = []vg.Length{3, 2.3}
	}
	return style
}

func fill(c vg.Canvas, ink color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(ink)
		c.Fill(path)
	}
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

// regular is a polygon with its first corner at the given angle.
func regular(centre vg.Point, radius vg.Length, corners int, angle float64) (path vg.Path) {
	for k := range corners {
		sin, cos := math.Sincos(angle + 2*math.Pi*float64(k)/float64(corners))
		corner := centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius))
		if k == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	path.Close()
	return path
}

// circle is made of curves, since the PDF canvas draws arcs with a stray line.
func circle(centre vg.Point, radius vg.Length) (path vg.Path) {
	const handle = 0.5523
	from := vg.Point{X: radius}
	path.Move(centre.Add(from))
	for range 4 {
		to := vg.Point{X: -from.Y, Y: from.X}
		path.CubeTo(centre.Add(from).Add(to.Scale(handle)), centre.Add(to).Add(from.Scale(handle)), centre.Add(to))
		from = to
	}
	path.Close()
	return path
}

const markRadius = 3

func drawMark(c draw.Canvas, s figure.Series, at vg.Point) {
	const r = markRadius
	ink := inks[s.Role]
	switch s.Marker {
	case figure.Disc:
		fill(c, ink, circle(at, r))
	case figure.Bullet:
		fill(c, ink, circle(at, 0.62*r))
	case figure.Diamond:
		fill(c, ink, regular(at, 1.3*r, 4, 0))
	case figure.Triangle:
		fill(c, ink, regular(at, 1.3*r, 3, math.Pi/2))
	case figure.Box:
		fill(c, ink, regular(at, 1.25*r, 4, math.Pi/4))
	case figure.Ring:
		c.SetLineStyle(draw.LineStyle{Color: ink, Width: 1})
		c.Stroke(circle(at, r))
	case figure.Cross:
		style := draw.LineStyle{Color: ink, Width: 1.3}
		c.StrokeLine2(style, at.X-r, at.Y-r, at.X+r, at.Y+r)
		c.StrokeLine2(style, at.X-r, at.Y+r, at.X+r, at.Y-r)
	}
}
