package datafile

import (
	"context"
	"fmt"
	"io"
	"strings"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Plant is the user's linear system, with its weights and starting gains.
type Plant struct {
	*plant.Plant
	given []string // the optional matrices that the file holds
}

// Summary says in one line what was read.
func (p *Plant) Summary() string {
	text := count(p.States(), "state") + ", " + count(p.Inputs(), "input")
	if p.C != nil {
		text += ", " + count(p.Outputs(), "output")
	}
	text += [...]string{linalg.Continuous: " in continuous time", linalg.Discrete: " in discrete time"}[p.Time]
	if len(p.given) == 0 {
		return text + "; every weight is the identity"
	}
	return fmt.Sprintf("%s; with %s", text, strings.Join(p.given, ", "))
}

// ReadPlant reads a JSON object with the matrices A and B, and optionally C, the weights Q, R,
// Omega, W and V, the gains K0 and L0, and the word time. A plain list is a row or a column,
// whichever fits.
func ReadPlant(ctx context.Context, name string, r io.Reader) (*Plant, error) {
	o, err := readObject(ctx, name, r, "A", "B", "C", "Q", "R", "Omega", "W", "V", "K0", "L0", "time")
	if err != nil {
		return nil, err
	}
	var (
		p     plant.Plant
		given []string
	)
	for i, field := range []struct {
		key       string
		into      **linalg.Matrix
		symmetric bool
		wide      bool // it has a column for each state
	}{
		{key: "A", into: &p.A}, {key: "B", into: &p.B}, {key: "C", into: &p.C, wide: true},
		{key: "Q", into: &p.Q, symmetric: true}, {key: "R", into: &p.R, symmetric: true},
		{key: "Omega", into: &p.Omega, symmetric: true},
		{key: "W", into: &p.W, symmetric: true}, {key: "V", into: &p.V, symmetric: true},
		{key: "K0", into: &p.K0, wide: true}, {key: "L0", into: &p.L0},
	} {
		read := o.matrix
		if field.symmetric {
			read = o.symmetric
		}
		switch matrix, err := read(field.key, plant.MaxStates); {
		case err != nil:
			return nil, err
		case matrix == nil && i < 2:
			return nil, o.errorf("", "%s is missing: a plant needs the matrices A and B of dx/dt = Ax + Bu", field.key)
		case matrix == nil:
			continue
		case i > 0 && o.isList(field.key) && field.wide == (p.States() > 1):
			*field.into = linalg.From(matrix.T())
		default:
			*field.into = linalg.From(matrix)
		}
		if i > 2 {
			given = append(given, field.key)
		}
	}
	if p.Time, err = readTime(o); err != nil {
		return nil, err
	}
	checked, err := plant.New(p)
	if err != nil {
		key, _, _ := strings.Cut(err.Error(), " ") // a message about one matrix starts with its name
		return nil, o.errorf(key, "%v", err)
	}
	return &Plant{checked, given}, ctx.Err()
}

func readTime(o *object) (linalg.Time, error) {
	word, err := o.word("time")
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "", "continuous":
		return linalg.Continuous, err
	case "discrete":
		return linalg.Discrete, nil
	}
	return 0, o.errorf("time", `time must be "continuous" or "discrete", not %s`, quote(word))
}
