// Package datafile reads the user's own data: tables, dense or sparse matrices, graphs, and objects of
// named matrices.
//
// It works on a reader and a name and never opens a file. The form is told from the content, not from the
// name. Every fault of the data is one line with the name, the line and the cause.
package datafile

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Input past one of these limits is refused as soon as it is seen.
const (
	MaxBytes       = 1 << 30 // of a file, once unpacked
	MaxRows        = 10_000  // of a dense matrix
	MaxSparseRows  = 1_000_000
	MaxEntries     = 20_000_000 // that the file of a sparse matrix or a graph holds
	MaxEigenvalues = 10_000_000 // in a list
	maxHeldBytes   = 256 << 20  // of a line of text, or of a table in JSON
	maxIdleLines   = 1 << 21    // blank lines and comments in a row; a spreadsheet has half as many rows
	maxIdleEdges   = 2_000_000  // rows, besides one for each pair of nodes in each direction
)

// source is a file's content, unpacked if it is a .gz, without a byte-order mark, and in UTF-8 if the mark announced UTF-16.
type source struct {
	*bufio.Reader
	ctx      context.Context
	start    string             // the first bytes, from which the format is told
	file     io.Reader          // as it was given
	limit    int64              // on its bytes
	progress func(done float64) // or nil
}

// read gives at most limit bytes of a file to parse, and puts its name in any fault. progress may be nil.
func read[T any](ctx context.Context, name string, r io.Reader, limit int64, progress func(float64), parse func(*source) (*T, error)) (*T, error) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	size := sizeOf(r)
	var content io.Reader = &meter{ctx: ctx, r: r, limit: limit, size: size, progress: progress}
	if size == 0 {
		content = relay(ctx, content)
	}
	raw := bufio.NewReaderSize(content, 1<<16)
	magic, err := raw.Peek(len(gzipMagic))
	content = raw
	if string(magic) == gzipMagic {
		content, err = gunzip(ctx, raw, r, size, limit)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, Named(name, err)
	}
	in := bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(transform.Nop)), 1<<16)
	start, err := in.Peek(1 << 14)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, Named(name, err)
	}
	data, err := parse(&source{in, ctx, string(start), r, limit, progress})
	if err != nil {
		return nil, Named(name, err)
	}
	return data, nil
}

// relay reads a pipe so that one that never answers can be given up. After a first stretch, by which nonsense
// has been refused, it reads as far ahead as it can: an endless pipe then reaches the limit long before it could be parsed.
func relay(ctx context.Context, r io.Reader) io.Reader {
	const firstStretch, chunkSize = 4 << 20, 1 << 20
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	ahead := make(chan []byte, MaxBytes/chunkSize+1)
	go func() {
		defer close(ahead)
		_, err := io.CopyN(in, r, firstStretch)
		for err == nil {
			var n int
			chunk := make([]byte, chunkSize)
			n, err = io.ReadFull(r, chunk)
			ahead <- chunk[:n]
		}
		if !isEnd(err) {
			in.CloseWithError(err)
		}
	}()
	go func() {
		for chunk := range ahead {
			_, _ = in.Write(chunk) // it fails only when the reader has gone
		}
		_ = in.Close()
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
	stage             string // for the message at the limit
	progress          func(done float64)
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.read += int64(n)
	if max(m.read, m.size) > m.limit {
		return 0, tooLarge(m.stage, m.limit)
	}
	if m.size > 0 && m.progress != nil {
		m.progress(min(1, float64(m.read)/float64(m.size)))
	}
	return n, err
}

func tooLarge(stage string, limit int64) error {
	return fault(0, "the file is too large%s: the limit is %d MB", stage, limit>>20)
}

// tidier counts the numbers that were read, and collects the garbage of their bytes now and then. Left alone, that
// would pile up to the size of the table itself.
type tidier int

func (t *tidier) add(numbers int) {
	*t += tidier(numbers)
	if *t > 1<<22 {
		*t = 0
		runtime.GC()
	}
}
