// Package formula evaluates the arithmetic that users type, such as (sqrt(kappa)-1)/(sqrt(kappa)+1).
//
// The grammar is expr's, but only its arithmetic is accepted, and every number is a float64.
// A formula has no loops and reaches nothing but the names of its Scope.
package formula

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"rhoscope/model/nearest"
)

const maxLength = 2000

// Scope gives the names in a formula their meaning.
type Scope interface {
	// Number is the value of a name, applied to args if it is a function.
	Number(name string, args ...float64) (value float64, known bool)
	// Names lists what Number knows.
	Names() []string
}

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
	}
	typography = strings.NewReplacer("−", "-", "×", "*", "·", "*", "²", "^2", "³", "^3", "π", "pi",
		"α", "alpha", "β", "beta", "γ", "gamma", "κ", "kappa", "σ", "sigma", "ρ", "rho", "μ", "mu")
)

// Evaluate returns the value of the formula in text.
func Evaluate(text string, scope Scope) (float64, error) {
	if len(text) > maxLength {
		return 0, fmt.Errorf("a formula may have at most %d characters", maxLength)
	}
	tree, err := parser.Parse(typography.Replace(text))
	if err != nil {
		return 0, fmt.Errorf("%q is not a number or a formula such as 1/L", text)
	}
	return evaluate(tree.Node, scope)
}

func evaluate(node ast.Node, scope Scope) (float64, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return float64(n.Value), nil
	case *ast.FloatNode:
		return n.Value, nil
	case *ast.IdentifierNode:
		return apply(n.Value, nil, scope)
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return apply(n.Operator, []ast.Node{&ast.IntegerNode{}, n.Node}, scope)
		}
	case *ast.BinaryNode:
		if binary[n.Operator] != nil {
			return apply(n.Operator, []ast.Node{n.Left, n.Right}, scope)
		}
	case *ast.BuiltinNode:
		return apply(n.Name, n.Arguments, scope)
	case *ast.CallNode:
		return apply(n.Callee.String(), n.Arguments, scope)
	}
	return 0, fmt.Errorf("%q is not arithmetic: use numbers, names, + - * / ^ and functions such as sqrt", node.String())
}

func apply(name string, operands []ast.Node, scope Scope) (float64, error) {
	args := make([]float64, len(operands))
	for i, operand := range operands {
		var err error
		if args[i], err = evaluate(operand, scope); err != nil {
			return 0, err
		}
	}
	if f := unary[name]; f != nil && len(args) == 1 {
		return f(args[0]), nil
	}
	if f := binary[name]; f != nil && len(args) == 2 {
		return f(args[0], args[1]), nil
	}
	if value, known := scope.Number(name, args...); known {
		return value, nil
	}
	if value, known := constants[name]; known && len(args) == 0 {
		return value, nil
	}
	names := slices.Concat(scope.Names(), slices.Sorted(maps.Keys(unary)), []string{"min", "max", "pi", "e"})
	if slices.Contains(names, name) {
		return 0, fmt.Errorf("%s does not take %d arguments", name, len(args))
	}
	return 0, fmt.Errorf("unknown name %q: %s", name, nearest.Hint(name, names))
}
