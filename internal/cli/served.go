package cli

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui"
)

// Served returns what an SSH server does with a client: it runs their command line, with the offer for files.
func Served(offer *serve.Offer) func(context.Context, *serve.Client) int {
	return func(ctx context.Context, client *serve.Client) int {
		env := Env{
			Stdout: client.Output(ctx), Stderr: client.Stderr, Environ: client.Environ,
			Host: offer, Library: offer.Library, Progress: client.Terminal, Client: client, Tasks: client.Tasks,
		}
		if homework := client.Homework(); homework != nil {
			env.Library = offer.Library.Without(homework)
		}
		if err := steer(&env); err != nil {
			return env.exitStatus(err)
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

// steer sends a student to the homework if that is what they came for, and else to the class's open
// question, whatever they asked for: any command might give its answer away.
func steer(env *Env) error {
	switch client := env.Client; {
	case len(client.Args) == 0 && client.CameForHomework():
		client.Args = []string{"tour", "--", client.Homework().ID}
	case !client.Asking() || client.WantsToPresent() || slices.ContainsFunc(client.Args, env.isHomework) && client.Args[0] == "tour":
	case client.Terminal:
		client.Args = nil
	default:
		return serve.ErrAsking
	}
	return nil
}

// isHomework reports whether a client names the walkthrough whose answers the server keeps.
func (env *Env) isHomework(name string) bool {
	return env.Client != nil && env.Client.Homework() != nil && strings.EqualFold(env.Client.Homework().ID, path.Base(name))
}

// servedWalkthrough is findWalkthrough for a client, who gets no file and no more than the class has seen.
func servedWalkthrough(w *task.Work, env *Env, name string) (*walkthrough.Walkthrough, error) {
	wt, err := env.library().Find(env.Host.(model.FixedHost).Fixed(name))
	switch {
	case err == nil:
		return env.Client.Readable(wt)
	case env.isHomework(name):
		return nil, model.BadInput("", "%s is homework, which opens only in the explorer: use tour, and add -t to ssh", name)
	case looksLikeFile(name):
		return walkthrough.Read(w, env.Host, name) // which says what is on offer
	}
	return nil, err
}

// classCommands is serve on one's own machine, and present and notes for a client of a server.
func classCommands(env *Env) []*cobra.Command {
	if env.Client == nil {
		return []*cobra.Command{serveCommand(env)}
	}
	return []*cobra.Command{{
		Use:                serve.PresentCommand + " [WORDS]...",
		Short:              "lead the class; words after it say what to open, or else a lecture resumes",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, words []string) error {
			if err := env.Client.Present(cmd.Context()); err != nil {
				return err
			}
			if homework := env.Client.Homework(); homework != nil {
				env.Library = env.Library.With(homework)
			}
			return execute(cmd.Context(), words, *env)
		},
	}, {
		Use:   serve.NotesCommand,
		Short: "show a presenter the lecture's notes, answer and votes, in a window off the projector",
		RunE: func(cmd *cobra.Command, words []string) error {
			if len(words) > 0 {
				return model.BadInput("", "unexpected %q: the notes are those of the lecture's step", words[0])
			}
			if err := env.Client.Present(cmd.Context()); err != nil {
				return err
			}
			return env.Client.ShowNotes(cmd.Context())
		},
	}}
}

// refuseCompletion keeps a client from cobra's completer, which writes to the server's own standard error.
func refuseCompletion(cmd *cobra.Command, _ []string) error {
	if cmd.Name() == cobra.ShellCompRequestCmd {
		return model.BadInput("", "a server does not complete command lines")
	}
	return nil
}
