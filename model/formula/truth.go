package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// IsTruth reports whether the formula answers yes or no, given the names that do.
func (f *Formula) IsTruth(named func(name string) bool) bool { return isTruth(f.root, named) }

func isTruth(node ast.Node, named func(string) bool) bool {
	switch n := node.(type) {
	case *ast.BoolNode:
		return true
	case *ast.UnaryNode:
		return n.Operator != "-" && n.Operator != "+"
	case *ast.BinaryNode:
		return Relation(n.Operator).valid() || slices.Contains([]string{"and", "&&", "or", "||", "in"}, n.Operator)
	case *ast.ConditionalNode:
		return isTruth(n.Exp1, named) && isTruth(n.Exp2, named)
	case *ast.IdentifierNode:
		return named(n.Value)
	case *ast.MemberNode:
		property, isName := n.Property.(*ast.StringNode)
		return isName && named(property.Value)
	case *ast.CallNode:
		return isTruth(n.Callee, named)
	}
	return false
}
