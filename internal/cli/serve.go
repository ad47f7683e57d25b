package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/tui"
)

// serveFlags are what serve takes.
type serveFlags struct {
	serve.Config
	present bool
	offer   []string
	answers string
}

func serveCommand(env *Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [flags] [--present [WORDS]...]",
		Short: "serve the explorer over SSH, to one person or a class",
		Long: `serve gives everyone who connects with ssh an explorer of their own, and takes the words after the
host as a command line. It admits the listed keys and anyone who types the join code that it prints.
While someone presents, the others follow. Clients reach no file but those offered.`,
		Example: `  rhoscope serve
  rhoscope serve --listen :2222 --present
  rhoscope serve --listen :2222 --offer data.csv --present tour lecture.toml
  rhoscope serve --listen :2222 --offer homework-price --answers handed-in
  rhoscope serve --listen :2222 --authorized-keys group.pub --presenter-keys ~/.ssh/id_ed25519.pub`,
	}
	s := serveFlags{Config: serve.Config{Limits: serve.DefaultLimits}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetInterspersed(false)
	flags.StringVar(&s.Listen, "listen", serve.DefaultListen, "the `HOST:PORT` to listen on; with no HOST, other machines can connect")
	flags.StringVar(&s.Advertise, "advertise", "", "the `HOST[:PORT]` to tell students, if it is not this machine's own address")
	flags.BoolVar(&s.present, "present", false, "lead the class from this terminal; words after the flags say what to open")
	flags.StringArrayVar(&s.offer, "offer", nil, "let clients use this walkthrough or data `FILE`; give it once for each")
	flags.StringVar(&s.answers, "answers", "", "set the offered walkthrough as homework, and keep each student's answers in this `FOLDER`")
	flags.StringVar(&s.AuthorizedKeys, "authorized-keys", "", "admit the public keys in this `FILE` without a code")
	flags.StringVar(&s.PresenterKeys, "presenter-keys", "", "let the public keys in this `FILE` present")
	flags.BoolVar(&s.Open, "open", false, "admit everyone who can reach the port")
	flags.StringVar(&s.HostKey, "host-key", "", "the server's private key, a `FILE` made if it is missing (default: in your configuration folder)")
	flags.IntVar(&s.Limits.Clients, "max-clients", s.Limits.Clients, "the most clients at once")
	flags.IntVar(&s.Limits.Students, "max-students", s.Limits.Students, "the most students whose answers are kept")
	flags.DurationVar(&s.Limits.Idle, "idle", s.Limits.Idle, "close an explorer after this long without a key, unless it is in a lecture")
	flags.DurationVar(&s.Limits.Command, "max-time", s.Limits.Command, "stop a command such as sweep after this long")
	flags.IntVar(&s.Limits.Memory, "max-memory", s.Limits.Memory, "megabytes for all clients; one client's work may take 15% of it")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		if err := s.check(env, words); err != nil {
			return err
		}
		return s.run(cmd.Context(), *env, words)
	}
	return cmd
}

func (s *serveFlags) check(env *Env, words []string) error {
	switch {
	case len(words) > 0 && !s.present:
		return model.BadInput("", "unexpected %q: words after the flags say what --present opens, and each file needs its own --offer", words[0])
	case s.present && !env.canExplore():
		return model.BadInput("present", "needs a terminal: leave it out, and present with ssh -t HOST %s", serve.PresentCommand)
	case s.Limits.Clients < 1:
		return model.BadInput("max-clients", "must be at least 1")
	case s.Limits.Students < 1:
		return model.BadInput("max-students", "must be at least 1")
	case s.Limits.Memory < 100 || s.Limits.Memory > 10_000_000:
		return model.BadInput("max-memory", "must be from 100 to 10000000 megabytes")
	case s.Limits.Idle <= 0:
		return model.BadInput("idle", "must be a positive time, such as 90m")
	case s.Limits.Command <= 0:
		return model.BadInput("max-time", "must be a positive time, such as 90m")
	}
	return nil
}

func (s *serveFlags) run(ctx context.Context, env Env, words []string) error {
	s.Tasks = s.Limits.Scheduler()
	env.Tasks = s.Tasks.NewClient() // a lecturer here shares results with the class
	offer, err := serve.NewOffer(env.Tasks.Work(ctx, nil), env.Host, s.offer)
	if err != nil {
		return err
	}
	if s.answers != "" {
		s.Answers, err = serve.OpenFolder(s.answers, offer, s.Limits.Students)
		if err != nil {
			return err
		}
	}
	s.Run, s.Offered, s.NoPresenterCode = Served(offer), offer.Names(), s.present
	defer collectWithin(int64(s.Limits.Memory) * 1e6)()
	logTo := env.Stderr
	if s.present && env.Progress { // standard error is the projected screen
		logTo = io.Discard
	}
	s.Log = slog.New(slog.NewTextHandler(logTo, nil))
	if s.present {
		env.Library = offer.Library
		return s.lecture(ctx, env, words)
	}
	server, err := serve.Listen(s.Config)
	if err != nil {
		return err
	}
	announce(env.Stdout, server, offer)
	return tidily(ctx, func() error { return server.Serve(ctx) })
}

// lecture runs a command line on this terminal, and serves for as long as its explorer is open.
func (s *serveFlags) lecture(ctx context.Context, env Env, words []string) error {
	own := *env.Terminal
	env.Terminal = &Terminal{own.Cols, own.Rows, func(ctx context.Context, options tui.Options) error {
		server, err := serve.Listen(s.Config)
		if err != nil {
			return err
		}
		return tidily(ctx, func() error { return server.Present(ctx, options, own.Explore) })
	}}
	return execute(ctx, words, env)
}

func announce(out io.Writer, server *serve.Server, offer *serve.Offer) {
	row := func(label, text string) { fmt.Fprintf(out, "  %-16s%s\n", label, model.Printable(text)) }
	fmt.Fprintf(out, "Serving rhoscope on %s. Press ctrl+c to stop.\n\n", server.Addr())
	row("connect", server.ConnectLine())
	if server.Open {
		row("open", "everyone is admitted, with no code")
	} else {
		row("join code", server.JoinCode())
	}
	row("present", server.ConnectLine(serve.PresentCommand))
	row("notes", server.ConnectLine(serve.NotesCommand))
	row("presenter code", server.PresenterCode()+"  (keep this off the projector)")
	row("host key", server.Fingerprint())
	if names := offer.Names(); len(names) > 0 {
		row("offered", strings.Join(names, ", "))
	}
	if server.Answers != nil {
		row("homework", server.Answers.String())
	}
	if server.Private() {
		fmt.Fprint(out, "\nOnly this machine can connect. For a room, add --listen :2222\n")
	}
	fmt.Fprintln(out)
}
