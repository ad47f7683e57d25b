package endtoend

import (
	"testing"

	"rhoscope/internal/termtest"
)

func TestMinibatchNoiseIsAKeyAwayAndHasItsOwnViews(t *testing.T) {
	p := termtest.Start(t, 100, 30, command(t, "--method", "heavy-ball"))
	p.WaitFor("transient growth")
	p.Press("N")
	p.WaitFor("plane, batch 32", "loss, batch 32", "least batch 149", "diverges")
	p.Press("n")
	p.WaitFor("transient growth", "Δρ")
}

func TestADesignForATableIsAdoptedAndRun(t *testing.T) {
	p := termtest.Start(t, 100, 30, command(t, "tradeoff", "--data", "synthetic", "--steps", "100"))
	p.WaitFor("torch.optim.SGD(params,", "momentum pays at")
	p.Press("a")
	p.WaitFor("plane, batch 32", "Stable down to a batch of")
	p.Press("3")
	p.WaitFor("and the theory")
}
