package lqg

import (
	"context"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Halves returns A − BK and A − LC under joined gains, each extended if rounding would change how it behaves.
func Halves(ctx context.Context, p *plant.Plant, gains *linalg.Matrix) (controller, observer *linalg.Matrix) {
	K, L := Split(p, gains)
	return p.Closed(ctx, K), linalg.Transposed(p.Dual().Closed(ctx, linalg.Transposed(L)))
}

// Closed returns the whole loop, whose state is x and then the estimate's error x − x̂:
//
//	[ A − BK    BK     ]
//	[ 0         A − LC ]
func Closed(ctx context.Context, p *plant.Plant, gains *linalg.Matrix) *linalg.Matrix {
	n := p.States()
	controller, observer := Halves(ctx, p, gains)
	return linalg.New(2*n, 2*n).Paste(0, 0, controller).Paste(0, n, p.A.Clone().Add(-1, controller)).Paste(n, n, observer)
}
