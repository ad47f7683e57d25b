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
	// Only the zoomed map is wide enough for so long a row of cycles, so no earlier frame can set the place.
	p.Click(p.Find(strings.Repeat("░", 40)).Add(image.Pt(20, 0)))
	p.WaitFor("for ever")
}

// offTheCycle prints the worst failure of nearest to be a projection, at points that the run never visits.
const offTheCycle = `
near = [s * x + r * before for s in (-2, -0.3, 0.1, 0.6) for r in (-1, 0.2, 0.7)]
print(max(norm(y - nearest(y)) - norm(y - nearest(z)) for y in near for z in near))
`

// The program's last two laps of a hundred must be alike, and away from the minimum.
func TestAnExportedCycleRunsInPython(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	for flags, period := range map[string]int{"--method heavy-ball --L 25": 3, "--alpha 2 --beta 0.36 --gamma -0.3": 9} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			program, err := command(t, strings.Fields("plot certify --figure cycle --format py "+flags)...).Output()
			if err != nil {
				t.Fatalf("%v:\n%s", err, program)
			}
			printed, err := exec.Command("python3", "-S", "-c", string(program)+offTheCycle).CombinedOutput() // with no packages
			lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
			if err != nil || len(lines) != 2*period+1 {
				t.Fatalf("%v:\n%s", err, printed)
			}
			number := func(line, field int) float64 {
				value, err := strconv.ParseFloat(strings.Fields(lines[line])[field], 64)
				if err != nil {
					t.Fatal(err)
				}
				return value
			}
			if !(number(0, 1) > 0.1 && math.Abs(number(period, 1)/number(0, 1)-1) < 1e-9 && number(2*period, 0) < 1e-6) {
				t.Errorf("it does not go round, or its gradient is wrong:\n%s", printed)
			}
		})
	}
}
