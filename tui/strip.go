package tui

import (
	"image"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// The chosen knob has a slider of this width, and this much room for its value.
const stripSlider, stripValue = 8, 5

// drawStrip lays the knobs across a row or two. The last row slides to keep the chosen knob in sight.
func drawStrip(f *frame, area image.Rectangle) {
	if area.Empty() {
		return
	}
	s, knobs := f.screen.Sub(area), f.state.Scenario.Visible()
	fitting := func(knobs []*model.Knob) int {
		room := s.W - stripSlider - 3
		for i, k := range knobs {
			room -= stripWidth(f, k) + 1
			if room < -1 {
				return max(i, 1)
			}
		}
		return len(knobs)
	}
	if s.H > 1 { // half the knobs, so that they stay on their rows, unless the rest would not fit
		count := min(max(len(knobs)/2, 4), fitting(knobs))
		if rest := knobs[count:]; fitting(rest) < len(rest) {
			count = fitting(knobs)
		}
		drawStripRow(f, canvas.Box(area.Min.X, area.Min.Y, s.W, 1), knobs[:count])
		knobs = knobs[count:]
	}
	if len(knobs) == 0 {
		return
	}
	first, chosen := 0, slices.Index(knobs, f.state.Lab().Knob(f.state.Knob))
	for first+fitting(knobs[first:]) <= chosen {
		first++
	}
	end := first + fitting(knobs[first:])
	drawStripRow(f, canvas.Box(area.Min.X, area.Max.Y-1, s.W, 1), knobs[first:end])
	if first > 0 || end < len(knobs) {
		s.Set(s.W-1, s.H-1, '›', canvas.Bold(figure.Guide))
	}
}

func stripText(f *frame, k *model.Knob) string {
	return f.screen.Shorten(f.state.Scenario.Shown(k.Name), 20)
}

func stripWidth(f *frame, k *model.Knob) int {
	value := f.screen.Width(stripText(f, k))
	if k.Name == f.state.Knob && k.Kind == model.Real {
		value = max(value, stripValue)
	}
	return 1 + f.screen.Width(k.Label()) + 1 + value
}

func drawStripRow(f *frame, area image.Rectangle, knobs []*model.Knob) {
	s, x := f.screen.Sub(area), 0
	spare := s.W - stripSlider - 3
	for _, k := range knobs {
		spare -= stripWidth(f, k) + 2
	}
	for _, k := range knobs {
		pointer, label, value := knobStyles(f, k)
		s.Write(s.Write(x, 0, pointer+k.Label()+" ", label), 0, stripText(f, k), value)
		f.target(canvas.Box(x, 0, stripWidth(f, k), 1).Add(area.Min), func(image.Point) { pressKnob(f, k) })
		x += stripWidth(f, k) + 1
		if k.Name == f.state.Knob && k.Slider != nil {
			drawSlider(f, canvas.Box(x, 0, min(stripSlider, s.W-x), 1).Add(area.Min), k)
			x += stripSlider + 1
		}
		if spare >= 0 {
			x++
		}
	}
}
