package cli

import (
	"fmt"
	"strings"
	"testing"

	"rhoscope/model"
)

func plotted(t *testing.T, line string) string {
	t.Helper()
	status, stdout, stderr := runWith(t, model.NoFiles{}, strings.Fields("plot "+line)...)
	if status != exitDone {
		t.Fatalf("%s: exit %d: %s", line, status, stderr)
	}
	return stdout
}

func TestTheSettlingTableIsShownWhereverItFits(t *testing.T) {
	// Its four columns need 47 cells; with the bars, a gap and two rows of numbers it needs 12 rows.
	for _, cols := range []int{40, 51, 80, 200} {
		for rows := 8; rows <= 60; rows++ {
			text := plotted(t, fmt.Sprintf("momentum --figure settling --size %dx%d", cols, rows))
			shown, fits := strings.Contains(text, "steps to 1e-6"), cols >= 47+4 && rows >= 12+2
			if fits && !shown || shown && strings.Count(text, "│ Nesterov") != 2 {
				t.Fatalf("the table is missing or cut at %dx%d:\n%s", cols, rows, text)
			}
		}
	}
}

func TestAnExportKeepsATableBesideBars(t *testing.T) {
	for line, want := range map[string]string{"tradeoff --figure design --restrict heavy-ball": "torch.optim.SGD", "momentum --figure settling": "steps to 1"} {
		for _, format := range []string{"svg", "csv"} {
			if !strings.Contains(plotted(t, line+" --format "+format), want) {
				t.Errorf("%s lacks %q in %s", line, want, format)
			}
		}
	}
}

func TestACallIsSavedWithWhatItIsFor(t *testing.T) {
	got := plotted(t, "tradeoff --data synthetic --batch 7 --steps 50 --restrict nesterov --ridge 0.5 --intercept off --figure call --format py")
	for _, want := range []string{"MSELoss() at batch_size=7, 50 steps", "without a bias", "lr * momentum * momentum_buffer", "nesterov=True, weight_decay=0.5)\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from\n%s", want, got)
		}
	}
}
