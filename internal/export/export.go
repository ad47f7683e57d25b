// Package export writes a figure as a picture for a paper or slides, or as the table of its points.
package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// Formats lists what Write accepts. Each is also the extension of its files.
var Formats = []string{"svg", "png", "pdf", "csv", "py"}

const dotsPerInch = 300

// FormatOf is the format that a file's name asks for.
func FormatOf(name string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
	if !slices.Contains(Formats, format) {
		return "", model.BadInput("", "%s: the name must end in .svg, .png, .pdf or .csv", model.Printable(name))
	}
	return format, nil
}

// Write writes fig in one of the Formats, at the usual size.
func Write(w io.Writer, format string, fig figure.Figure, caption string) error {
	return Size{}.Write(w, format, fig, caption)
}

// Write writes fig in one of the Formats. A picture has the caption under it, where \n starts a line.
// It may be called from several goroutines at once.
func (s Size) Write(w io.Writer, format string, fig figure.Figure, caption string) error {
	switch format {
	case "csv":
		return writeCSV(w, fig)
	case "py":
		return writeProgram(w, fig)
	}
	fig.Fit()
	p, err := newPage(s, fig, caption)
	if err != nil {
		return err
	}
	switch format {
	case "svg":
		return writeSVG(w, p, fig.Title, caption)
	case "pdf":
		p.outlines, p.letters = false, true
		return p.write(w, newPDF(p.paper, fig.Title))
	case "png":
		return writePNG(w, p)
	}
	return model.BadInput("", "unknown format %q: choose from %s", format, strings.Join(Formats, ", "))
}

// writePNG adds the chunk that states the resolution, so that the picture is placed at its size.
func writePNG(w io.Writer, p *page) error {
	const headerEnd, inMetres = 33, 1
	var picture bytes.Buffer
	if err := p.write(&picture, vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(p.paper.X, p.paper.Y), vgimg.UseDPI(dotsPerInch))}); err != nil {
		return err
	}
	number := func(n uint32) []byte { return binary.BigEndian.AppendUint32(nil, n) }
	perMetre := number(dotsPerInch * 10000 / 254)
	chunk := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{inMetres})
	_, err := w.Write(slices.Insert(picture.Bytes(), headerEnd, slices.Concat(number(uint32(len(chunk)-4)), chunk, number(crc32.ChecksumIEEE(chunk)))...))
	return err
}

// Bare returns the figure without its title and numbers. A series that they named joins the legend.
func Bare(f figure.Figure) figure.Figure {
	f.Series = slices.Clone(f.Series)
	for i, s := range f.Series {
		if s.GhostOf == "" && slices.ContainsFunc(f.Stats, func(stat figure.Stat) bool { return stat.Label == s.Name }) {
			f.Series[i].Unlisted = false
		}
	}
	f.Title, f.Stats = "", nil
	return f
}

// writeSVG adds what gonum/plot has no call for: a title, a description, round corners on lines, and
// text that can be found and copied but is not seen.
func writeSVG(w io.Writer, p *page, title, caption string) error {
	var picture bytes.Buffer
	p.letters = true
	if err := p.write(&picture, vgsvg.New(p.paper.X, p.paper.Y)); err != nil {
		return err
	}
	plain := func(text string) string { return html.EscapeString(model.Printable(text)) }
	head, body, _ := bytes.Cut(picture.Bytes(), []byte("<g "))
	body = bytes.ReplaceAll(body, []byte("<text "), []byte(`<text fill-opacity="0" `))
	_, err := fmt.Fprintf(w, "%s<title>%s</title>\n<desc>%s</desc>\n<g stroke-linejoin=\"round\" %s", head, plain(title), plain(caption), body)
	return err
}
