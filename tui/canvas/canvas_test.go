package canvas

import (
	"flag"
	"math"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"rhoscope/model/figure"
)

func init() { _ = flag.Set("rapid.seed", "1") } // -rapid.seed=0 draws a fresh one

func drawn(f figure.Figure, glyphs Glyphs, w, h int) string {
	s := NewSurface(NewTheme(glyphs, false, nil), w, h)
	f.Fit()
	Pane{Figure: f}.Draw(s)
	return ansi.Strip(s.String())
}

func TestAJoinerTakesNoCell(t *testing.T) {
	const text = "a\u200cb\u200dc\u202e"
	s := NewSurface(NewTheme(Braille, false, nil), 4, 1)
	end := s.Write(0, 0, text, Style{})
	if shown := ansi.Strip(s.String()); shown != "abc\ufffd" || end != 4 || s.Width(text) != 4 {
		t.Errorf("%q is drawn as %q, up to column %d", text, shown, end)
	}
}

func TestAMarkLandsOnItsTicks(t *testing.T) {
	f := figure.Figure{X: figure.Axis{Max: 10}, Y: figure.Axis{Min: 1, Max: 1e4, Log: true}}
	f.Add(figure.Point("", 4, 100, figure.Disc, figure.Main))
	text := drawn(f, Braille, 50, 17)
	lines := strings.Split(text, "\n")
	for _, line := range lines {
		if before, _, found := strings.Cut(line, "●"); found {
			if under := []rune(lines[15])[len([]rune(before))]; !strings.Contains(line, " 100┤") || under != '4' {
				t.Fatalf("the mark is not at (4, 100):\n%s", text)
			}
			return
		}
	}
	t.Fatalf("no mark:\n%s", text)
}

func TestATraceKeepsANarrowPeak(t *testing.T) {
	trace := figure.Curve("", figure.Main, figure.Axis{Max: 1e4}.Samples(10001), func(float64) float64 { return 0 }).As(figure.Trace)
	trace.Y[7777] = 1
	text := drawn(figure.Figure{Series: []figure.Series{trace}}, Braille, 40, 10)
	if top := strings.Split(text, "\n")[1]; !strings.Contains(top, "╭╮") {
		t.Fatalf("the peak is lost:\n%s", text)
	}
}

func TestAFieldIsShadedWhereItLies(t *testing.T) {
	field := &figure.Field{X: figure.Axis{Max: 1}, Y: figure.Axis{Max: 1}, Cols: 1, Rows: 2, Values: []float64{1, 5},
		Shades: []figure.Shade{{From: 0, Depth: 0.5}, {From: 2, Depth: 1}}}
	text := drawn(figure.Figure{X: figure.Axis{Max: 2}, Y: figure.Axis{Max: 1}, Field: field}, Braille, 48, 9)
	lines := strings.Split(text, "\n")
	dark, pale := strings.Count(lines[2], "▓"), strings.Count(lines[6], "░")
	if dark != pale || dark < 20 || dark > 21 { // the plot has 41 columns
		t.Fatalf("the field is not the left half, darker above:\n%s", text)
	}
}

func TestALabelStepsAsideFromACurve(t *testing.T) {
	f := figure.Figure{X: figure.Axis{Max: 1}, Y: figure.Axis{Max: 1}, Series: []figure.Series{figure.Segment("", 0, 0.5, 1, 0.5, figure.Main)}}
	whole := strings.Count(drawn(f, Braille, 40, 12), "─")
	f.Labels = []figure.Label{{Text: "level", X: 0.3, Y: 0.5}}
	if text := drawn(f, Braille, 40, 12); !strings.Contains(text, "level") || strings.Count(text, "─") != whole {
		t.Fatalf("the label is missing or cuts the line:\n%s", text)
	}
}

// inPlot draws a figure, and counts the cells above its axis whose style passes a test.
func inPlot(f figure.Figure, passes func(Style) bool) (cells int) {
	s := NewSurface(NewTheme(Braille, false, nil), 40, 12)
	area := Pane{Figure: f}.Draw(s).Area
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, c := range s.row(y) {
			if passes(c.style) {
				cells++
			}
		}
	}
	return cells
}

func TestALineUnderAnotherShowsThrough(t *testing.T) {
	f := figure.Figure{X: figure.Axis{Max: 1}, Y: figure.Axis{Max: 1}}
	f.Add(figure.Segment("bound", 0, 0, 1, 1, figure.Bound), figure.Segment("run", 0, 0, 1, 1, figure.Main))
	under, over := inPlot(f, func(s Style) bool { return s.Role == figure.Bound }), inPlot(f, func(s Style) bool { return s.Role == figure.Main })
	if under < 5 || over < 2*under {
		t.Errorf("the lower line has %d cells and the upper %d", under, over)
	}
}

