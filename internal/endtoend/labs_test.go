package endtoend

import (
	"testing"

	"rhoscope/internal/termtest"
)

func TestSettingsFollowIntoOtherLabsAndADesignComesBack(t *testing.T) {
	p := open(t, 160, 48, "--kappa", "100")
	p.Press("4")
	p.WaitFor("κ 100")
	p.Press("2")
	p.WaitFor("a adopt")
	p.Press("a")
	p.WaitFor("(b, a) plane", "method custom", "κ 100")
}

func TestARunPausesStepsAndRestarts(t *testing.T) {
	p := open(t, 160, 48, "simulate", "--steps", "1e5", "--runs", "20")
	p.Press("s")
	p.WaitFor("paused")
	p.Press("S")
	p.WaitGone("paused")
	p.Press(".")
	p.WaitFor("paused")
}

func TestInterruptStopsLongWorkAndAWaitForInput(t *testing.T) {
	for name, args := range map[string][]string{
		"work":  {"eval", "simulate", "--steps", "1e8", "--runs", "200"},
		"input": {"eval", "--hessian", "-"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := termtest.Start(t, 80, 24, command(t, args...))
			if name == "work" {
				p.WaitFor("%")
			}
			p.Press("ctrl+c")
			if status := p.Exit(); status != 130 && status != -1 { // -1: the signal came before the program had started
				t.Fatalf("exit %d:\n%s", status, p.Screen())
			}
		})
	}
}
