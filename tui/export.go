package tui

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"strings"

	"rhoscope/model"
)

func (e *explorer) askExport() {
	name := e.state.Lab().Name + "-" + e.state.FigureIn(e.state.Pane) + ".svg"
	e.askFile("export to", name, "one in .svg, .png, .pdf or .csv", func(name string) { e.export(name, false) })
}

func (e *explorer) export(name string, replace bool) {
	st, problems, host, write := e.state, e.posed, e.Host, e.Export
	e.perform("exporting", func(w *model.Work) (func(), error) {
		request := model.PageRequest
		request.Playhead = st.Playhead
		f := problems.problem.Figure(w, st.FigureIn(st.Pane), request, problems.pinned)
		if w.Err() != nil {
			return nil, w.Err()
		}
		err := host.Save(name, replace, func(file io.Writer) error {
			return cmp.Or(write(file, name, f, st.Caption()), w.Context().Err()) // one that was stopped leaves no file
		})
		if errors.Is(err, fs.ErrExist) {
			return func() { e.confirmReplace(name) }, nil
		}
		return func() { e.say("Wrote " + model.Printable(name) + ".") }, err
	})
}

func (e *explorer) confirmReplace(name string) {
	e.ask(prompt{label: model.Printable(name) + " exists. Replace it?", choices: []string{"no", "yes"}, hint: "yes or no",
		submit: func(answer string) {
			if strings.EqualFold(answer, "yes") {
				e.export(name, true)
			} else {
				e.say("Kept " + model.Printable(name) + " as it was.")
			}
		}})
}
