package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"rhoscope/internal/export"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
	"rhoscope/tui"
	"rhoscope/tui/canvas"
)

// pictureFlags say where a figure goes and how it looks, for plot and sweep.
type pictureFlags struct {
	output, format, size string
	width, height, title string
	bare                 bool
	legend               []string
	x, y                 axisFlags
	look                 lookFlags
}

// textFormat draws the figure in terminal cells.
const textFormat = "text"

var figureFormats = append([]string{textFormat}, export.Formats...)

func addPictureFlags(cmd *cobra.Command) *pictureFlags {
	p, flags := &pictureFlags{}, cmd.Flags()
	flags.StringVarP(&p.output, "output", "o", standardOutput, "write to this `FILE`, in the format that its name ends in")
	flags.StringVar(&p.format, "format", "", "the `FORMAT`, when no file name gives it: "+strings.Join(figureFormats, ", "))
	complete(cmd, "format", false, figureFormats...)
	flags.BoolVar(&p.bare, "bare", false, "leave out the title, numbers and caption, for a paper that has its own")
	addTextFlag(cmd, &p.title, "title", "the figure's title, in place of its own `TEXT`")
	flags.StringArrayVar(&p.legend, "legend", nil, "rename an entry of the legend, as `OLD=NEW`, or leave its curve out with OLD=; give it once for each")
	complete(cmd, "legend", false)
	addTextFlag(cmd, &p.width, "width", "the `LENGTH` across a picture, such as 3.3in or 85mm (default 6in)")
	addTextFlag(cmd, &p.height, "height", "the `LENGTH` from its top to its foot (default: what it needs)")
	p.x.add(cmd, "x", "the horizontal axis")
	p.y.add(cmd, "y", "the vertical axis")
	addTextFlag(cmd, &p.size, "size", "`COLSxROWS` of a figure in text (default: to suit the terminal, or 80x24)")
	p.look = addLookFlags(cmd)
	return p
}

func addTextFlag(cmd *cobra.Command, text *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(text, name, "", usage)
	complete(cmd, name, false, choices...)
}

// refuseInTable refuses the flags that only a picture has a use for.
func refuseInTable(cmd *cobra.Command, format string, more ...string) error {
	for _, name := range append(more, "title", "legend", "width", "height", "size", "xrange", "yrange", "xscale", "yscale", "xlabel", "ylabel") {
		if cmd.Flags().Changed(name) {
			return model.BadInput(name, "has no effect on %s: for a picture, give -o a name in .pdf, .svg or .png, or use --format text", format)
		}
	}
	return nil
}

// picture is checked flags: how to ask for a figure, to frame it and to write it.
type picture struct {
	request model.Request
	x, y    figure.View
	write   figureWriter
}

type figureWriter func(out io.Writer, f figure.Figure, caption string) error

func (p *pictureFlags) picture(env *Env, format string) (pic picture, err error) {
	var size export.Size
	var errs [4]error
	size.Width, errs[0] = export.ParseLength("width", p.width)
	size.Height, errs[1] = export.ParseLength("height", p.height)
	pic.x, errs[2] = p.x.view()
	pic.y, errs[3] = p.y.view()
	onScreen := env.Terminal != nil && p.output == standardOutput
	write := func(out io.Writer, f figure.Figure, caption string) error { return size.Write(out, format, f, caption) }
	pic.request, err = model.PageRequest, cmp.Or(errs[:]...)
	switch {
	case err != nil:
	case format == textFormat && size != export.Size{}:
		err = model.BadInput("", "--width and --height have no effect on text: --size sets its cells, and -o names a picture")
	case format == textFormat:
		pic.request, write, err = p.textWriter(env, onScreen)
	case p.size != "":
		err = model.BadInput("size", "has no effect on %s: it counts the cells of a figure in text, and --width sizes a picture", format)
	case onScreen && (format == "png" || format == "pdf"):
		err = model.BadInput("format", "%s would garble the terminal: redirect standard output, or name a file with -o", format)
	}
	pic.write = func(out io.Writer, f figure.Figure, caption string) error {
		if p.bare {
			f, caption = export.Bare(f), ""
		}
		f.Title = cmp.Or(model.Printable(p.title), f.Title)
		f, err := renamed(f, p.legend)
		if err != nil {
			return err
		}
		return write(out, f, caption)
	}
	return pic, err
}

