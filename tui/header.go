package tui

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

func keySpans(key, word string) []canvas.Span {
	return []canvas.Span{{Text: key, Style: canvas.Bold(figure.Plain)}, {Text: " " + word, Style: canvas.Ink(figure.Guide)}}
}

func drawHeader(e *explorer, f *frame, l layout) {
	area, wt, class := l.header, f.walkthrough(), &e.class
	s, status := f.screen.Sub(area), class.summary()
	if e.look.knobsHidden && !f.still() {
		chosen := f.state.Scenario.Describe(f.state.Lab().Knob(f.state.Knob))
		status = append(status, canvas.Span{Text: "  ▸" + s.Shorten(chosen, s.W/3), Style: canvas.Bold(figure.Main)})
	}
	moves := e.panes.animated(f.state)
	if f.posed.pinned != nil && l.column.Empty() && !f.still() {
		room := 0
		if status == nil && wt == nil && (!moves || f.state.Playhead == model.End) {
			room = s.W - 52
		}
		status = append(status, pinStatus(f, s, room)...)
	}
	if moves && f.state.Playing {
		status = append(status, canvas.Span{Text: "  ▶ playing", Style: canvas.Ink(figure.Third)})
	} else if moves && f.state.Playhead != model.End {
		status = append(status, canvas.Span{Text: "  paused", Style: canvas.Bold(figure.Bound)})
	}
	if met := e.lesson.goalStatus(f.scene); met.Text != "" && e.lesson.pages > 1 { // its lines may be on another page
		status = append(status, canvas.Span{Text: "  "}, met)
	}
	status = append(status, e.saving.summary(f)...)
	if wt != nil {
		status = append(status, canvas.Span{Text: "  " + fmt.Sprintf("step %d/%d", min(f.state.Step+1, len(wt.Steps)), len(wt.Steps)), Style: canvas.Bold(figure.Main)})
	}
	right := slices.Concat(status, []canvas.Span{{Text: "  "}}, keySpans("?", "help"))
	end := s.W - s.SpansWidth(right...)
	s.WriteSpans(end, 0, right...)
	f.target(canvas.Box(area.Max.X-6, area.Min.Y, 6, 1), func(image.Point) { openHelp(e) })

	switch {
	case class.astray():
		drawBanner(f.state.Lab(), s.Sub(canvas.Box(0, 0, end, 1)))
	case wt != nil:
		x, lookUp := s.Write(0, 0, s.Shorten(heading(wt), end), canvas.Bold(figure.Plain)), keySpans("/", "look up")
		if from := end - s.SpansWidth(lookUp...); from >= x+2 && len(f.overlays) == 0 && class.role != following { // the footer has no room for it
			s.WriteSpans(from, 0, lookUp...)
		}
	default:
		drawLabs(f, s, area, end)
	}
}

// drawLabs writes the labs' numbers and names up to a column: all, or else those around the one on
// show, and the numbers of the rest as ranges.
func drawLabs(f *frame, s canvas.Surface, area image.Rectangle, end int) {
	const brand = "rhoscope "
	x, current := 0, slices.Index(labs.All, f.state.Lab())
	fits := func(first, last int) bool {
		width := x
		for _, tab := range labTabs(first, last) {
			width += s.Width(tab.text)
		}
		return width < end
	}
	x = len(brand)
	if fits(current, current) {
		s.Write(0, 0, brand, canvas.Bold(figure.Plain))
	} else {
		x = 0
	}
	first, last := current, current
	for first > 0 && fits(first-1, min(current+1, len(labs.All)-1)) {
		first--
	}
	for last < len(labs.All)-1 && fits(first, last+1) {
		last++
	}
	for _, tab := range labTabs(first, last) {
		style, width := canvas.Ink(figure.Guide), s.Width(tab.text)
		if tab.lab == f.state.Lab() {
			style = canvas.Style{Role: figure.Main, Bold: true, Reverse: true}
		}
		if x+width <= end {
			f.target(canvas.Box(area.Min.X+x, area.Min.Y, width, 1), func(image.Point) { openLab(f.scene, tab.lab) })
			x = s.Write(x, 0, tab.text, style)
		}
	}
}

// labTab is a piece of the header, and the lab that a click on it opens.
type labTab struct {
	text string
	lab  *model.Lab
}

// labTabs names the labs from first to last, between the ranges of the others.
func labTabs(first, last int) (tabs []labTab) {
	span := func(from, to int) string {
		if from == to {
			return strconv.Itoa(from + 1)
		}
		return fmt.Sprintf("%d–%d", from+1, to+1)
	}
	if first > 0 {
		tabs = append(tabs, labTab{"‹ " + span(0, first-1) + " ", labs.All[first-1]})
	}
	for i := first; i <= last; i++ {
		tabs = append(tabs, labTab{fmt.Sprintf(" %d %s ", i+1, labs.All[i].Name), labs.All[i]})
	}
	if end := len(labs.All) - 1; last < end {
		tabs = append(tabs, labTab{" " + span(last+1, end) + " ›", labs.All[last+1]})
	}
	return tabs
}

// heading names the open walkthrough.
func heading(wt *walkthrough.Walkthrough) string {
	if cited := walkthrough.Cite(wt.ID); cited != "" {
		return cited + ": " + wt.Title
	}
	return wt.Title
}

// drawBanner takes the place of the labs' names for a student who has gone off alone.
func drawBanner(lab *model.Lab, s canvas.Surface) {
	text := " f: follow "
	for _, longer := range []string{" Press f to return to the lecturer. ", " On your own in " + lab.Name + ". Press f to return to the lecturer. "} {
		if s.Width(longer) <= s.W {
			text = longer
		}
	}
	s.Write(0, 0, text+strings.Repeat(" ", s.W), canvas.Style{Role: figure.Bound, Reverse: true})
}
