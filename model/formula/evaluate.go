package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"rhoscope/model/nearest"
)

var (
	constants = map[string]float64{"pi": math.Pi, "e": math.E}
	unary     = map[string]func(float64) float64{
		"sqrt": math.Sqrt, "abs": math.Abs, "exp": math.Exp, "log": math.Log, "log10": math.Log10,
		"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "sin": math.Sin, "cos": math.Cos,
	}
	binary = map[string]func(x, y float64) float64{
		"+": func(x, y float64) float64 { return x + y }, "-": func(x, y float64) float64 { return x - y },
		"*": func(x, y float64) float64 { return x * y }, "/": func(x, y float64) float64 { return x / y },
		"^": math.Pow, "**": math.Pow, "min": math.Min, "max": math.Max,
		"and": both, "&&": both, "or": either, "||": either,
	}
	errNotArithmetic = errors.New("that is not arithmetic: use numbers, names, + - * / ^, comparisons and functions such as sqrt")
)

// True reports whether a number counts as true: it exists and is not zero.
func True(x float64) bool { return x != 0 && !math.IsNaN(x) }

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func both(x, y float64) float64   { return truth(True(x) && True(y)) }
func either(x, y float64) float64 { return truth(True(x) || True(y)) }

func evaluate(node ast.Node, scope Scope) (float64, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return float64(n.Value), nil
	case *ast.FloatNode:
		return n.Value, nil
	case *ast.BoolNode:
		return truth(n.Value), nil
	case *ast.IdentifierNode, *ast.MemberNode:
		return call(n, nil, scope)
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return apply(n.Operator, []ast.Node{&ast.IntegerNode{}, n.Node}, scope, scope)
		}
		x, err := evaluate(n.Node, scope)
		return truth(!True(x)), err
	case *ast.BinaryNode:
		return operate(n, scope)
	case *ast.ConditionalNode:
		values, err := evaluateAll([]ast.Node{n.Cond, n.Exp1, n.Exp2}, scope)
		if True(values[0]) {
			return values[1], err
		}
		return values[2], err
	case *ast.BuiltinNode:
		return apply(n.Name, n.Arguments, scope, scope)
	case *ast.CallNode:
		return call(n.Callee, n.Arguments, scope)
	}
	return 0, errNotArithmetic
}

func evaluateAll(nodes []ast.Node, scope Scope) ([]float64, error) {
	values := make([]float64, len(nodes))
	for i, node := range nodes {
		var err error
		values[i], err = evaluate(node, scope)
		if err != nil {
			return values, err
		}
	}
	return values, nil
}

func operate(n *ast.BinaryNode, scope Scope) (float64, error) {
	_, isChoice := n.Right.(*ast.StringNode)
	switch relation := Relation(n.Operator); {
	case n.Operator == "in", isChoice && (relation == Equal || relation == Unequal):
		chosen, err := isAmong(n.Left, n.Right, scope)
		return truth(chosen != (relation == Unequal)), err
	case relation.valid():
		sides, err := evaluateAll([]ast.Node{n.Left, n.Right}, scope)
		if math.IsNaN(sides[0]) || math.IsNaN(sides[1]) {
			return math.NaN(), err // neither true nor false, so that two unknowns are not equal
		}
		return truth(relation.Holds(sides[0], sides[1], Tolerance{Relative: rounding})), err
	case binary[n.Operator] != nil:
		return apply(n.Operator, []ast.Node{n.Left, n.Right}, scope, scope)
	}
	return 0, errNotArithmetic
}

// call evaluates name(operands) or scenario.name(operands).
func call(callee ast.Node, operands []ast.Node, scope Scope) (float64, error) {
	name, owner, err := resolve(callee, scope)
	if err != nil {
		return 0, err
	}
	if name == "slope" {
		return slope(operands, owner)
	}
	return apply(name, operands, scope, owner)
}

// apply evaluates the operands in scope and looks the name up in owner.
func apply(name string, operands []ast.Node, scope, owner Scope) (float64, error) {
	args, err := evaluateAll(operands, scope)
	if err != nil {
		return 0, err
	}
	if f := unary[name]; f != nil && len(args) == 1 {
		return f(args[0]), nil
	}
	if f := binary[name]; f != nil && len(args) >= 2 {
		for _, arg := range args[1:] {
			args[0] = f(args[0], arg)
		}
		return args[0], nil
	}
	if value, known := owner.Number(name, args...); known {
		return value, nil
	}
	if value, known := constants[name]; known && len(args) == 0 {
		return value, nil
	}
	names := slices.Concat(owner.Names(), Reserved(), slices.Sorted(maps.Keys(constants)))
	if slices.Contains(names, name) {
		return 0, fmt.Errorf("%s does not take %d arguments", name, len(args))
	}
	return 0, fmt.Errorf("unknown name %q: %s", name, nearest.Hint(name, names))
}

// Reserved lists the functions that every formula knows.
func Reserved() []string { return append(slices.Sorted(maps.Keys(unary)), "min", "max", "slope") }
