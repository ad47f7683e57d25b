package minibatch

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

func quiet(float64) {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func agree(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func taskOf(rows [][]float64) Task {
	t := Task{Rows: rows, Skip: len(rows[0]) - 1, Intercept: true, FlatBelow: 1e-12}
	for _, row := range rows {
		t.Target = append(t.Target, row[t.Skip])
	}
	return t
}

// randomTask has correlated features with light or heavy tails, and its target in any column.
func randomTask(r *rand.Rand, features int, logistic bool) Task {
	rows, tail := make([][]float64, 20+r.IntN(200)), r.Float64()
	t := Task{Rows: rows, Skip: r.IntN(features + 1), Logistic: logistic, Standard: r.IntN(2) == 0, Intercept: r.IntN(2) == 0, FlatBelow: 1e-12}
	if logistic || r.IntN(2) == 0 {
		t.Ridge = 0.05 * (0.1 + r.Float64())
	}
	for i := range rows {
		x, size := 0.0, math.Exp(tail*r.NormFloat64())
		for range features + 1 {
			x = 0.8*x + r.Float64() - 0.3
			rows[i] = append(rows[i], size*x)
		}
		y := x + r.NormFloat64()
		if logistic {
			y = math.Max(0, math.Copysign(1, y))
		}
		t.Target = append(t.Target, y)
	}
	return t
}

func randomMethod(r *rand.Rand, s spectrum.Spectrum) dynamics.Method {
	beta := []float64{0, 0.5, 0.9, -0.3}[r.IntN(4)]
	return dynamics.Custom(s.Kappa(), s.L(), (1-beta)*math.Exp(1-4*r.Float64())/s.L(), beta, []float64{0, beta, 2 * r.Float64()}[r.IntN(3)])
}

func TestTheSteadyStateIsThatOfTheKroneckerMatrix(t *testing.T) {
	r, stable, lostToNoise := rand.New(rand.NewPCG(1, 1)), 0, 0
	for trial := range 80 {
		fit := must(NewFit(t.Context(), randomTask(r, 1+r.IntN(3), trial%3 == 0), quiet))
		s, m := Sampling{fit, 1 + r.IntN(4)}, randomMethod(r, fit.Spectrum())
		steady := must(s.Settle(t.Context(), m, quiet))
		rho, excess, _ := fit.Kronecker(t.Context(), m.Parameters, s.Batch)
		agree(t, "1 − ρ", steady.Gap, 1-rho, 1e-6)
		agree(t, "the loss", steady.Excess, excess, 1e-6)
		if steady.Stable != (float64(s.Batch) > steady.LeastBatch) || steady.Stable != (rho < 1) {
			t.Errorf("trial %d: %+v at batch %d, with ρ = %v", trial, steady, s.Batch, rho)
		}
		if steady.Stable {
			stable++
		} else if m.Stable() {
			lostToNoise++
		}
	}
	if stable < 20 || lostToNoise < 8 {
		t.Errorf("%d were stable, and %d only without noise", stable, lostToNoise)
	}
}

// Enough features make the span start afresh, and the rows be turned anew at each pass.
func TestTheCurveEndsInTheSteadyState(t *testing.T) {
	task := randomTask(rand.New(rand.NewPCG(2, 2)), 14, false)
	task.Ridge = 0.3
	fit := must(NewFit(t.Context(), task, quiet))
	s, family := Sampling{fit, 2}, Family{Tied: true}
	m := family.Method(fit.Spectrum(), 0.9*must(s.SafeStep(t.Context(), family, 0.8)), 0.8)
	steady := must(s.Settle(t.Context(), m, quiet))
	fit.kept = nil
	agree(t, "the last loss", must(s.Curve(t.Context(), m, []int{int(12 * steady.SettlingTime())}, quiet))[0], steady.Excess, 1e-5)
}

// A wide table takes several panels, and one that is not kept whitens its sums.
func TestAPassIsTheSumOverTheRows(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(3, 3)), make([][]float64, 1100)
	for i := range rows {
		for j := range panelWidth + 9 {
			rows[i] = append(rows[i], r.NormFloat64()*float64(j%7)+0.1)
		}
	}
	fit := must(NewFit(t.Context(), taskOf(rows), quiet))
	n := len(fit.levels)
	u, mean := linalg.New(1, n).Fill(r.NormFloat64).Row(0), linalg.New(1, n).Fill(r.NormFloat64).Row(0)
	want := pack(n, func(j, k int) float64 { return -u[j] * u[k] })
	for i := range rows {
		b := fit.kept[i/fit.blockRows()].Row(i % fit.blockRows())
		q := math.Pow(floats.Dot(u, b), 2) + 2*fit.residuals[i]*floats.Dot(mean, b)
		floats.AddScaled(want, q/fit.Rows(), pack(n, func(j, k int) float64 { return b[j] * b[k] }))
	}
	for _, whitensSums := range []bool{false, true} {
		got := (&fourth{Fit: fit, ctx: t.Context()}).grown(pack(n, func(j, k int) float64 { return u[j] * u[k] }), mean)
		if miss := floats.Distance(got, want, 2) / floats.Norm(want, 2); !(miss < 1e-12) || fit.whitensSums() != whitensSums {
			t.Errorf("whitening the sums is %v, and the pass is off by %v", fit.whitensSums(), miss)
		}
		fit.kept = nil
	}
}

func TestRunsAverageToTheCurve(t *testing.T) {
	task := taskOf(Synthetic())
	task.Standard, task.Ridge = true, 0.1
	for _, source := range []Source{must(NewFit(t.Context(), task, quiet)), Normal{spectrum.Low(10, 2, 4), 0.5, Start{2, -1, 0.5}}} {
		s := Sampling{source, 12}
		m := Family{Gamma: 0.3}.Method(s.Spectrum(), 0.3/s.Spectrum().L(), 0.6)
		e := Experiment{Sampling: s, Parameters: m.Parameters, Steps: 40, Runs: 2000, Seed: 1}
		o := must(e.Run(t.Context(), 8, quiet))
		for frame, want := range must(s.Curve(t.Context(), m, o.Times, quiet)) {
			if mean, stderr := o.Mean(frame); math.Abs(mean-want) > 4*stderr+1e-9*want || stderr > 0.05*want {
				t.Errorf("%T, step %d: the runs give %v ± %v, and the theory %v", source, o.Times[frame], mean, stderr, want)
			}
		}
		e.Runs = 5
		o = must(e.Run(t.Context(), 8, quiet))
		restore := parallel.Pretend(1)
		if !reflect.DeepEqual(o, must(e.Run(t.Context(), 8, quiet))) {
			t.Errorf("%T: the runs depend on the cores", source)
		}
		restore()
	}
}

func TestAnEpochOfTinyStepsIsAFullBatchStep(t *testing.T) {
	fit := must(NewFit(t.Context(), taskOf(Synthetic()), quiet))
	fall := func(batch int, alpha float64) float64 {
		e := Experiment{Sampling: Sampling{fit, batch}, Parameters: dynamics.Parameters{Alpha: alpha}, Epochs: true, Steps: 2 * 512 / batch, Runs: 1}
		o := must(e.Run(t.Context(), 1, quiet))
		return o.Sights[0][0].Loss - o.Sights[1][0].Loss
	}
	agree(t, "the fall in two epochs", fall(8, 1e-7), fall(512, 64e-7), 1e-3)
}

func TestNormalRowsFollowTheirClosedForm(t *testing.T) {
	// SGD on n equal eigenvalues: the mean square shrinks by (1−α)² + α²(n+1)/B, and gains α²σ²n/B.
	const n, batch, alpha, sigma = 7, 4, 0.3, 2.0
	steady := must(Sampling{Normal{Eigenvalues: spectrum.Low(1, 1, n), Sigma: sigma}, batch}.Settle(t.Context(), dynamics.Custom(1, 1, alpha, 0, 0), quiet))
	square := (1-alpha)*(1-alpha) + alpha*alpha*(n+1)/batch
	agree(t, "ρ", steady.Rho, math.Sqrt(square), 1e-9)
	agree(t, "J", steady.J, alpha*alpha*sigma*sigma*n/batch/(1-square), 1e-9)
	agree(t, "the least batch", steady.LeastBatch, alpha*(n+1)/(2-alpha), 1e-9)
}

func TestNoStableMethodOnAGridBeatsADesign(t *testing.T) {
	fit := must(NewFit(t.Context(), taskOf(Synthetic()), quiet))
	normal := Normal{spectrum.Geometric(50, 1, 5), 0.3, Start{1, 1, 1}}
	for _, c := range []struct {
		Sampling
		Goal
	}{
		{Sampling{fit, 2}, Goal{Steps: 100, Momentum: true}}, {Sampling{fit, 64}, Goal{Steps: 100, Momentum: true, Nesterov: true}},
		{Sampling{fit, 64}, Goal{Time: 80, Momentum: true}}, {Sampling{fit, 4}, Goal{Time: 3000}},
		{Sampling{normal, 4}, Goal{Steps: 300}}, {Sampling{normal, 16}, Goal{Time: 12, Momentum: true, Nesterov: true}},
	} {
		design := must(c.Design(t.Context(), c.Goal, quiet))
		meets := func(m dynamics.Method) bool {
			gap := 0.0
			if c.Time > 0 {
				gap = 1 / c.Time
			}
			return c.share()*c.loop(t.Context()).gain(m, gap, 1e-4) < 1
		}
		if !design.Found || !meets(design.Method) {
			t.Fatalf("%+v at batch %d: the design is %+v", c.Goal, c.Batch, design)
		}
		least := math.Inf(1)
		for lag := 1.0; lag > 0.01 && (c.Momentum || lag == 1); lag /= 2 {
			for step := 0.01; step < 3; step *= 1.3 {
				if m := (Family{Tied: c.Nesterov}).Method(c.Spectrum(), step/c.Spectrum().L(), 1-lag); meets(m) {
					least = min(least, must(c.Loss(t.Context(), c.Goal, m)))
				}
			}
		}
		if loss := must(c.Loss(t.Context(), c.Goal, design.Method)); loss > 1.03*least || math.IsInf(least, 1) {
			t.Errorf("%+v at batch %d: the design has the loss %v, and the grid %v", c.Goal, c.Batch, loss, least)
		}
	}
	if must(Sampling{fit, 1}.Design(t.Context(), Goal{Time: 20, Momentum: true}, quiet)).Found {
		t.Error("single rows settle in 20 steps")
	}
}

func TestALadderOfALargeTableIsNearTheExactLosses(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(5, 5)), make([][]float64, 900)
	for i := range rows {
		rows[i] = linalg.New(1, 480).Row(0)
		for j := range 6 {
			rows[i][j] = r.NormFloat64() * math.Exp(r.Float64()) / float64(1+j*j)
			rows[i][479] += rows[i][j] + r.NormFloat64()
		}
	}
	fit, goal := must(NewFit(t.Context(), taskOf(rows), quiet)), Goal{Steps: 200, Momentum: true}
	rungs := must(Ladder(t.Context(), fit, goal, 12, func([]Rung) {}))
	if len(rungs) != 5 || rungs[4].Batch != 12 || !rungs[0].Sketched {
		t.Fatalf("the rungs are %+v", rungs)
	}
	for _, rung := range rungs {
		agree(t, "the loss", rung.Best, must(Sampling{fit, int(rung.Batch)}.Loss(t.Context(), goal, rung.Method)), 0.03)
	}
}

