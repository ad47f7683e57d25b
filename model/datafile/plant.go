package datafile

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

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

// ReadPlant reads a JSON object or an .npz with the matrices A and B, and optionally C, the weights Q, R,
// Omega, W and V, the gains K0 and L0, a zero D, and the word time or the period dt. A plain list is
// a weight's diagonal, or else a row or a column, whichever fits.
func ReadPlant(ctx context.Context, name string, r io.Reader) (*Plant, error) {
	return read(ctx, name, r, maxObjectBytes, nil, readPlant)
}

func readPlant(in *source) (*Plant, error) {
	o, err := readObject(in, "A", "B", "C", "Q", "R", "Omega", "W", "V", "K0", "L0", "time", "dt", "D")
	if err != nil {
		return nil, err
	}
	var (
		p    plant.Plant
		file Plant
	)
	for i, field := range []struct {
		key    string
		into   **linalg.Matrix
		weight bool
		wide   bool // it has a column for each state
	}{
		{key: "A", into: &p.A}, {key: "B", into: &p.B}, {key: "C", into: &p.C, wide: true},
		{key: "Q", into: &p.Q, weight: true}, {key: "R", into: &p.R, weight: true}, {key: "Omega", into: &p.Omega, weight: true},
		{key: "W", into: &p.W, weight: true}, {key: "V", into: &p.V, weight: true},
		{key: "K0", into: &p.K0, wide: true}, {key: "L0", into: &p.L0},
	} {
		switch text := o[field.key].text; {
		case text == "" && i < 2:
			return nil, fault(0, "%s is missing: a plant needs the matrices A and B of dx/dt = Ax + Bu", field.key)
		case text == "" || text == "null" && i >= 2 && !field.weight: // no outputs or no first gain: the problem is the same
			continue
		case i > 2:
			file.given = append(file.given, field.key)
		}
		t, err := o.matrix(in.ctx, field.key, plant.MaxStates, field.weight)
		if err != nil {
			return nil, err
		}
		if i > 0 && !field.weight && o.isList(field.key) && field.wide == (p.States() > 1) {
			t.Rows, t.Columns = 1, t.Rows
		}
		*field.into = linalg.From(mat.NewDense(t.Rows, t.Columns, t.Values))
	}
	if err := refuseFeedthrough(in.ctx, o); err != nil {
		return nil, err
	}
	if p.Time, err = readTime(o["time"], o["dt"]); err != nil {
		return nil, err
	}
	if file.Plant, err = plant.New(p); err != nil {
		key, _, _ := strings.Cut(err.Error(), " ") // a message about one matrix starts with its name
		return nil, fault(o[key].number, "%v", err)
	}
	for key, weights := range map[string][2]*linalg.Matrix{"Q": {p.Q, file.Q}, "W": {p.W, file.W}} {
		if weights[0] != nil && !mat.Equal(weights[0], weights[1]) {
			file.given[slices.Index(file.given, key)] += " (rounded, so made semidefinite)"
		}
	}
	return &file, nil
}

// refuseFeedthrough accepts a D only if it is zero.
func refuseFeedthrough(ctx context.Context, o object) error {
	if text := o["D"].text; text == "null" || strings.Trim(text, "[], \t\r\n") == "" {
		return nil
	}
	d, err := o.matrix(ctx, "D", plant.MaxStates, false)
	if err == nil && slices.ContainsFunc(d.Values, func(x float64) bool { return x != 0 }) {
		return fault(o["D"].number, "D is not zero: leave it out, and feed the observer y − Du in place of y; the gains and costs are the same")
	}
	return err
}

// readTime takes the word, or the period as python-control, SciPy and MATLAB mean it: 0 is continuous time,
// and true or −1 is discrete time with no stated period.
func readTime(word, dt line) (linalg.Time, error) {
	time, known := map[string]linalg.Time{"discrete": linalg.Discrete, "continuous": linalg.Continuous}[strings.ToLower(strings.Trim(word.text, `" `))]
	if word.text != "" && !known {
		return 0, fault(word.number, `time must be "continuous" or "discrete", not %.32s`, word.text)
	}
	period, isNumeric := parseNumber(strings.Trim(dt.text, `"[] `))
	implied := linalg.Discrete
	switch {
	case dt.text == "" || dt.text == "null":
		return time, nil
	case dt.text == "false" || isNumeric && period == 0:
		implied = linalg.Continuous
	case dt.text != "true" && !(isNumeric && (period > 0 || period == -1)):
		return 0, fault(dt.number, "dt must be the sampling period, or 0 for continuous time, not %.32s", dt.text)
	}
	if known && time != implied {
		return 0, fault(dt.number, "time is %s, but dt is %.32s: leave one out. A and B are never sampled here; scipy.signal.cont2discrete does that", word.text, dt.text)
	}
	return implied, nil
}
