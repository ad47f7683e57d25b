package network

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/labtest"
)

func TestSentenceExplainsTheState(t *testing.T) {
	for knobs, want := range map[string]string{
		"":                           "grows as log κ",
		"d=3":                        "stays bounded",
		"graph=ring method=nesterov": "The smoothest 20% of the modes hold 95% of the noise",
		"alpha=0.2499":               "most jagged",
		"graph=complete":             "one round",
		"sigma=0":                    "no noise",
		"alpha=0.3":                  "Bring α below 0.2499.",
		"beta=1":                     "Never settles: momentum",
	} {
		if text, _ := labtest.Pose(t, Lab, knobs).Sentence(labtest.Work(t)); !strings.Contains(text, want) {
			t.Errorf("%s: %q should say %q", knobs, text, want)
		}
	}
}

func TestGraphKnobsRefuseWhatCannotBe(t *testing.T) {
	for knobs, want := range map[string]string{
		"d=3 side=585":       "from 3 to 584",
		"graph=ring nodes=2": "for a ring",
		"graph=star side=5":  "no effect",
		"nodes=30":           "no effect",
		"d=18":               "from 1 to 17",
	} {
		if _, err := labtest.Parse(t, Lab, knobs); !model.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error %v should say %q", knobs, err, want)
		}
	}
}

func TestEdgesGiveTheSameNoiseAsTheFormulas(t *testing.T) {
	for _, knobs := range []string{"d=3 side=5 method=nesterov", "graph=path noise=langevin", "graph=star beta=0.3", "graph=complete alpha=0.01"} {
		if a, b := labtest.Value(t, Lab, knobs, "J"), labtest.Value(t, Lab, knobs, "J_dense"); !(math.Abs(a/b-1) < 1e-8) {
			t.Errorf("%s: J is %v, but %v from the edges", knobs, a, b)
		}
	}
}

func TestColumnsAccountForEveryModeAndAllOfJ(t *testing.T) {
	for _, knobs := range []string{"d=3 side=31", "graph=path nodes=1e8 method=heavy-ball", "graph=complete", "graph=star"} {
		modes := labtest.Value(t, Lab, knobs, "nodes") - 1
		for name, want := range map[string]float64{"spectrum": modes, "noise": 100} {
			f := labtest.Pose(t, Lab, knobs).Figure(labtest.Work(t), name, model.Request{Resolution: 100}, nil)
			if got := floats.Sum(f.Series[0].Y); math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: the columns of %s add up to %v, want %v", knobs, name, got, want)
			}
		}
	}
}

// Doubling the side multiplies κ by 4, which tells any two of the trends apart.
func TestNoisePerNodeFollowsItsTrend(t *testing.T) {
	for i, side := range []int{100_000, 600, 100, 50, 36} {
		for _, r := range rivals {
			var law trend
			var perNode, kappa [2]float64
			for j := range 2 {
				graph := knobs.NamedNetwork(knobs.Torus, i+1, side<<j)
				total, _ := dynamics.Settle(r.Tuning.Method(graph.Spectrum.Kappa(), graph.Spectrum.L(), 0), graph.Spectrum, dynamics.UnitNoise).J(t.Context())
				perNode[j], kappa[j] = total/float64(graph.Nodes()), graph.Spectrum.Kappa()
				law, _ = r.trendOn(graph)
			}
			if got, want := perNode[1]/perNode[0], law.at(kappa[1])/law.at(kappa[0]); math.Abs(got/want-1) > 0.08 {
				t.Errorf("%s for d = %d grows by %.3f, but %s by %.3f", r.Name, i+1, got, law.text, want)
			}
		}
	}
}

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	graphs := []string{"d=17", "d=1 side=3", "d=8 side=10", "graph=path nodes=2", "graph=ring nodes=2e8", "graph=star nodes=2e8", "graph=complete nodes=2e8"}
	for _, graph := range graphs {
		for _, rest := range []string{"method=nesterov-family", "sigma=0", "beta=1e308", "alpha=1e-60 noise=gradient"} {
			labtest.DrawAll(t, Lab, graph+" "+rest)
		}
	}
}
