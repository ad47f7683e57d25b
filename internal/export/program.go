package export

import (
	"io"

	"rhoscope/model"
	"rhoscope/model/figure"
)

func writeProgram(w io.Writer, f figure.Figure) error {
	if f.Program == "" {
		return model.BadInput("", "this figure has no program: certify's figure cycle has one, for a method that cycles, and so has tradeoff's call")
	}
	_, err := io.WriteString(w, f.Program)
	return err
}
