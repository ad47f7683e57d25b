// Package formula evaluates what users type, such as (sqrt(kappa)-1)/(sqrt(kappa)+1).
//
// The grammar is expr's, but only its arithmetic, comparisons and logic are accepted. Every number
// is a float64, and truth is 1 or 0. A formula has no loops and reaches nothing but the names of its Scope.
package formula

import (
	"fmt"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// maxLength bounds both the characters of a formula and the operations that they stand for.
const maxLength = 2000

// Scope gives the names in a formula their meaning.
type Scope interface {
	// Number is the value of a name, applied to args if it is a function.
	Number(name string, args ...float64) (value float64, known bool)
	// Names lists what Number knows.
	Names() []string
}

// Scenario is a Scope whose knobs a formula may test and move.
type Scenario interface {
	Scope
	// Is answers method == "heavy-ball".
	Is(knob, choice string) (bool, error)
	// Named is the scope of J in gd.J.
	Named(name string) (Scenario, error)
	// Moved is the scope of one point of a slope.
	Moved(knob string, value float64) (Scenario, error)
}

// Formula is a parsed formula. It never changes, so goroutines may share it.
type Formula struct {
	text string
	root ast.Node
	size int
}

var typography = strings.NewReplacer("−", "-", "×", "*", "·", "*", "²", "^2", "³", "^3", "π", "pi",
	"≤", "<=", "≥", ">=", "≠", "!=", "“", `"`, "”", `"`, "‘", "'", "’", "'", "\u00a0", " ",
	"α", "alpha", "β", "beta", "γ", "gamma", "κ", "kappa", "λ", "lambda", "σ", "sigma", "ρ", "rho", "μ", "mu")

// Plain spells Greek letters and mathematical signs as formulas name them: κ² is kappa^2.
func Plain(text string) string { return typography.Replace(text) }

// Parse reads the formula in text.
func Parse(text string) (*Formula, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("a formula may have at most %d characters", maxLength)
	}
	if err := checkTraps(text); err != nil {
		return nil, err
	}
	plain := strings.TrimSpace(Plain(text))
	tree, err := parser.Parse(plain)
	if err != nil {
		if strings.Contains(strings.NewReplacer("==", "", "<=", "", ">=", "", "!=", "").Replace(plain), "=") {
			return nil, fmt.Errorf("%q is not a formula: to compare, write ==, <= or >=", text)
		}
		return nil, fmt.Errorf("%q is not a number or a formula such as 1/L", text)
	}
	follows, err := comparisons(plain)
	if err != nil {
		return nil, err
	}
	f := &Formula{text: plain, root: tree.Node}
	f.measure(f.root)
	if f.size <= maxLength && len(follows) > 0 {
		ast.Walk(&f.root, follows)
		f.size = 0
		f.measure(f.root)
	}
	if f.size > maxLength {
		return nil, fmt.Errorf("a formula may have at most %d operations", maxLength)
	}
	return f, nil
}

// measure counts operations up to the limit. In a < b < c the tree holds b twice, so nested chains
// stand for far more operations than they have characters.
func (f *Formula) measure(node ast.Node) {
	f.size++
	if f.size > maxLength {
		return
	}
	var below []ast.Node
	switch n := node.(type) {
	case *ast.UnaryNode:
		below = []ast.Node{n.Node}
	case *ast.BinaryNode:
		below = []ast.Node{n.Left, n.Right}
	case *ast.ConditionalNode:
		below = []ast.Node{n.Cond, n.Exp1, n.Exp2}
	case *ast.BuiltinNode:
		below = n.Arguments
	case *ast.CallNode:
		below = append([]ast.Node{n.Callee}, n.Arguments...)
	case *ast.MemberNode:
		below = []ast.Node{n.Node}
	}
	for _, child := range below {
		f.measure(child)
	}
}

// Size is the number of operations in the formula, for callers that bound their work.
func (f *Formula) Size() int { return f.size }

// Value evaluates the formula. Every part of it is evaluated, whatever its conditions decide,
// so one evaluation finds every unknown name.
func (f *Formula) Value(scope Scope) (float64, error) { return evaluate(f.root, scope) }

// Evaluate returns the value of the formula in text.
func Evaluate(text string, scope Scope) (float64, error) {
	f, err := Parse(text)
	if err != nil {
		return 0, err
	}
	return f.Value(scope)
}
