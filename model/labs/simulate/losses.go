package simulate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/task"
)

var learning = model.Figure[problem]{
	Name: "learning", Summary: "the mean loss of real SGD, beside the exact curve", Animated: true, Unfit: batched.Only, Draw: drawLearning,
	Lesson: `
Each run is SGD itself: it draws a batch of rows, takes the gradient of
their loss, and steps. With a table the weights start from 0.

The blue line is the mean of f(x) − f* over the runs, in a band two standard
errors wide on each side. The yellow line is its expected value, worked out
from the moments of the rows without any run.

For least squares with fresh batches the two agree, given enough runs. For
the logistic loss the yellow line is that of the quadratic at the minimiser,
so they agree only once the runs are near it. Epochs have no theory here.`,
}

var spread = model.Figure[problem]{
	Name: "spread", Summary: "how far single runs of SGD lie from their mean", Animated: true, Unfit: batched.Only, Draw: drawSpread,
	Lesson: `
The band holds all the runs, from the best to the worst. The green line is
their median, and the blue one their mean.

Near the least batch the mean rises far above the median. Most runs then
look well, and a few that met several large rows in a row carry the mean.
So one good run does not show that a learning rate is safe.`,
}

var batchSizes = model.Figure[problem]{
	Name: "batches", Summary: "the mean loss of real SGD with a quarter of the batch, and with four times it", Animated: true, Unfit: batched.Only,
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		smaller, larger := p, p
		smaller.batches.Batch, larger.batches.Batch = max(p.batches.Batch/4, 1), 4*p.batches.Batch
		if p.batches.HasRows() {
			larger.batches.Batch = min(larger.batches.Batch, p.batches.Rows())
		}
		return p.compare(w, r, "runs at other batches", func(p problem) string { return p.batches.Name() }, smaller, larger)
	},
	Lesson: `
The same α, β and γ at three batch sizes. Each line is the mean of real runs.

While the error is large they fall together: the batch buys no speed. It
decides where they level off, about in proportion to 1/B, and whether they
do at all.`,
}

var orders = model.Figure[problem]{
	Name: "orders", Summary: "the mean loss of real SGD with fresh batches and with reshuffled epochs", Animated: true, Unfit: batched.WithRows,
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		other := p
		other.epochs = !p.epochs
		return p.compare(w, r, "orders, "+p.batches.Name(), problem.orderName, other)
	},
	Lesson: `
Fresh batches are drawn independently. An epoch goes through the shuffled
rows once, so its batches' errors nearly cancel by its end, and with a short
step the loss is lower. It ripples with the length of an epoch.

The theory covers fresh batches alone. Each line is the mean of real runs.`,
}

func (p problem) orderName() string {
	if p.epochs {
		return "epochs"
	}
	return "fresh"
}

// losses is a number of the runs at each frame. now is it up to the playhead, and whole has all of it, to scale an axis by.
func (p problem) losses(w *task.Work, r model.Request, name string, role figure.Role, of func(sorted []float64) float64) (now figure.Series, whole []float64) {
	now = figure.Series{Name: name, Role: role}
	if o, ready := p.sgd(w); ready {
		for frame, t := range o.Times {
			losses := o.Losses(frame)
			slices.Sort(losses)
			whole = append(whole, of(losses))
			if t <= r.Playhead {
				now.Append(float64(t), whole[frame])
			}
		}
	}
	return now, whole
}

func mean(losses []float64) float64 { return stat.Mean(losses, nil) }

func stderr(losses []float64) float64 {
	return stat.StdErr(stat.StdDev(losses, nil), float64(len(losses)))
}

// latest shows where a series has got to.
func latest(s figure.Series) figure.Stat {
	shown := figure.Stat{Label: s.Name, Value: math.NaN(), Role: s.Role}
	if len(s.Y) > 0 {
		shown.Value = s.Y[len(s.Y)-1]
	}
	if math.IsInf(shown.Value, 1) {
		shown.Text = "diverged"
	}
	return shown
}

