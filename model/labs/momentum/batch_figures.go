package momentum

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"rhoscope/dynamics/minibatch"
	"rhoscope/dynamics/simulate"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/bowl"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

type drawing = func(*task.Work, problem, model.Request) figure.Figure

// orBatched gives a figure another drawing under minibatch noise, and a paragraph about it.
func orBatched(f model.Figure[problem], draw drawing, lesson string) model.Figure[problem] {
	white := f.Draw
	f.Lesson += "\n" + lesson
	f.Draw = func(w *task.Work, p problem, r model.Request) figure.Figure {
		if p.batches.On() {
			return draw(w, p, r)
		}
		return white(w, p, r)
	}
	return f
}

var (
	anyPlane = orBatched(plane, drawBatchPlane, `
Under minibatch noise Δ is not enough. The orange region is where the L end
must lie at this batch, for β < 1 and γ held or tied as in your method.`)
	anyNoise = orBatched(noise, drawBatchNoise, `
A minibatch's σw differs from mode to mode, and grows with the error in all.`)
	anySettling = orBatched(settling, drawBatchSettling, `
Under minibatch noise ρ is that of the root mean square of the error.`)
	anyValley = orBatched(valley, drawBatchValley, `
Under minibatch noise the run is real SGD in all n dimensions. Its tails
are heavier, so the ellipse of the same half-axes need not hold 95%.`)
	anyRoots = orBatched(roots, func(w *task.Work, p problem, r model.Request) figure.Figure {
		f := drawRoots(w, p, r)
		f.Title, f.Stats[0].Label = "roots, without noise", "full-batch ρ"
		return f
	}, `
With minibatches the roots rule the mean error alone.`)
)

var learning = model.Figure[problem]{
	Name: "learning", Summary: "under minibatch noise, the expected loss step by step", Unfit: batched.Only, Lesson: batched.LearningLesson,
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		const leastSteps, mostSteps = 50, 2000
		f := figure.Figure{X: figure.Axis{Max: figure.RoundUp(min(max(6*p.Method.SettlingTime(), leastSteps), mostSteps))}}
		if !p.Method.Stable() {
			f.X.Max = leastSteps
		}
		r.Widen(&f)
		return p.batches.Learning(w, p.Method, int(f.X.Max))
	},
}

// region is the methods of a family with β from least to 1.
type region struct {
	minibatch.Family
	least float64
}

var regions = batched.NewTask("finding the edge", nil, func(job *task.Job[figure.Series], s minibatch.Sampling, family region) (figure.Series, error) {
	betas := figure.Axis{Min: math.Asin(0.9998 * family.least), Max: math.Asin(0.9998)}.Samples(33)
	for i, angle := range betas {
		betas[i] = math.Sin(angle) // closer together towards the corners
	}
	alphas, err := s.Edges(job, family.Family, betas, job.Progress)
	var edge figure.Series
	edge.Append(-1-family.least, family.least)
	for i, alpha := range alphas {
		end := family.Method(s.Spectrum(), alpha, betas[i]).AtL
		edge.Append(end.B, end.A)
	}
	edge.Append(-2, 1)
	return edge, err
})

func drawBatchPlane(w *task.Work, p problem, r model.Request) figure.Figure {
	b := p.batches
	methods := region{batched.FamilyOf(p.Method, p.tied), -1}
	if p.tied && p.Method.Beta >= 0 { // a negative β would add a second lobe
		methods.least = 0
	}
	var shaded []figure.Series
	if edge, ready := regions.Get(w, b.Anywhere(), methods); ready {
		edge.Name, edge.Role = "edge for the L end", figure.Second
		shaded = []figure.Series{{Kind: figure.Area, Role: figure.Second, X: edge.X, Y: edge.Y}, edge.Unlist().Pin()}
	}
	f := p.planeWith(r, shaded)
	steady, ready := b.Settle(w, p.Method)
	f.Title, f.Stats = b.Title("plane"), []figure.Stat{batched.SafeBatchStat(steady)}
	switch {
	case !p.Method.Stable():
		addVerdict(&f, "not inside Δ", figure.Bad, "unstable", figure.Bad)
	case ready && !steady.Stable:
		f.Add(figure.Point("", p.Method.AtL.B, p.Method.AtL.A, figure.Cross, figure.Bad))
		addVerdict(&f, "inside Δ", figure.Guide, "diverges", figure.Bad)
	case ready:
		addVerdict(&f, "inside Δ", figure.Guide, "stable", figure.Second)
	}
	return f
}

func drawBatchNoise(w *task.Work, p problem, r model.Request) figure.Figure {
	steady, ready := p.batches.Settle(w, p.Method)
	f := quadratic.Picture(p.Spectrum, r, steady.J, func(level spectrum.Level) float64 {
		return modal(steady, sort.Search(p.Spectrum.Len()-1, func(i int) bool { return p.Spectrum.At(i).Lambda >= level.Lambda }))
	})
	f.Title = p.batches.Title("modal noise")
	switch {
	case !ready:
		return f
	case !steady.Stable:
		quadratic.MarkUnbounded(&f)
		return f
	case steady.J == 0:
		f.Notice = "no noise is left at the minimiser"
		return f
	}
	labelRepeats(&f, p.Spectrum)
	f.Stats = append(f.Stats, figure.Stat{Label: batched.Loss, Value: steady.Excess})
	if c := p.chosen; c != nil {
		p.lightColumnTo(&f, steady.Modal[c.Number-1])
	}
	return f
}

