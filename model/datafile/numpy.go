package datafile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// readNumPy reads a .npy array of real numbers with one or two dimensions.
func readNumPy(in *bufio.Reader) (*table, error) {
	header, err := readNumPyHeader(in)
	if err != nil {
		return nil, err
	}
	t := &table{rows: 1, columns: 1}
	switch shape := header.Descr.Shape; len(shape) {
	case 2:
		t.rows, t.columns = shape[0], shape[1]
	case 1:
		t.rows = shape[0]
	default:
		return nil, fault(0, "the array has %s: save a list or a matrix, reshaped to (n,) or (n, n)", count(len(shape), "dimension"))
	}
	if t.rows < 1 || t.columns < 1 {
		return nil, fault(0, "the array is empty")
	}
	if err := checkSize(0, t.rows, t.columns); err != nil {
		return nil, err
	}
	dtype := strings.Trim(header.Descr.Type, `'"`)
	element, ok := elements[strings.TrimLeft(dtype, "<>|=")]
	if !ok {
		return nil, fault(0, "the array's type %s is not read: save it as real numbers, with x.real.astype(float)", quote(dtype))
	}
	t.form, t.entries = ".npy of "+element.name, make([]float64, t.rows*t.columns)
	t.integers = !strings.HasPrefix(element.name, "float")

	// Decoded here because npyio reads one element a call, and takes a short file for a whole one.
	block := make([]byte, 4096*element.size)
	for k := 0; k < len(t.entries); {
		block = block[:min(len(block), (len(t.entries)-k)*element.size)]
		if n, err := io.ReadFull(in, block); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fault(0, "the file ends after %d of its %d entries: is it cut short?", k+n/element.size, len(t.entries))
		} else if err != nil {
			return nil, err
		}
		for rest := block; len(rest) > 0; rest, k = rest[element.size:], k+1 {
			var word [8]byte
			copy(word[:], rest[:element.size])
			bits := binary.LittleEndian.Uint64(word[:])
			if dtype[0] == '>' {
				bits = binary.BigEndian.Uint64(word[:]) >> (64 - 8*element.size)
			}
			x, at := element.value(bits), k
			if header.Descr.Fortran {
				at = k%t.rows*t.columns + k/t.rows
			}
			if t.entries[at] = x; math.IsNaN(x) || math.IsInf(x, 0) {
				return nil, fault(0, "row %d holds %v: every entry must be a finite number", at/t.columns+1, x)
			}
		}
	}
	if _, err := in.Peek(1); err == nil {
		return nil, fault(0, "more data follows the array: save one array to a file")
	}
	return t, nil
}

// readNumPyHeader guards npyio, which allocates the length that a header claims and panics on a damaged one.
func readNumPyHeader(in *bufio.Reader) (header npy.Header, err error) {
	damagedHeader := fault(0, "the .npy header is damaged or cut short: save the array again with numpy.save")
	start, _ := in.Peek(12)
	if len(start) < 12 || start[6] != 1 && binary.LittleEndian.Uint32(start[8:]) > math.MaxUint16 {
		return header, damagedHeader
	}
	defer func() {
		if recover() != nil {
			err = damagedHeader
		}
	}()
	r, err := npy.NewReader(in)
	if err != nil {
		return header, damagedHeader
	}
	return r.Header, nil
}

var elements = map[string]struct {
	name  string
	size  int
	value func(bits uint64) float64
}{
	"f8": {"float64", 8, math.Float64frombits},
	"f4": {"float32", 4, func(bits uint64) float64 { return float64(math.Float32frombits(uint32(bits))) }},
	"i8": {"int64", 8, integer[int64]},
	"i4": {"int32", 4, integer[int32]},
	"i2": {"int16", 2, integer[int16]},
	"i1": {"int8", 1, integer[int8]},
	"u8": {"uint64", 8, integer[uint64]},
	"u4": {"uint32", 4, integer[uint64]},
	"u2": {"uint16", 2, integer[uint64]},
	"u1": {"uint8", 1, integer[uint64]},
	"b1": {"bool", 1, integer[uint64]},
}

func integer[T int8 | int16 | int32 | int64 | uint64](bits uint64) float64 { return float64(T(bits)) }
