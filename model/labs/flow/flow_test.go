package flow

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/parts/labtest"
)

func TestSentenceNamesWhatLimitsTheFlow(t *testing.T) {
	for knobs, want := range map[string]string{
		"":                            "no inertia",
		"kappa=1":                     "same curvature",
		"method=heavy-ball":           "no flow settles faster than this √κ. It has 2.5× the noise",
		"method=custom":               "m, creeps",
		"beta=0.9":                    "m, swings",
		"beta=0.595":                  "about critically damped",
		"beta=0.5 gamma=-0.4":         "L: it has the least damping",
		"beta=1":                      "Never settles: both ends",
		"beta=1.1 gamma=0.5":          "Diverges: the m end has crossed b = 0, where friction turns into a push and the swings grow. Bring β below 1.019.",
		"beta=0.5 gamma=-1":           "the L end",
		"method=nesterov beta=2":      "β = γ below 1.041",
		"beta=2.6 gamma=50 kappa=25":  "L: look-ahead damps it so hard",
		"method=heavy-ball sigma=0.0": "than this √κ.",
	} {
		if text, alarm := labtest.Pose(t, Lab, knobs).Sentence(labtest.Work(t)); !strings.Contains(text, want) || alarm != (labtest.Value(t, Lab, knobs, "stable") == 0) {
			t.Errorf("%s: %q (alarm %v) should say %q", knobs, text, alarm, want)
		}
	}
}

func TestNesterovNeedsKappaFourAndTiesGammaToBeta(t *testing.T) {
	if _, err := labtest.Parse(t, Lab, "method=nesterov kappa=3.9"); !model.IsBadInput(err) || !strings.Contains(err.Error(), "at least 4") {
		t.Errorf("κ = 3.9 gives the error %v", err)
	}
	tuned, _ := labtest.Parse(t, Lab, "method=nesterov")
	moved, err := tuned.Slide("beta", 0.3)
	if err != nil || moved.Number("gamma") != 0.3 || moved.Text("method") != "custom" {
		t.Errorf("after moving β: γ = %v, method %s, error %v", moved.Number("gamma"), moved.Text("method"), err)
	}
	moved, _ = moved.Slide("gamma", 2)
	if moved.Number("beta") != 0.3 || moved.Number("gamma") != 2 {
		t.Errorf("after moving γ: β = %v, γ = %v", moved.Number("beta"), moved.Number("gamma"))
	}
}

func TestDraggingOneEndLeavesTheOther(t *testing.T) {
	for handle, want := range map[string][2]float64{"m": {2.5, 1}, "L": {0.4, 2.5}} {
		dragged, _ := labtest.Pose(t, Lab, "method=nesterov").Drag("plane", handle, 2.5, 0.5).Pose()
		atM, atL := dragged.Value(labtest.Work(t), "b_at_m"), dragged.Value(labtest.Work(t), "b_at_L")
		if math.Abs(atM-want[0])+math.Abs(atL-want[1]) > 1e-9 {
			t.Errorf("dragging %s gives the dampings %v and %v, want %v", handle, atM, atL, want)
		}
	}
}

func TestSecondRoutesAgree(t *testing.T) {
	for _, knobs := range []string{"sigma=3", "beta=0.7 gamma=-0.1 L=9 spectrum=uniform", "method=nesterov spectrum=low"} {
		for first, second := range map[string]string{"J": "J_lyapunov", "rho": "rho_eigen"} {
			if a, b := labtest.Value(t, Lab, knobs, first), labtest.Value(t, Lab, knobs, second); !(math.Abs(a/b-1) < 1e-6) {
				t.Errorf("%s: %s is %v, but %s is %v", knobs, first, a, second, b)
			}
		}
	}
}

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	flows := []string{"", "method=heavy-ball", "method=custom", "beta=1", "beta=1e308 gamma=-1e308", "beta=-1e308 gamma=1e308", "beta=1 gamma=1e-300"}
	for _, flow := range flows {
		for _, rest := range []string{"kappa=1 n=2", "kappa=1e12 n=1e7 L=1e30", "sigma=0", "sigma=1e30 spectrum=high n=1e9"} {
			labtest.DrawAll(t, Lab, fmt.Sprint(flow, " ", rest))
		}
	}
}
