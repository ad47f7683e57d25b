package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"rhoscope/model"
)

// standardOutput is the name that stands for it where a file is expected.
const standardOutput = "-"

// checkName refuses a file's name that promises another format.
func checkName(name, format string) error {
	switch format {
	case textFormat:
		return model.CheckEnding(name, "text", ".txt", ".text", ".out", ".log", ".tmp")
	case "csv":
		return model.CheckEnding(name, "CSV", ".csv", ".txt", ".dat", ".out", ".tmp")
	}
	return model.CheckEnding(name, strings.ToUpper(format), "."+format, ".tmp")
}

// deliver writes to standard output, or to a file that appears whole or not at all.
func (env *Env) deliver(ctx context.Context, name string, write func(io.Writer) error) error {
	if name == standardOutput {
		if spelt, is := env.Stdout.(spelling); is { // a table is data, and a figure has chosen its own glyphs
			return write(spelt.Writer)
		}
		return write(env.Stdout)
	}
	err := tidily(ctx, func() error { return env.Host.Save(name, true, write) })
	if errors.Is(err, model.ErrNoFiles) {
		return model.BadInput("output", "%w: leave -o out and redirect standard output", err)
	}
	return err
}

// note tells the user something beside the output.
func (env *Env) note(text string) { fmt.Fprintln(env.Stderr, "# "+model.Printable(text)) }

// noteFiles says what was read, for a command whose output has no place for that.
func (env *Env) noteFiles(assignments []model.Assignment, summary func(model.Assignment) string) {
	for _, a := range assignments {
		if a.Data != nil {
			env.note(a.Knob + ": " + summary(a))
		}
	}
}
