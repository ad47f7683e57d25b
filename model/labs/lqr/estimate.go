package lqr

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/lqr"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

// studyKey names a study of the estimate at the start. Each task clears the fields that it does not use.
type studyKey struct {
	*solved
	lqr.Sampling
	number float64 // of trials, or a step
}

// studyTask declares slow work on a study.
func studyTask[V any](label string, run func(*task.Job[V], *lqr.Study, studyKey) (V, error)) *task.Task[studyKey, V] {
	return &task.Task[studyKey, V]{
		Label: label,
		Needs: func(key studyKey) int { return key.setup.Needs() + control.SamplingBytes(key.States()) },
		Keeps: func(key studyKey, _ V) int { return key.setup.Bytes() },
		Run: func(job *task.Job[V], key studyKey) (none V, err error) {
			study, err := key.NewStudy(job, key.Sampling)
			if err != nil {
				return none, err
			}
			study.Progress = job.Progress
			return run(job, study, key)
		},
	}
}

// ask returns the result of a study, perhaps partial, or the zero V while the plant is not solved.
func ask[V any](w *task.Work, p problem, task *task.Task[studyKey, V], s lqr.Sampling, number float64) (result V, ready bool) {
	if solved := p.solved(w); solved != nil {
		return task.Get(w, studyKey{solved, s, number})
	}
	return result, false
}

// curves is the accuracy of the estimate along the horizon or the radius, from a share of the samples.
type curves struct {
	at       []float64
	accuracy []lqr.Accuracy // curve after curve, and last that of the scenario's own estimate
	share    float64
}

// follow measures probes and the scenario's own estimate, and publishes what the first samples give if that takes long.
func follow(job *task.Job[curves], study *lqr.Study, at []float64, probes []lqr.Probe) (curves, error) {
	published := time.Now()
	accuracy, err := study.Accuracies(job, append(probes, study.AtRadii(study.Radius)...), func(done float64, soFar func() []lqr.Accuracy) {
		job.Progress(done)
		if time.Since(published) > time.Second/2 {
			job.Publish(curves{at, soFar(), done}, done)
			published = time.Now()
		}
	})
	return curves{at, accuracy, 1}, err
}

// widerBy is the ratio of the radii in the figure of bias against horizon.
const widerBy = 10

// radii are those of the figure of bias against radius.
var radii = figure.Axis{Min: 1e-9, Max: 1, Log: true}

var (
	horizonsTask = studyTask("rolling out", func(job *task.Job[curves], study *lqr.Study, key studyKey) (curves, error) {
		at := lqr.Horizons(key.Time, 2*key.Horizon, max(16, min(50, 6000/key.States()))) // each holds a gain
		return follow(job, study, at, []lqr.Probe{{Radius: key.Radius, Horizons: at}, {Radius: widerBy * key.Radius, Horizons: at}})
	})
	radiiTask = studyTask("rolling out", func(job *task.Job[curves], study *lqr.Study, _ studyKey) (curves, error) {
		at := radii.Samples(19)
		return follow(job, study, at, study.AtRadii(at...))
	})
	accuracyTask = studyTask("rolling out", func(job *task.Job[[]lqr.Accuracy], study *lqr.Study, key studyKey) ([]lqr.Accuracy, error) {
		return study.Accuracies(job, study.AtRadii(key.Radius), nil)
	})
	probesTask = studyTask("probing", func(job *task.Job[probes], study *lqr.Study, _ studyKey) (p probes, err error) {
		p.safeDistance = study.SafeDistance()
		p.worst, p.unstable, err = study.Probes(job)
		return p, err
	})
	drawTask = studyTask("drawing an estimate", func(job *task.Job[draw], study *lqr.Study, key studyKey) (draw, error) {
		trial, G, err := study.Trial(job, 0)
		if err != nil {
			return draw{}, err
		}
		cost, err := key.setup.Objective().Cost(job, key.Start.Clone().Add(-key.number, G))
		return draw{trial, key.InitialCost - cost}, err
	})
	trialsTask = studyTask("drawing estimates", runTrials)
)

type (
	probes struct{ worst, unstable, safeDistance float64 }
	draw   struct {
		lqr.Trial
		fall float64
	}
	// trials holds each of the two ratios in ascending order.
	trials struct{ alignments, sizes []float64 }
)

func runTrials(job *task.Job[trials], study *lqr.Study, key studyKey) (trials, error) {
	study.Progress = nil
	var all trials
	sorted := func() trials {
		return trials{slices.Sorted(slices.Values(all.alignments)), slices.Sorted(slices.Values(all.sizes))}
	}
	published := time.Now()
	for number := 0; number < int(key.number) && key.InitialGradient.Norm() > 0; number++ {
		trial, _, err := study.Trial(job, number)
		if err != nil {
			return trials{}, err
		}
		all = trials{append(all.alignments, trial.Alignment), append(all.sizes, trial.Size)}
		if time.Since(published) > time.Second/10 {
			job.Publish(sorted(), float64(number+1)/key.number)
			published = time.Now()
		}
	}
	return sorted(), nil
}

// unbiased is the sampling without what the unbiased estimate ignores.
func (p problem) unbiased() lqr.Sampling {
	return lqr.Sampling{Samples: p.settings.Sampling.Samples, Seed: p.settings.Sampling.Seed}
}

