package export

import (
	"io"

	"rhoscope/model"
	"rhoscope/model/figure"
)

func writeProgram(w io.Writer, f figure.Figure) error {
	if f.Program == "" {
		return model.BadInput("", "this figure has no program: only certify's figure cycle has, for a method that cycles")
	}
	_, err := io.WriteString(w, f.Program)
	return err
}
