package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const choicesKey, filesKey = "rhoscope choices", "rhoscope files"

// complete notes what may follow a flag, for the shell.
func complete(cmd *cobra.Command, flag string, files bool, choices ...string) {
	annotations := map[string][]string{choicesKey: choices}
	if files {
		annotations[filesKey] = nil
	}
	cmd.Flags().Lookup(flag).Annotations = annotations
}

// isCompletion reports whether a shell is asking for completions. Only then are they registered,
// because cobra keeps them in a global table that would grow with every served command.
func isCompletion(args []string) bool {
	return len(args) > 0 && slices.Contains([]string{cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd}, args[0])
}

func registerCompletions(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		choices, noted := flag.Annotations[choicesKey]
		if !noted {
			return
		}
		directive := cobra.ShellCompDirectiveNoFileComp
		if _, files := flag.Annotations[filesKey]; files {
			directive = cobra.ShellCompDirectiveDefault
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(choices, directive)) // the flag exists, and is new
	})
	for _, sub := range cmd.Commands() {
		registerCompletions(sub)
	}
}
