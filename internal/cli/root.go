package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

const version = "0.1.0-dev"

func newRoot(env *Env) *cobra.Command {
	root := exploreCommand(env)
	commands := []*cobra.Command{evalCommand(env), sweepCommand(env), plotCommand(env), tourCommand(env), verifyCommand(env)}
	commands = append(commands, classCommands(env)...)
	if env.Client == nil {
		commands = append(commands, gradeCommand(env))
	}
	for _, command := range commands {
		command.GroupID = "commands"
		root.AddCommand(command)
	}
	root.AddGroup(&cobra.Group{ID: "commands", Title: "Commands:"})
	root.SetHelpCommandGroupID("commands")
	root.SetCompletionCommandGroupID("commands")
	root.Version = fullVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	refuseRepeats(root)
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
