package endtoend

import (
	"image"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func TestACycleBreaksUnderTheKeysAndComesBackWithAClick(t *testing.T) {
	p := open(t, 80, 24, "certify", "--alpha", "2", "--beta", "0.72", "--gamma", "0")
	p.WaitFor("repeats 5 steps for ever")
	p.Press("g")
	p.WaitFor("a cycle of 5 steps")
	p.Press("up up left left left left")
	p.WaitFor("converges on every f", "nearest thing to a trap")
	p.Press("g tab z")
	p.WaitFor("what is proved", "cycles")
	p.Click(p.Find(strings.Repeat("░", 20)).Add(image.Pt(19, 0))) // well inside the cycles
	p.WaitFor("for ever")
}

// The program's last two laps of a hundred must be alike, and away from the minimum.
func TestAnExportedCycleRunsInPython(t *testing.T) {
	for _, test := range []struct {
		flags, needs string
		period       int
	}{
		{"--method heavy-ball --L 25", "import cmath", 3},
		{"--alpha 2 --beta 0.36 --gamma -0.3", "import scipy", 9},
	} {
		t.Run(test.needs, func(t *testing.T) {
			t.Parallel()
			if exec.Command("python3", "-c", test.needs).Run() != nil {
				t.Skip("no python3 that can " + test.needs)
			}
			program, err := command(t, strings.Fields("plot certify --figure cycle --format py "+test.flags)...).Output()
			if err != nil || !strings.Contains(string(program), strings.TrimPrefix(test.needs, "import ")) {
				t.Fatalf("%v:\n%s", err, program)
			}
			printed, err := exec.Command("python3", "-c", string(program)).CombinedOutput()
			lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
			if err != nil || len(lines) != 2*test.period {
				t.Fatalf("%v:\n%s", err, printed)
			}
			f := func(line int) float64 {
				value, _ := strconv.ParseFloat(strings.Fields(lines[line])[1], 64)
				return value
			}
			if !(f(0) > 0.1 && math.Abs(f(test.period)/f(0)-1) < 1e-9) {
				t.Errorf("it does not go round:\n%s", printed)
			}
		})
	}
}

func TestOnlyACycleHasAProgram(t *testing.T) {
	said, err := command(t, "plot", "certify", "--figure", "cycle", "-o", "cycle.py").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "for a method that cycles") {
		t.Errorf("%v: %s", err, said)
	}
}
