package cli

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rhoscope/model"
	"rhoscope/model/nearest"
)

const version = "0.1.0-dev"

func newRoot(env *Env) *cobra.Command {
	root := exploreCommand(env)
	for _, command := range []*cobra.Command{
		evalCommand(env),
		sweepCommand(env),
		plotCommand(env),
		tourCommand(env),
		verifyCommand(env),
		classCommand(env),
	} {
		command.GroupID = "commands"
		root.AddCommand(command)
	}
	root.AddGroup(&cobra.Group{ID: "commands", Title: "Commands:"})
	root.SetHelpCommandGroupID("commands")
	root.SetCompletionCommandGroupID("commands")
	root.Version = fullVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	return root
}

func init() { cobra.EnableCommandSorting = false }

func fullVersion() string {
	if build, known := debug.ReadBuildInfo(); known {
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				return version + " (" + setting.Value[:min(len(setting.Value), 12)] + ")"
			}
		}
	}
	return version
}

func flagError(cmd *cobra.Command, err error) error {
	unknown, is := errors.AsType[*pflag.NotExistError](err)
	if !is {
		return model.BadInput("", "%w", err)
	}
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
		return noArguments(cmd, cmd.Flags().Args()) // the mistake came earlier, in the name of the lab
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	typed := "--" + unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		typed = "-" + short
		return model.BadInput("", "%s has no flag %s: %s", cmd.CommandPath(), typed, nearest.Hint("-"+typed, names))
	}
	return model.BadInput("", "%s has no flag %s: %s", cmd.CommandPath(), typed, nearest.Hint(typed, names))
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
