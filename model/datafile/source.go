// Package datafile reads the user's own data: tables, dense or sparse matrices, graphs, and objects of
// named matrices.
//
// It works on a reader and a name and never opens a file. The form is told from the content, not from the
// name. Every fault of the data is one line with the name, the line and the cause.
package datafile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Input past one of these limits is refused as soon as it is seen.
const (
	MaxBytes       = 256 << 20  // of a file
	MaxRows        = 4000       // of a matrix
	MaxEigenvalues = 10_000_000 // in a list
	maxIdleLines   = 1 << 21    // blank lines and comments in a row; a spreadsheet has half as many rows
	maxIdleEdges   = 2_000_000  // rows, besides one for each pair of nodes in each direction
)

// source is a file's content without a byte-order mark, and in UTF-8 if the mark announced UTF-16.
type source struct {
	*bufio.Reader
	ctx   context.Context
	start string // the first bytes, from which the format is told
}

// read gives at most limit bytes of a file to parse, and puts its name in any fault. progress may be nil.
func read[T any](ctx context.Context, name string, r io.Reader, limit int64, progress func(float64), parse func(*source) (*T, error)) (*T, error) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	size := sizeOf(r)
	r = &meter{ctx: ctx, r: r, limit: limit, size: size, progress: progress}
	if size == 0 {
		r = relay(ctx, r)
	}
	in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
	start, err := in.Peek(1 << 14)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, Named(name, err)
	}
	data, err := parse(&source{in, ctx, string(start)})
	if err != nil {
		return nil, Named(name, err)
	}
	return data, nil
}

// relay reads a pipe so that one that never answers can be given up. After a first stretch, by which nonsense
// has been refused, it reads to the end: an endless pipe then reaches the limit long before it could be parsed.
func relay(ctx context.Context, r io.Reader) io.Reader {
	const firstStretch = 4 << 20
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	go func() {
		var rest []io.Reader
		_, err := io.CopyN(in, r, firstStretch)
		for err == nil {
			var n int
			chunk := make([]byte, 1<<20)
			n, err = io.ReadFull(r, chunk)
			rest = append(rest, bytes.NewReader(chunk[:n]))
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			_, err = io.Copy(in, io.MultiReader(rest...))
		}
		in.CloseWithError(err)
	}()
	return out
}

// sizeOf is the length of a file, or 0 when it is not known.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	case interface{ Size() int64 }:
		return r.Size()
	}
	return 0
}

// meter is a reader that stops at a limit or when its context is done, and reports progress.
type meter struct {
	ctx               context.Context
	r                 io.Reader
	read, size, limit int64
	progress          func(done float64)
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.read += int64(n)
	if max(m.read, m.size) > m.limit {
		return 0, fault(0, "the file is too large: the limit is %d MB", m.limit>>20)
	}
	if m.size > 0 && m.progress != nil {
		m.progress(min(1, float64(m.read)/float64(m.size)))
	}
	return n, err
}
