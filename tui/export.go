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
	running []export
	missed  map[string]string // by name, why a file was not written
}

func askExport(e *explorer) {
	st, problems, host, write := e.state, e.posed, e.Host, e.Export
	save := func(w *model.Work, name string, replace bool) error {
		return host.Save(name, replace, func(file io.Writer) error {
			request := model.PageRequest
			request.Playhead = st.Playhead
			f := problems.problem.Figure(w, st.FigureIn(st.Pane), request, problems.pinned)
			if w.Err() != nil {
				return w.Err()
			}
			return cmp.Or(write(file, name, f, st.Caption()), w.Context().Err()) // one that was stopped leaves no file
		})
	}
	suggestion := st.Lab().Name + "-" + st.FigureIn(st.Pane) + ".svg"
	e.askFile("export to", suggestion, "one in .svg, .png, .pdf or .csv", func(name string) {
		x := export{name: model.Printable(name), command: model.Printable(st.Command())}
		x.start = func(replace bool) {
			x.errand = startErrand(context.WithoutCancel(e.ctx), e.Tasks, e.wake, "exporting "+x.name, func(w *model.Work) (func(), error) {
				return nil, save(w, name, replace)
			})
			e.exports.add(x, replace)
			x.linger()
			e.exports.finish(e)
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

// finish tells of those that are done. A question waits until no other is open.
func (all *exports) finish(e *explorer) {
	all.running = slices.DeleteFunc(all.running, func(x export) bool {
		if !x.finished() || errors.Is(x.err, fs.ErrExist) && e.prompt != nil {
			return false
		}
		switch {
		case x.err == nil:
			delete(all.missed, x.name)
			e.say("Wrote " + x.name + ".")
		case errors.Is(x.err, context.Canceled):
			e.say("Stopped " + x.label + ".")
		case errors.Is(x.err, fs.ErrExist):
			all.missed[x.name] = x.failure().Error()
			e.ask(prompt{label: x.name + " exists. Replace it?", choices: []string{"no", "yes"}, hint: "yes or no", submit: func(answer string) {
				delete(all.missed, x.name)
				if strings.EqualFold(answer, "yes") {
					x.start(true)
				} else {
					e.say("Kept " + x.name + " as it was.")
				}
			}})
		default:
			all.missed[x.name] = x.failure().Error()
			e.complain(x.err)
		}
		return true
	})
}

func (x export) failure() error {
	return fmt.Errorf("%s was not exported (%w). This opens its screen: %s", x.name, x.err, x.command)
}
