package endtoend

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rhoscope/internal/termtest"
)

func TestAWalkthroughFromTheList(t *testing.T) {
	p := open(t, 80, 24, "--kappa", "400")
	p.Press("t")
	p.WaitFor("First steps", "Theorem 2.1")
	p.Press("enter")
	p.WaitFor("step 1/", "κ 25", "✓", "13 = 13")
	p.Press("right")
	p.WaitFor("κ 30", "15.5 = 15.5")
	p.Press("m")
	p.WaitFor("needs")
	p.Press("r pgdown")
	p.WaitFor("step 2/", "slack")
	p.Press("x")
	p.WaitFor("tightest case")
	p.Press("backspace")
	p.WaitFor("step 1/", "κ 25")
	p.Press("esc")
	p.WaitFor("κ 400", "transient growth")
}

func TestAnyIDOpensItsWalkthrough(t *testing.T) {
	p := open(t, 120, 36)
	p.Type("tlem-4.2\r")
	p.WaitFor("Theorem 4.1:", "step")
}

func TestALectureIsRecordedByPlayingIt(t *testing.T) {
	p := open(t, 120, 36)
	p.Press("m w enter")
	p.WaitFor("Recorded step 1")
	p.Press("n w")
	p.WaitFor("Recorded step 2")

	path := filepath.Join(p.Cmd.Dir, "lecture.toml")
	replay := termtest.Start(t, 120, 36, command(t, "tour", path))
	replay.WaitFor("step 1/2", "method heavy-ball", "noise iterate")
	replay.Press("space")
	replay.WaitFor("step 2/2", "method heavy-ball", "noise gradient")

	recorded, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for added, shown := range map[string]string{"set = { kapa = 3 }": "did you mean kappa?", `text = "More."`: "step 2/3"} {
		if err := os.WriteFile(path, append(recorded, "\n[[step]]\n"+added+"\n"...), 0o600); err != nil {
			t.Fatal(err)
		}
		replay.Press("R")
		replay.WaitFor(shown)
	}
}

func TestExportAsksBeforeItReplacesAFile(t *testing.T) {
	p := open(t, 120, 36)
	path := filepath.Join(p.Cmd.Dir, "momentum-plane.svg")
	if err := os.WriteFile(path, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ answer, shown, holds string }{{"n", "Kept", "mine"}, {"y", "Wrote", "<svg"}} {
		p.Press("e enter")
		p.WaitFor("exists. Replace it?")
		p.Press(c.answer + " enter")
		p.WaitFor(c.shown)
		if text, _ := os.ReadFile(path); !strings.Contains(string(text), c.holds) {
			t.Fatalf("after %s the file holds %.40q", c.answer, text)
		}
	}
}

func TestALongStepIsReadInPages(t *testing.T) {
	p := open(t, 80, 24)
	write(t, filepath.Join(p.Cmd.Dir, "long.toml"), "[[step]]\ncheck = 'kappa < 1'\ntext = '"+strings.Repeat("word ", 400)+"'\n")
	p.Type("tlong.toml\r")
	p.WaitFor("space for more (1/3)", "(b, a) plane")
	p.Press("space space")
	p.WaitFor("fails")
	p.Press("backspace")
	p.WaitFor("space for more (2/3)")
	p.Resize(100, 40)
	p.WaitFor("fails")
}
