package serve

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
)

// keyboard reads a client's terminal for the whole session, so that ctrl+c stops a command that
// is not reading, and keys typed ahead wait for the explorer.
type keyboard struct {
	ctx     context.Context
	chunks  chan []byte
	rest    []byte
	raw     atomic.Bool  // ctrl+c is a key like any other
	unspent atomic.Int64 // bytes read since they last made a key
	end     context.CancelCauseFunc
}

const ctrlC = 3

var errInterrupted = errors.New("ctrl+c")

func newKeyboard(ctx context.Context, from io.Reader, end context.CancelCauseFunc) *keyboard {
	k := &keyboard{ctx: ctx, chunks: make(chan []byte, 256), end: end}
	go k.pump(from)
	return k
}

func (k *keyboard) pump(from io.Reader) {
	defer close(k.chunks)
	buffer := make([]byte, 1024)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if !k.raw.Load() && bytes.IndexByte(buffer[:n], ctrlC) >= 0 {
			k.end(errInterrupted)
		}
		select {
		case k.chunks <- bytes.Clone(buffer[:n]):
		case <-k.ctx.Done():
			return
		}
	}
}

// Read is for one goroutine at a time. Bubble Tea keeps a paste until it ends, so one that does not is cut off.
func (k *keyboard) Read(p []byte) (int, error) {
	if k.unspent.Load() > maxPaste {
		k.end(farewell("that paste is too long: the limit is 1 MB"))
		return 0, io.EOF
	}
	for len(k.rest) == 0 {
		open := false
		select {
		case k.rest, open = <-k.chunks:
		case <-k.ctx.Done():
		}
		if !open {
			return 0, io.EOF
		}
	}
	n := copy(p, k.rest)
	k.rest = k.rest[n:]
	k.unspent.Add(int64(n))
	return n, nil
}

// secret reads a line without showing it.
func (k *keyboard) secret() (string, error) {
	var line []byte
	for key := make([]byte, 1); ; {
		if _, err := k.Read(key); err != nil {
			return "", err
		}
		switch key[0] {
		case '\r', '\n':
			return string(line), nil
		case '\b', 0x7f:
			line = line[:max(0, len(line)-1)]
		default:
			line = append(line, key[0])
		}
	}
}
