// Package export writes a figure as a picture for a paper or slides, or as the table of its points.
package export

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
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

// Write writes fig in one of the Formats. A picture has the caption under it, where \n starts a line.
// It may be called from several goroutines at once.
func Write(w io.Writer, format string, fig figure.Figure, caption string) error {
	if format == "csv" {
		return writeCSV(w, fig)
	}
	fig.Fit()
	p, err := newPage(fig, caption)
	if err != nil {
		return err
	}
	switch format {
	case "py":
		return writeProgram(w, fig)
	case "svg":
		return writeSVG(w, p, fig.Title, caption)
	case "pdf":
		return p.write(w, vgpdf.New(pageWidth, p.height()))
	case "png":
		return p.write(w, vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(pageWidth, p.height()), vgimg.UseDPI(dotsPerInch))})
	}
	return model.BadInput("", "unknown format %q: choose from %s", format, strings.Join(Formats, ", "))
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
	p.searchable = true
	if err := p.write(&picture, vgsvg.New(pageWidth, p.height())); err != nil {
		return err
	}
	plain := func(text string) string { return html.EscapeString(model.Printable(text)) }
	head, body, _ := bytes.Cut(picture.Bytes(), []byte("<g "))
	body = bytes.ReplaceAll(body, []byte("<text "), []byte(`<text fill-opacity="0" `))
	_, err := fmt.Fprintf(w, "%s<title>%s</title>\n<desc>%s</desc>\n<g stroke-linejoin=\"round\" %s", head, plain(title), plain(caption), body)
	return err
}
