package sparse

import (
	"context"
	"slices"

	"rhoscope/dynamics/parallel"
)

const (
	panelWidth = 48
	leafRows   = 16
	// mostFactor is the number of entries that a factor may have. The lower triangle of denseRows fits.
	mostFactor = 55_000_000
)

// dissection orders the rows by George's nested dissection: a separator comes after the pieces that it parts. The
// factor then falls into dense panels of neighbouring columns.
type dissection struct {
	a       *Matrix
	place   []int32 // of each row in that order
	panelOf []int32 // each place
	panels  []panel
	entries int // of the factor
}

// panel lists the places at which some columns of the factor have entries. The first width are those columns' own.
type panel struct {
	places []int32
	width  int
}

// dissect returns nil if the factor would be too large.
func (a *Matrix) dissect(ctx context.Context) *dissection {
	n := a.rows()
	d := &dissection{a: a, place: make([]int32, n), panelOf: make([]int32, n)}
	s := separator{a: a, level: make([]int32, n)}
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	var groups [][]int32 // from the last to the first
	for pieces, least := s.pieces(all), 0; len(pieces) > 0; {
		piece := pieces[len(pieces)-1]
		cut, rest := s.cut(piece)
		groups, pieces = append(groups, cut), append(pieces[:len(pieces)-1], s.pieces(rest)...)
		least += len(cut) * len(cut) / 2
		if least > mostFactor || s.visited > 500*len(a.values) || parallel.Checkpoint(ctx) != nil {
			return nil
		}
	}
	var columns [][]int32
	placed := int32(0)
	for _, group := range slices.Backward(groups) {
		for some := range slices.Chunk(group, panelWidth) {
			for _, row := range some {
				d.place[row], d.panelOf[placed] = placed, int32(len(columns))
				placed++
			}
			columns = append(columns, some)
		}
	}
	if !d.fill(columns) {
		return nil
	}
	return d
}

// fill makes the panels of these columns. Each hands its other places on to the panel of the first of them.
func (d *dissection) fill(columns [][]int32) (fits bool) {
	handed := make([][]int32, len(columns))
	for k, some := range columns {
		places := handed[k]
		for _, row := range some {
			neighbours, _ := d.a.row(int(row))
			for _, j := range neighbours {
				if d.place[j] >= d.place[row] {
					places = append(places, d.place[j])
				}
			}
		}
		slices.Sort(places)
		places, handed[k] = slices.Clone(slices.Compact(places)), nil
		d.panels, d.entries = append(d.panels, panel{places, len(some)}), d.entries+len(places)*max(4, len(some))
		if d.entries > mostFactor {
			return false
		}
		if others := places[len(some):]; len(others) > 0 {
			handed[d.panelOf[others[0]]] = append(handed[d.panelOf[others[0]]], others...)
		}
	}
	return true
}

// separator cuts pieces of a graph along the levels of a breadth-first search.
type separator struct {
	a       *Matrix
	level   []int32 // unreached for the rows that are being searched, and otherwise not negative
	visited int     // entries
}

const unreached = -1

func (s *separator) open(rows []int32) {
	for _, row := range rows {
		s.level[row] = unreached
	}
}

// search returns the open rows that a root is joined to, by level.
func (s *separator) search(root int32) []int32 {
	found := []int32{root}
	s.level[root] = 0
	for k := 0; k < len(found); k++ {
		neighbours, _ := s.a.row(int(found[k]))
		s.visited += len(neighbours)
		for _, j := range neighbours {
			if s.level[j] == unreached {
				found, s.level[j] = append(found, j), s.level[found[k]]+1
			}
		}
	}
	return found
}

// pieces returns the connected pieces of some rows. The last row of each is far from its first.
func (s *separator) pieces(rows []int32) (all [][]int32) {
	s.open(rows)
	for _, row := range rows {
		if s.level[row] == unreached {
			all = append(all, s.search(row))
		}
	}
	return all
}

// cut takes the level that is smallest for the sizes of its two sides, or the whole of a small or a dense piece.
func (s *separator) cut(piece []int32) (cut, rest []int32) {
	if len(piece) <= leafRows {
		return piece, nil
	}
	for range 2 {
		s.open(piece)
		piece = s.search(piece[len(piece)-1])
	}
	best, bestLevel := 0.0, int32(0)
	for first, end := 1, 1; first < len(piece); first = end {
		for end < len(piece) && s.level[piece[end]] == s.level[piece[first]] {
			end++
		}
		if worth := float64(first) * float64(len(piece)-end) / float64(end-first); worth > best {
			best, bestLevel = worth, s.level[piece[first]]
		}
	}
	if best == 0 {
		return piece, nil
	}
	for _, row := range piece {
		neighbours, _ := s.a.row(int(row))
		if s.level[row] == bestLevel && slices.ContainsFunc(neighbours, func(j int32) bool { return s.level[j] == bestLevel+1 }) {
			cut = append(cut, row)
		} else {
			rest = append(rest, row)
		}
	}
	for _, row := range cut {
		s.level[row] = 0 // so that it is never taken for a level of a later piece
	}
	return cut, rest
}