// renamed applies each OLD=NEW to the legend. An old name may hold a = itself, so the longest that fits is taken.
func renamed(f figure.Figure, changes []string) (figure.Figure, error) {
	var names []string
	entries := layout.Legend(f, true)
	for _, e := range entries {
		names = append(names, e.Name)
	}
	f.Renamed = map[string]string{}
	for _, change := range changes {
		old := ""
		for _, name := range names {
			if strings.HasPrefix(change, name+"=") && len(name) > len(old) {
				old = name
			}
		}
		if old == "" {
			return f, model.BadInput("legend", "%q must read OLD=NEW, where OLD is one of %q", change, names)
		}
		f.Renamed[old] = model.Printable(change[len(old)+1:])
		if e := entries[slices.Index(names, old)]; f.Renamed[old] == "" && e.Shade == nil {
			f = f.Without(e.Series)
		}
	}
	return f, nil
}

// frame puts a figure on the axes that the flags ask for. The horizontal one is the bars', if there is no plot.
func (pic picture) frame(f figure.Figure) (figure.Figure, error) {
	blame := func(axis string, err error) error {
		if err != nil {
			return model.BadInput("", "the %s axis: %w", axis, err)
		}
		return nil
	}
	switch {
	case f.HasPlot():
		xs, ys := f.Points()
		x, errX := pic.x.Of(f.X, xs...)
		y, errY := pic.y.Of(f.Y, ys...)
		return f.On(x, y), cmp.Or(blame("x", errX), blame("y", errY))
	case f.Notice != "": // which says why it is empty
		return f, nil
	case pic.y != figure.View{} || len(f.Bars) == 0 && pic.x != figure.View{}:
		return f, model.BadInput("", "this figure has no plot, so there is no such axis to set")
	}
	var err error
	f.BarScale, err = pic.x.Of(f.BarScale, f.Lengths())
	return f, blame("x", err)
}

// chosenFormat is the one that --format or the file's name gives, or else the usual one for standard output.
func (p *pictureFlags) chosenFormat(usual string) (string, error) {
	named, err := export.FormatOf(p.output)
	switch {
	case p.format == "" && p.output == standardOutput:
		return usual, nil
	case p.format == "" && err != nil && usual == "csv":
		return usual, checkName(p.output, usual)
	case p.format == "":
		return named, err
	case err == nil && named != p.format:
		return "", model.BadInput("format", "%s does not go with the name %s: leave --format out", p.format, p.output)
	}
	if _, err := oneOf("format", p.format, figureFormats); err != nil {
		return "", err
	}
	return p.format, checkName(p.output, p.format)
}

func (p *pictureFlags) textWriter(env *Env, onScreen bool) (model.Request, figureWriter, error) {
	const leastCols, leastRows, most = 30, 8, 1000
	cols, rows, colours := 80, 24, colorprofile.NoTTY
	if onScreen {
		if !env.dumb() {
			colours = colorprofile.Env(env.Environ)
		}
		if t := env.Terminal; t.Cols > 0 {
			cols, rows = max(leastCols, min(t.Cols, 120)), max(leastRows, min(t.Rows-4, 32))
		}
	}
	if p.size != "" {
		_, _ = fmt.Sscanf(p.size, "%dx%d", &cols, &rows) // checked by writing them back
		if fmt.Sprintf("%dx%d", cols, rows) != p.size || cols < leastCols || rows < leastRows || max(cols, rows) > most {
			return model.Request{}, nil, model.BadInput("size", "must be from %dx%d to %dx%d, not %q", leastCols, leastRows, most, most, p.size)
		}
	}
	options, err := p.look.options(env)
	return model.Request{Resolution: canvas.Resolution(cols), Playhead: model.End}, func(out io.Writer, f figure.Figure, caption string) error {
		surface := canvas.NewSurface(canvas.NewTheme(options.Glyphs, options.Theme == tui.LightTheme, nil).Suit(colours), cols, rows)
		canvas.Pane{Figure: f.Finely()}.Draw(surface)
		lines := []string{surface.String()}
		if caption != "" {
			lines = append(lines, surface.Wrap(options.Glyphs.Spell(caption), cols)...)
		}
		_, err := io.WriteString(&colorprofile.Writer{Forward: out, Profile: colours}, strings.Join(lines, "\n")+"\n")
		return err
	}, err
}
