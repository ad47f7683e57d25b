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

func drawHeader(f *frame, l layout, class *attendance, help func(image.Point)) {
	area, wt := l.header, f.walkthrough()
	s, status := f.screen.Sub(area), class.summary()
	if f.posed.pinned != nil && l.column.Empty() {
		pin := "○ pinned"
		if status == nil && wt == nil && !f.state.Lab().Timed {
			pin = s.Shorten("○ "+pinCaption(f.state), max(s.W-52, 8))
		}
		status = append(status, canvas.Span{Text: "  " + pin, Style: canvas.Ink(figure.Ghost)})
	}
	if st := f.state; st.Lab().Timed && st.Playing {
		status = append(status, canvas.Span{Text: "  ▶ playing", Style: canvas.Ink(figure.Third)})
	} else if st.Lab().Timed && st.Playhead != model.End {
		status = append(status, canvas.Span{Text: "  paused", Style: canvas.Bold(figure.Bound)})
	}
	if wt != nil {
		status = append(status, canvas.Span{Text: "  " + fmt.Sprintf("step %d/%d", min(f.state.Step+1, len(wt.Steps)), len(wt.Steps)), Style: canvas.Bold(figure.Main)})
	}
	right := slices.Concat(status, []canvas.Span{{Text: "  "}}, keySpans("?", "help"))
	end := s.W - s.SpansWidth(right...)
	s.WriteSpans(end, 0, right...)
	f.target(canvas.Box(area.Max.X-6, area.Min.Y, 6, 1), help)

	switch {
	case class.astray():
		drawBanner(f.state.Lab(), s.Sub(canvas.Box(0, 0, end, 1)))
	case wt != nil:
		s.Write(0, 0, s.Shorten(heading(wt), end), canvas.Bold(figure.Plain))
	default:
		drawLabs(f, s, area, end)
	}
}

// drawLabs writes the labs' numbers up to a column, and their names if there is room.
func drawLabs(f *frame, s canvas.Surface, area image.Rectangle, end int) {
	x := s.Write(0, 0, "rhoscope ", canvas.Bold(figure.Plain))
	named := x
	for _, lab := range labs.All {
		named += len(lab.Name) + 4
	}
	for i, lab := range labs.All {
		text, style := " "+strconv.Itoa(i+1), canvas.Ink(figure.Guide)
		if current := lab == f.state.Lab(); current || named <= end {
			text += " " + lab.Name + " "
			if current {
				style = canvas.Style{Role: figure.Main, Bold: true, Reverse: true}
				x += max(0, min(named-end, 1, i))
			}
		} else if x+2+len(f.state.Lab().Name)+4 > end && i < slices.Index(labs.All, f.state.Lab()) {
			continue // keep room for the lab on show
		}
		if x+len(text) <= end {
			f.target(canvas.Box(area.Min.X+x, area.Min.Y, len(text), 1), func(image.Point) { openLab(f.scene, lab) })
			x = s.Write(x, 0, text, style)
		}
	}
}

// pinCaption says how the pin differs from the scenario on show.
func pinCaption(st model.State) string {
	if differences := st.PinDifferences(); differences != "" {
		return "pinned: " + differences
	}
	return "pinned"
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
