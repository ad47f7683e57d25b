package export

import (
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"rhoscope/model"
)

// pdfCanvas draws on a PDF page with an embedded subset of the font. gonum/plot's own has only Latin letters.
// fpdf measures y downwards, so heights are turned over on their way in.
type pdfCanvas struct {
	doc  *fpdf.Fpdf
	size vg.Point
}

func newPDF(size vg.Point, title string) pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X.Points(), Ht: size.Y.Points()}})
	doc.SetTitle(inFirstPlane(model.Printable(title)), true)
	doc.SetCatalogSort(true) // with the fixed dates, the same figure gives the same bytes
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddUTF8FontFromBytes("DejaVuSans", "", []byte(string(dejavusans.TTF))) // a copy, since fpdf writes into it
	doc.AddPage()
	doc.SetFont("DejaVuSans", "", tickSize)
	doc.SetLineJoinStyle("round")
	return pdfCanvas{doc, size}
}

// inFirstPlane replaces the characters beyond U+FFFF, which fpdf garbles.
func inFirstPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > math.MaxUint16 {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (c pdfCanvas) at(p vg.Point) (x, y float64) { return p.X.Points(), (c.size.Y - p.Y).Points() }

func (c pdfCanvas) Size() (w, h vg.Length)       { return c.size.X, c.size.Y }
func (c pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }
func (c pdfCanvas) Push()                        { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                         { c.doc.TransformEnd() }
func (c pdfCanvas) Scale(x, y float64)           { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c pdfCanvas) Stroke(path vg.Path)          { c.trace(path, "D") }
func (c pdfCanvas) Fill(path vg.Path)            { c.trace(path, "F") }

// DrawImage completes vg.Canvas. A page has no images.
func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a figure cannot hold an image")
}

func (c pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c pdfCanvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	points := make([]float64, len(dashes))
	for i, dash := range dashes {
		points[i] = dash.Points()
	}
	c.doc.SetDashPattern(points, offset.Points())
}

func (c pdfCanvas) SetColor(ink color.Color) {
	red, green, blue, _ := ink.RGBA()
	r, g, b := int(red>>8), int(green>>8), int(blue>>8)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.doc.SetFontSize(face.Font.Size.Points())
	x, y := c.at(at)
	c.doc.Text(x, y, inFirstPlane(text))
}

// trace follows straight lines and cubic curves, which are all that a page uses.
func (c pdfCanvas) trace(path vg.Path, style string) {
	for _, part := range path {
		x, y := c.at(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := c.at(part.Control[0])
			x2, y2 := c.at(part.Control[1])
			c.doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c pdfCanvas) WriteTo(w io.Writer) (int64, error) { return 0, c.doc.Output(w) }
