package datafile

import (
	"context"
	"fmt"
	"io"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/primaldual"
)

// The limits of a problem file.
const (
	MaxVariables   = 400
	MaxConstraints = 4000
)

// Problem is the user's quadratic program: minimise xᵀQx/2 subject to Tx = 0.
type Problem struct{ *primaldual.Quadratic }

// Summary says in one line what was read.
func (p *Problem) Summary() string {
	n, k := p.Size()
	return fmt.Sprintf("%s with curvature from %.4g to %.4g; %s of rank %d",
		count(n, "variable"), p.M, p.L, count(k, "constraint"), len(p.Singular))
}

// ReadProblem reads a JSON object with the matrices Q and T. A plain list is one row of T,
// unless there is only one variable.
func ReadProblem(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	o, err := readObject(ctx, name, r, "Q", "T")
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"Q", "T"} {
		if !o.has(key) {
			return nil, o.errorf(key, "%s is missing: the file needs Q, the objective's matrix, and T, with a row for each constraint", key)
		}
	}
	q, err := o.symmetric("Q", MaxVariables)
	if err != nil {
		return nil, err
	}
	t, err := o.matrix("T", MaxConstraints)
	if err != nil {
		return nil, err
	}
	n, _ := q.Dims()
	if o.isList("T") && n > 1 {
		t = mat.DenseCopyOf(t.T())
	}
	problem, err := primaldual.NewQuadratic(ctx, mat.NewSymDense(n, q.RawMatrix().Data), t)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, o.errorf("", "%v", err)
	}
	return &Problem{problem}, nil
}
