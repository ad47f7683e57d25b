package formula

import (
	"errors"
	"math"

	"github.com/expr-lang/expr/ast"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// slopePoints is the number of points that a slope is fitted through.
const slopePoints = 7

var errNoScenario = errors.New("only the checks of a walkthrough can test choices, fit slopes or name other scenarios")

// resolve splits a.b.name into the name and the scope that it belongs to.
func resolve(node ast.Node, scope Scope) (name string, owner Scope, err error) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value, scope, nil
	case *ast.MemberNode:
		property, isName := n.Property.(*ast.StringNode)
		if !isName {
			break
		}
		prefix, outer, err := resolveInScenario(n.Node, scope)
		if err != nil {
			return "", nil, err
		}
		owner, err = outer.Named(prefix)
		return property.Value, owner, err
	}
	return "", nil, errNotArithmetic
}

func resolveInScenario(node ast.Node, scope Scope) (string, Scenario, error) {
	name, owner, err := resolve(node, scope)
	scenario, isScenario := owner.(Scenario)
	if err == nil && !isScenario {
		err = errNoScenario
	}
	return name, scenario, err
}

// isAmong evaluates knob == "choice" and knob in ["this", "that"].
func isAmong(knob, choices ast.Node, scope Scope) (bool, error) {
	name, scenario, err := resolveInScenario(knob, scope)
	if err != nil {
		return false, err
	}
	nodes := []ast.Node{choices}
	if list, isList := choices.(*ast.ArrayNode); isList {
		nodes = list.Nodes
	}
	among := false
	for _, node := range nodes {
		choice, isText := node.(*ast.StringNode)
		if !isText {
			return false, errors.New("in takes a list of choices, as in method in ['heavy-ball', 'nesterov']")
		}
		is, err := scenario.Is(name, choice.Value)
		if err != nil {
			return false, err
		}
		among = among || is
	}
	return among, nil
}

// slope evaluates slope(y, knob, from, to): the least-squares slope of log y on log knob.
func slope(operands []ast.Node, scope Scope) (float64, error) {
	if len(operands) != 4 {
		return 0, errors.New("slope takes a formula, a knob and two ends, as in slope(J, kappa, 1e2, 1e6)")
	}
	knob, scenario, err := resolveInScenario(operands[1], scope)
	if err != nil {
		return 0, err
	}
	ends, err := evaluateAll(operands[2:], scope)
	if err != nil {
		return 0, err
	}
	xs, ys := floats.LogSpan(make([]float64, slopePoints), ends[0], ends[1]), make([]float64, slopePoints)
	xs[0], xs[slopePoints-1] = ends[0], ends[1]
	for i, x := range xs {
		moved, err := scenario.Moved(knob, x)
		if err != nil {
			return 0, err
		}
		y, err := evaluate(operands[0], moved)
		if err != nil {
			return 0, err
		}
		x, _ = moved.Number(knob) // a whole knob was rounded
		xs[i], ys[i] = math.Log(x), math.Log(y)
	}
	_, exponent := stat.LinearRegression(xs, ys, nil, false)
	return exponent, nil
}
