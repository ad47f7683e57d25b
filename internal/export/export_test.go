package export

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

var gallery = flag.String("gallery", "", "a folder to write the sample pictures to")

var nan, inf = math.NaN(), math.Inf(1)

func everyKind() figure.Figure {
	xs := figure.Axis{Min: 1, Max: 9}.Samples(33)
	wave := func(name string, role figure.Role, level float64) figure.Series {
		return figure.Curve(name, role, xs, func(x float64) float64 { return level * (1.5 + math.Sin(x)) })
	}
	band := wave("band", figure.Third, 300).As(figure.Band)
	band.Y2 = wave("", figure.Third, 700).Y
	f := figure.Figure{
		Title: "Ĵ(λ), Tₛ, x₁ and ‖xₜ − x⋆‖ ≤ √κ",
		X:     figure.Axis{Label: "λ", Min: 0, Max: 10}, Y: figure.Axis{Label: "Σ λĴ", Log: true, Min: 1e-4, Max: 1e4},
		Series: []figure.Series{
			wave("columns", figure.Main, 1e-3).As(figure.Columns), wave("trace", figure.Second, 1).As(figure.Trace),
			wave("bound", figure.Bound, 3).Dash(), wave("cloud", figure.Fourth, 0.1).As(figure.Dots), band,
			{Name: "area", Kind: figure.Area, Role: figure.Bad, X: []float64{8, 12, 12}, Y: []float64{1e2, 1e-3, 1e9}},
			{Name: "gaps", Role: figure.Guide, X: []float64{0, 1, 2, 3, 4, 5, 6}, Y: []float64{1e300, 20, nan, 20, -1, 20, 1e-300}},
		},
		Labels: []figure.Label{{Text: "peak", X: 1, Y: 60}, {Text: "edge", X: 10, Y: 1e4, Side: figure.Above}},
		Pins:   []string{"pinned"},
		Stats:  []figure.Stat{{Label: "J", Value: 2.5e9, Ratios: []figure.Ratio{{Value: 1.7}}, Note: "under iterate noise"}, figure.Remark("ρ = 1-2e-6")},
	}
	for marker := figure.Disc; marker <= figure.Bullet; marker++ {
		f.Add(figure.Point("", float64(marker+1), 60, marker, figure.Role(marker+1)))
	}
	return f
}

var samples = map[string]figure.Figure{
	"series": everyKind(),
	"bars": {Title: "settling", BarScale: figure.Axis{Label: "Tₛ"}, Bars: []figure.Bar{
		{Label: "this", Value: 3.8, Role: figure.Main, Note: "ρ 0.735"}, {Label: "=heavy-ball", Value: inf, Role: figure.Bad}, {Label: "none", Value: nan}}},
	"table": {Title: "gains", Table: []figure.Row{
		{Cells: []string{"method", "J"}}, {Cells: []string{"gradient, <fast>", "-1.5"}}, {Cells: []string{"a note across both columns"}}, {Cells: []string{"@home", "1204"}}}},
	"map": {Square: true, X: figure.Axis{Label: "α", Max: 2}, Y: figure.Axis{Label: "β", Max: 1}, Notice: "half is unknown",
		Field: &figure.Field{X: figure.Axis{Max: 2}, Y: figure.Axis{Max: 1}, Cols: 2, Rows: 2, Values: []float64{0, 1, nan, 1},
			Shades: []figure.Shade{{Name: "certified", Role: figure.Third}, {From: 1, Name: "unstable", Role: figure.Bad, Depth: 1}}}},
	"field": {Field: &figure.Field{Name: "cost", X: figure.Axis{Max: 3}, Y: figure.Axis{Max: 1}, Cols: 3, Rows: 1, Values: []float64{1, 5, inf},
		Shades: []figure.Shade{{From: 2, Role: figure.Main, Depth: 0.5}, {From: inf, Name: "unstable", Role: figure.Bad}}}},
	"empty":   {},
	"extreme": {Square: true, Series: []figure.Series{{X: []float64{-1e308, 1e308}, Y: []float64{1e-300, 2e-300}}}},
}