func TestALineAcrossColumnsKeepsItsColourAndTheirs(t *testing.T) {
	f := figure.Figure{X: figure.Axis{Max: 1}, Y: figure.Axis{Max: 1}}
	f.Add(figure.Curve("", figure.Main, f.X.Samples(99), func(float64) float64 { return 1 }).As(figure.Columns), figure.Segment("", 0, 0.5, 1, 0.5, figure.Bound))
	if cells := inPlot(f, func(s Style) bool { return s.Role == figure.Bound && s.Over == figure.Main }); cells < 30 {
		t.Errorf("the line lies over the columns in %d cells", cells)
	}
}

func TestAColumnOfNextToNothingHasNoHeight(t *testing.T) {
	f := figure.Figure{X: figure.Axis{Max: 1}, Y: figure.Axis{Max: 1}, Series: []figure.Series{{Kind: figure.Columns, Role: figure.Main, X: []float64{0.5}, Y: []float64{1e-5}}}}
	if text := drawn(f, Braille, 40, 12); strings.ContainsAny(text, "▀"+string(eighthsUp)) {
		t.Errorf("\n%s", text)
	}
}

func TestALowPaneDropsBarsByPriority(t *testing.T) {
	f := figure.Figure{Bars: []figure.Bar{{Label: "first", Priority: figure.Fine}, {Label: "second", Priority: figure.Detail}, {Label: "third"}}}
	if text := drawn(f, Braille, 40, 4); strings.Contains(text, "first") || !strings.Contains(text, "second") || !strings.Contains(text, "third") {
		t.Fatalf("\n%s", text)
	}
}

func TestWrapKeepsEveryWordWithinTheWidth(t *testing.T) {
	s := NewSurface(NewTheme(Braille, false, nil), 1, 1)
	rapid.Check(t, func(t *rapid.T) {
		text, width := rapid.StringOf(rapid.RuneFrom([]rune("ab κ語 \n"))).Draw(t, "text"), rapid.IntRange(2, 20).Draw(t, "width")
		lines := s.Wrap(text, width)
		for _, line := range lines {
			if s.Width(line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := strings.Fields(strings.Join(lines, "")), strings.Fields(text); strings.Join(got, "") != strings.Join(want, "") {
			t.Fatalf("got %q", lines)
		}
	})
}

func anyFigure(t *rapid.T) figure.Figure {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1), 0}))
	numbers, text := rapid.SliceOfN(number, 0, 5), rapid.StringOfN(rapid.RuneFrom([]rune("a κ語\x1b\n\u0302\u009b")), 0, 30, -1)
	axis := rapid.Custom(func(t *rapid.T) figure.Axis {
		return figure.Axis{Label: text.Draw(t, "label"), Min: number.Draw(t, "min"), Max: number.Draw(t, "max"), Log: rapid.Bool().Draw(t, "log")}
	})
	f := figure.Figure{Title: text.Draw(t, "title"), X: axis.Draw(t, "x"), Y: axis.Draw(t, "y"), Notice: text.Draw(t, "notice"),
		Square: rapid.Bool().Draw(t, "square"), FreeCorner: rapid.Bool().Draw(t, "corner")}
	for range rapid.IntRange(0, 3).Draw(t, "parts") {
		f.Add(figure.Series{Name: text.Draw(t, "name"), Kind: figure.Kind(rapid.IntRange(0, int(figure.Band)).Draw(t, "kind")), Role: figure.Main,
			X: numbers.Draw(t, "xs"), Y: numbers.Draw(t, "ys"), Y2: numbers.Draw(t, "y2s")})
		f.Labels = append(f.Labels, figure.Label{Text: text.Draw(t, "text"), X: number.Draw(t, "at"), Y: number.Draw(t, "at")})
		f.Stats = append(f.Stats, figure.Stat{Label: text.Draw(t, "stat"), Value: number.Draw(t, "value")})
		if rapid.Bool().Draw(t, "bar") {
			f.Bars = append(f.Bars, figure.Bar{Label: text.Draw(t, "bar"), Value: number.Draw(t, "value")})
			f.Table = append(f.Table, figure.Row{Cells: rapid.SliceOfN(text, 0, 3).Draw(t, "row"), Priority: figure.Priority(rapid.IntRange(0, 2).Draw(t, "priority"))})
		}
	}
	return f
}

func TestAnyFigureStaysInItsPaneAsPlainText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h, glyphs := rapid.IntRange(0, 70).Draw(t, "w"), rapid.IntRange(1, 25).Draw(t, "h"), Glyphs(rapid.IntRange(0, 2).Draw(t, "glyphs"))
		text := drawn(anyFigure(t), glyphs, w, h)
		lines := strings.Split(text, "\n")
		for _, line := range lines {
			unfit := func(r rune) bool { return unicode.IsControl(r) || glyphs == ASCII && r > unicode.MaxASCII }
			if ansi.StringWidth(line) > w || len(lines) != h || strings.ContainsFunc(line, unfit) || strings.Contains(line, "NaN") {
				t.Fatalf("in %d×%d:\n%s", w, h, text)
			}
		}
	})
}
