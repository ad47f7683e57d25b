package doctest

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const cellWidth, cellHeight, margin = 10, 20, 10

// paint draws a terminal's screen, with a caption under it.
func paint(t *testing.T, e *vt.Emulator, caption string) *image.RGBA {
	faces := map[bool]font.Face{}
	for bold, data := range map[bool][]byte{false: dejavusansmono.TTF, true: dejavusansmonobold.TTF} {
		parsed, err := opentype.Parse(data)
		if err == nil {
			faces[bold], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: 16.6, DPI: 72})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	picture := image.NewRGBA(image.Rect(0, 0, e.Width()*cellWidth+2*margin, (e.Height()+2)*cellHeight+margin))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(picture.Bounds(), e.BackgroundColor())
	for y := range e.Height() {
		for x := range e.Width() {
			cell, corner := e.CellAt(x, y), image.Pt(margin+x*cellWidth, margin+y*cellHeight)
			ink, paper := colours(cell.Style, e.BackgroundColor())
			fill(image.Rect(0, 0, cellWidth, cellHeight).Add(corner), paper)
			if parts := shapes(cell.Content); parts != nil {
				for _, part := range parts {
					fill(part.Add(corner), ink)
				}
				continue
			}
			pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: faces[cell.Style.Attrs&uv.AttrBold != 0], Dot: fixed.P(corner.X, corner.Y+16)}
			pen.DrawString(cell.Content)
		}
	}
	band := picture.Bounds()
	band.Min.Y = band.Max.Y - 3*cellHeight/2
	fill(band, color.Gray{0xdd})
	pen := font.Drawer{Dst: picture, Src: image.Black, Face: faces[true]}
	pen.Dot = fixed.P((band.Dx()-pen.MeasureString(caption).Round())/2, band.Max.Y-cellHeight/2)
	pen.DrawString(caption)
	return picture
}

func colours(style uv.Style, background color.Color) (ink, paper color.Color) {
	ink, paper = color.Gray{0xdd}, background
	if style.Fg != nil {
		ink = style.Fg
	}
	if style.Bg != nil {
		paper = style.Bg
	}
	if style.Attrs&uv.AttrReverse != 0 {
		return paper, ink
	}
	return ink, paper
}

// shapes draws braille and blocks to fit the cell, as terminals do. It is nil for other glyphs.
func shapes(glyph string) (parts []image.Rectangle) {
	if i := strings.Index("▁▂▃▄▅▆▇█", glyph); i >= 0 && glyph != "" {
		return []image.Rectangle{image.Rect(0, cellHeight-cellHeight*(i/3+1)/8, cellWidth, cellHeight)}
	}
	if i := strings.Index("▏▎▍▌▋▊▉", glyph); i >= 0 && glyph != "" {
		return []image.Rectangle{image.Rect(0, 0, cellWidth*(i/3+1)/8, cellHeight)}
	}
	for _, r := range glyph {
		for bit, dot := range []image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
			if r>>8 == 0x28 && r>>bit&1 == 1 {
				parts = append(parts, image.Rect(1, 1, 4, 4).Add(dot.Mul(5)))
			}
		}
	}
	return parts
}
