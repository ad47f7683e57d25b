package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rhoscope/model"
)

// refuseRepeats makes a second value for a flag an error, in place of dropping the first. Lists add up as before.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isList := flag.Value.(pflag.SliceValue); !isList {
			flag.Value = &onceFlag{Value: flag.Value, name: flag.Name}
		}
	})
	for _, sub := range cmd.Commands() {
		refuseRepeats(sub)
	}
}

// onceFlag takes one value or, if its values read KNOB=VALUE, one for each knob.
type onceFlag struct {
	pflag.Value
	name  string
	given map[string]string
}

func (f *onceFlag) Set(text string) error {
	knob := ""
	if f.Type() == knobAndValue {
		knob, _, _ = strings.Cut(text, "=")
	}
	switch first, repeated := f.given[knob]; {
	case repeated && first == text:
		return nil
	case repeated:
		return model.BadInput(f.name, "is given twice, as %q and as %q: keep one", first, text)
	case f.given == nil:
		f.given = map[string]string{}
	}
	f.given[knob] = text
	return f.Value.Set(text)
}
