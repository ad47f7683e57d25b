package datafile

import (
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
