package datafile

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"slices"
)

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
		m.r = readAhead(ctx, r, limit)
	}
	return m
}

func (m *metered) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p[:min(len(p), 1<<18)])
	if m.read += int64(n); max(m.read, m.size) > m.limit {
		return 0, tooLarge(m.limit)
	}
	if m.size > 0 && m.progress != nil {
		m.progress(min(1, float64(m.read)/float64(m.size)))
	}
	return n, err
}

func tooLarge(limit int64) error {
	return fault(0, "the file is too large: the limit is %d MB", limit>>20)
}

// stream reads a pipe so that one that never answers can be given up. After a first stretch, by
// which nonsense has been refused, it reads ahead: an endless pipe then reaches the limit long
// before its numbers could be parsed.
type stream struct {
	ctx    context.Context
	asked  chan struct{}
	chunks chan []byte
	rest   []byte
	err    error // why chunks was closed
}

const firstStretch = 8 << 20

func readAhead(ctx context.Context, r io.Reader, limit int64) *stream {
	ctx, refuse := context.WithCancelCause(ctx)
	s := &stream{ctx: ctx, asked: make(chan struct{}, 1), chunks: make(chan []byte, 1<<14)}
	go func() {
		defer close(s.chunks)
		buffer := make([]byte, 1<<16)
		for room := limit; s.err == nil; {
			if limit-room < firstStretch {
				select {
				case <-s.asked:
				case <-ctx.Done():
					return
				}
			}
			var n int
			n, s.err = r.Read(buffer)
			if room -= int64(n); room < 0 {
				refuse(tooLarge(limit))
			}
			select {
			case s.chunks <- slices.Clone(buffer[:n]):
			case <-ctx.Done():
			}
			s.err = cmp.Or(context.Cause(ctx), s.err)
		}
	}()
	return s
}

func (s *stream) Read(p []byte) (int, error) {
	var open bool
	for len(s.rest) == 0 && s.ctx.Err() == nil {
		select {
		case s.asked <- struct{}{}:
		default:
		}
		select {
		case s.rest, open = <-s.chunks:
			if !open {
				return 0, cmp.Or(s.err, s.ctx.Err())
			}
		case <-s.ctx.Done():
		}
	}
	if err := context.Cause(s.ctx); err != nil {
		return 0, err
	}
	n := copy(p, s.rest)
	s.rest = s.rest[n:]
	return n, nil
}
