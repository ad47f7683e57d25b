package datafile

import (
	"math"
	"slices"
)

// stored is what scipy.sparse.save_npz wrote. After a fault, err holds it and arrays come back empty.
type stored struct {
	*archive
	rows, columns int
	entries       pile[Entry]
	err           error
}

// sparse reads a matrix in any of the five forms that save_npz writes. Entries in one place add up, as in SciPy.
func (a *archive) sparse() (*Table, error) {
	found, err := a.open("format")
	if err != nil {
		return nil, err
	}
	format, _ := found.word()
	s := &stored{archive: a}
	shape, _ := s.array("shape")
	if len(shape) != 2 || slices.Min(shape) < 1 {
		return nil, fault(0, "the sparse array must have two dimensions, and not be empty")
	}
	s.rows, s.columns = int(min(shape[0], math.MaxInt32)), int(min(shape[1], math.MaxInt32))
	if err := checkSparseSize(0, s.rows, s.columns, 0); err != nil {
		return nil, err
	}
	switch format {
	case "csr", "csc", "bsr":
		s.addCompressed(format == "csc")
	case "coo":
		s.addCoordinates()
	case "dia":
		s.addDiagonals()
	default:
		return nil, fault(0, "the sparse format %s is not read: save the matrix's tocsr()", quote(format))
	}
	if s.err != nil {
		return nil, s.err
	}
	all := sortedEntries(&s.entries, s.rows)
	sums := all[:0]
	for _, e := range all {
		if last := len(sums) - 1; last >= 0 && e.samePlace(sums[last]) {
			sums[last].Value += e.Value
			s.require(!math.IsInf(sums[last].Value, 0))
		} else {
			sums = append(sums, e)
		}
	}
	return &Table{Rows: s.rows, Columns: s.columns, Entries: sums, account: account{form: "SciPy's sparse .npz"}}, s.err
}

func (s *stored) array(name string) (values []float64, shape []int) {
	var found *array
	if s.err == nil {
		found, s.err = s.open(name)
	}
	if s.err == nil && found.size() > MaxEntries {
		s.err = tooManyEntries(0)
	}
	if s.err != nil {
		return nil, nil
	}
	values, err := found.numbers()
	s.err = inArray(name, err)
	return values, found.shape
}

func (s *stored) require(holds bool) bool {
	if !holds && s.err == nil {
		s.err = fault(0, "the arrays of the sparse matrix do not fit together: save it again with scipy.sparse.save_npz")
	}
	return s.err == nil
}

func (s *stored) add(i, j, x float64) {
	if s.require(0 <= i && i < float64(s.rows) && 0 <= j && j < float64(s.columns)) && x != 0 {
		s.entries.add(Entry{Row: int32(i), Column: int32(j), Value: x})
	}
}

// addCompressed takes rows or columns of entries, or rows of blocks.
func (s *stored) addCompressed(byColumn bool) {
	data, shape := s.array("data")
	indices, _ := s.array("indices")
	starts, _ := s.array("indptr")
	height, width := 1, 1
	if len(shape) == 3 {
		height, width = shape[1], shape[2]
	}
	if !s.require(len(data) == len(indices)*height*width && len(starts) > 1 && slices.IsSorted(starts) &&
		starts[0] == 0 && starts[len(starts)-1] <= float64(len(indices))) {
		return
	}
	for line := range len(starts) - 1 {
		for k := int(starts[line]) * height * width; k < int(starts[line+1])*height*width; k++ {
			i, j := float64(line*height+k/width%height), indices[k/width/height]*float64(width)+float64(k%width)
			if byColumn {
				i, j = j, i
			}
			s.add(i, j, data[k])
		}
	}
}

func (s *stored) addCoordinates() {
	data, _ := s.array("data")
	rows, _ := s.array("row")
	columns, _ := s.array("col")
	if s.require(len(rows) == len(data) && len(columns) == len(data)) {
		for k, x := range data {
			s.add(rows[k], columns[k], x)
		}
	}
}

// addDiagonals takes rows of data that are indexed by column, and padded where a diagonal leaves the matrix.
func (s *stored) addDiagonals() {
	data, shape := s.array("data")
	offsets, _ := s.array("offsets")
	if !s.require(len(shape) == 2 && shape[0] == len(offsets)) {
		return
	}
	for k, x := range data {
		j := float64(k % shape[1])
		if i := j - offsets[k/shape[1]]; 0 <= i && i < float64(s.rows) && j < float64(s.columns) {
			s.add(i, j, x)
		}
	}
}