// A row far out along no one mode feeds noise between the modes, which their diagonals do not show.
func TestADesignMatchesAGridDespiteOutlyingRows(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(2, 2)), make([][]float64, 400)
	for i := range rows {
		rows[i] = make([]float64, 9)
		for j := range 8 {
			rows[i][j] = r.NormFloat64() * (1 + float64(j)/2)
			if i == 0 {
				rows[i][j] = 6 * (1 + float64(j)/2)
			}
			rows[i][8] += rows[i][j] + 0.001*r.NormFloat64()
		}
	}
	s, goal := Sampling{must(NewFit(t.Context(), taskOf(rows), quiet)), 4}, Goal{Steps: 150, Momentum: true}
	least := math.Inf(1)
	for _, beta := range []float64{0, 0.5, 0.8, 0.9} {
		edge := must(s.SafeStep(t.Context(), Family{}, beta))
		for share := 1.0; share > 0.3; share -= 0.1 {
			least = min(least, must(s.Loss(t.Context(), goal, Family{}.Method(s.Spectrum(), share*edge, beta))))
		}
	}
	if loss := must(s.Loss(t.Context(), goal, must(s.Design(t.Context(), goal, quiet)).Method)); loss > 1.2*least {
		t.Errorf("the design ends at %v, and the grid's best at %v", loss, least)
	}
}

