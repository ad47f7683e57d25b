package tui

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"rhoscope/model"
)

// leave follows the last frame. It waits for the files that were asked for, and names what did not reach one.
// A failure that came too late for the screen is its error.
func leave(e *explorer) (failure error) {
	tell := func(text string) { fmt.Fprintln(e.Parting, model.Printable(text)) }
	failure = e.saving.flush(e.scene, tell)
	if e.copied != "" {
		tell("Copied: " + e.copied)
	}
	jobs := slices.Clone(e.recording.running)
	for _, x := range e.exports.running {
		jobs = append(jobs, x.errand)
	}
	finishFiles(jobs, e.Process, tell)
	for _, name := range slices.Sorted(maps.Keys(e.exports.missed)) {
		tell(e.exports.missed[name])
	}
	for _, x := range e.exports.running {
		if x.err != nil {
			tell(x.failure().Error())
			failure = errors.New("an export failed")
		}
	}
	for _, st := range e.recording.waiting {
		tell("A step was not recorded. This opens its screen: " + st.Command())
	}
	for _, job := range e.recording.running {
		if job.err != nil && len(e.recording.waiting) > 0 {
			failure = cmp.Or(errors.Unwrap(job.err), job.err)
		}
	}
	return failure
}

// finishFiles listens for a signal only once it has said that it waits, since the one that ended the explorer may come twice.
func finishFiles(jobs []*errand, process Process, tell func(string)) {
	for i, job := range jobs {
		select {
		case <-job.done:
			continue
		case <-time.After(200 * time.Millisecond):
		}
		interrupted, stop := process.Interruptible()
		tell(job.String() + " Press ctrl+c to give it up.")
		select {
		case <-job.done:
		case <-interrupted.Done():
			for _, left := range jobs[i:] {
				left.cancel()
			}
			<-job.done
		}
		stop()
	}
}
