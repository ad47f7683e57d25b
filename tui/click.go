package tui

import (
	"image"

	"rhoscope/model"
)

// goTo answers a press inside the plot of a clickable figure, and follows the mouse from there.
func (p *pane) goTo(f *frame, name string, at, origin image.Point) {
	g, problem, handles := p.geometry, f.posed.problem, p.figure.Handles
	f.mouse.drag(f.scene, func(now image.Point) (model.Scenario, error) {
		cell := now.Sub(origin)
		for _, handle := range handles {
			if own, _ := g.Cell(handle.X, handle.Y); own == cell {
				return problem.Drag(name, handle.Name, handle.X, handle.Y), nil
			}
		}
		x, y := g.Middle(cell)
		return problem.Drag(name, "", x, y), nil
	})
	f.mouse.dragging(at)
}