// A feature far from zero has one fast mode and one slow one. A short step settles the first, and only much momentum
// moves the second.
func TestADesignMatchesAGridWhereThereAreSeveralValleys(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(3, 3)), make([][]float64, 200)
	for i := range rows {
		x := 30 + r.NormFloat64()
		rows[i] = []float64{x, 100 + x}
	}
	fit := must(NewFit(t.Context(), taskOf(rows), quiet))
	for _, c := range []struct{ batch, steps int }{{32, 3000}, {32, 1000}, {200, 300}} {
		s, goal := Sampling{fit, c.batch}, Goal{Steps: c.steps, Momentum: true, Nesterov: true}
		family, least := Family{Tied: true}, math.Inf(1)
		for _, beta := range []float64{0, 0.9, 0.99, 0.998, 0.9995} {
			for alpha := must(s.SafeStep(t.Context(), family, beta)); alpha > 1e-6; alpha /= 2 {
				least = min(least, must(s.Loss(t.Context(), goal, family.Method(s.Spectrum(), alpha, beta))))
			}
		}
		if loss := must(s.Loss(t.Context(), goal, must(s.Design(t.Context(), goal, quiet)).Method)); loss > 1.1*least {
			t.Errorf("%+v: the design ends at %v, and the grid's best at %v", c, loss, least)
		}
	}
}

