package datafile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
)

const numpyMagic = "\x93NUMPY"

// The header is a Python dictionary, with its keys in any order and spacing (numpy.lib.format).
var (
	numpyType  = pattern(`['"]descr['"]\s*:\s*(?:u?['"]([<>|=]?)([^'"]*)|\[)`)
	numpyOrder = pattern(`['"]fortran_order['"]\s*:\s*(True|False)`)
	numpyShape = pattern(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
)

type numpyElement struct {
	names []string // those that numpy.dtype knows on every system, the plainest first
	read  func(r io.Reader, order binary.ByteOrder, into []float64) error
}

var numpyElements = []numpyElement{
	{[]string{"float64", "f8", "d", "double", "float"}, readAs[float64]},
	{[]string{"float32", "f4", "f", "single"}, readAs[float32]},
	{[]string{"int64", "i8", "q"}, readAs[int64]}, {[]string{"uint64", "u8", "Q"}, readAs[uint64]},
	{[]string{"int32", "i4", "i"}, readAs[int32]}, {[]string{"uint32", "u4", "I"}, readAs[uint32]},
	{[]string{"int16", "i2", "h"}, readAs[int16]}, {[]string{"uint16", "u2", "H"}, readAs[uint16]},
	{[]string{"int8", "i1", "b"}, readAs[int8]}, {[]string{"uint8", "u1", "B"}, readAs[uint8]},
	{[]string{"bool", "b1", "?"}, readAs[uint8]},
}

func readAs[T float64 | float32 | int64 | int32 | int16 | int8 | uint64 | uint32 | uint16 | uint8](r io.Reader, order binary.ByteOrder, into []float64) error {
	block := make([]T, len(into))
	err := binary.Read(r, order, block)
	for i, x := range block {
		into[i] = float64(x)
	}
	return err
}

// array is a .npy file whose header has been read.
type array struct {
	body        io.Reader
	shape       []int
	order, kind string // the two parts of its type, as in <f8
	fortran     bool
}

// openArray reads the header. Its length takes two bytes in version 1, and four in later ones.
func openArray(r io.Reader) (*array, error) {
	var start [12]byte
	_, err := io.ReadFull(r, start[:10])
	if err == nil && start[6] != 1 {
		_, err = io.ReadFull(r, start[10:])
	}
	var header []byte
	if err == nil && string(start[:6]) == numpyMagic {
		header, err = io.ReadAll(io.LimitReader(r, min(int64(binary.LittleEndian.Uint32(start[8:])), 1<<20)))
	}
	if err != nil && !isEnd(err) {
		return nil, err
	}
	dtype, fortran, shape := numpyType().FindSubmatch(header), numpyOrder().FindSubmatch(header), numpyShape().FindSubmatch(header)
	if dtype == nil || fortran == nil || shape == nil {
		return nil, fault(0, "the .npy header is damaged or cut short: save the array again with numpy.save")
	}
	a := &array{body: r, order: string(dtype[1]), kind: string(dtype[2]), fortran: string(fortran[1]) == "True"}
	for _, side := range strings.FieldsFunc(string(shape[1]), func(c rune) bool { return c < '0' || c > '9' }) {
		a.shape = append(a.shape, wholeNumber(side))
	}
	return a, nil
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// size is the number of entries, as a float so that it cannot overflow.
func (a *array) size() float64 {
	size := 1.0
	for _, side := range a.shape {
		size *= float64(uint(side))
	}
	return size
}

func (a *array) element() int {
	return slices.IndexFunc(numpyElements, func(e numpyElement) bool { return slices.Contains(e.names, a.kind) })
}

// word returns the text of an array that is one short string of ASCII, in bytes or in UTF-32.
func (a *array) word() (text string, is bool) {
	if a.size() != 1 || !strings.HasPrefix(a.kind, "S") && !strings.HasPrefix(a.kind, "U") {
		return "", false
	}
	stored, err := io.ReadAll(io.LimitReader(a.body, 256))
	return strings.ReplaceAll(string(stored), "\x00", ""), err == nil
}

// numbers reads the entries, with the last index running fastest. The caller has checked the size.
func (a *array) numbers() ([]float64, error) {
	element := a.element()
	if element < 0 {
		how := "x.real.astype(float)"
		if strings.HasPrefix(a.kind, "S") || strings.HasPrefix(a.kind, "U") {
			how = "numpy.unique(x, return_inverse=True)[1] if they are classes"
		} else if a.kind == "O" {
			how = "x.toarray() if it is sparse, or else x.astype(float)"
		}
		return nil, fault(0, "the array's type %s is not read: save it as real numbers, with %s", quote(a.order+a.kind), how)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if a.order == ">" {
		order = binary.BigEndian
	}
	values := make([]float64, int(a.size()))
	var read tidier
	for block := range slices.Chunk(values, 4096) {
		read.add(len(block))
		if err := numpyElements[element].read(a.body, order, block); isEnd(err) {
			return nil, fault(0, "the file ends before the last of its %d entries: is it cut short?", len(values))
		} else if err != nil {
			return nil, err
		}
	}
	if _, err := io.ReadFull(a.body, make([]byte, 1)); err == nil {
		return nil, fault(0, "more data follows the array: save one array to a file")
	} else if !isEnd(err) { // such as a wrong checksum
		return nil, err
	}
	if a.fortran && len(a.shape) > 1 {
		values = a.byRows(values)
	}
	if k := slices.IndexFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); k >= 0 {
		return nil, fault(0, "row %d holds %v: every entry must be a finite number", k/(len(values)/append(a.shape, 1)[0])+1, values[k])
	}
	return values, nil
}

// byRows reorders entries whose first index runs fastest.
func (a *array) byRows(stored []float64) []float64 {
	values := make([]float64, len(stored))
	for k, x := range stored {
		at := 0
		for _, side := range a.shape {
			at, k = at*side+k%side, k/side
		}
		values[at] = x
	}
	return values
}

// shapeCheck refuses a table before its numbers are read.
type shapeCheck func(at, rows, columns int) error

// table reads an array of up to two dimensions. A list becomes a column.
func (a *array) table(fits shapeCheck) (*Table, error) {
	if len(a.shape) > 2 {
		return nil, fault(0, "the array has %d dimensions: save a list or a matrix, reshaped to (n,) or (n, n)", len(a.shape))
	}
	sides := slices.Concat(a.shape, []int{1, 1})
	t := &Table{Rows: sides[0], Columns: sides[1]}
	if t.Rows < 1 || t.Columns < 1 {
		return nil, fault(0, "the array is empty")
	}
	err := fits(0, t.Rows, t.Columns)
	if err != nil {
		return nil, err
	}
	if t.Values, err = a.numbers(); err != nil {
		return nil, err
	}
	t.form = ".npy of " + numpyElements[a.element()].names[0]
	return t, nil
}

// readNumPy reads a .npy array of real numbers with up to two dimensions.
func readNumPy(r io.Reader, fits shapeCheck) (*Table, error) {
	a, err := openArray(r)
	if err != nil {
		return nil, err
	}
	return a.table(fits)
}
