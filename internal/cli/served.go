package cli

import (
	"context"

	"github.com/spf13/cobra"

	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/tui"
)

// Served returns what an SSH server does with a client: it runs their command line, with the offer for files.
func Served(offer *serve.Offer) func(context.Context, *serve.Client) int {
	return func(ctx context.Context, client *serve.Client) int {
		env := Env{
			Stdout: client.Output(ctx), Stderr: client.Stderr, Environ: client.Environ,
			Host: offer, Library: offer.Library, Progress: client.Terminal, Client: client, Tasks: client.Tasks,
		}
		// The explorer opens once the command has returned, so that no client keeps a tree of commands in memory.
		var wanted *tui.Options
		if client.Terminal {
			env.Terminal = &Terminal{client.Size().X, client.Size().Y, func(_ context.Context, options tui.Options) error {
				wanted = &options
				return nil
			}}
		} else if len(client.Args) == 0 {
			env.note("There is no terminal, so here are the values alone. For the explorer, " + client.TerminalAdvice() + ".")
		}
		env.suitTerminal()
		client.Environ = env.Environ
		err := execute(ctx, client.Args, env)
		if err == nil && wanted != nil {
			err = client.Explore(ctx, *wanted)
		}
		return env.exitStatus(err)
	}
}

// classCommand is serve on one's own machine, and present for a client of a server.
func classCommand(env *Env) *cobra.Command {
	if env.Client == nil {
		return serveCommand(env)
	}
	return &cobra.Command{
		Use:                serve.PresentCommand + " [WORDS]...",
		Short:              "lead the class; words after it say what to open, or else a lecture resumes",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, words []string) error {
			if err := env.Client.Present(cmd.Context()); err != nil {
				return err
			}
			return execute(cmd.Context(), words, *env)
		},
	}
}

// refuseCompletion keeps a client from cobra's completer, which writes to the server's own standard error.
func refuseCompletion(cmd *cobra.Command, _ []string) error {
	if cmd.Name() == cobra.ShellCompRequestCmd {
		return model.BadInput("", "a server does not complete command lines")
	}
	return nil
}
