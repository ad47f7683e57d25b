// Package datafile reads the user's own data: eigenvalues, matrices, graphs and objects of named matrices.
//
// It works on a reader and a name and never opens a file. The form is told from the content, not from the
// name. Every fault of the data is an *Error: one line with the name, the line and the cause.
package datafile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rhoscope/model"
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

// Error is a fault of the data.
type Error struct {
	Name  string
	Line  int // from 1, or 0 when no single line is at fault
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return model.Printable(e.Name + ": " + e.Cause)
	}
	return model.Printable(fmt.Sprintf("%s, line %d: %s", e.Name, e.Line, e.Cause))
}

// fault makes an error whose Name is filled in by named.
func fault(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// named attaches the file's name to err. Cancellation passes unchanged.
func named(name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{name, e.Line, e.Cause}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return &Error{Name: name, Cause: err.Error()}
}

// quote shows the start of a piece of the file in a message.
func quote(text string) string {
	const most = 32
	if start := fmt.Sprintf("%.*s", most, text); len(start) < len(text) {
		text = start + "…"
	}
	return strconv.QuoteToGraphic(text)
}

// count writes "1 row" or "2 rows".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// metered is a reader that stops at a limit or when its context is done, and reports progress.
type metered struct {
	ctx               context.Context
	r                 io.Reader
	read, size, limit int64 // size is 0 when it is not known
	progress          func(done float64)
}

func meter(ctx context.Context, r io.Reader, limit int64, progress func(done float64)) *metered {
	m := &metered{ctx: ctx, r: r, limit: limit, progress: progress}
	switch r := r.(type) {
	case interface{ Stat() (fs.FileInfo, error) }:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			m.size = info.Size()
		}
	case interface{ Size() int64 }:
		m.size = r.Size()
	}
	if m.size == 0 {
		m.r = &interruptible{ctx: ctx, r: r}
	}
	return m
}

func (m *metered) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p[:min(len(p), 1<<18)])
	if m.read += int64(n); max(m.read, m.size) > m.limit {
		return 0, fault(0, "the file is too large: the limit is %d MB", m.limit>>20)
	}
	if m.size > 0 && m.progress != nil {
		m.progress(min(1, float64(m.read)/float64(m.size)))
	}
	return n, err
}

// interruptible gives up on a read when its context is done. A pipe or a keyboard may never answer.
type interruptible struct {
	ctx    context.Context
	r      io.Reader
	buffer []byte // a read that was given up may still write to it
}

func (in *interruptible) Read(p []byte) (int, error) {
	var n int
	in.buffer = slices.Grow(in.buffer, len(p))
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = in.r.Read(in.buffer[:len(p)])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, in.buffer[:n]), err
	case <-in.ctx.Done():
		return 0, in.ctx.Err()
	}
}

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
