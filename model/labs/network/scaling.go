package network

import (
	"fmt"
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var scaling = model.Figure[problem]{
	Name: "scaling", Summary: "J per node against κ as the network grows, for the three tuned methods",
	Draw: drawScaling,
	Lesson: `
Each curve grows the same kind of graph and retunes one method for every
size. The disc is your own scenario. On a torus, J per node ends up in
proportion to these (Theorem 2.9), which a larger pane draws onward:

               d = 1   d = 2      d = 3   d = 4   d ≥ 5
  gradient     √κ      log κ      1       1       1
  Nesterov     κ       √κ log κ   κ^¼     log κ   1
  heavy-ball   κ       √κ log κ   √κ      √κ      √κ

A flat curve means that each node's error stays bounded however large the
network is. Gradient descent gets there in three dimensions, Nesterov's
method in five, and heavy-ball never.

A graph from a file has no other sizes, so it is set beside tori of one,
two and three dimensions, to show which it is most like.`,
}

// family is graphs of one kind, from small up to the size largest and of the same parity: an even
// side has an eigenvalue at the very top, which an odd one lacks.
type family struct {
	kind         string
	dim, largest int
	model        dynamics.NoiseModel
}

// growth is each rival's J per node, for σ = 1, on the graphs of a family.
type growth struct {
	kappas, nodes []float64
	perNode       [len(rivals)][]float64
}

// familyOf reaches a size that is quick to sum, or further in few steps if the graph is larger.
func familyOf(kind string, dim, size int, noise dynamics.NoiseModel) family {
	const usual = 1000
	longest := knobs.LongestSide(dim, spectrum.MaxNodes)
	largest := min(max(usual, int(figure.RoundUp(float64(size)))), longest)
	return family{kind, dim, largest - (largest-size)&1, noise}
}

func (f family) sizes() []int {
	const count = 16
	smallest := 4 - f.largest%2
	var sizes []int
	for _, size := range (figure.Axis{Min: float64(smallest), Max: float64(f.largest), Log: true}).Samples(count) {
		sizes = append(sizes, smallest+2*int(math.Round((size-float64(smallest))/2)))
	}
	return slices.Compact(sizes)
}

var grown = task.Task[family, growth]{
	Label: "growing the network",
	Run: func(job *task.Job[growth], f family) (g growth, err error) {
		sizes := f.sizes()
		for done, size := range sizes {
			graph := knobs.NamedNetwork(f.kind, f.dim, size)
			s, nodes := graph.Spectrum, float64(graph.Nodes())
			g.kappas, g.nodes = append(g.kappas, s.Kappa()), append(g.nodes, nodes)
			for i, r := range rivals {
				j, err := dynamics.Settle(r.Tuning.Method(s.Kappa(), s.L(), 0), s, dynamics.Noise{Model: f.model, Sigma: 1}).J(job)
				if err != nil {
					return growth{}, err
				}
				g.perNode[i] = append(g.perNode[i], j/nodes)
			}
			job.Publish(g, float64(done+1)/float64(len(sizes)))
		}
		return g, nil
	},
}

// curve is one rival's line, for the problem's σ.
func (p problem) curve(name string, role figure.Role, g growth, rival int) figure.Series {
	s := figure.Series{Name: name, Role: role, X: g.kappas, Extra: []figure.Column{{Name: "nodes", Values: g.nodes}}}
	for _, j := range g.perNode[rival] {
		s.Y = append(s.Y, j*p.noise.Sigma*p.noise.Sigma)
	}
	return s
}

func drawScaling(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{
		Title: "J/n against κ, " + string(p.noise.Model) + " noise",
		X:     figure.Axis{Label: "κ", Log: true},
		Y:     figure.Axis{Label: "J/n", Log: true},
	}
	here := lineup.Own.Point(p.Spectrum.Kappa(), p.perNode(w, p.Setup)).Pin().Unlist()
	switch {
	case p.noise.Sigma == 0:
		f.Notice = quadratic.NoNoise
		return f
	case p.graph.Edges != nil:
		p.addTori(w, &f)
	default:
		p.addRivals(w, &f)
	}
	if p.graph.Kind == knobs.Complete { // κ is 1 at every size
		f.Title = "J/n against n, " + string(p.noise.Model) + " noise"
		f.X.Label, here.X[0] = "nodes", float64(p.graph.Nodes())
		f.Series = f.Series[len(f.Series)-1:]
		f.Series[0].Name, f.Series[0].X = "any method", f.Series[0].Extra[0].Values
		f.Stats = []figure.Stat{figure.Remark("κ is 1, so the three methods are one")}
	}
	f.Add(here)
	f.Y = heightsOf(f)
	return f
}

// heightsOf is an axis that holds the curves closely, though not their trends.
func heightsOf(f figure.Figure) figure.Axis {
	var heights []float64
	for _, s := range f.Series {
		if !s.Dashed {
			heights = append(heights, s.Y...)
		}
	}
	heights = slices.DeleteFunc(heights, func(y float64) bool { return !f.Y.Holds(y) })
	if len(heights) > 0 {
		f.Y.Min, f.Y.Max = figure.RoundDown(slices.Min(heights)), figure.RoundUp(1.5*slices.Max(heights))
	}
	return f.Y
}

func (p problem) addRivals(w *task.Work, f *figure.Figure) {
	g, ready := grown.Get(w, familyOf(p.graph.Kind, p.graph.Dim, p.graph.Size, p.noise.Model))
	spared := dynamics.Nesterov // in a small pane the two accelerated curves would merge
	if p.tuning == spared {
		spared = dynamics.HeavyBall
	}
	for i, r := range rivals {
		line := p.curve(r.Name, r.Role, g, i)
		if r.Tuning == spared {
			line.Priority = figure.Detail
		}
		law, known := r.trendOn(p.graph)
		if !known {
			f.Add(line)
			continue
		}
		f.Stats = slices.Insert(f.Stats, 0, figure.Words(r.Name, "~"+law.text, r.Role))
		f.Stats[0].Priority = line.Priority
		line.Legend = figure.Detail
		if ready {
			f.Add(trendLine(line, law).Optional(figure.Detail))
		}
		f.Add(line)
	}
	if len(f.Stats) > 0 {
		f.Add(figure.Series{Name: "trend", Role: figure.Guide, Dashed: true, Priority: figure.Detail, Legend: figure.Detail})
	}
}

// trendLine carries a curve on by its law. The theorem gives no constant, so it starts from the curve's end.
func trendLine(line figure.Series, law trend) figure.Series {
	kappa, height := line.X[len(line.X)-1], line.Y[len(line.Y)-1]
	onward := figure.Axis{Min: kappa, Max: kappa * max(10, math.Pow(kappa, 0.3)), Log: true}.Samples(12)
	return figure.Curve(line.Name+" trend", line.Role, onward, func(k float64) float64 { return height * law.at(k) / law.at(kappa) }).Dash().Unlist()
}

// addTori draws the scenario's method, or gradient descent if that is not a rival, on three tori.
func (p problem) addTori(w *task.Work, f *figure.Figure) {
	shown := slices.IndexFunc(rivals[:], func(r rival) bool { return r.Tuning == p.tuning })
	if shown < 0 {
		shown = len(rivals) - 1
	}
	for i, role := range []figure.Role{figure.Second, figure.Third, figure.Fourth} {
		g, _ := grown.Get(w, family{knobs.Torus, i + 1, 200, p.noise.Model})
		f.Add(p.curve(fmt.Sprintf("d=%d", i+1), role, g, shown))
	}
	f.Stats = []figure.Stat{figure.Remark("your graph, and " + rivals[shown].Name + " on tori")}
}
