package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"rhoscope/model"
	"rhoscope/model/parts/labtest"
)

func TestCommandLines(t *testing.T) {
	files := caseFiles{"\u009b2J": "1\n2\n", "gram.txt": "1e-16\n-1e-16\n0.5\n2\n", "\x1b[2J": "1\nx\x1b[2J\n3\n"}
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"", exitDone, "settling_time        13 "},
		{"--version", exitDone, "rhoscope version " + version},
		{"flow --help", exitDone, "rhoscope flow --"},
		{"completion zsh", exitDone, "#compdef rhoscope"},
		{"__complete eval momentum --method triple", exitDone, "triple-momentum\t"},
		{"eval --values rho,stable --beta 2 --json", exitDone, `"stable":false}}`},
		{"eval --values J --alpha 3 --json", exitDone, `"values":{"J":null}`},
		{"eval --values settling_time --kappa 9 --pin '--method heavy-ball'", exitDone, "settling_time  5  2 "},
		{"eval --hessian gram.txt --values flat_modes,kappa --json", exitDone, `{"flat_modes":2,"kappa":4}`},
		{"eval --values 'n, kappa,n' --json", exitDone, `"values":{"n":20,"kappa":25}`},
		{"eval --hessian \u009b2J --json", exitDone, `"hessian":"\u009b2J"`},
		{"plot tradeoff --size 200x20 --mark beta=0.9 --pin '--mark method=nesterov'", exitDone, "marked β = 0.9; pinned: marked method nesterov"},
		{"tour", exitDone, "thm-3.2"},
		{"tour thm-3.2", exitDone, "Claim:"},
		{"momentom --kappa 3", exitBadInput, "did you mean momentum?"},
		{"eval momentum --kapa 3", exitBadInput, "did you mean --kappa?"},
		{"eval flow --noise iterate", exitBadInput, "rhoscope: eval flow has no flag --noise: the labs that have it are momentum, "},
		{"momentum --values J", exitBadInput, "momentum has no flag --values: it goes with eval, sweep"},
		{"--lr 0.1", exitBadInput, "did you mean --alpha?"},
		{"-kappa 3", exitBadInput, "write --kappa"},
		{"eval --verbose", exitBadInput, "--help lists the flags"},
		{"tour 'Theorem 3.2'", exitDone, "Claim:"},
		{"verify 3.2 --json", exitDone, `"passed":true`},
		{"eval momentum 25", exitBadInput, `unexpected "25"`},
		{"--kappa", exitBadInput, "needs an argument"},
		{"--glyphs brail", exitBadInput, "did you mean braille?"},
		{"--figure plain", exitBadInput, "did you mean plane?"},
		{"eval --values j_mx", exitBadInput, "did you mean J_max?"},
		{"--pin '--kappa 0'", exitBadInput, "pin: kappa: must be"},
		{"--hessian gram.txt --kappa 3", exitBadInput, "no effect beside --hessian gram.txt"},
		{"--hessian '\x1b[2J'", exitBadInput, "line 2"},
		{"tour thm-3.22", exitBadInput, "did you mean thm-3.2?"},
	} {
		args, _ := shellquote.Split(c.line)
		status, stdout, stderr := runWith(t, files, args...)
		if c.status != exitDone && (stdout != "" || strings.Count(stderr, "\n") != 1) {
			t.Errorf("%s: want one line on standard error alone, got %q and %q", c.line, stdout, stderr)
		}
		if said := stdout + stderr; status != c.status || !strings.Contains(said, c.want) || strings.Contains(said, "\x1b") {
			t.Errorf("%s: exit %d, want %d with %q:\n%s", c.line, status, c.status, c.want, said)
		}
	}
}

// The examples in --help must work. Those that name a file or start a server are left to their own tests.
func TestExamplesInTheHelp(t *testing.T) {
	labtest.Long(t)
	var visit func(cmd *cobra.Command)
	seen, namesFile := map[string]bool{}, regexp.MustCompile(`\.[a-z]{3}`)
	visit = func(cmd *cobra.Command) {
		for line := range strings.Lines(cmd.Example) {
			args, err := shellquote.Split(line)
			if err != nil || len(args) == 0 || args[0] != "rhoscope" {
				t.Errorf("%q is not a command: %v", line, err)
				continue
			}
			key := strings.Replace(strings.Join(args, " "), " eval", "", 1)
			if seen[key] || namesFile.MatchString(line) || cmd.Name() == "serve" || cmd.Name() == "verify" {
				continue
			}
			seen[key] = true
			if status, _, stderr := runWith(t, model.NoFiles{}, args[1:]...); status != exitDone {
				t.Errorf("%s: exit %d: %s", strings.TrimSpace(line), status, stderr)
			}
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRoot(&Env{}))
}
