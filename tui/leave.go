package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"rhoscope/model"
)

// saving lists the errands that are writing files.
func saving(e *explorer) []*errand {
	jobs := slices.Clone(e.recording.running)
	for _, x := range e.exports.running {
		jobs = append(jobs, x.errand)
	}
	return jobs
}

// leave follows the last frame. It waits for the files that were asked for, and names what did not reach one.
// A failure that came too late for the screen is its error.
func leave(e *explorer) (failure error) {
	tell := func(text string) { fmt.Fprintln(e.Parting, model.Printable(text)) }
	if e.copied != "" {
		tell("Copied: " + e.copied)
	}
	if jobs := saving(e); len(jobs) > 0 {
		await(jobs, e.Process, tell)
	}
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

func await(jobs []*errand, process Process, tell func(string)) {
	interrupted, stop := process.Interruptible()
	defer stop()
	for _, job := range jobs {
		defer context.AfterFunc(interrupted, job.cancel)()
	}
	for _, job := range jobs {
		select {
		case <-job.done:
		case <-time.After(200 * time.Millisecond):
			tell(job.String() + " Press ctrl+c to give it up.")
			<-job.done
		}
	}
}
