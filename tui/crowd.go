package tui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// dotsPatience is how long a frame spends on placing new designs. The next frame places the rest.
const dotsPatience = 30 * time.Millisecond

// isOwnMark reports whether a series marks where the scenario itself lies in its figure.
func isOwnMark(s figure.Series) bool { return s.Pinned && s.Kind == figure.Marks }

// ownMarks joins those series in one, which has the figure's title for its name.
func ownMarks(f figure.Figure) (all figure.Series) {
	all.Name = f.Title
	for _, s := range f.Series {
		if isOwnMark(s) {
			all.X, all.Y = append(all.X, s.X...), append(all.Y, s.Y...)
		}
	}
	return all
}

// dotsIn is where a design lies in a figure. The first who asks works it out for all.
func (e *Entry) dotsIn(s *scene, name string, deadline time.Time) (dots figure.Series, known bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	dots, known = e.dots[name]
	if known || time.Now().After(deadline) {
		return dots, known
	}
	if problem, err := e.scenario.Pose(); err == nil {
		watcher := s.watcher()
		defer watcher.Stop() // marks do not wait for a figure's slow background
		_, _ = watcher.Ask(time.Time{}, func(w *task.Work) {
			dots = ownMarks(problem.Figure(w, name, model.Request{Resolution: 50, Playhead: model.End}, nil))
		})
	}
	if dots.X != nil {
		e.dots[name] = dots
	}
	return dots, true
}

// withCrowd returns a figure with a dot for each of the class's designs, behind the scenario's own mark. A design
// beyond the axes waits at their edge. It reports whether all were placed in time.
func withCrowd(s *scene, f figure.Figure, name string, crowd *Tally) (_ figure.Figure, placed []placedEntry, whole bool) {
	own := slices.IndexFunc(f.Series, isOwnMark)
	if crowd == nil || own < 0 {
		return f, nil, true
	}
	trying := figure.Series{Name: "not yet", Kind: figure.Marks, Marker: figure.Ring, Role: figure.Plain}
	met := figure.Series{Name: "met it", Kind: figure.Marks, Marker: figure.Disc, Role: figure.Third}
	deadline, whole := time.Now().Add(dotsPatience), true
	for _, entry := range crowd.Entries {
		dots, known := entry.dotsIn(s, name, deadline)
		whole = whole && known
		if dots.Name != f.Title { // it lies on another sheet of a map, such as that for another γ
			continue
		}
		series := &trying
		if entry.met {
			series = &met
		}
		for i := range dots.X {
			x, y := max(f.X.Min, min(dots.X[i], f.X.Max)), max(f.Y.Min, min(dots.Y[i], f.Y.Max))
			series.Append(x, y)
			placed = append(placed, placedEntry{entry, x, y})
		}
	}
	f.Series = slices.Concat(f.Series[:own], []figure.Series{trying, met}, f.Series[own:])
	return f, placed, whole
}

// placedEntry is a design's dot in a pane.
type placedEntry struct {
	*Entry
	x, y float64
}

// markPiles gives a cell that several designs share a dot of another shape, unless the scenario's own mark is there.
func (p *pane) markPiles() {
	if p.crowd == nil {
		return
	}
	all, met := map[image.Point]int{}, map[image.Point]int{}
	for _, dot := range p.crowd {
		if cell, inside := p.geometry.Cell(dot.x, dot.y); inside {
			all[cell]++
			met[cell] += int(model.Bool(dot.met))
		}
	}
	own := ownMarks(p.figure)
	for i := range own.X {
		cell, _ := p.geometry.Cell(own.X[i], own.Y[i])
		delete(all, cell)
	}
	for cell, count := range all {
		role := figure.Plain
		if 2*met[cell] >= count {
			role = figure.Third
		}
		if count > 1 {
			p.picture.Write(cell.X, cell.Y, "◉", canvas.Bold(role))
		}
	}
}

// pickDesign puts the design nearest a click on the screen, and reports whether one was within reach.
func (p *pane) pickDesign(s *scene, at image.Point) bool {
	var nearest *Entry
	reach := 5
	for _, dot := range p.crowd {
		if distance := p.distance(at, dot.x, dot.y); distance < reach {
			nearest, reach = dot.Entry, distance
		}
	}
	if nearest != nil {
		s.change(s.state.With(nearest.scenario))
	}
	return nearest != nil
}

// showDesign puts the class's best design on the lecturer's screen, or the one after or before that on show.
func showDesign(e *explorer, by int) {
	s := e.scene
	ranked := slices.CompactFunc(s.poll.tally.ranked(), func(a, b *Entry) bool { return a.Answer.Equal(b.Answer) })
	if len(ranked) == 0 {
		s.say("Nobody has turned a knob yet.")
		return
	}
	shown := s.step().Goal.Design(s.state.Scenario)
	at := slices.IndexFunc(ranked, func(entry *Entry) bool { return entry.Answer.Equal(shown) })
	if at < 0 && by < 0 {
		at = 0
	}
	at = (at + by + len(ranked)) % len(ranked)
	s.change(s.state.With(ranked[at].scenario))
	s.say(fmt.Sprintf("Design %d of %d, counting from the one with most room to spare.", at+1, len(ranked)))
}
