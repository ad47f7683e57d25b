package export

import (
	"bytes"
	"compress/zlib"
	"image/color"
	"image/png"
	"io"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

var column = Size{Width: 3.3 * vg.Inch}

func printed(t *testing.T, size Size, format string, f figure.Figure, caption string) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := size.Write(&out, format, f, caption); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestPopplerReadsThePDFsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	cmd := exec.Command("pdftotext", "-enc", "UTF-8", "-", "-")
	cmd.Stdin = bytes.NewReader(printed(t, Size{}, "pdf", everyKind(), `J_max at κ = 1e4 (a\b) 😀 end`))
	text, err := cmd.CombinedOutput()
	for _, want := range []string{"Ĵ(λ), Tₛ, x₁ and ‖xₜ − x⋆‖ ≤ √κ", "Σ λĴ", `Jmax at κ = 10⁴ (a\b)`, "end"} {
		if err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%q is not in %q: %v", want, text, err)
		}
	}
}

func TestAColumnHasTypeOfSevenPoints(t *testing.T) {
	wide := figure.Figure{Table: slices.Repeat([]figure.Row{{Cells: slices.Repeat([]string{"heavy-ball"}, 9)}}, 2),
		Bars: []figure.Bar{{Label: strings.Repeat("long ", 20), Value: 1, Note: "and a note"}}}
	for _, f := range []figure.Figure{everyKind(), samples["bars"], samples["table"], wide} {
		file := printed(t, column, "pdf", f, "a caption")
		_, stream, _ := bytes.Cut(file, []byte("stream\n"))
		unpacked, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(unpacked)
		number := func(text []byte) float64 { x, _ := strconv.ParseFloat(string(text), 64); return x }
		zoom := number(regexp.MustCompile(`([\d.]+) [\d. ]+ cm`).FindSubmatch(content)[1])
		for _, size := range regexp.MustCompile(`([\d.]+) Tf`).FindAllSubmatch(content, -1) {
			if points := zoom * number(size[1]); points < 6.99 || points > 10 {
				t.Errorf("%q has type of %g points", f.Title, points)
			}
		}
		if !bytes.Equal(file, printed(t, column, "pdf", f, "a caption")) {
			t.Errorf("%q differs from one writing to the next", f.Title)
		}
	}
}

func TestTheHeightThatIsAdvisedWorks(t *testing.T) {
	err := Size{column.Width, leastLength}.Write(io.Discard, "png", everyKind(), "")
	if err == nil {
		t.Fatal("it fits")
	}
	advised, err := ParseLength("height", err.Error()[strings.LastIndex(err.Error(), " "):])
	if err != nil {
		t.Fatal(err)
	}
	file := printed(t, Size{column.Width, advised}, "png", everyKind(), "")
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil || picture.Bounds().Dx() != 990 || math.Abs(float64(picture.Bounds().Dy())-advised.Dots(300)) > 1 || !bytes.Contains(file, []byte("pHYs")) {
		t.Errorf("at %v the picture has %v: %v", advised, picture.Bounds(), err)
	}
}

func TestLengths(t *testing.T) {
	for text, want := range map[string]vg.Length{"3.3in": 237.6, " 2.54 CM": 0, "5.08cm": 144, "127mm": 360, "252 pt": 252, "3,3in": 0, "-3in": 0, "3": 0, "21in": 0} {
		if got, err := ParseLength("width", text); math.Abs(float64(got-want)) > 1e-9 || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestNoTwoCurvesLookAlikeInGrey(t *testing.T) {
	var f figure.Figure
	for i, role := range []figure.Role{figure.Main, figure.Second, figure.Third, figure.Fourth, figure.Bound} {
		f.Add(figure.Segment(strconv.Itoa(i), 0, 0, 1, float64(i), role))
	}
	f.Series[0].Pinned = true
	f.Fit()
	var pins []figure.Pin
	for i := range figure.Ghosts {
		pins = append(pins, figure.Pin{Name: "pin " + strconv.Itoa(i), Figure: f})
	}
	legend := layout.Legend(f.Beside(pins...), true)
	for i, e := range legend {
		for _, other := range legend[:i] {
			a, b, marks := lineOf(e.Series), lineOf(other.Series), marksFor(legend)
			if a.Width == b.Width && slices.Equal(a.Dashes, b.Dashes) && slices.Index(marks, e.Series.Role) == slices.Index(marks, other.Series.Role) {
				t.Errorf("%s looks like %s", e.Name, other.Name)
			}
		}
	}
	if len(legend) != 10 {
		t.Errorf("the legend has %d entries", len(legend))
	}
}

func TestASCIINames(t *testing.T) {
	for name, want := range map[string]string{
		"Ĵ(λ)": "Jhat(lambda)", "Tₛ": "T_s", "mean ‖x‖²": "mean ||x||^2", "Δρ": "Deltarho", "x₁₂": "x_12", "10⁻⁶": "10^-6", "step t": "step t", "速": "U+901F",
	} {
		if got := asciiName(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestShadesDarkenWithTheirDepthWhateverTheirColour(t *testing.T) {
	grey := func(role figure.Role, depth float64) int {
		return int(color.GrayModel.Convert(shadeTint(figure.Shade{Role: role, Depth: depth})).(color.Gray).Y)
	}
	for a := figure.Main; a <= figure.Guide; a++ {
		for b := figure.Main; b <= figure.Guide; b++ {
			for depth := 0.25; depth < 1; depth += 0.25 {
				if step := grey(a, depth-0.25) - grey(b, depth); step < 20 {
					t.Errorf("at the depth %g, role %d is only %d darker than the last shade of role %d", depth, b, step, a)
				}
			}
		}
	}
}
