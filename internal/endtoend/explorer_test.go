package endtoend

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"rhoscope/internal/termtest"
)

var fourPanes = []string{"(b, a) plane", "modal noise", "settling time", "transient growth"}

func TestTheFirstLesson(t *testing.T) {
	p := open(t, 80, 24)
	p.WaitFor(fourPanes...)
	p.WaitFor("method gradient", "this method 13", "J 54.6")
	p.Press("right right right right right right right")
	p.WaitFor("method custom", "β 0.522", "this method 3.77", "J 93.4", "1.7×", "critically damped")
	p.Press("up shift+right shift+right shift+right")
	p.WaitFor("Diverges", "the L end", "right edge", "Bring α below 3.043")
	p.Press("shift+left shift+left shift+left down left left left left left left left")
	p.WaitFor("this method 13", "J 54.6")
}

func TestOppositeNudgesReturnToTheNamedMethod(t *testing.T) {
	p := open(t, 120, 36, "--method", "heavy-ball", "--kappa", "1e12")
	p.Press("right")
	p.WaitFor("method custom")
	p.Press("left")
	p.WaitFor("method heavy-ball", "no method settles faster")
}

func TestTypedValues(t *testing.T) {
	p := open(t, 100, 30)
	p.Enter("(sqrt(kappa)-1)/(sqrt(kappa)+1)")
	p.WaitFor("β 0.667")
	for typed, complaint := range map[string]string{"NaN": "not a number", "kapa": "did you mean kappa?", "1/0": "finite", "(": "not a number or a formula"} {
		p.Enter(typed)
		p.WaitFor("beta:", complaint, "β 0.667")
	}
	p.Press("up up")
	p.Enter("trip")
	p.WaitFor("method triple-momentum")
}

func TestPinUndoRedoAndReset(t *testing.T) {
	p := open(t, 120, 36)
	p.Press("p m")
	p.WaitFor("method heavy-ball", "pinned gradient    13", "Tₛ 3 (0.23×)")
	p.Press("u")
	p.WaitFor("method gradient")
	p.Press("ctrl+r")
	p.WaitFor("method heavy-ball")
	p.Press("P r")
	p.WaitGone("pinned")
	p.WaitFor("method gradient")
}

func TestFivePinsAreNamedAndASixthIsRefused(t *testing.T) {
	p := open(t, 120, 36)
	p.Press("p m p m p m p m p m")
	p.WaitFor("○ gradient", "■ heavy-ball", "▲ Nesterov", "◆ gradient-standard", "× Nesterov-standard")
	p.Press("p")
	p.WaitFor("5 scenarios are pinned")
	p.Press("P")
	p.WaitGone("Nesterov-standard")
}

func TestZoomViewsHelpAndTheCursor(t *testing.T) {
	p := open(t, 80, 24)
	p.Press("v z")
	p.WaitFor("magnified")
	p.WaitGone("modal noise")
	p.Press("tab i")
	p.WaitFor("λ = 0.04, Ĵ(λ) = 6.76")
	p.Press("shift+right shift+right")
	p.WaitFor("λ = 1, Ĵ(λ) = 6.76")
	p.Press("esc esc ?")
	p.WaitFor("help: the noise that each mode", "(1/d + 1/l)")
	p.Press("space")
	p.WaitFor("choose a knob")
	p.Press("esc")
	p.WaitFor("transient growth")
}

func TestTheCopiedCommandOpensTheSameScreen(t *testing.T) {
	p := open(t, 120, 36, "--method", "nesterov", "--kappa", "1e6")
	p.Press("p right right n tab tab v")
	reopen(t, p)
}

func TestTheCopiedCommandKeepsTheMethodsThatTradeoffMarks(t *testing.T) {
	p := open(t, 120, 36, "--method", "triple-momentum")
	p.Press("p M M M right 2 z")
	p.WaitFor("○")
	reopen(t, p)
}

// reopen copies the command of a screen, runs it, and waits for the two screens to agree.
func reopen(t *testing.T, p *termtest.Process) {
	p.Press("y")
	p.WaitUntil("the clipboard", func(screen string) bool { return p.Clipboard() != "" && strings.Contains(screen, "Copied") })
	words, err := shellquote.Split(p.Clipboard())
	if err != nil {
		t.Fatal(err)
	}
	p.Press("ctrl+o ctrl+o")
	p.WaitUntil("the sentence", func(screen string) bool {
		return !strings.Contains(screen, "Copied") && !strings.Contains(screen, "mouse")
	})
	again := termtest.Start(t, 120, 36, command(t, words[1:]...))
	termtest.WaitAlike(p.Terminal, again.Terminal)
}

func TestTheMouse(t *testing.T) {
	p := open(t, 120, 36)
	end := p.Find("●L")
	p.Drag(end, end.Add(image.Pt(3, 0)), end.Add(image.Pt(6, 0)))
	p.WaitFor("method custom", "β 0 ", "Diverges")
	p.Press("u")
	p.WaitFor("method gradient")

	slider := p.Find("β").Add(image.Pt(0, 1))
	p.Drag(slider.Add(image.Pt(2, 0)), slider.Add(image.Pt(200, 0)))
	p.WaitFor("β 1 ", "Never settles", "top edge")

	p.Click(p.Find("transient growth"))
	p.Press("z")
	p.WaitGone("modal noise")
	p.WaitFor("transient growth")
}

func TestAHessianFromAFile(t *testing.T) {
	p := open(t, 120, 36)
	for name, text := range map[string]string{"gram.csv": "1,1,0\n1,1,0\n0,0,0.5\n", "ragged.csv": "2,1\n1\n"} {
		if err := os.WriteFile(filepath.Join(p.Cmd.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p.Press("up up up")
	p.Press("enter g r tab enter")
	p.WaitFor(append(fourPanes, "κ 4 ", "n 2 ", "Read")...)
	p.Enter("ragged.csv")
	p.WaitFor("ragged.csv", "line 2", "κ 4 ")
	p.Enter("missing.csv")
	p.WaitFor("cannot read missing.csv", "κ 4 ")
}

func TestSlowValuesAreFilledIn(t *testing.T) {
	p := open(t, 120, 36, "--kappa", "1e12", "--n", "1e7", "--method", "heavy-ball")
	p.WaitFor("peak 2.6e5", "at t = 5e5")
}

func TestResizing(t *testing.T) {
	p := open(t, 80, 24)
	p.Resize(60, 16)
	p.WaitGone("modal noise")
	p.WaitFor("(b, a) plane")
	p.Resize(30, 5)
	p.WaitFor("rhoscope needs")
	p.Resize(160, 48)
	p.WaitFor(append(fourPanes, "knobs")...)
}