func TestASettlingTimeIsMetWhereTheBestMomentumIsAtAnEdge(t *testing.T) {
	var rows [][]float64
	for _, x := range []float64{4.66, 8.22, 102.1, 11.9, 0.724, 34.8} {
		rows = append(rows, []float64{x, -0.04 * x})
	}
	task := taskOf(rows)
	task.Ridge = 10
	s := Sampling{must(NewFit(t.Context(), task, quiet)), 5}
	for time := 100.0; time < 1e5; time *= 1.2 {
		design := must(s.Design(t.Context(), Goal{Time: time, Momentum: true}, quiet))
		if !design.Found || !(must(s.Settle(t.Context(), design.Method, quiet)).SettlingTime() <= time) {
			t.Errorf("a settling time of %v is not met: %+v", time, design.Method.Parameters)
		}
	}
}

// reached is the mean loss of real runs that no trial has seen.
func reached(t *testing.T, s Sampling, m dynamics.Method, steps, runs int) float64 {
	mean, _ := must(Experiment{Sampling: s, Parameters: m.Parameters, Steps: steps, Runs: runs, Seed: 7}.Run(t.Context(), 1, quiet)).Mean(1)
	return mean
}

func TestATrialDoesNoWorseThanTheLocalDesign(t *testing.T) {
	task := taskOf(Synthetic())
	task.Logistic, task.Ridge = true, 1e-3
	for i, y := range task.Target {
		task.Target[i] = math.Max(0, math.Copysign(1, y-1))
	}
	s, goal := Sampling{must(NewFit(t.Context(), task, quiet)), 8}, Goal{Steps: 60, Momentum: true}
	local := must(s.Design(t.Context(), goal, quiet)).Method
	trial := must(s.Try(t.Context(), goal, local, 1, quiet))
	real := func(m dynamics.Method) float64 { return reached(t, s, m, goal.Steps, 300) }
	if !trial.Passed || !must(s.Settle(t.Context(), trial.Method, quiet)).Stable || real(trial.Method) > 1.05*real(local) {
		t.Errorf("the trial has %v ± %v, and really %v against %v", trial.Mean, trial.Stderr, real(trial.Method), real(local))
	}
	agree(t, "the reported loss", trial.Mean, real(trial.Method), 4*trial.Stderr/trial.Mean)
}

// On these tables the runs of the local design end near what the theory predicts, and yet far above the best.
func TestATrialIsNotMisledByRunsThatAgreeWithTheTheory(t *testing.T) {
	for name, c := range map[string]struct {
		rows, batch, steps int
		share              float64 // of the local design's loss
	}{
		"slow runs, where half the step belies it": {4000, 8, 100, 0.5},
		"quick runs, which are always searched":    {100, 2, 30, 0.85},
	} {
		r, rows := rand.New(rand.NewPCG(0, 0)), make([][]float64, c.rows)
		for i := range rows {
			y := float64(i % 2)
			rows[i] = []float64{2*y + r.NormFloat64(), 2*y + r.NormFloat64(), r.NormFloat64(), y}
		}
		task := taskOf(rows)
		task.Logistic, task.Ridge = true, 1e-3
		s, goal := Sampling{must(NewFit(t.Context(), task, quiet)), c.batch}, Goal{Steps: c.steps, Momentum: true}
		local := must(s.Design(t.Context(), goal, quiet)).Method
		tried := must(s.Try(t.Context(), goal, local, 1, quiet)).Method
		if got, before := reached(t, s, tried, c.steps, 200), reached(t, s, local, c.steps, 200); got > c.share*before {
			t.Errorf("%s: the trial's design ends at %v, and the local one at %v", name, got, before)
		}
	}
}

