package doctest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"rhoscope/internal/termtest"
)

// TestPicture runs the real program in an emulated terminal and compares its screen with the README's picture.
func TestPicture(t *testing.T) {
	const path = "../../docs/explorer.png"
	program, err := termtest.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program)
	cmd.Env = []string{"COLORTERM=truecolor"}
	p := termtest.Start(t, 120, 36, cmd)
	p.WaitUntil("the tint that follows the background's colour", func(string) bool { return strings.Contains(p.Output(), "48;2;") })
	p.Press("right right right right right right right ?")
	p.WaitFor("scroll")
	p.Press("?")
	p.WaitFor("β 0.522", "critically damped", "q quit")
	var picture *image.RGBA
	p.Emulator(func(e *vt.Emulator) { picture = paint(t, e) })

	if *update {
		var encoded bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, picture); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if stored, err := png.Decode(bytes.NewReader(file)); err != nil || !alike(stored, picture) {
		t.Fatalf("the README's picture is out of date (%v): run go test ./internal/doctest -update\n%s", err, p.Screen())
	}
}

// alike allows for the rounding of another processor's font smoothing.
func alike(a, b image.Image) bool {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			_, g1, _, _ := a.At(x, y).RGBA()
			if _, g2, _, _ := b.At(x, y).RGBA(); max(g1, g2)-min(g1, g2) > 0x1000 {
				return false
			}
		}
	}
	return a.Bounds() == b.Bounds()
}

const cellWidth, cellHeight, margin = 14, 28, 14

func paint(t *testing.T, e *vt.Emulator) *image.RGBA {
	faces := map[bool]font.Face{}
	for bold, data := range map[bool][]byte{false: dejavusansmono.TTF, true: dejavusansmonobold.TTF} {
		parsed, err := opentype.Parse(data)
		if err == nil {
			faces[bold], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: 23.3, DPI: 72})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	picture := image.NewRGBA(image.Rect(0, 0, e.Width()*cellWidth+2*margin, e.Height()*cellHeight+2*margin))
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
			pen := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: faces[cell.Style.Attrs&uv.AttrBold != 0], Dot: fixed.P(corner.X, corner.Y+22)}
			pen.DrawString(cell.Content)
		}
	}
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
				parts = append(parts, image.Rect(2, 2, 6, 6).Add(dot.Mul(7)))
			}
		}
	}
	return parts
}
