package tradeoff

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

var batchesFigure = model.Figure[problem]{
	Name: "batches", Summary: "the best loss against the batch size, with momentum and without", Unfit: batched.Only, Draw: drawBatches,
	Drag: func(s model.Scenario, _ problem, _ string, x, _ float64) model.Scenario {
		if moved, err := s.Slide(knobs.Batch.Name(), x); err == nil {
			return moved
		}
		return s
	},
	Lesson: `
At each batch size, the loss of the best design: in blue with momentum, and
in purple for plain SGD. All have the same budget of steps or settling time.

At small batches noise limits the step. Momentum β then acts as a step of
α/(1−β) and gains little, and a larger batch lowers both lines.

Further right plain SGD meets its other limit, α < 2/L, and levels off: a
larger batch stops paying. Momentum allows a longer step, so it goes on.

"SGD levels off" is the first batch within 25% of plain SGD's loss at the
largest. "Momentum pays" is the first from which it always saves a third.
Move the disc with the batch or the mouse. On a large table the lines are
approximate, as the title then says, and the disc is exact.`,
}

var tuningFigure = model.Figure[problem]{
	Name: "tuning", Summary: "how the best α and β change with the batch size", Unfit: batched.Only, Draw: drawTuning,
	Lesson: `
The best design at each batch size. In the long run a step moves as far as
α/(1−β) would without momentum. That is the blue line, times L.

While noise is the limit it grows with the batch. Plain SGD cannot take it
past 2, so beyond that only momentum keeps it growing. Where the loss hardly
depends on β, the orange line may wander.`,
}

type rung = minibatch.Rung

// largestBatch ends the axis.
func (p problem) largestBatch() int {
	const most = 4096
	if p.batches.HasRows() {
		return min(p.batches.Rows(), most)
	}
	return most
}

type ladderKey struct {
	minibatch.Goal
	largest int
}

var ladders = batched.NewTask("trying each batch", nil, func(job *task.Job[[]rung], s minibatch.Sampling, key ladderKey) ([]rung, error) {
	return minibatch.Ladder(job, s.Source, key.Goal, key.largest, func(rungs []rung) {
		job.Publish(slices.Clone(rungs), float64(len(rungs))/math.Log2(float64(4*key.largest)))
	})
})

// ladder is the designs at the powers of two, as far as they are known.
func (p problem) ladder(w *task.Work) ([]rung, bool) {
	p.batches.Batch = 1
	return ladders.Get(w, p.batches, ladderKey{p.goal, p.largestBatch()})
}

// levelsOff is the first batch at which plain SGD is within 25% of its loss at the last, or NaN if that is the last.
func levelsOff(rungs []rung) float64 {
	for _, r := range rungs[:len(rungs)-1] {
		if r.Plain <= 1.25*rungs[len(rungs)-1].Plain {
			return r.Batch
		}
	}
	return math.NaN()
}

// momentumPays is the first batch from which momentum always saves a third of the loss, or NaN.
func momentumPays(rungs []rung) float64 {
	from := math.NaN()
	for _, r := range slices.Backward(rungs) {
		if r.Plain == 0 || r.Plain < 1e-12*rungs[0].Plain { // nothing is left to save
			continue
		} else if math.IsNaN(r.Best) || r.Best >= r.Plain*2/3 {
			break
		}
		from = r.Batch
	}
	return from
}

func (p problem) batchAxis() figure.Axis {
	return figure.Axis{Label: "batch", Log: true, Min: 1, Max: float64(max(p.largestBatch(), p.batches.Batch))}
}

func (p problem) ladderTitle(what string) string {
	return what + ", " + p.purpose() + p.batches.Basis()
}

func drawBatches(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: p.ladderTitle("best"), X: p.batchAxis(), Y: figure.Axis{Label: batched.Loss, Log: true}}
	rungs, ready := p.ladder(w)
	if len(rungs) > 0 && rungs[0].Sketched {
		f.Title += ", approximate"
	}
	best, plain := figure.Series{Name: "with momentum", Role: figure.Main}, figure.Series{Name: "plain SGD", Role: figure.Fourth}
	var held []float64
	for _, r := range rungs {
		best.Append(r.Batch, r.Best)
		plain.Append(r.Batch, r.Plain)
		if int(r.Batch) != p.batches.Rows() { // without noise the loss may fall out of sight
			held = append(held, r.Best, r.Plain)
		}
	}
	here := p.loss(w)
	f.Y = batched.Chart("", 0, held, []float64{model.OrNaN(here, p.batches.Batch != p.batches.Rows())}).Y
	if ready && !slices.ContainsFunc(held, func(loss float64) bool { return loss >= 0 }) && p.goal.Steps == 0 {
		f.Notice = "too fast for batches up to " + figure.Exact(rungs[len(held)/2-1].Batch)
	}
	if p.goal.Momentum {
		f.Add(plain, best.Pin())
	} else {
		f.Add(plain.Pin())
	}
	here = max(here, f.Y.Min)
	if f.Y.Holds(here) {
		f.Add(figure.Point("this design", float64(p.batches.Batch), here, figure.Disc, figure.Main).Unlist().Pin())
		f.Handles = []figure.Handle{{Name: "batch", X: float64(p.batches.Batch), Y: here}}
	}
	at := func(label string, role figure.Role, of func([]rung) float64) figure.Stat {
		if !ready {
			return figure.Stat{Label: label, Value: math.NaN(), Role: role}
		} else if batch := of(rungs); batch > 0 {
			return figure.Words(label, "at "+figure.Exact(batch), role)
		}
		return figure.Words(label, "nowhere", role)
	}
	if p.goal.Momentum {
		f.Stats = append(f.Stats, at("momentum pays", figure.Main, momentumPays))
	}
	if ready && math.IsNaN(rungs[len(rungs)-1].Plain) {
		f.Stats = append(f.Stats, figure.Words("plain SGD", "too slow", figure.Fourth))
	} else {
		f.Stats = append(f.Stats, at("SGD levels off", figure.Fourth, levelsOff))
	}
	return f
}

func drawTuning(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: p.ladderTitle("tuning"), X: p.batchAxis(), Y: figure.Axis{Label: "size", Log: true}}
	rungs, _ := p.ladder(w)
	plan := p.plan(w)
	for _, line := range []struct {
		name string
		role figure.Role
		of   func(dynamics.Method) float64
	}{
		{"αL/(1−β)", figure.Main, func(m dynamics.Method) float64 { return m.Alpha * m.L / (1 - m.Beta) }},
		{"1−β", figure.Second, func(m dynamics.Method) float64 { return 1 - m.Beta }},
	} {
		series := figure.Series{Name: line.name, Role: line.role}
		for _, r := range rungs {
			series.Append(r.Batch, model.OrNaN(line.of(r.Method), !math.IsNaN(r.Best)))
		}
		here := model.OrNaN(line.of(plan.Method), plan.found)
		f.Add(series.Pin(), figure.Point("", float64(p.batches.Batch), here, figure.Disc, line.role))
		f.Stats = append(f.Stats, figure.Stat{Label: line.name, Value: here, Role: line.role})
	}
	return f
}