func (p problem) drawn(w *task.Work) (trials, bool) {
	return ask(w, p, trialsTask, p.unbiased(), float64(p.trials))
}

func (p problem) accuracy(w *task.Work, s lqr.Sampling) lqr.Accuracy {
	if s.Horizon >= 0 && s.Horizon <= 1e12 && s.Radius > 0 {
		if all, ready := ask(w, p, accuracyTask, s, 0); ready {
			return all[0]
		}
	}
	return lqr.Accuracy{Bias: math.NaN(), Error: math.NaN()}
}

// atMost is the share of the ascending values that do not pass a limit.
func atMost(sorted []float64, limit float64) float64 {
	return stat.CDF(limit, stat.Empirical, sorted, nil)
}

func estimateValues() []model.Value[problem] {
	type work = *task.Work
	ofTrials := func(name, help string, args []string, of func(t trials, args []float64) float64) model.Value[problem] {
		at := func(w work, p problem, args []float64) float64 {
			if t, ready := p.drawn(w); ready && len(t.sizes) > 0 && !slices.ContainsFunc(args, math.IsNaN) {
				return of(t, args)
			}
			return math.NaN()
		}
		if args == nil {
			return model.Value[problem]{Name: name, Help: help, Of: func(w work, p problem) float64 { return at(w, p, nil) }}
		}
		return model.Value[problem]{Name: name, Help: help, Args: args, At: at}
	}
	ofProbes := func(name, help string, pick func(probes) float64) model.Value[problem] {
		return model.Value[problem]{Name: name, Help: help, Of: func(w work, p problem) float64 {
			if result, ready := ask(w, p, probesTask, p.settings.Sampling, 0); ready {
				return pick(result)
			}
			return math.NaN()
		}}
	}
	drawAt := func(w work, p problem, step float64) draw {
		if !math.IsNaN(step) {
			if d, ready := ask(w, p, drawTask, p.unbiased(), step); ready {
				return d
			}
		}
		return draw{lqr.Trial{Alignment: math.NaN(), Size: math.NaN()}, math.NaN()}
	}
	return []model.Value[problem]{
		{Name: "bias", Help: "‖Ḡ − Ĝ‖/‖Ĝ‖ at the start: how far the horizon and the radius move an estimate from the unbiased one",
			Of: func(w work, p problem) float64 { return p.accuracy(w, p.settings.Sampling).Bias }},
		{Name: "estimate_error", Help: "‖Ḡ − ∇f‖/‖∇f‖ at the start",
			Of: func(w work, p problem) float64 { return p.accuracy(w, p.settings.Sampling).Error }},
		{Name: "bias_at", Args: []string{"horizon", "radius"}, Help: "the bias with another horizon and radius, from the same samples",
			At: func(w work, p problem, args []float64) float64 {
				s := p.unbiased()
				s.Horizon, s.Radius = args[0], args[1]
				return p.accuracy(w, s).Bias
			}},
		ofProbes("probe_worst", "the greatest f(K ± rU)/f(K) over the samples at the start", func(p probes) float64 { return p.worst }),
		ofProbes("probe_unstable", "the share of the pairs K ± rU in which a gain does not stabilise", func(p probes) float64 { return p.unstable }),
		ofProbes("zeta", "ζ of Proposition 6.3: gains this near the start in the spectral norm stabilise", func(p probes) float64 { return p.safeDistance }),
		{Name: "draw_alignment", Help: "⟨Ĝ, ∇f⟩/‖∇f‖² for the first unbiased estimate",
			Of: func(w work, p problem) float64 { return drawAt(w, p, 0).Alignment }},
		{Name: "draw_size", Help: "‖Ĝ‖²/‖∇f‖² for that estimate",
			Of: func(w work, p problem) float64 { return drawAt(w, p, 0).Size }},
		{Name: "draw_fall", Args: []string{"step"}, Help: "how much a step against that estimate lowers the cost",
			At: func(w work, p problem, args []float64) float64 { return drawAt(w, p, args[0]).fall }},
		ofTrials("alignment_mean", "the mean of ⟨Ĝ, ∇f⟩/‖∇f‖² over the trials", nil, func(t trials, _ []float64) float64 {
			return stat.Mean(t.alignments, nil)
		}),
		ofTrials("alignment_stderr", "the standard error of that mean", nil, func(t trials, _ []float64) float64 {
			return stat.StdErr(stat.StdDev(t.alignments, nil), float64(len(t.alignments)))
		}),
		ofTrials("size_mean", "the mean of ‖Ĝ‖²/‖∇f‖² over the trials", nil, func(t trials, _ []float64) float64 { return stat.Mean(t.sizes, nil) }),
		ofTrials("share_aligned", "the share of the trials with ⟨Ĝ, ∇f⟩ > μ₁‖∇f‖²", []string{"mu1"}, func(t trials, args []float64) float64 {
			return 1 - atMost(t.alignments, args[0])
		}),
		ofTrials("share_bounded", "the share of the trials with ‖Ĝ‖² ≤ μ₂‖∇f‖²", []string{"mu2"}, func(t trials, args []float64) float64 {
			return atMost(t.sizes, args[0])
		}),
	}
}
