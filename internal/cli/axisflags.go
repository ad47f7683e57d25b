package cli

import (
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// axisFlags are the range, scale and label of one axis.
type axisFlags struct{ letter, ends, scale, label string }

var scales = []string{"linear", "log"}

func (a *axisFlags) add(cmd *cobra.Command, letter, what string) {
	a.letter = letter
	addTextFlag(cmd, &a.ends, letter+"range", "the ends of "+what+", as `FROM:TO`; one may be left out")
	addTextFlag(cmd, &a.scale, letter+"scale", "its `SCALE`: linear or log", scales...)
	addTextFlag(cmd, &a.label, letter+"label", "its name, in place of its own `TEXT`")
}

func (a *axisFlags) view() (figure.View, error) {
	v := figure.View{Label: model.Printable(a.label)}
	if a.scale != "" {
		scale, err := oneOf(a.letter+"scale", a.scale, scales)
		if err != nil {
			return v, err
		}
		v.Log = new(scales[scale] == "log")
	}
	from, to, cut := strings.Cut(a.ends, ":")
	valid := cut || a.ends == ""
	end := func(text string) *float64 {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		valid = valid && err == nil && math.Abs(number) <= 1e300
		return &number
	}
	v.Min, v.Max = end(from), end(to)
	if !valid || v.Min != nil && v.Max != nil && *v.Min >= *v.Max {
		return v, model.BadInput(a.letter+"range", "must be two rising numbers, as in 0:1, or one end, as in 0: or :1e3, not %q", a.ends)
	}
	return v, nil
}
