package export

import (
	"regexp"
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
)

// capHeight is the height of a capital or a digit, as a share of the size.
const capHeight = 0.73

// typesetter sets text in DejaVu Sans, which has the Greek letters, subscripts and signs.
type typesetter struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
	// Outlines look the same in every viewer without the font. Letters can be searched and copied.
	outlines, letters bool
}

// em is the size at which outlines are loaded, large enough that their rounding does not show.
const em = fixed.Int26_6(2048)

func newTypesetter() (typesetter, error) {
	f, err := sfnt.Parse(dejavusans.TTF)
	return typesetter{font: f, outlines: true}, err
}

// subscript matches the min of J_min, but not a part of a file's name.
var subscript = regexp.MustCompile(`(?:^|[\s(·/])\pL(_[A-Za-z]+)(?:$|[^\w.])`)

// run is a stretch of a line in one size. Its origin and scale are in the line's size.
type run struct {
	text   string
	origin vg.Point
	scale  vg.Length
}

// runs cuts a line at its subscripts, and returns its width in sizes.
func (t *typesetter) runs(text string) (all []run, width vg.Length) {
	add := func(text string, y, scale vg.Length) {
		all = append(all, run{text, vg.Point{X: width, Y: y}, scale})
		for _, r := range text {
			_, advance := t.glyph(r)
			width += scale * advance
		}
	}
	text, from := typeset(text), 0
	for _, match := range subscript.FindAllStringSubmatchIndex(text, -1) {
		add(text[from:match[2]], 0, 1)
		add(text[match[2]+1:match[3]], -0.16, 0.75)
		from = match[3]
	}
	add(text[from:], 0, 1)
	return all, width
}

// glyph leaves errors of the embedded font aside: a character that it lacks shows as a box.
func (t *typesetter) glyph(r rune) (glyph sfnt.GlyphIndex, advance vg.Length) {
	glyph, _ = t.font.GlyphIndex(&t.buffer, r)
	width, _ := t.font.GlyphAdvance(&t.buffer, glyph, em, imagefont.HintingNone)
	return glyph, sizes(width)
}

func sizes(length fixed.Int26_6) vg.Length { return vg.Length(length) / vg.Length(em) }

func (t *typesetter) width(text string, size vg.Length) vg.Length {
	_, width := t.runs(text)
	return size * width
}

// Where a point lies along a line of text.
const (
	atStart  = 0
	atMiddle = 0.5
	atEnd    = 1
)

// draw writes one line, with the middle of its capitals level with the point.
func (t *typesetter) draw(c vg.Canvas, text string, size vg.Length, role figure.Role, at vg.Point, along vg.Length) {
	runs, width := t.runs(text)
	at = at.Sub(vg.Point{X: along * width, Y: capHeight / 2}.Scale(size))
	for _, r := range runs {
		origin := at.Add(r.origin.Scale(size))
		if t.outlines {
			fill(c, inks[role], t.outline(r.text, origin, size*r.scale))
		}
		if t.letters && strings.TrimSpace(r.text) != "" {
			c.SetColor(inks[role])
			c.FillString(font.Face{Font: font.Font{Size: size * r.scale}, Face: t.font}, origin, r.text)
		}
	}
}

func (t *typesetter) outline(text string, origin vg.Point, size vg.Length) (path vg.Path) {
	for _, r := range text {
		glyph, advance := t.glyph(r)
		segments, _ := t.font.LoadGlyph(&t.buffer, glyph, em, nil)
		for _, segment := range segments {
			var p [2]vg.Point
			for i, arg := range segment.Args[:2] {
				p[i] = origin.Add(vg.Point{X: sizes(arg.X), Y: -sizes(arg.Y)}.Scale(size))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(p[0])
			case sfnt.SegmentOpLineTo:
				path.Line(p[0])
			default: // TrueType's curves are quadratic
				path.QuadTo(p[0], p[1])
			}
		}
		origin.X += size * advance
	}
	return path
}

// wrap breaks text into lines of at most the given width, after punctuation if it can.
func (t *typesetter) wrap(text string, size, width vg.Length) (lines []string) {
	for paragraph := range strings.Lines(text) {
		line := ""
		for _, piece := range t.pieces(strings.TrimRight(paragraph, " \n"), size, width, "; ", ") ", ", ", " ", "") {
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
