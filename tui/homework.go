package tui

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// Homework is a walkthrough that reveals nothing, and whose answers are kept.
type Homework struct {
	Walkthrough *walkthrough.Walkthrough // with the student's own numbers
	Answers     walkthrough.Answers      // those given so far
	Store       Store                    // nil keeps nothing
}

// Store keeps a student's answers. It is called from one goroutine at a time, and may be slow.
type Store interface {
	// Save takes all the answers, whole or not at all. The judge decides between a design and one from another window.
	Save(walkthrough.Answers, walkthrough.Judge) error
}

func (hw *Homework) save(w *task.Work, all walkthrough.Answers) error {
	return hw.Store.Save(all, func(id string, a walkthrough.Answer) bool { return hw.Walkthrough.Meets(w, id, a) })
}

// isHomework reports whether a walkthrough is the one that was set.
func (s *scene) isHomework(id string) bool {
	return s.homework != nil && id == s.homework.Walkthrough.ID
}

// inHomework reports whether the open walkthrough must reveal nothing.
func (s *scene) inHomework() bool {
	wt := s.walkthrough()
	return wt != nil && (wt.StudentCopy || s.isHomework(wt.ID))
}

// kept reports whether answers to the open walkthrough go to a store.
func (s *scene) kept() bool { return s.isHomework(s.state.Walkthrough) && s.homework.Store != nil }

// saving takes the homework's answers to its store, behind the screen. Those that come meanwhile go in the next save.
type saving struct {
	sent    walkthrough.Answers
	running *errand
	failure error // of the last save
}

// latest is the homework's answers as they stand, and whether they differ from those last sent.
func (v *saving) latest(s *scene) (all walkthrough.Answers, fresh bool) {
	all = s.sheet.given[s.homework.Walkthrough.ID]
	all.Step = v.sent.Step
	if s.kept() {
		all.Step = s.step().ID
	}
	return all, all.Step != v.sent.Step || !maps.EqualFunc(all.Given, v.sent.Given, walkthrough.Answer.Equal)
}

// keep follows every message. After a failure, each key tries again.
func (v *saving) keep(s *scene, pressed bool) {
	if s.homework == nil || s.homework.Store == nil || v.running != nil && !v.running.finished() {
		return
	}
	if v.running != nil {
		v.failure, v.running = v.running.err, nil
		if v.failure != nil {
			s.complain(fmt.Errorf("not saved: %w", v.failure))
		}
	}
	if all, fresh := v.latest(s); fresh || v.failure != nil && pressed {
		hw := s.homework
		v.sent = all
		v.running = s.start(context.WithoutCancel(s.ctx), "saving", func(w *task.Work) (func(), error) { return nil, hw.save(w, all) })
	}
}

// flush follows the last frame. Answers that cannot be saved are printed.
func (v *saving) flush(s *scene, tell func(string)) error {
	if s.homework == nil || s.homework.Store == nil {
		return nil
	}
	if v.running != nil {
		<-v.running.done
		v.failure = v.running.err
	}
	all, fresh := v.latest(s)
	if fresh || v.failure != nil {
		v.failure = s.homework.save(s.tasks.Work(context.WithoutCancel(s.ctx), nil), all)
	}
	if v.failure == nil {
		tell("Saved for " + all.Student + ": " + s.sheet.answered(s.homework.Walkthrough) + ".")
		return nil
	}
	var file strings.Builder
	_ = all.Write(&file)
	tell("# Your answers could not be saved. Keep these lines as a file:")
	for line := range strings.Lines(file.String()) {
		tell(strings.TrimSpace(line))
	}
	return v.failure
}

// reviewHomework names the questions that have no answer, and the goals that are not met.
func reviewHomework(s *scene) {
	wt, all := s.walkthrough(), s.sheet.given[s.state.Walkthrough]
	s.perform("checking your answers", func(w *task.Work) (func(), error) {
		var open []string
		met := map[*walkthrough.Step]bool{} // a slow verdict may have come after its step was left
		for i, step := range wt.Steps {
			a, done := all.To(step)
			if done && step.Goal != nil {
				done = wt.Meets(w, step.ID, a)
				met[step] = done
			}
			if step.Asks() && !done {
				open = append(open, strconv.Itoa(i+1))
			}
		}
		text := "That was the last step, and nothing is left to do. Press q to quit."
		if open != nil {
			text = "That was the last step. Still to do: step " + strings.Join(open, ", ") + ". Backspace goes back."
		}
		return func() { maps.Copy(s.sheet.met, met); s.say(text) }, nil
	})
}

// summary is for the header.
func (v *saving) summary(f *frame) []canvas.Span {
	s := f.scene
	if !s.inHomework() {
		return nil
	}
	state := canvas.Span{Text: " saved", Style: canvas.Ink(figure.Third)}
	switch {
	case !s.kept() || v.failure != nil:
		state = canvas.Span{Text: " NOT SAVED", Style: canvas.Bold(figure.Bad)}
	case v.running != nil:
		state.Text = " …    "
	}
	if f.size.X < gridSize.X {
		return []canvas.Span{state}
	}
	return []canvas.Span{{Text: "  " + s.sheet.answered(s.walkthrough()) + ",", Style: canvas.Ink(figure.Third)}, state}
}
