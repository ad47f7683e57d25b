package simulate

import (
	"context"
	"slices"

	"rhoscope/dynamics/parallel"
)

// Paths holds the iterates themselves, of runs in two dimensions.
type Paths struct {
	Times []int
	// Flat and Steep hold, for each time, every run's two coordinates. On a quadratic they are those
	// along the eigenvectors of m and of L.
	Flat, Steep [][]float64
	Diverged    int // as in Result
}

// Plane carries out the experiment in two dimensions, with the eigenvalues m and L, and keeps every
// iterate at Times(Steps, frames): its memory grows as Runs × frames. report is as in Run.
func (e Experiment) Plane(ctx context.Context, frames int, report func(done float64, soFar func() Paths)) (Paths, error) {
	e.Spectrum = e.Method.Ends(2)
	layout := newLayout(e.Runs, 2)
	tiles := make([]tile, layout.tiles)
	for i := range tiles {
		tiles[i].start(&e, layout.part(i))
	}
	var paths Paths
	soFar := func() Paths { return paths } // what is appended later does not show in a copy
	for _, time := range Times(e.Steps, frames) {
		for t := tiles[0].t; t < time; {
			t = min(t+sliceWork/(2*e.Runs)+1, time)
			for i := range tiles {
				if !tiles[i].advance(t) {
					paths.Diverged = tiles[i].diverged
					return paths, nil
				}
			}
			if err := parallel.Checkpoint(ctx); err != nil {
				return Paths{}, err
			}
			if report != nil {
				report(float64(t)/float64(e.Steps), soFar)
			}
		}
		flat, steep := make([]float64, 0, e.Runs), make([]float64, 0, e.Runs)
		for i := range tiles {
			for pair := range slices.Chunk(tiles[i].x, 2) {
				flat, steep = append(flat, pair[0]), append(steep, pair[1])
			}
		}
		paths.Times, paths.Flat, paths.Steep = append(paths.Times, time), append(paths.Flat, flat), append(paths.Steep, steep)
	}
	return paths, nil
}
