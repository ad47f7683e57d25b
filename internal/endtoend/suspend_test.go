//go:build unix

package endtoend

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"rhoscope/internal/termtest"
)

// inShell starts the explorer from an interactive shell, and returns its process id too.
func inShell(t *testing.T) (*termtest.Process, int) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	t.Parallel()
	cmd := exec.Command("bash", "--norc", "-i", "-b")
	cmd.Dir, cmd.Env = t.TempDir(), []string{"PS1=ready> ", "HISTFILE=", "R=" + program}
	p := termtest.Start(t, 80, 24, cmd)
	p.WaitFor("ready>")
	p.Type(`/bin/sh -c 'echo $$ > pid; exec "$R"'` + "\r")
	p.WaitFor("quit")
	pid, err := strconv.Atoi(strings.TrimSpace(contents(p, "pid")))
	if err != nil {
		t.Fatal(err)
	}
	return p, pid
}

func TestTheKeysWorkAfterAStop(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"ctrl+z": 0, "TSTP": syscall.SIGTSTP, "STOP": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			p, pid := inShell(t)
			for _, method := range []string{"heavy-ball", "nesterov"} {
				if signal == 0 {
					p.Press("ctrl+z")
				} else if err := syscall.Kill(pid, signal); err != nil {
					t.Fatal(err)
				}
				p.WaitFor("Stopped", "ready>")
				if signal != syscall.SIGSTOP && !p.Restored() {
					t.Error("the shell has the explorer's screen")
				}
				p.Type("printf '\\033[H\\033[2J'; fg\r")
				p.WaitGone("Stopped")
				p.WaitFor(fourPanes...)
				p.Press("m")
				p.WaitFor("method " + method)
			}
			p.Press("q")
			p.WaitFor("ready>")
		})
	}
}

func TestASuspendedExplorerCanBeEnded(t *testing.T) {
	p, _ := inShell(t)
	p.Press("ctrl+z")
	p.WaitFor("Stopped", "ready>")
	p.Type("kill %1\r")
	p.WaitFor("Done")
}

func TestNoSuspendingWithoutAShell(t *testing.T) {
	p := open(t, 80, 24)
	p.Press("ctrl+z")
	p.WaitFor("no shell")
}
