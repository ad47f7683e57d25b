package datafile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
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

// readNumPy reads a .npy array of real numbers with up to two dimensions.
func readNumPy(in *source) (*Table, error) {
	header := readNumPyHeader(in)
	dtype, fortran, shape := numpyType().FindStringSubmatch(header), numpyOrder().FindStringSubmatch(header), numpyShape().FindStringSubmatch(header)
	if dtype == nil || fortran == nil || shape == nil {
		return nil, fault(0, "the .npy header is damaged or cut short: save the array again with numpy.save")
	}
	sides := strings.FieldsFunc(shape[1], func(c rune) bool { return c < '0' || c > '9' })
	if len(sides) > 2 {
		return nil, fault(0, "the array has %d dimensions: save a list or a matrix, reshaped to (n,) or (n, n)", len(sides))
	}
	sides = append(sides, "1", "1")
	t := &Table{Rows: wholeNumber(sides[0]), Columns: wholeNumber(sides[1])}
	if t.Rows < 1 || t.Columns < 1 {
		return nil, fault(0, "the array is empty")
	}
	if err := checkSize(0, t.Rows, t.Columns); err != nil {
		return nil, err
	}
	kind := slices.IndexFunc(numpyElements, func(e numpyElement) bool { return slices.Contains(e.names, dtype[2]) })
	if kind < 0 {
		return nil, fault(0, "the array's type %s is not read: save it as real numbers, with x.real.astype(float)", quote(dtype[1]+dtype[2]))
	}
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[1] == ">" {
		order = binary.BigEndian
	}
	t.form, t.Values = ".npy of "+numpyElements[kind].names[0], make([]float64, t.Rows*t.Columns)
	for block := range slices.Chunk(t.Values, 4096) {
		if err := numpyElements[kind].read(in, order, block); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fault(0, "the file ends before the last of its %d entries: is it cut short?", len(t.Values))
		} else if err != nil {
			return nil, err
		}
	}
	if _, err := in.Peek(1); err == nil {
		return nil, fault(0, "more data follows the array: save one array to a file")
	}
	if fortran[1] == "True" {
		t.Values = mat.DenseCopyOf(mat.NewDense(t.Columns, t.Rows, t.Values).T()).RawMatrix().Data
	}
	if k := slices.IndexFunc(t.Values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); k >= 0 {
		return nil, fault(0, "row %d holds %v: every entry must be a finite number", k/t.Columns+1, t.Values[k])
	}
	return t, nil
}

// readNumPyHeader returns the dictionary, or as much of it as there is. Its length takes two bytes in
// version 1, and four in later ones.
func readNumPyHeader(in *source) string {
	start := []byte(in.start + "\x00\x00\x00\x00\x00\x00")
	skip, length := 12, int64(binary.LittleEndian.Uint32(start[8:]))
	if start[6] == 1 {
		skip, length = 10, length&math.MaxUint16
	}
	_, _ = in.Discard(skip)
	header, _ := io.ReadAll(io.LimitReader(in, min(length, 1<<20)))
	return string(header)
}
