package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// export is a figure on its way to a file. Neither a change of scenario nor leaving stops it.
type export struct {
	*errand
	name    string
	command string // opens the screen that it shows
	start   func(replace bool)
}

// exports are those that have yet to be heard of, in the order asked.
type exports struct {
	write   func(w io.Writer, name string, f figure.Figure, caption string) error
	running []export
	missed  map[string]string // by name, why a file was not written
}

func (all *exports) ask(s *scene) {
	st, problems := s.state, s.posed
	save := func(w *task.Work, name string, replace bool) error {
		return s.host.Save(name, replace, func(file io.Writer) error {
			request := model.PageRequest
			request.Playhead = st.Playhead
			f := problems.problem.Figure(w, st.FigureIn(st.Pane), request, problems.pinned)
			if w.Err() != nil {
				return w.Err()
			}
			return cmp.Or(all.write(file, name, f, st.Caption()), w.Context().Err()) // one that was stopped leaves no file
		})
	}
	suggestion := st.Lab().Name + "-" + st.FigureIn(st.Pane) + ".svg"
	askFile(s, "export to", suggestion, "one in .svg, .png, .pdf or .csv", func(name string) {
		x := export{name: model.Printable(name), command: model.Printable(st.Command())}
		x.start = func(replace bool) {
			x.errand = s.start(context.WithoutCancel(s.ctx), "exporting "+x.name, func(w *task.Work) (func(), error) {
				return nil, save(w, name, replace)
			})
			all.add(x, replace)
			x.linger()
			all.finish(s)
		}
		x.start(false)
	})
}

// add keeps an earlier export from finishing after the one that replaces it.
func (all *exports) add(x export, replaces bool) {
	for _, earlier := range all.running {
		if replaces && earlier.name == x.name {
			earlier.cancel()
		}
	}
	all.running = append(all.running, x)
}

// latest is the one that esc stops, or nil.
func (all *exports) latest() *errand {
	if len(all.running) == 0 {
		return nil
	}
	return all.running[len(all.running)-1].errand
}

// finish tells of those that are done. A question waits until no other is open.
func (all *exports) finish(s *scene) {
	all.running = slices.DeleteFunc(all.running, func(x export) bool {
		if !x.finished() || errors.Is(x.err, fs.ErrExist) && s.overlays.asking() {
			return false
		}
		switch {
		case x.err == nil:
			delete(all.missed, x.name)
			s.say("Wrote " + x.name + ".")
		case errors.Is(x.err, context.Canceled):
			s.say("Stopped " + x.label + ".")
		case errors.Is(x.err, fs.ErrExist):
			all.missed[x.name] = x.failure().Error()
			ask(s, prompt{label: x.name + " exists. Replace it?", choices: []string{"no", "yes"}, hint: "yes or no", submit: func(answer string) {
				delete(all.missed, x.name)
				if strings.EqualFold(answer, "yes") {
					x.start(true)
				} else {
					s.say("Kept " + x.name + " as it was.")
				}
			}})
		default:
			all.missed[x.name] = x.failure().Error()
			s.complain(x.err)
		}
		return true
	})
}

func (x export) failure() error {
	return fmt.Errorf("%s was not exported (%w). This opens its screen: %s", x.name, x.err, x.command)
}
