package control

import (
	"sync/atomic"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/model/task"
)

// Frame is an iterate whose gains were kept.
type Frame struct {
	Index int
	Gains *linalg.Matrix

	previous *Frame
	// Landmarks are frames at iterations that grow by a fixed ratio. They mark the poles' trail.
	landmark   *Frame // the latest before this frame
	isLandmark bool
	view       atomic.Pointer[View]
}

// View is how the closed loop behaves under some gains.
type View struct {
	Poles    [][]complex128 // the controller's and, in LQG, the observer's
	Times    []float64      // of the Response
	Response []float64      // of one state, in LQR
	State    int
}

func (f *Frame) next(index int, gains *linalg.Matrix) *Frame {
	next := &Frame{Index: index, Gains: gains, previous: f, landmark: f.landmark}
	if f.isLandmark {
		next.landmark = f
	}
	// Finding poles takes time in proportion to n³, so larger plants get fewer landmarks.
	n := float64(gains.Cols())
	next.isLandmark = next.landmark == nil || float64(index) >= float64(next.landmark.Index)*(1.2+n*n/4000)
	return next
}

type viewKey struct {
	setup *Setup
	frame *Frame
}

// viewTask fills in the views of a frame, of the optimum, of the start and of the landmarks between.
var viewTask = task.Task[viewKey, struct{}]{
	Label: "finding the poles",
	Needs: func(key viewKey) int { return key.setup.Needs() },
	Keeps: func(key viewKey, _ struct{}) int { return 2 * key.setup.Bytes() }, // with the earlier frames
	Run: func(job *task.Job[struct{}], key viewKey) (struct{}, error) {
		frames := []*Frame{key.frame, key.setup.Best, key.setup.First}
		for f := key.frame.landmark; f != nil; f = f.landmark {
			frames = append(frames, f)
		}
		for i, f := range frames {
			if f.view.Load() == nil && parallel.Checkpoint(job) == nil {
				f.view.Store(key.setup.Inspect(f.Gains))
				job.Progress(float64(i+1) / float64(len(frames)))
			}
		}
		return struct{}{}, job.Err()
	},
}

// Scene is the closed loop during a run. A view that is not ready is nil.
type Scene struct {
	Index            int // the iteration that Now belongs to
	Now, First, Best *View
	Trail            []*View
}

// Scene returns the view of the latest frame or, while that is not ready, of the latest that is.
func (h *History) Scene(w *task.Work) Scene {
	frame := h.Final()
	viewTask.Get(w, viewKey{h.Setup, frame})
	for frame.view.Load() == nil && frame.previous != nil {
		frame = frame.previous
	}
	scene := Scene{Index: frame.Index, Now: frame.view.Load(), First: h.First.view.Load(), Best: h.Best.view.Load()}
	for f := frame.landmark; f != nil; f = f.landmark {
		if view := f.view.Load(); view != nil {
			scene.Trail = append(scene.Trail, view)
		}
	}
	return scene
}
