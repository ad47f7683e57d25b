package tui

import (
	"image"
	"math"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// knobHelp explains a knob and, for a choice or a file, its present value.
func knobHelp(s model.Scenario, k *model.Knob) string {
	text := k.Help + "."
	if by := s.OverruledBy(k.Name); by != "" {
		return text + " Just now " + by + " sets it."
	} else if s.Data(k.Name) != nil {
		return fileNote(s, k.Name)
	} else if at := k.ChoiceIndex(s.Text(k.Name)); at >= 0 {
		return text + " " + k.Choices[at].Name + ": " + k.Choices[at].Help + "."
	}
	return text
}

// knobStyles are those of a knob's label and value.
func knobStyles(f *frame, k *model.Knob) (pointer string, label, value canvas.Style) {
	switch s := f.state.Scenario; {
	case k.Name == f.state.Knob && !f.still():
		return "▸", canvas.Bold(figure.Main), canvas.Bold(figure.Main)
	case f.goal() != nil && !f.locked(k.Name):
		return " ", canvas.Bold(figure.Plain), canvas.Bold(figure.Plain)
	case f.locked(k.Name) || s.OverruledBy(k.Name) != "" || k.Kind == model.File && s.Text(k.Name) == "":
		return " ", canvas.Ink(figure.Guide), canvas.Ink(figure.Guide)
	}
	return " ", canvas.Ink(figure.Guide), canvas.Ink(figure.Plain)
}

// drawSlider draws a knob's slider, if it has one, and lets the mouse move it.
func drawSlider(f *frame, area image.Rectangle, k *model.Knob) {
	axis, exists := f.state.Scenario.SliderAxis(k.Name)
	if exists && f.locked(k.Name) {
		f.screen.Sub(area).Write(0, 0, "locked", canvas.Ink(figure.Faint))
		return
	}
	if !exists || area.Dx() < 3 {
		return
	}
	s, style := f.screen.Sub(area), canvas.Ink(figure.Guide)
	if k.Name == f.state.Knob {
		style = canvas.Ink(figure.Main)
	}
	s.Repeat(0, 0, s.W, '─', canvas.Ink(figure.Faint))
	if share := axis.Share(f.state.Scenario.Number(k.Name)); !math.IsNaN(share) {
		at, thumb := int(math.Round(max(0, min(share, 1))*float64(s.W-1))), '●'
		if share < -1e-9 {
			thumb = '◂'
		} else if share > 1+1e-9 {
			thumb = '▸'
		}
		s.Repeat(0, 0, at, '━', style)
		s.Set(at, 0, thumb, style)
	}
	f.target(area, func(at image.Point) { pressSlider(f, k, axis, area, at) })
}

// drawColumn lists the knobs with their sliders, above the help for the chosen one.
func drawColumn(f *frame, area image.Rectangle) {
	if area.Empty() {
		return
	}
	f.screen.Sub(area).Frame("knobs", false)
	inside := canvas.Box(area.Min.X+1, area.Min.Y+1, area.Dx()-3, area.Dy()-2)
	s, scenario := f.screen.Sub(inside), f.state.Scenario
	knobs, sliders, chosen := scenario.Visible(), 0, 0
	for i, k := range knobs {
		if k.Slider != nil {
			sliders++
		}
		if k.Name == f.state.Knob {
			chosen = i
		}
	}
	const helpRows = 6
	ownRow := len(knobs)+sliders+helpRows <= s.H // for each slider
	gap := 0
	if 2*len(knobs)+sliders+2*helpRows <= s.H {
		gap = 1
	}
	y := min(0, s.H-1-chosen)
	for _, k := range knobs {
		pointer, label, value := knobStyles(f, k)
		x := s.Write(0, y, pointer+k.Label(), label) + 1
		shown := s.Shorten(scenario.Shown(k.Name), s.W-x)
		s.Write(s.W-s.Width(shown), y, shown, value)
		row := canvas.Box(inside.Min.X, inside.Min.Y+y, s.W, 1).Intersect(inside)
		f.target(row, func(image.Point) { pressKnob(f, k) })
		if ownRow && k.Slider != nil {
			y++
			drawSlider(f, canvas.Box(inside.Min.X+1, inside.Min.Y+y, s.W-1, 1), k)
		} else if !row.Empty() {
			x = max(x, 7)
			drawSlider(f, canvas.Box(inside.Min.X+x, row.Min.Y, s.W-x-max(7, s.Width(shown))-1, 1), k)
		}
		y += 1 + gap
	}
	drawColumnNotes(f, s.Sub(canvas.Box(1, y+1-gap, s.W-1, s.H-y-1+gap)), knobs[chosen])
}

func drawColumnNotes(f *frame, s canvas.Surface, chosen *model.Knob) {
	if f.posed.pinned != nil {
		s = s.Sub(canvas.Box(0, 0, s.W, s.H-drawPins(f, s)-1))
	}
	used := s.Paragraph(0, knobHelp(f.state.Scenario, chosen), canvas.Ink(figure.Plain))
	if primer := prose(s, f.posed.problem.Primer(), s.W, figure.Guide); used+1+len(primer) <= s.H {
		for i, spans := range primer {
			s.WriteSpans(0, s.H-len(primer)+i, spans...)
		}
	}
}

// pressKnob chooses a knob or, if it is chosen already, turns a choice or asks for a value.
func pressKnob(f *frame, k *model.Knob) {
	switch {
	case f.locked(k.Name):
		f.complain(walkthrough.Locked(k))
	case f.state.Knob != k.Name:
		f.state.Knob = k.Name
	case k.Kind == model.Choice:
		nudge(f.scene, 1)
	default:
		typeValue(f.scene)
	}
}

func pressSlider(f *frame, k *model.Knob, axis figure.Axis, area image.Rectangle, at image.Point) {
	f.state.Knob = k.Name
	start := f.state.Scenario
	f.mouse.drag(f.scene, func(at image.Point) (model.Scenario, error) {
		share := float64(max(0, min(at.X-area.Min.X, area.Dx()-1))) / float64(area.Dx()-1)
		return start.Slide(k.Name, figure.Rounded(axis.At(share), 2))
	})
	f.mouse.dragging(at)
}
