package kit

import (
	"math"

	"rhoscope/model/figure"
)

// NoNoise is the notice of a figure about noise when there is none.
const NoNoise = "no noise: σ is 0"

// Words is a stat that shows a text and has no number to compare with a pinned one.
func Words(label, text string, role figure.Role) figure.Stat {
	return figure.Stat{Label: label, Value: math.NaN(), Text: text, Role: role}
}

// Share is a stat that shows a share as a percentage, to three digits.
func Share(label string, share float64, role figure.Role) figure.Stat {
	return figure.Stat{Label: label, Value: share, Text: figure.Digits(100*share, 3) + "%", Role: role}
}

// SettlingBars starts a figure of settling times, of which gradient descent's is the slowest. Its scale
// turns logarithmic at a κ that would leave the accelerated methods' bars too short to see.
func SettlingBars(kappa, slowest float64) figure.Figure {
	if kappa > 1000 {
		return figure.Figure{Title: "settling time Tₛ, log scale", BarScale: figure.Axis{Min: 1, Max: 3 * slowest, Log: true}}
	}
	return figure.Figure{Title: "settling time Tₛ", BarScale: figure.Axis{Max: 1.25 * slowest}}
}

// LabelCurves names each curve at its last point that is well inside the axes.
func LabelCurves(f *figure.Figure, curves ...figure.Series) {
	for _, curve := range curves {
		for i := len(curve.X) - 1; i >= 0; i-- {
			if across, up := f.X.Share(curve.X[i]), f.Y.Share(curve.Y[i]); across < 0.85 && up > 0.1 && up < 0.98 {
				f.Labels = append(f.Labels, figure.Label{Text: curve.Name, X: curve.X[i], Y: curve.Y[i], Role: curve.Role, Priority: curve.Priority})
				break
			}
		}
	}
}
