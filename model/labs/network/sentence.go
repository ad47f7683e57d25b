package network

import (
	"fmt"

	"rhoscope/dynamics"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	if !p.Method.Stable() {
		return whyUnstable(p.Method) + " " + knobs.Cure(p.Method, p.tied), true
	}
	if p.Method.Rho == 0 {
		return "Every pattern of disagreement has the same eigenvalue, so one round finds the average and only the latest noise remains.", false
	}
	text := "Disagreement takes " + figure.Number(p.Method.SettlingTime()) + " rounds to settle."
	if parts := p.graph.Components(); parts > 1 {
		text = fmt.Sprintf("Each of the %d parts finds its own average, settling in %s rounds.", parts, figure.Number(p.Method.SettlingTime()))
	}
	if p.noise.Sigma == 0 {
		return text + " There is no noise, so the nodes then agree exactly.", false
	}
	return text + p.culprits(w) + p.outlook(), false
}

// culprits names the end of the spectrum that holds more than its share of the noise, if one does.
func (p problem) culprits(w *task.Work) string {
	loudest, jagged := p.bands(w)
	name := "smoothest"
	if jagged.noise-jagged.modes > loudest.noise-loudest.modes {
		loudest, name = jagged, "most jagged"
	}
	if !(loudest.noise > loudest.modes+0.02) {
		return ""
	}
	return fmt.Sprintf(" The %s %s of the modes hold %s of the noise.", name, figure.Percent(loudest.modes), figure.Percent(loudest.noise))
}

// outlook says what a larger network of the same kind would do to a tuned method.
func (p problem) outlook() string {
	for _, r := range rivals {
		if law, known := r.trendOn(p.graph); known && r.Tuning == p.tuning {
			if law == constant {
				return " Noise per node stays bounded at any size."
			}
			return " Noise per node grows as " + law.text + "."
		}
	}
	return ""
}

func whyUnstable(m dynamics.Method) string {
	if m.Slowest().Crossed() == dynamics.EdgeH {
		return lineup.Verdict(m) + ": momentum keeps all its speed, so waves of disagreement never die out."
	}
	return lineup.Verdict(m) + ": each node overshoots its neighbours in every round, so jagged patterns never fade."
}
