package tui

import (
	"context"
	"fmt"
	"path"
	"slices"

	"rhoscope/model"
	"rhoscope/model/recorder"
	"rhoscope/model/walkthrough"
)

// recording takes screens to a walkthrough file in the order asked. Nothing cancels a step, and one
// that the file cannot take waits for the next.
type recording struct {
	file    string    // where the next step goes
	proven  string    // the last file that took one
	running []*errand // each waits for the one before it

	// These belong to the errand whose turn it is.
	recorder *recorder.Recorder
	waiting  []model.State
}

func record(e *explorer, elsewhere bool) {
	host, st, r := e.Host.(model.LocalHost), e.state, &e.recording
	if err := recorder.CanRecord(host, st); err != nil {
		e.complain(err)
		return
	}
	if r.recorder == nil {
		r.recorder = recorder.New(host)
	}
	if r.file != "" && !elsewhere {
		r.add(e, r.file, st)
		return
	}
	suggestion := "lecture.toml"
	if wt := e.walkthrough(); wt != nil && wt.File != "" {
		suggestion = wt.File
	}
	e.askFile("record steps in", suggestion, "another; it is made or added to", func(name string) {
		if path.Ext(name) == "" {
			name += ".toml"
		}
		r.add(e, name, st)
	})
}

func (r *recording) add(e *explorer, name string, st model.State) {
	earlier := slices.Clone(r.running)
	job := startErrand(context.WithoutCancel(e.ctx), e.Tasks, e.wake, "recording in "+model.Printable(name), func(w *model.Work) (func(), error) {
		for _, other := range earlier {
			<-other.done
		}
		wt, err := r.write(w, name, st)
		return func() {
			r.proven, e.Library = name, e.library().With(wt)
			e.say(fmt.Sprintf("Recorded step %d of %s. Press w for each further step; t lists it.", len(wt.Steps), model.Printable(name)))
		}, err
	})
	r.file, r.running = name, append(r.running, job)
	if len(earlier) == 0 {
		job.linger()
	}
	r.finish(e)
}

// write records the steps that wait, and then st unless it is the last of them asked for again.
func (r *recording) write(w *model.Work, name string, st model.State) (wt *walkthrough.Walkthrough, failure error) {
	if last := len(r.waiting) - 1; last < 0 || r.waiting[last].Command() != st.Command() {
		r.waiting = append(r.waiting, st)
	}
	r.waiting = slices.DeleteFunc(r.waiting, func(step model.State) bool {
		longer, err := r.recorder.Record(w.Client().Work(w.Context(), nil), name, step)
		if err != nil {
			failure = fmt.Errorf("the step waits for the next w, or W for another file: %w", err)
			return false
		}
		wt = longer
		return true
	})
	return wt, failure
}

// finish tells of the steps that are done.
func (r *recording) finish(e *explorer) {
	for len(r.running) > 0 && r.running[0].finished() {
		job := r.running[0]
		r.running = r.running[1:]
		if job.err == nil {
			job.then()
			continue
		}
		e.complain(job.err)
		if len(r.running) == 0 {
			r.file = r.proven
		}
	}
}
