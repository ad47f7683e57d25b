package model

import "rhoscope/model/task"

// The types that every lab's declaration uses.
type (
	Work                      = task.Work
	Task[K comparable, V any] = task.Task[K, V]
	Job[V any]                = task.Job[V]
)
