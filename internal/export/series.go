package export

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
)

// Columns are paler than bars, since lines run over them.
const columnStrength, barStrength = 0.5, 0.8

// runs places the points, and cuts them at each gap.
func (fr frame) runs(xs, ys []float64) (runs [][]vg.Point) {
	var run []vg.Point
	for i := range min(len(xs), len(ys)) {
		if at, ok := fr.point(xs[i], ys[i]); ok {
			run = append(run, at)
		} else if run != nil {
			runs, run = append(runs, run), nil
		}
	}
	if run != nil {
		runs = append(runs, run)
	}
	return runs
}

// drawField fills each shade as one path that laps a little over its neighbours, so that no seams show.
func (fr frame) drawField(f *figure.Field) {
	corner := func(col, row int) vg.Point {
		at, _ := fr.point(max(fr.x.Min, f.X.At(float64(col)/float64(f.Cols))), max(fr.y.Min, f.Y.At(float64(row)/float64(f.Rows))))
		return vg.Point{X: max(fr.Min.X, min(at.X, fr.Max.X)), Y: max(fr.Min.Y, min(at.Y, fr.Max.Y))}
	}
	lap := vg.Point{X: 0.2, Y: 0.2}
	paths := make([]vg.Path, len(f.Shades))
	for from, to := 0, 0; from < len(f.Values); from = to {
		shade, row := f.ShadeOf(from), from/f.Cols
		for to < len(f.Values) && to/f.Cols == row && f.ShadeOf(to) == shade {
			to++
		}
		if shade >= 0 {
			paths[shade] = append(paths[shade], vg.Rectangle{Min: corner(from-row*f.Cols, row).Sub(lap), Max: corner(to-row*f.Cols, row+1).Add(lap)}.Path()...)
		}
	}
	for shade, path := range paths {
		fill(fr, shadeTint(f.Shades[shade]), path)
	}
	fr.drawBorders(f)
}

// drawRegion draws the series that are tints. They go under all the others, which they would hide.
func (fr frame) drawRegion(s figure.Series) {
	tinted := func(corners []vg.Point) { fr.FillPolygon(regionTint(s.Role), fr.ClipPolygonXY(corners)) }
	switch s.Kind {
	case figure.Area:
		tinted(slices.Concat(fr.runs(s.X, s.Y)...))
	case figure.Band:
		var there, back []vg.Point
		flush := func() {
			slices.Reverse(back)
			tinted(append(there, back...))
			there, back = nil, nil
		}
		for i := range min(len(s.X), len(s.Y), len(s.Y2)) {
			one, ok := fr.point(s.X[i], s.Y[i])
			if other, also := fr.point(s.X[i], s.Y2[i]); ok && also {
				there, back = append(there, one), append(back, other)
			} else {
				flush()
			}
		}
		flush()
	}
}

func (fr frame) drawSeries(s figure.Series) {
	runs := fr.runs(s.X, s.Y)
	switch s.Kind {
	case figure.Line, figure.Trace:
		fr.StrokeLines(lineOf(s), fr.ClipLinesXY(runs...)...)
		for _, run := range runs {
			if len(run) == 1 && fr.holds(run[0]) {
				fill(fr, inks[s.Role], circle(run[0], lineOf(s).Width))
			}
		}
	case figure.Columns:
		if s.Dashed {
			fr.StrokeLines(lineOf(s), fr.ClipLinesXY(runs...)...)
		}
	case figure.Band: // its edges show even where a later tint covers it
		edge := draw.LineStyle{Color: tint(s.Role, 0.45), Width: 0.4}
		fr.StrokeLines(edge, fr.ClipLinesXY(append(runs, fr.runs(s.X, s.Y2)...)...)...)
	case figure.Marks:
		for _, at := range slices.Concat(runs...) {
			if fr.holds(at) {
				drawMark(fr.Canvas, s, at)
			}
		}
	case figure.Dots:
		var cloud vg.Path
		for _, at := range slices.Concat(runs...) {
			if fr.holds(at) {
				cloud = append(cloud, regular(at, 0.9, 6, 0)...)
			}
		}
		fill(fr, inks[s.Role], cloud)
	}
}

// dotsAsMarks makes marks of dots that are too few to be seen as a cloud.
func dotsAsMarks(s figure.Series) figure.Series {
	if s.Kind == figure.Dots && len(s.X) <= 20 {
		s.Kind, s.Marker = figure.Marks, figure.Bullet
	}
	return s
}

// drawColumns makes all columns as wide as the usual gap between them allows.
func (fr frame) drawColumns(tops []vg.Point, role figure.Role) {
	gaps := []vg.Length{20}
	for i := 1; i < len(tops); i++ {
		gaps = append(gaps, tops[i].X-tops[i-1].X)
	}
	slices.Sort(gaps)
	half := max(0.4, min(0.4*gaps[len(gaps)/4], 8))
	var path vg.Path
	for _, top := range tops {
		if top.Y > fr.Min.Y && fr.holds(vg.Point{X: top.X, Y: fr.Min.Y}) {
			path = append(path, box(max(top.X-half, fr.Min.X), fr.Min.Y, min(top.X+half, fr.Max.X), min(top.Y, fr.Max.Y)).Path()...)
		}
	}
	fill(fr, tint(role, columnStrength), path)
}