// chart is the frame of a figure of losses, which says so if there are none.
func (p problem) chart(title string, losses ...[]float64) figure.Figure {
	f := batched.Chart(title, p.Steps, losses...)
	if p.still() {
		f.Notice = nothingMoves
	}
	if first := slices.IndexFunc(losses[0], func(loss float64) bool { return math.IsInf(loss, 1) }); first > 0 && len(losses) == 1 {
		f.X.Max = min(f.X.Max, figure.RoundUp(float64(p.Steps*first)/float64(len(losses[0])-1)))
	}
	return f
}

func drawLearning(w *task.Work, p problem, r model.Request) figure.Figure {
	runs, whole := p.losses(w, r, "runs", figure.Main, mean)
	errors, _ := p.losses(w, r, "", figure.Main, stderr)
	theory := p.batches.Expected(w, p.Method, p.Steps, "theory", figure.Bound)
	if p.epochs {
		theory.Name, theory.Dashed = "theory, fresh", true
	}
	f := p.chart(p.batches.Title("loss"), whole, theory.Y)
	f.X = p.chart("", whole).X
	band := figure.Series{Name: "± 2 standard errors", Unlisted: true, Kind: figure.Band, Role: figure.Main}
	for i, loss := range runs.Y {
		if i < len(errors.Y) && 2*errors.Y[i] < loss { // or the band would say nothing
			band.Append(runs.X[i], loss-2*errors.Y[i])
			band.Y2 = append(band.Y2, loss+2*errors.Y[i])
		}
	}
	f.Add(band, theory, runs.Pin())
	f.Stats = []figure.Stat{latest(runs), {Label: theory.Name, Value: math.NaN(), Role: figure.Bound}}
	if now := f.Stats[0].Value; model.Finite(now) {
		f.Stats[0].Text = withError(simulate.Estimate{Mean: now, Stderr: latest(errors).Value})
	}
	if len(runs.X) > 0 && len(theory.X) > 0 {
		at, _ := slices.BinarySearch(theory.X, runs.X[len(runs.X)-1])
		f.Stats[1].Value = theory.Y[at]
	}
	return f
}

func drawSpread(w *task.Work, p problem, r model.Request) figure.Figure {
	quantile := func(share float64) func([]float64) float64 {
		return func(sorted []float64) float64 { return stat.Quantile(share, stat.Empirical, sorted, nil) }
	}
	average, whole := p.losses(w, r, "mean", figure.Main, mean)
	median, middle := p.losses(w, r, "median", figure.Third, quantile(0.5))
	best, _ := p.losses(w, r, "best", figure.Guide, quantile(0))
	worst, most := p.losses(w, r, "worst", figure.Guide, quantile(1))
	f := p.chart("single runs, "+p.batches.Name(), whole, middle, most)
	f.X = p.chart("", middle).X
	band := figure.Series{Name: "all runs", Unlisted: true, Kind: figure.Band, Role: figure.Main}
	for i := range min(len(best.Y), len(worst.Y)) {
		if model.Finite(best.Y[i]) {
			band.Append(best.X[i], max(best.Y[i], f.Y.Min))
			band.Y2 = append(band.Y2, min(worst.Y[i], f.Y.Max))
		}
	}
	f.Add(band, median, average.Pin())
	f.Stats = []figure.Stat{latest(median), latest(average), latest(worst)}
	return f
}

// compare draws the mean loss of the problem, and of those others that have another name.
func (p problem) compare(w *task.Work, r model.Request, title string, name func(problem) string, others ...problem) figure.Figure {
	var (
		lines  []figure.Series
		wholes [][]float64
	)
	for i, one := range append([]problem{p}, others...) {
		if i == 0 || name(one) != name(p) {
			line, whole := one.losses(w, r, name(one), []figure.Role{figure.Main, figure.Second, figure.Third}[i], mean)
			line.Pinned, line.Legend = i == 0, figure.Detail
			lines, wholes = append(lines, line), append(wholes, whole)
		}
	}
	f := p.chart(title, wholes...)
	for _, line := range lines {
		f.Series, f.Stats = slices.Insert(f.Series, 0, line), append(f.Stats, latest(line))
	}
	return f
}
