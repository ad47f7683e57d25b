// Package declare has short ways to declare a lab's values.
package declare

import (
	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/task"
)

// Quick declares a number that needs no task.
func Quick[P any](name, help string, of func(P) float64) model.Value[P] {
	return Slow(name, help, func(_ *task.Work, p P) float64 { return of(p) })
}

// Slow declares a number that may have to wait for a task.
func Slow[P any](name, help string, of func(*task.Work, P) float64) model.Value[P] {
	return model.Value[P]{Name: name, Help: help, Of: of}
}

// Count declares a whole number that needs no task.
func Count[P any](name, help string, of func(P) int) model.Value[P] {
	return Whole(Quick(name, help, func(p P) float64 { return float64(of(p)) }))
}

// Whole marks a value as a whole number.
func Whole[P any](v model.Value[P]) model.Value[P] {
	v.Kind = model.Integer
	return v
}

// Whether declares a yes or no that needs no task.
func Whether[P any](name, help string, of func(P) bool) model.Value[P] {
	v := Quick(name, help, func(p P) float64 { return model.Bool(of(p)) })
	v.Kind = model.Boolean
	return v
}

// OnRequest keeps values out of eval and sweep unless they are named.
func OnRequest[P any](values ...model.Value[P]) []model.Value[P] {
	for i := range values {
		values[i].OnRequest = true
	}
	return values
}

// Parameters declares α, β and γ of a problem's method.
func Parameters[P any](method func(P) dynamics.Method) []model.Value[P] {
	return []model.Value[P]{
		Quick("alpha", "step size", func(p P) float64 { return method(p).Alpha }),
		Quick("beta", "momentum", func(p P) float64 { return method(p).Beta }),
		Quick("gamma", "look-ahead", func(p P) float64 { return method(p).Gamma }),
	}
}
