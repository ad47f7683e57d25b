package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/nearest"
)

func flagError(cmd *cobra.Command, err error) error {
	if repeated, is := errors.AsType[*model.InputError](err); is {
		return repeated
	}
	unknown, is := errors.AsType[*pflag.NotExistError](err)
	if !is {
		return model.BadInput("", "%w", err)
	}
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
		return noArguments(cmd, cmd.Flags().Args()) // the mistake came earlier, in the name of the lab
	}
	name := unknown.GetSpecifiedName()
	typed := "--" + name
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		name, typed = short, "-"+short
	}
	return model.BadInput("", "%s has no flag %s: %s", commandName(cmd), typed, flagAdvice(cmd, name))
}

// commandName is how a message that already starts with the program's name calls a command.
func commandName(cmd *cobra.Command) string {
	if cmd.Name() == "rhoscope" {
		return "the explorer"
	}
	return strings.TrimPrefix(cmd.CommandPath(), "rhoscope ")
}

// synonyms gives the knob for a name that other programs use.
var synonyms = map[string]string{"lr": "alpha", "learning-rate": "alpha", "step-size": "alpha", "momentum": "beta"}

// flagAdvice says what may be meant by a flag that the command lacks, or where that flag is to be had.
func flagAdvice(cmd *cobra.Command, name string) string {
	var names, labsWithIt, commandsWithIt []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	for _, lab := range labs.All {
		if lab.Knob(name) != nil {
			labsWithIt = append(labsWithIt, lab.Name)
		}
	}
	for _, command := range cmd.Root().Commands() {
		if command.GroupID == "commands" && command.Flags().Lookup(name) != nil {
			commandsWithIt = append(commandsWithIt, command.Name())
		}
	}
	switch near, isClose := nearest.Name(name, names); {
	case slices.Contains(names, synonyms[name]):
		return "did you mean --" + synonyms[name] + "?"
	case slices.Contains(names, name):
		return "write --" + name
	case labsWithIt != nil:
		return "the labs that have it are " + strings.Join(labsWithIt, ", ")
	case commandsWithIt != nil:
		return "it goes with " + strings.Join(commandsWithIt, ", ")
	case isClose:
		return "did you mean --" + near + "?"
	}
	return "--help lists the flags"
}

// noArguments refuses words after a command, with the nearest sub-command.
func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	if names == nil {
		return model.BadInput("", "unexpected %q: a knob is set as --KNOB VALUE", args[0])
	}
	return model.BadInput("", "there is no lab or command %q: %s", args[0], nearest.Hint(args[0], names))
}
