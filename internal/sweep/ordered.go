package sweep

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// window is how many rows may wait for a slow one before them.
const window = 1 << 12

// flushEvery is the longest that a finished row stays in the buffer.
const flushEvery = 50 * time.Millisecond

type row struct {
	text string
	err  error
}

// ordered writes rows by their numbers, in whatever order they come. It stops at the first that failed.
type ordered struct {
	sync.Mutex
	out      *bufio.Writer
	waiting  [window]row
	next     int
	skipped  Skipped
	err      error
	stop     func() // ends the work, after a failure
	progress func(rows int)
	close    func() // ends the flushing
}

func newOrdered(w io.Writer, stop func(), progress func(rows int)) *ordered {
	o := &ordered{out: bufio.NewWriterSize(w, 1<<16), stop: stop, progress: progress}
	var flusher sync.WaitGroup
	closed := make(chan struct{})
	o.close = func() {
		close(closed)
		flusher.Wait()
	}
	flusher.Go(func() {
		for tick := time.Tick(flushEvery); ; {
			select {
			case <-closed:
				return
			case <-tick:
				_ = o.flush() // the error is kept for the last flush
			}
		}
	})
	return o
}

func (o *ordered) put(number int, r row) {
	o.Lock()
	defer o.Unlock()
	for o.waiting[number%window] = r; o.err == nil && o.waiting[o.next%window].text != ""; o.next++ {
		r, o.waiting[o.next%window] = o.waiting[o.next%window], row{}
		if r.err != nil && !impossible(r.err) {
			o.fail(r.err)
			return
		}
		o.skipped.add(r.err)
		_, err := o.out.WriteString(r.text)
		o.fail(err)
	}
}

func (o *ordered) fail(err error) {
	if o.err == nil && err != nil {
		o.err = err
		o.stop()
	}
}

// flush returns the first failure, of a row or of writing.
func (o *ordered) flush() error {
	o.Lock()
	defer o.Unlock()
	o.fail(o.out.Flush())
	o.progress(o.next)
	return o.err
}
