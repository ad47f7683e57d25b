package export

import (
	"regexp"
	"slices"
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// Sizes of text.
const (
	titleSize = 11
	labelSize = 9.5
	tickSize  = 8.5
	noteSize  = 7.5
)

// capHeight is the height of a capital or a digit, as a share of the size.
const capHeight = 0.73

// typesetter draws text as outlines. That gives the same picture in every format and viewer, and
// gonum/plot's PDF canvas has no Greek letters otherwise. DejaVu Sans has the subscripts and signs too.
type typesetter struct {
	font       *sfnt.Font
	buffer     sfnt.Buffer
	searchable bool // invisible text lies over the outlines
}

// em is the size at which outlines are loaded, large enough that their rounding does not show.
const em = fixed.Int26_6(2048)

func newTypesetter() (typesetter, error) {
	f, err := sfnt.Parse(dejavusans.TTF)
	return typesetter{font: f}, err
}

// subscript matches the min of J_min, but not a part of a file's name.
var subscript = regexp.MustCompile(`(?:^|[\s(·/])\pL(_[A-Za-z]+)(?:$|[^\w.])`)

// glyphs calls each with every glyph, its origin and its scale, and returns the width, all in sizes.
// Errors of the embedded font are left aside: a character that it lacks shows as a box.
func (t *typesetter) glyphs(text string, each func(glyph sfnt.GlyphIndex, origin vg.Point, scale vg.Length)) vg.Length {
	var (
		x    vg.Length
		last sfnt.GlyphIndex
	)
	text = typeset(text)
	lowered := subscript.FindAllStringSubmatchIndex(text, -1)
	for i, r := range text {
		var y, scale vg.Length = 0, 1
		if slices.ContainsFunc(lowered, func(match []int) bool { return match[2] <= i && i < match[3] }) {
			if r == '_' {
				continue
			}
			y, scale = -0.16, 0.72
		}
		glyph, _ := t.font.GlyphIndex(&t.buffer, r)
		kern, _ := t.font.Kern(&t.buffer, last, glyph, em, imagefont.HintingNone)
		x += scale * sizes(kern)
		if each != nil {
			each(glyph, vg.Point{X: x, Y: y}, scale)
		}
		advance, _ := t.font.GlyphAdvance(&t.buffer, glyph, em, imagefont.HintingNone)
		x, last = x+scale*sizes(advance), glyph
	}
	return x
}

func sizes(length fixed.Int26_6) vg.Length { return vg.Length(length) / vg.Length(em) }

func (t *typesetter) width(text string, size vg.Length) vg.Length { return size * t.glyphs(text, nil) }

// Where a point lies along a line of text.
const (
	atStart  = 0
	atMiddle = 0.5
	atEnd    = 1
)

// draw writes one line, with the middle of its capitals level with the point.
func (t *typesetter) draw(c vg.Canvas, text string, size vg.Length, role figure.Role, at vg.Point, along vg.Length) {
	at = at.Sub(vg.Point{X: along * t.width(text, size), Y: size * capHeight / 2})
	var path vg.Path
	t.glyphs(text, func(glyph sfnt.GlyphIndex, origin vg.Point, scale vg.Length) {
		segments, _ := t.font.LoadGlyph(&t.buffer, glyph, em, nil)
		var pen vg.Point
		for _, segment := range segments {
			var p [2]vg.Point
			for i, arg := range segment.Args[:2] {
				p[i] = at.Add(origin.Add(vg.Point{X: sizes(arg.X), Y: -sizes(arg.Y)}.Scale(scale)).Scale(size))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(p[0])
			case sfnt.SegmentOpLineTo:
				path.Line(p[0])
			default: // TrueType's curves are quadratic, and the PDF canvas draws only cubic ones truly
				path.CubeTo(pen.Add(p[0].Scale(2)).Scale(1.0/3), p[1].Add(p[0].Scale(2)).Scale(1.0/3), p[1])
			}
			pen = path[len(path)-1].Pos
		}
	})
	fill(c, inks[role], path)
	if t.searchable && len(path) > 0 {
		c.FillString(font.Face{Font: font.Font{Size: size}, Face: t.font}, at, typeset(text))
	}
}

// wrap breaks text into lines of at most the given width, after a comma if it can.
func (t *typesetter) wrap(text string, size, width vg.Length) (lines []string) {
	for paragraph := range strings.Lines(text) {
		line := ""
		for _, piece := range t.pieces(strings.TrimRight(paragraph, " \n"), size, width, ", ", " ", "") {
			if line != "" && t.width(line+strings.TrimRight(piece, " "), size) > width {
				lines, line = append(lines, line), ""
			}
			line += piece
		}
		lines = append(lines, line)
	}
	return lines
}

// pieces cuts text after the first kind of break, and what is still too wide after the others.
func (t *typesetter) pieces(text string, size, width vg.Length, breaks ...string) (all []string) {
	if len(breaks) == 0 || t.width(text, size) <= width {
		return []string{text}
	}
	for piece := range strings.SplitAfterSeq(text, breaks[0]) {
		all = append(all, t.pieces(piece, size, width, breaks[1:]...)...)
	}
	return all
}

var (
	scientific  = regexp.MustCompile(`(^|[\s(\[=+−-])(\d+(?:\.\d+)?)e\+?(-?)0*(\d+)\b(\.\pL)?`)
	hyphenMinus = regexp.MustCompile(`(^|[\s(\[=]|\b1)-(\d)`)
	superscript = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

// typeset writes numbers as print does: -2.5e-9 becomes −2.5×10⁻⁹.
func typeset(text string) string {
	text = hyphenMinus.ReplaceAllString(model.Printable(text), "$1−$2")
	return scientific.ReplaceAllStringFunc(text, func(number string) string {
		parts := scientific.FindStringSubmatch(number)
		if parts[5] != "" {
			return number // the name of a file
		}
		factor := parts[2] + "×"
		if factor == "1×" {
			factor = ""
		}
		return parts[1] + factor + "10" + superscript.Replace(parts[3]+parts[4])
	})
}
