package formula

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// traps are spellings that expr accepts, but not with the meaning that they have on paper or in Python.
var traps = []struct {
	spelling *regexp.Regexp
	advice   string
}{
	{regexp.MustCompile(`//`), "// is not a division here: write a/b, or floor(a/b)"},
	{regexp.MustCompile(`/\*`), "a formula has no comments"},
	{regexp.MustCompile(`(^|[^|])\|([^|]|$)`), "write abs(x) for |x|, and or for |"},
	{regexp.MustCompile(`\?\s*:`), "a condition reads as in kappa > 4 ? 1 : 2"},
	{regexp.MustCompile(`[²³]([²³\d.]|[eE][-+−]?\d|\s*(\^|\*\*))`), "write that power with ^, as in 10^23"},
	{regexp.MustCompile(`\d,0\d\d`), "write thousands without commas"},
}

var quotedText = regexp.MustCompile(`"[^"]*"|'[^']*'`)

func checkTraps(text string) error {
	bare := quotedText.ReplaceAllString(text, "''")
	for _, trap := range traps {
		if trap.spelling.MatchString(bare) {
			return fmt.Errorf("%q is not a formula: %s", text, trap.advice)
		}
	}
	return nil
}

// comparisons finds the chains in a formula. It maps the place of each comparison that continues one
// to the place of the comparison before it. It refuses "not a > b", in which expr would negate a alone.
func comparisons(text string) (follows chains, err error) {
	type stretch struct { // from one bracket, comma or logical operator to the next
		negated  bool
		compared bool
		at       int
	}
	tokens, _ := lexer.Lex(file.NewSource(text)) // it has been parsed once
	follows, open := chains{}, []stretch{{}}
	for i, token := range tokens {
		now := &open[len(open)-1]
		switch {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			open = append(open, stretch{})
		case token.Is(lexer.Bracket):
			open = open[:len(open)-1]
		case !token.Is(lexer.Operator), token.Value == ".":
		case slices.Contains([]string{"and", "&&", "or", "||", "?", ":", ","}, token.Value):
			*now = stretch{}
		case token.Is(lexer.Operator, "not", "!"):
			now.negated = now.negated || !tokens[i+1].Is(lexer.Operator, "in")
		case now.negated:
			return nil, errors.New("put what follows not in brackets, as in not (beta > 1)")
		case Relation(token.Value).valid():
			if now.compared {
				follows[token.From] = now.at
			}
			now.compared, now.at = true, token.From
		}
	}
	return follows, nil
}

// chains makes a == b == c mean a == b and b == c, as expr does only for < and >.
type chains map[int]int

func (follows chains) Visit(node *ast.Node) {
	n, isBinary := (*node).(*ast.BinaryNode)
	if !isBinary || !Relation(n.Operator).valid() {
		return
	}
	last, isBinary := n.Left.(*ast.BinaryNode)
	for isBinary && last.Operator == "&&" {
		last, isBinary = last.Right.(*ast.BinaryNode)
	}
	if before, continues := follows[n.Location().From]; continues && isBinary && last.Location().From == before {
		*node = &ast.BinaryNode{Operator: "&&", Left: n.Left, Right: n}
		n.Left = last.Right
	}
}
