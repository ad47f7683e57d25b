package canvas

import (
	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// ruler writes the ticks of a logarithmic scale of bars, whose lengths say little without them.
func (s Surface) ruler(scale figure.Axis) {
	if !scale.Log {
		return
	}
	ruler := layout.Ruler{Length: float64(s.W), Gap: 1, Width: func(text string) float64 { return float64(s.Width(text)) },
		At: func(value float64) float64 { return scale.Share(value) * float64(s.W) }}
	for _, tick := range ruler.Place(scale, func(a figure.Axis) []figure.Tick { return layout.Ticks(a, s.W/6) }) {
		s.Write(int(tick.Left), 0, tick.Text, Ink(figure.Guide))
	}
}
