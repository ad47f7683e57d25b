package network

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

// lastValues are the nodes' values in the latest of a figure's moments.
func lastValues(f figure.Figure) (values []float64) {
	if f.Field == nil {
		return f.Series[slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Pinned })].Y
	}
	for row := range f.Field.Rows {
		values = append(values, f.Field.Values[(row+1)*f.Field.Cols-f.Field.Rows:][:f.Field.Rows]...)
	}
	return values
}

func TestRunsEndWithTheLabsNoisePerNode(t *testing.T) {
	for knobs, seeds := range map[string]int{
		"side=8": 60, "d=3 side=5 method=nesterov noise=gradient": 60, "graph=ring nodes=9 method=heavy-ball sigma=3": 300,
		"graph=star nodes=12": 100, "graph=complete noise=langevin": 30,
		"graph=ring nodes=2e6 method=nesterov": 120, "graph=path nodes=1e4 method=heavy-ball": 150, "graph=star nodes=2e8": 5,
		"graph=complete nodes=1e6": 5, "side=300": 10, "d=3 side=100 method=heavy-ball": 3, "d=17 side=3": 150,
	} {
		mean := 0.0
		for seed := range seeds {
			values := lastValues(labtest.Large(t, Lab, fmt.Sprint(knobs, " seed=", seed), "averaging"))
			mean += floats.Dot(values, values) / float64(len(values)*seeds)
		}
		if want := labtest.Value(t, Lab, knobs, "J_per_node"); !(math.Abs(mean/want-1) < 0.2) {
			t.Errorf("%s: the nodes end with a mean square of %v, and J/n is %v", knobs, mean, want)
		}
	}
}

// Once the ripple has gone, gradient descent multiplies the long wave by 1 − αm at each step.
func TestTheLongWaveOutlastsTheRippleAndDecaysAsItsMode(t *testing.T) {
	for _, nodes := range []int{50, 2560, 2e8} {
		knobs := fmt.Sprint("graph=ring sigma=0 nodes=", nodes)
		posed, _ := pose(labtest.Scenario(t, Lab, knobs))
		run, _ := filmed.Get(labtest.Work(t), posed.plan())
		shrink := labtest.Value(t, Lab, knobs, "alpha") * 4 * math.Pow(math.Sin(math.Pi/float64(nodes)), 2)
		for _, frame := range run.moments(model.End) {
			wave, rest := run.Height*math.Exp(float64(run.Steps[frame])*math.Log1p(-shrink)), 0.0
			for i, node := range run.Watched {
				rest = max(rest, math.Abs(run.frames[frame][i]-wave*math.Cos(2*math.Pi*float64(node)/float64(nodes))))
			}
			if rippled := rest > 1e-6*run.Height; rippled != (frame == 0) {
				t.Errorf("%s: at step %d the long wave is %v high, and the rest %v", knobs, run.Steps[frame], wave, rest)
			}
		}
	}
}

// A ring from a file, whatever the order of its nodes, has the named ring's noise.
func TestAFilesRunEndsWithItsNoisePerNode(t *testing.T) {
	const nodes, seeds = 12, 200
	var lines strings.Builder
	for i := range nodes {
		fmt.Fprintln(&lines, 5*i%nodes, 5*(i+1)%nodes)
	}
	data, err := Lab.Knob("edges").Load(t.Context(), "ring.txt", strings.NewReader(lines.String()), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	mean := 0.0
	for seed := range seeds {
		problem, _ := labtest.Scenario(t, Lab, fmt.Sprint("seed=", seed)).With("edges", model.Setting{Text: "ring.txt", Data: data}).Pose()
		values := lastValues(problem.Figure(labtest.Work(t), "averaging", model.PageRequest, nil))
		mean += floats.Dot(values, values) / (nodes * seeds)
	}
	if want := labtest.Value(t, Lab, "graph=ring nodes=12", "J_per_node"); !(math.Abs(mean/want-1) < 0.15) {
		t.Errorf("the nodes end with a mean square of %v, and J/n is %v", mean, want)
	}
}

func TestTheFigureSaysWhatItLeavesOut(t *testing.T) {
	for knobs, want := range map[string]string{
		"":                             "",
		"d=3 side=6":                   "slice of 6×6 of 216 nodes;",
		"side=1e4":                     "32×32 of 1e8 nodes;fine noise is a stand-in;",
		"graph=path nodes=1e4 sigma=0": "256 of 10000 nodes;",
		"alpha=0.3":                    "the nodes never agree;",
		"side=1e4 alpha=0.3":           "Diverges, in a run too large to draw",
	} {
		f := labtest.Large(t, Lab, knobs, "averaging")
		var said strings.Builder
		for _, stat := range f.Stats {
			if stat.Label == "" {
				said.WriteString(stat.Note + ";")
			}
		}
		if got := said.String() + f.Notice; got != want {
			t.Errorf("%s: it says %q, not %q", knobs, got, want)
		}
	}
}

func TestNoiseThatOverflowsIsNotDrawn(t *testing.T) {
	for weight, overflows := range map[string]bool{"1e-160": true, "1e-100": false} {
		data, err := Lab.Knob("edges").Load(t.Context(), "g", strings.NewReader(strings.ReplaceAll("a b W\nb c W\nc d W\n", "W", weight)), func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		problem, err := labtest.Scenario(t, Lab, "noise=gradient").With("edges", model.Setting{Text: "g", Data: data}).Pose()
		if err != nil {
			t.Fatal(err)
		}
		f := problem.Figure(labtest.Work(t), "averaging", model.PageRequest, nil)
		if strings.Contains(f.Notice, "overflows") != overflows || (len(f.Series) == 0) != overflows {
			t.Errorf("weights of %s give %d curves and the notice %q", weight, len(f.Series), f.Notice)
		}
	}
}
