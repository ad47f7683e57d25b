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
	return read(ctx, name, r, maxObjectBytes, nil, readProblem)
}

func readProblem(in *source) (*Problem, error) {
	o, err := readObject(in, "Q", "T")
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"Q", "T"} {
		if _, has := o[key]; !has {
			return nil, fault(0, "%s is missing: the file needs Q, the objective's matrix, and T, with a row for each constraint", key)
		}
	}
	q, err := o.matrix(in.ctx, "Q", MaxVariables, true)
	if err != nil {
		return nil, err
	}
	t, err := o.matrix(in.ctx, "T", MaxConstraints, false)
	if err != nil {
		return nil, err
	}
	if o.isList("T") && q.Rows > 1 {
		t.Rows, t.Columns = 1, t.Rows
	}
	problem, err := primaldual.NewQuadratic(in.ctx, mat.NewSymDense(q.Rows, q.Values), mat.NewDense(t.Rows, t.Columns, t.Values))
	return &Problem{problem}, err
}
