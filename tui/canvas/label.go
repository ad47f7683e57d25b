package canvas

import "rhoscope/model/figure"

// label writes text beside its point: on the side asked for if that is free of marks and other
// labels, else on the first free side.
func (r *raster) label(l figure.Label) {
	col, row, inside := r.cellOf(l.X, l.Y)
	if !inside {
		return
	}
	width := r.Width(l.Text)
	centred := max(0, min(col-width/2, r.W-width))
	places := [...]struct{ col, row int }{
		figure.Right: {col + 1, row}, figure.Left: {col - width, row},
		figure.Above: {centred, row - 1}, figure.Below: {centred, row + 1}, figure.Centre: {centred, row},
	}
	for _, side := range []figure.Side{l.Side, figure.Below, figure.Above, figure.Right, figure.Left} {
		if at := places[side]; r.free(at.col, at.row, width, false) {
			r.claim(at.col, at.row, l.Text, Ink(l.Role))
			return
		}
	}
}

// cornerLabel names the vertical axis inside the top left of the plot, if no curve is in the way.
func (r *raster) cornerLabel(text string) {
	if r.free(0, 0, r.Width(text), true) {
		r.claim(0, 0, text, Ink(figure.Plain))
	}
}

func (r *raster) free(col, row, width int, blank bool) bool {
	for i := col; i < col+width; i++ {
		if c := r.at(i, row); c == nil || r.taken[row*r.W+i] || blank && r.dots[row*r.W+i] != 0 && c.style.Role != figure.Faint {
			return false
		}
	}
	return true
}

func (r *raster) claim(col, row int, text string, style Style) {
	for end := r.Write(col, row, text, style); col < end; col++ {
		r.taken[row*r.W+col] = true
	}
}
