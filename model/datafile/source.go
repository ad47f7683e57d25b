// Package datafile reads the user's own data: eigenvalues, matrices, graphs and objects of named matrices.
//
// It works on a reader and a name and never opens a file. The form is told from the content, not from the
// name. Every fault of the data is an *Error: one line with the name, the line and the cause.
package datafile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Input past one of these limits is refused as soon as it is seen.
const (
	MaxBytes       = 256 << 20  // of a file
	MaxRows        = 4000       // of a matrix, and the nodes of a graph
	MaxEigenvalues = 10_000_000 // in a list
	maxLineBytes   = 32 << 20
	maxIdleLines   = 1 << 21   // blank lines and comments in a row; a spreadsheet has half as many rows
	maxIdleEdges   = 2_000_000 // loops and repeats, besides listing each edge both ways
)

// decoded drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}

type format int

const (
	delimited format = iota
	jsonList
	matrixMarket
	numpyArray
)

// open tells the format from the first bytes.
func open(r io.Reader) (*bufio.Reader, format, error) {
	in := bufio.NewReaderSize(decoded(r), 1<<16)
	start, err := in.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	text := strings.ToLower(string(bytes.TrimSpace(start)))
	firstLine, rest, _ := strings.Cut(text, "\n")
	switch {
	case bytes.HasPrefix(start, []byte("\x93NUMPY")):
		return in, numpyArray, nil
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return nil, 0, fault(0, "this is a zip archive, such as .npz or .xlsx: save one array as .npy, or one sheet as CSV")
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return nil, 0, fault(0, "the file is compressed: unpack it with gunzip first")
	case bytes.IndexByte(start, 0) >= 0:
		return nil, 0, fault(0, "the file is neither text nor NumPy's .npy: save it as CSV, JSON, Matrix Market or .npy")
	case strings.HasPrefix(text, "{"):
		return nil, 0, fault(0, "the file holds a JSON object: save the list or the list of rows alone")
	case isComment(firstLine) && strings.HasPrefix(rest, "["):
		return nil, 0, fault(1, "JSON has no comments or code fences: remove %s", quote(firstLine))
	case strings.HasPrefix(text, "["):
		return in, jsonList, nil
	case strings.Contains(firstLine, "matrixmarket matrix") || strings.HasPrefix(strings.TrimLeft(text, "% "), "matrixmarket"):
		return in, matrixMarket, nil
	}
	return in, delimited, nil
}

// lazyPattern is a regular expression that is compiled on first use, to keep the program's start quick.
type lazyPattern func() *regexp.Regexp

func pattern(expression string) lazyPattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p lazyPattern) MatchString(text string) bool { return p().MatchString(text) }

// span maps the progress of one stage onto its part of the whole. progress may be nil.
func span(progress func(float64), from, to float64) func(float64) {
	return func(done float64) {
		if progress != nil {
			progress(from + done*(to-from))
		}
	}
}
