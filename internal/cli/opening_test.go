package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/task"
	"rhoscope/tui"
)

func opened(t *testing.T, line string) (st model.State) {
	terminal := &Terminal{Cols: 80, Rows: 24, Explore: func(_ context.Context, options tui.Options) error {
		st = options.Start
		return nil
	}}
	if Run(t.Context(), strings.Fields(line), Env{Stdout: io.Discard, Stderr: io.Discard, Host: model.NoFiles{}, Terminal: terminal, Tasks: task.Alone()}) != 0 {
		t.Fatalf("%s failed", line)
	}
	return st
}

func TestTheFlowLabOpensOnHeavyBallUnlessSomethingIsAsked(t *testing.T) {
	flow := opened(t, "flow").Lab()
	for line, want := range map[string]string{
		"flow": "heavy-ball", "flow --figure ball": "heavy-ball", "--kappa 9": "heavy-ball",
		"flow --kappa 4": "gradient", "flow --method auto": "gradient", "flow --beta 0.5": "custom",
	} {
		// Neither a visit to another lab nor a copied command changes it.
		st := opened(t, line).Switch(labs.All[0]).Switch(flow).Welcome()
		copied := opened(t, strings.TrimPrefix(st.Command(), "rhoscope"))
		if got, again := st.Scenario.Text("method"), copied.Scenario.Text("method"); got != want || again != want {
			t.Errorf("%s opens on %s, and its copy on %s, not %s", line, got, again, want)
		}
	}
	if command := model.Open(flow.Default()).Command(); command != "rhoscope flow --method gradient" {
		t.Errorf("the default flow is copied as %s", command)
	}
}