func drawBatchSettling(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: p.batches.Title("Tₛ")}
	row := func(cells ...string) figure.Row { return figure.Row{Cells: cells, Priority: figure.Detail} }
	f.Table = []figure.Row{row("", "least batch", "Tₛ, full batch", batched.Loss)}
	for _, rival := range p.rivals() {
		steady, ready := p.batches.Settle(w, rival.Method)
		bar, least := rival.Bar(steady.SettlingTime()), batched.SafeBatchStat(steady).Shown()
		switch {
		case !ready:
			bar.Text = figure.Waiting
		case !steady.Stable && rival.Rival == lineup.Own:
			bar.Text, bar.Role = "never", figure.Bad
		case !steady.Stable:
			bar.Text, bar.Value = "needs batch "+least, math.NaN()
		}
		f.Bars = append(f.Bars, bar)
		f.Table = append(f.Table, row(rival.Name, least, figure.Number(rival.Method.SettlingTime()), figure.Number(steady.Excess)))
	}
	f.BarScale = lineup.SettlingScale(f.Bars)
	if steady, ready := p.batches.Settle(w, p.Method); ready {
		f.Stats = []figure.Stat{figure.Words("ρ", figure.NearOne(steady.Gap), figure.Main), {Label: "Tₛ", Value: steady.SettlingTime(), Role: figure.Main},
			{Label: "full batch", Value: p.Method.SettlingTime()}}
		if !steady.Stable {
			f.Stats[0].Role, f.Stats[0].Note, f.Stats = figure.Bad, "the error grows each step", f.Stats[:1]
		}
	}
	return f
}

// batchPace is pace for a run whose every step must be taken.
func (p problem) batchPace() (points, stride int) {
	const mostWork = 1e8
	points, stride = pace(p.Method)
	points = min(points, batched.Frames)
	work := float64(points) * float64(p.Spectrum.N()+20)
	if p.batches.HasRows() {
		work *= float64(p.batches.Batch)
	}
	return points, min(stride, int(mostWork/work)|1)
}

func drawBatchValley(w *task.Work, p problem, r model.Request) figure.Figure {
	points, stride := p.batchPace()
	f := figure.Figure{Title: p.batches.Title("valley"), Square: p.Method.Kappa <= bowl.Round, X: figure.Axis{Label: bowl.AlongFlat}, Y: figure.Axis{Label: bowl.AlongSteep}}
	if p.Spectrum.N() < 2 {
		f.Notice = "a valley needs two modes"
		return f
	}
	outcome, ran := p.batches.Run(w, minibatch.Experiment{Parameters: p.Method.Parameters, Steps: points * stride, Runs: 1, Seed: p.seed})
	steady, ready := p.batches.Settle(w, p.Method)
	run := descent{steps: []int{0}, flat: []float64{p.start.flat}, steep: []float64{p.start.steep}}
	for i := 1; ran && ready && i < len(outcome.Times) && model.Finite(outcome.Sights[i][0].Loss); i++ {
		sight := outcome.Sights[i][0]
		run.steps, run.flat, run.steep = append(run.steps, outcome.Times[i]), append(run.flat, sight.Flat), append(run.steep, sight.Steep)
	}
	var reach spot
	if steady.Stable {
		reach = spot{simulate.Radius95 * math.Sqrt(steady.Modal[0]), simulate.Radius95 * math.Sqrt(steady.Modal[len(steady.Modal)-1])}
	}
	diverges := ready && !steady.Stable
	f.X, f.Y = bowl.Axes(
		bowl.Direction{Start: p.start.flat, Usual: cmp.Or(min(p.usual.flat, -reach.flat), -1), Reach: reach.flat, Run: run.flat, Stable: !diverges},
		bowl.Direction{Start: p.start.steep, Usual: cmp.Or(max(p.usual.steep, reach.steep), 1), Reach: reach.steep, Run: run.steep, Stable: !diverges})
	r.Widen(&f)
	f.Add(bowl.Contours(f, p.Method.Kappa)...)
	p.lightDirection(&f)
	role, arrival := figure.Main, p.arrival(run, reach)
	f.Stats = []figure.Stat{{Label: "Tₛ", Value: steady.SettlingTime(), Role: role}}
	if diverges {
		role, run = figure.Bad, run.first(bowl.InSight(f, run.flat, run.steep))
		f.Stats[0] = figure.Stat{Note: "the mean square diverges", Role: role}
	}
	bottom := bowl.Bottom(reach.flat, reach.steep)
	if reach != (spot{}) {
		bottom[1].Name = "2.45√Ĵ"
	}
	run = p.addRun(&f, r, run, arrival, role, bottom)
	f.Stats = append(f.Stats, figure.Words("step", figure.Number(float64(slices.Max(run.steps))), figure.Plain))
	if ran && outcome.Times[1] > 1 {
		f.Stats = append(f.Stats, figure.Remark("1 step in "+figure.Number(float64(outcome.Times[1]))+" drawn"))
	}
	if p.batches.HasRows() {
		f.Handles = nil
	}
	return f
}
