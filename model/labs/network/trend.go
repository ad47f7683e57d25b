package network

import (
	"math"

	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
)

// trend is a law of growth: κ^power, times log κ if it has a logarithm.
type trend struct {
	text      string
	power     float64
	logarithm bool
}

func (t trend) at(kappa float64) float64 {
	if t.logarithm {
		return math.Pow(kappa, t.power) * math.Log(kappa)
	}
	return math.Pow(kappa, t.power)
}

var (
	constant = trend{"1", 0, false}
	logOnly  = trend{"log κ", 0, true}
	quarter  = trend{"κ^¼", 0.25, false}
	root     = trend{"√κ", 0.5, false}
	rootLog  = trend{"√κ log κ", 0.5, true}
	linear   = trend{"κ", 1, false}
)

// rival is a tuned method, with the trends of its J per node on tori of 1 to 5 dimensions (Theorem 2.9).
type rival struct {
	lineup.Rival
	trends [5]trend
}

var rivals = [...]rival{
	{lineup.HeavyBall, [5]trend{linear, rootLog, root, root, root}},
	{lineup.Nesterov, [5]trend{linear, rootLog, quarter, logOnly, constant}},
	{lineup.Gradient, [5]trend{root, logOnly, constant, constant, constant}},
}

// trendOn is the method's trend on graphs of this kind, if one is known. A ring is a torus of one
// dimension and a path has the same eigenvalues; nothing changes beyond five dimensions.
func (r rival) trendOn(n knobs.Network) (trend, bool) {
	if n.Kind != knobs.Torus && n.Kind != knobs.Ring && n.Kind != knobs.Path {
		return trend{}, false
	}
	return r.trends[min(n.Dim, len(r.trends))-1], true
}
