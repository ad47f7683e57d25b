package knobs

import (
	"rhoscope/dynamics"
	"rhoscope/model/figure"
)

// Cure says how to steady an unstable method, with numbers that were tried as they are shown. If
// tied, γ follows β.
func Cure(m dynamics.Method, tied bool) string {
	with := func(beta float64) dynamics.Method {
		gamma := m.Gamma
		if tied {
			gamma = beta
		}
		return dynamics.Custom(m.Kappa, m.L, m.Alpha, beta, gamma)
	}
	stepFor := func(m dynamics.Method) string {
		return Within("α", m.Alpha, m.StableAlphas(), func(alpha float64) bool {
			return leastAlpha <= alpha && alpha <= mostAlpha && dynamics.Custom(m.Kappa, m.L, alpha, m.Beta, m.Gamma).Stable()
		})
	}
	step := stepFor(m)
	momentum := Within("β", m.Beta, m.StableBetas(tied), func(beta float64) bool { return with(beta).Stable() })
	switch {
	case momentum != "" && (step == "" || m.Slowest().Crossed() == dynamics.EdgeH):
		return "Bring " + momentum + "."
	case step != "":
		return "Bring " + step + "."
	}
	zeroed, plain := "β and γ", dynamics.Custom(m.Kappa, m.L, m.Alpha, 0, 0)
	if tied || m.Gamma == 0 {
		zeroed = "β"
	}
	if plain.Stable() {
		return "Bring " + zeroed + " to 0."
	}
	return "Bring " + zeroed + " to 0 and " + stepFor(plain) + "."
}

// Within says where a parameter must go to be inside a range, as in "α below 0.3872". It is "" unless that number works.
func Within(symbol string, now float64, r dynamics.Range, works func(float64) bool) string {
	side, limit, inside := " below ", r.Max, r.Min
	if now-r.Min < r.Max-now {
		side, limit, inside = " above ", r.Min, r.Max
	}
	if r.Min < r.Max {
		if text, ok := figure.Tried(limit, inside, 4, works); ok {
			return symbol + side + text
		}
	}
	return ""
}
