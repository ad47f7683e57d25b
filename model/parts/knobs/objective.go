package knobs

import (
	"rhoscope/dynamics/objective"
	"rhoscope/model"
)

// Objectives are the choices of a knob that picks a function beyond quadratics.
var Objectives = []model.Option{
	{Name: objective.OneSided.String(), Help: "curvature m to the left of the minimum and L to the right"},
	{Name: objective.LogCosh.String(), Help: "curvature L at the minimum, falling to m far from it"},
	{Name: objective.Cycle.String(), Help: "curvature L but for a stretch of m; at κ = 25 it can trap heavy-ball"},
}