func written(t *testing.T, format string, f figure.Figure, caption string) []byte {
	var out bytes.Buffer
	if err := Write(&out, format, f, caption); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestEverySampleInEveryFormat(t *testing.T) {
	starts := map[string]string{"svg": "<?xml", "pdf": "%PDF-", "png": "\x89PNG"}
	for name, f := range samples {
		for format, start := range starts {
			if format == "png" && *gallery == "" {
				continue // slow; TestPixelsLieWhereTheDataDoes covers it
			}
			out := written(t, format, f, "method gradient, κ = 25, hessian q.csv")
			if !bytes.HasPrefix(out, []byte(start)) || format == "svg" && (bytes.Contains(out, []byte("NaN")) || bytes.Contains(out, []byte("Inf"))) {
				t.Errorf("%s.%s is not a picture of finite numbers", name, format)
			}
			if *gallery != "" {
				if err := os.WriteFile(filepath.Join(*gallery, name+"."+format), out, 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestPixelsLieWhereTheDataDoes(t *testing.T) {
	area := func(role figure.Role, x0, x1, y0, y1 float64) figure.Series {
		return figure.Series{Kind: figure.Area, Role: role, X: []float64{x0, x1, x1, x0}, Y: []float64{y0, y0, y1, y1}}
	}
	// On these axes each area is a quarter of the frame, once it is clipped.
	f := figure.Figure{X: figure.Axis{Min: 1, Max: 100, Log: true}, Y: figure.Axis{Max: 2},
		Series: []figure.Series{area(figure.Main, 1e-9, 10, -5, 1), area(figure.Bad, 10, 100, 1, 1e200)}}
	const plotHeight = 200
	var file bytes.Buffer
	if err := (Size{Height: plotHeight + abovePlot + axisRoom + 16}).Write(&file, "png", f, ""); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	var low, high struct{ n, x, y float64 }
	for y := 0; y < picture.Bounds().Dy(); y += 5 {
		for x := 0; x < picture.Bounds().Dx(); x += 5 {
			switch color.RGBAModel.Convert(picture.At(x, y)) {
			case regionTint(figure.Main):
				low.n, low.x, low.y = low.n+1, low.x+float64(x), low.y+float64(y)
			case regionTint(figure.Bad):
				high.n, high.x, high.y = high.n+1, high.x+float64(x), high.y+float64(y)
			}
		}
	}
	rise := vg.Length(low.y/low.n-high.y/high.n) * vg.Inch / dotsPerInch
	if !(math.Abs(low.n/high.n-1) < 0.06 && low.x/low.n < high.x/high.n && math.Abs(float64(rise)-plotHeight/2) < 2) {
		t.Errorf("the quarters are %+v and %+v", low, high)
	}
}

func TestTextStaysTextInSVG(t *testing.T) {
	const caption = "hessian <script>&\x1b\xff.csv"
	var text strings.Builder
	decoder := xml.NewDecoder(bytes.NewReader(written(t, "svg", samples["table"], caption)))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	if !strings.Contains(text.String(), "hessian <script>&") || !strings.Contains(text.String(), "gradient, <fast>") {
		t.Errorf("the text is %q", text.String())
	}
}

func TestCSV(t *testing.T) {
	points := figure.Figure{X: figure.Axis{Label: "t"}, Series: []figure.Series{
		{Name: "a, b", X: []float64{1e6, 0.1}, Y: []float64{1.0 / 3, inf}, Extra: []figure.Column{{Name: "λ", Values: []float64{1e-20, 2}}}},
		{X: []float64{7}, Y: []float64{7}},
		{Name: "band", X: []float64{1}, Y: []float64{2}, Y2: []float64{3}},
	}}
	for want, f := range map[string]figure.Figure{
		"series,t,y,lambda,\"y, other edge\"\n\"a, b\",1000000,0.3333333333333333,1e-20,\n\"a, b\",0.1,,2,\nband,1,2,,3\n": points,
		"label,T_s\nthis,3.8\n'=heavy-ball,\nnone,\n": samples["bars"],
		"series,x,y,value (bar)\np,1,2,\nb,,,3\n":     {Series: []figure.Series{figure.Point("p", 1, 2, 0, 0)}, Bars: []figure.Bar{{Label: "b", Value: 3}}},
		"label,table 1,table 2\ntable,method,J\ntable,\"gradient, <fast>\",-1.5\ntable,a note across both columns,\ntable,'@home,1204\n": samples["table"],
		"series,alpha,beta\ncertified,0.5,0.25\nunstable,1.5,0.25\nunstable,1.5,0.75\n":                                                  samples["map"],
		"series,x,y,cost\ncost,0.5,0.5,1\ncost,1.5,0.5,5\nunstable,2.5,0.5,\n":                                                           samples["field"],
	} {
		if got := string(written(t, "csv", f, "")); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestAPageShowsBarsTableAndPlotOfEveryPriority(t *testing.T) {
	f := figure.Figure{
		Bars:   []figure.Bar{{Label: "the bar", Value: 1, Priority: figure.Detail}},
		Table:  []figure.Row{{Cells: []string{"the row"}, Priority: figure.Fine}},
		Series: []figure.Series{figure.Segment("the line", 0, 0, 1, 1, figure.Main).Optional(figure.Fine).Pin()},
	}
	f.Fit()
	svg := string(written(t, "svg", f.Beside(figure.Pin{Name: "one pin", Figure: f}, figure.Pin{Name: "another", Figure: f}), ""))
	for _, text := range []string{"the bar", "the row", "the line", "one pin", "another"} {
		if !strings.Contains(svg, ">"+text+"<") {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestBareKeepsASeriesNamed(t *testing.T) {
	f := figure.Figure{Title: "rates", Series: []figure.Series{figure.Segment("fast", 0, 0, 1, 1, figure.Main).Unlist()}, Stats: []figure.Stat{{Label: "fast"}}}
	f.Fit()
	if bare := Bare(f); bare.Title != "" || bare.Stats != nil || len(layout.Legend(bare, true)) != 1 || len(layout.Legend(f, true)) != 0 {
		t.Errorf("got %+v from %+v", bare, f)
	}
}

func TestTypeset(t *testing.T) {
	for text, want := range map[string]string{
		"-2.5e-9": "−2.5×10⁻⁹", "κ = 1e12, n": "κ = 10¹², n", "1-2e-6": "1−2×10⁻⁶", "run-3e5.csv": "run-3e5.csv", "heavy-ball": "heavy-ball",
	} {
		if got := typeset(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTheFontHasTheSigns(t *testing.T) {
	ts, err := newTypesetter()
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range "ĴΔΣΩαβγκλρσₛₜᵢⱼ₀₁⁻⁹ᵀᵏᵗẋẍ‖√∇∞≤≥≈≠−×·⋆→…–′⟨⟩✓✗" {
		if glyph, _ := ts.glyph(r); glyph == 0 {
			t.Errorf("no glyph for %c", r)
		}
	}
}

func TestALineUnderAnotherIsDrawnAgainInDashes(t *testing.T) {
	dashed := func(end float64) int {
		f := figure.Figure{Series: []figure.Series{figure.Segment("bound", 0, 0, 1, 1, figure.Bound), figure.Segment("run", 0, 0, 1, end, figure.Main)}}
		f.Fit()
		var page strings.Builder
		if err := Write(&page, "svg", f, ""); err != nil {
			t.Fatal(err)
		}
		return strings.Count(page.String(), "stroke-dasharray")
	}
	if hidden, apart := dashed(1), dashed(0.5); hidden != 1 || apart != 0 {
		t.Errorf("%d dashed lines where one is hidden, and %d where none is", hidden, apart)
	}
}
