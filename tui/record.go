package tui

import (
	"context"
	"fmt"
	"path"
	"slices"

	"rhoscope/model"
	"rhoscope/model/recorder"
	"rhoscope/model/task"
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

func (r *recording) record(s *scene, elsewhere bool) {
	host, st := s.host.(model.LocalHost), s.state
	if err := recorder.CanRecord(host, st); err != nil {
		s.complain(err)
		return
	}
	if r.recorder == nil {
		r.recorder = recorder.New(host)
	}
	if r.file != "" && !elsewhere {
		r.add(s, r.file, st)
		return
	}
	suggestion := "lecture.toml"
	if wt := s.walkthrough(); wt != nil && wt.File != "" {
		suggestion = wt.File
	}
	askFile(s, "record steps in", suggestion, "another; it is made or added to", func(name string) {
		if path.Ext(name) == "" {
			name += ".toml"
		}
		r.add(s, name, st)
	})
}

func (r *recording) add(s *scene, name string, st model.State) {
	earlier := slices.Clone(r.running)
	job := s.start(context.WithoutCancel(s.ctx), "recording in "+model.Printable(name), func(w *task.Work) (func(), error) {
		for _, other := range earlier {
			<-other.done
		}
		wt, err := r.write(w, name, st)
		return func() {
			r.proven, s.library = name, s.walkthroughs().With(wt)
			s.say(fmt.Sprintf("Recorded step %d of %s. Press w for each further step; t lists it.", len(wt.Steps), model.Printable(name)))
		}, err
	})
	r.file, r.running = name, append(r.running, job)
	if len(earlier) == 0 {
		job.linger()
	}
	r.finish(s)
}

// write records the steps that wait, and then st unless it is the last of them asked for again.
func (r *recording) write(w *task.Work, name string, st model.State) (wt *walkthrough.Walkthrough, failure error) {
	if last := len(r.waiting) - 1; last < 0 || r.waiting[last].Command() != st.Command() {
		r.waiting = append(r.waiting, st)
	}
	r.waiting = slices.DeleteFunc(r.waiting, func(step model.State) bool {
		longer, err := r.recorder.Record(w.Client().Work(w.Context(), nil), name, step)
		if err != nil {
			failure = fmt.Errorf("%w. The step waits for w, or W for another file", err)
			return false
		}
		wt = longer
		return true
	})
	return wt, failure
}

// finish tells of the steps that are done.
func (r *recording) finish(s *scene) {
	for len(r.running) > 0 && r.running[0].finished() {
		job := r.running[0]
		r.running = r.running[1:]
		if job.err == nil {
			job.then()
			continue
		}
		s.complain(job.err)
		if len(r.running) == 0 {
			r.file = r.proven
		}
	}
}