// Classes that all but separate, far from the origin, have a minimiser that says little about the way there.
func TestATrialMatchesAGridWhereTheTheoryIsFarOff(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(4, 4)), make([][]float64, 100)
	for i := range rows {
		y := float64(i % 2)
		rows[i] = []float64{6 + 0.6*y + 0.6*r.NormFloat64(), 4.3 + 1.3*y + 0.5*r.NormFloat64(), 1.3 + 0.7*y + 0.3*r.NormFloat64(), y}
	}
	task := taskOf(rows)
	task.Logistic = true
	s, goal := Sampling{must(NewFit(t.Context(), task, quiet)), 4}, Goal{Steps: 150, Momentum: true}
	real := func(m dynamics.Method) float64 { return reached(t, s, m, goal.Steps, 40) }
	least := math.Inf(1)
	for _, beta := range []float64{0, 0.7, 0.9, 0.97} {
		for alpha := must(s.SafeStep(t.Context(), Family{}, beta)); alpha > 3e-3; alpha /= 2 {
			least = min(least, real(Family{}.Method(s.Spectrum(), alpha, beta)))
		}
	}
	local := must(s.Design(t.Context(), goal, quiet)).Method
	trial := must(s.Try(t.Context(), goal, local, 1, quiet))
	if real(trial.Method) > 1.05*least || real(local) < 1.25*least || !trial.Astray {
		t.Errorf("the grid has %v, the local design %v, and the trial %v: %+v", least, real(local), real(trial.Method), trial)
	}
}

func TestAFitNamesWhyThereIsNone(t *testing.T) {
	for name, c := range map[string]struct {
		rows     [][]float64
		logistic bool
		want     error
	}{
		"classes apart":          {[][]float64{{1, 0}, {2, 0}, {3, 1}, {4, 1}}, true, ErrSeparable},
		"a part of them apart":   {[][]float64{{1, 0, 0}, {2, 0, 1}, {3, 0, 0}, {4, 0, 1}, {2, 1, 1}}, true, ErrSeparable},
		"classes that overlap":   {[][]float64{{1, 0}, {2, 1}, {3, 0}, {4, 1}}, true, nil},
		"a column twice":         {[][]float64{{1, 1, 0}, {2, 2, 1}, {3, 3, 0}, {4, 4, 1}}, true, nil},
		"times since 1970":       {[][]float64{{1.7e9, 0}, {1.7e9 + 60, 1}, {1.7e9 + 120, 5}}, false, ErrScales},
		"squares that overflow":  {[][]float64{{1e200, 0}, {2, 1}}, false, ErrRange},
		"a target that is exact": {[][]float64{{1, 3}, {2, 5}, {3, 7}}, false, nil},
	} {
		task := taskOf(c.rows)
		task.Logistic, task.Strict = c.logistic, true
		if _, err := NewFit(t.Context(), task, quiet); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestWorkStopsWhenItIsCancelled(t *testing.T) {
	fit := must(NewFit(t.Context(), taskOf(Synthetic()), quiet))
	s, m := Sampling{fit, 4}, Family{}.Method(fit.Spectrum(), 1e-3, 0.5)
	for pauses := range 6 {
		for name, work := range map[string]func(context.Context) error{
			"fit":    func(ctx context.Context) error { _, err := NewFit(ctx, fit.Task, quiet); return err },
			"settle": func(ctx context.Context) error { _, err := s.Settle(ctx, m, quiet); return err },
			"curve":  func(ctx context.Context) error { _, err := s.Curve(ctx, m, []int{50}, quiet); return err },
			"budget": func(ctx context.Context) error {
				_, err := s.Design(ctx, Goal{Steps: 9, Momentum: true}, quiet)
				return err
			},
			"time": func(ctx context.Context) error {
				_, err := s.Design(ctx, Goal{Time: 900, Momentum: true}, quiet)
				return err
			},
		} {
			restore, left := parallel.Pretend(1), 2*pauses
			ctx, cancel := context.WithCancel(t.Context())
			err := work(parallel.WithPause(ctx, func() {
				if left--; left < 0 {
					cancel()
				}
			}))
			restore()
			if cancel(); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at checkpoint %d: %v", name, 2*pauses, err)
			}
		}
	}
}
