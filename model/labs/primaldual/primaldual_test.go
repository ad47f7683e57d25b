package primaldual

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/parts/labtest"
)

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	for _, knobs := range []string{
		"side=3", "graph=path nodes=2 s1=0 s2=0", "graph=complete nodes=2e8 mu=1e-12 m=1e12",
		"problem=random penalty=box", "problem=random variables=2 constraints=9 spread=1 s1=1e12 penalty=equality",
	} {
		labtest.DrawAll(t, Lab, knobs)
	}
}

func TestNamedGraphsAgreeWithTheirEdgeLists(t *testing.T) {
	for _, knobs := range []string{"d=3 side=3", "graph=ring nodes=7", "graph=path nodes=7", "graph=star nodes=7", "graph=complete nodes=7"} {
		s, _ := labtest.Parse(t, Lab, knobs+" mu=0.3 m=2 s2=5")
		p, _ := pose(s)
		w := labtest.Work(t)
		if _, k := p.size(); int(k) != len(p.network.Graph().Edges) {
			t.Errorf("%s: k = %g", knobs, k)
		}
		if got, want := p.solved(w), p.dense(w); math.Abs(got.j/want.j-1) > 1e-10 || got.rank != want.rank {
			t.Errorf("%s: the spectrum gives %g, the Lyapunov equation %g", knobs, got.j, want.j)
		}
	}
}

func TestKnobsOfAnotherProblemAreRefused(t *testing.T) {
	for _, knobs := range []string{"problem=random graph=ring", "problem=random nodes=5", "spread=3", "penalty=equality weight=2"} {
		if _, err := labtest.Parse(t, Lab, knobs); !model.IsBadInput(err) {
			t.Errorf("%s: got %v", knobs, err)
		}
	}
}

func TestSentenceNamesWhatKeepsJUnderTheBound(t *testing.T) {
	for knobs, want := range map[string]string{
		"":                                "lower μ",
		"mu=1e-6":                         "their average",
		"mu=1e6":                          "401 redundant",
		"graph=path mu=1e6":               "just as the bound assumes",
		"problem=random spread=100":       "steeper",
		"problem=random spread=1 mu=1e-6": "does not see",
		"s1=0 s2=0":                       "Without noise",
	} {
		if got, _ := labtest.Pose(t, Lab, knobs).Sentence(labtest.Work(t)); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", knobs, got)
		}
	}
}

func TestCurvesPassThroughThePresentJ(t *testing.T) {
	for _, test := range []struct {
		knobs, figure string
		x, per        float64
	}{{"problem=random", "mu", 1, 1}, {"problem=random", "scaling", 4, 1}, {"side=3 mu=2", "scaling", 9, 9}} {
		want, found := labtest.Value(t, Lab, test.knobs, "J")/test.per, false
		for _, s := range labtest.Pose(t, Lab, test.knobs).Figure(labtest.Work(t), test.figure, model.Request{Resolution: 120}, nil).Series {
			for i, x := range s.X {
				found = found || len(s.X) > 2 && math.Abs(x-test.x) < 1e-9 && math.Abs(s.Y[i]/want-1) < 1e-9
			}
		}
		if !found {
			t.Errorf("%s: %s misses (%g, %g)", test.knobs, test.figure, test.x, want)
		}
	}
}

func TestPlayheadRevealsTheRun(t *testing.T) {
	f := labtest.Pose(t, Lab, "problem=random").Figure(labtest.Work(t), "run", model.Request{Resolution: 76, Playhead: 10}, nil)
	if got := len(labtest.Series(t, f, "mean").X); got != 11 {
		t.Errorf("%d points are shown at step 10", got)
	}
}

func TestAStiffFlowIsRefusedWithAMuThatWorks(t *testing.T) {
	const knobs = "problem=random m=1e-12 spread=1e6 mu="
	w := labtest.Work(t)
	labtest.Pose(t, Lab, knobs+"1e12").Value(w, "J")
	offer := regexp.MustCompile(`at μ = (\S+)`).FindStringSubmatch(fmt.Sprint(w.Err()))
	if offer == nil || !(labtest.Value(t, Lab, knobs+offer[1], "J") > 0) {
		t.Errorf("got %v", w.Err())
	}
}

func TestAPoleThatIsLostInRoundingIsNotTakenForTheSlowest(t *testing.T) {
	// Under so hard a penalty the multipliers decay at about the rate μ.
	if got := labtest.Large(t, Lab, "problem=random mu=1e-10", "poles").Stats[0].Shown(); !strings.HasPrefix(got, "under") {
		t.Errorf("the slowest decay is %s", got)
	}
}
