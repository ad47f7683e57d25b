package tui

import (
	"image"
	"math"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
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
func (e *explorer) knobStyles(k *model.Knob) (pointer string, label, value canvas.Style) {
	switch s := e.state.Scenario; {
	case k.Name == e.state.Knob:
		return "▸", canvas.Bold(figure.Main), canvas.Bold(figure.Main)
	case s.OverruledBy(k.Name) != "" || k.Kind == model.File && s.Text(k.Name) == "":
		return " ", canvas.Ink(figure.Guide), canvas.Ink(figure.Guide)
	}
	return " ", canvas.Ink(figure.Guide), canvas.Ink(figure.Plain)
}

// drawSlider draws a knob's slider, if it has one, and lets the mouse move it.
func (e *explorer) drawSlider(screen canvas.Surface, area image.Rectangle, k *model.Knob) {
	axis, exists := e.state.Scenario.SliderAxis(k.Name)
	if !exists || area.Dx() < 3 {
		return
	}
	s, style := screen.Sub(area), canvas.Ink(figure.Guide)
	if k.Name == e.state.Knob {
		style = canvas.Ink(figure.Main)
	}
	s.Repeat(0, 0, s.W, '─', canvas.Ink(figure.Faint))
	if share := axis.Share(e.state.Scenario.Number(k.Name)); !math.IsNaN(share) {
		at, thumb := int(math.Round(max(0, min(share, 1))*float64(s.W-1))), '●'
		if share < -1e-9 {
			thumb = '◂'
		} else if share > 1+1e-9 {
			thumb = '▸'
		}
		s.Repeat(0, 0, at, '━', style)
		s.Set(at, 0, thumb, style)
	}
	e.target(area, func(at image.Point) { e.pressSlider(k, axis, area, at) })
}

// drawColumn lists the knobs with their sliders, above the help for the chosen one.
func (e *explorer) drawColumn(screen canvas.Surface, area image.Rectangle) {
	screen.Sub(area).Frame("knobs", false)
	inside := canvas.Box(area.Min.X+1, area.Min.Y+1, area.Dx()-3, area.Dy()-2)
	s, scenario := screen.Sub(inside), e.state.Scenario
	knobs, sliders, chosen := scenario.Visible(), 0, 0
	for i, k := range knobs {
		if k.Slider != nil {
			sliders++
		}
		if k.Name == e.state.Knob {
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
		pointer, label, value := e.knobStyles(k)
		x := s.Write(0, y, pointer+k.Label(), label) + 1
		shown := s.Shorten(scenario.Shown(k.Name), s.W-x)
		s.Write(s.W-s.Width(shown), y, shown, value)
		row := canvas.Box(inside.Min.X, inside.Min.Y+y, s.W, 1).Intersect(inside)
		e.target(row, func(image.Point) { e.pressKnob(k) })
		if ownRow && k.Slider != nil {
			y++
			e.drawSlider(screen, canvas.Box(inside.Min.X+1, inside.Min.Y+y, s.W-1, 1), k)
		} else if x = max(x, 7); !row.Empty() {
			e.drawSlider(screen, canvas.Box(inside.Min.X+x, row.Min.Y, s.W-x-max(7, s.Width(shown))-1, 1), k)
		}
		y += 1 + gap
	}
	e.drawColumnNotes(s.Sub(canvas.Box(1, y+1-gap, s.W-1, s.H-y-1+gap)), knobs[chosen])
}

func (e *explorer) drawColumnNotes(s canvas.Surface, chosen *model.Knob) {
	if e.posed.pinned != nil {
		lines := s.Wrap("○ "+pinCaption(e.state), s.W)
		rows := min(len(lines), max(1, s.H/2))
		s.Sub(canvas.Box(0, s.H-rows, s.W, rows)).Paragraph(0, strings.Join(lines, " "), canvas.Ink(figure.Ghost))
		s = s.Sub(canvas.Box(0, 0, s.W, s.H-rows-1))
	}
	used := s.Paragraph(0, knobHelp(e.state.Scenario, chosen), canvas.Ink(figure.Plain))
	if primer := prose(s, e.state.Lab().Primer, s.W, figure.Guide); used+1+len(primer) <= s.H {
		for i, spans := range primer {
			s.WriteSpans(0, s.H-len(primer)+i, spans...)
		}
	}
}
