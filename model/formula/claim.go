package formula

import (
	"math"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// Relation is a comparison, as a formula spells it.
type Relation string

// The relations.
const (
	Less    Relation = "<"
	AtMost  Relation = "<="
	Equal   Relation = "=="
	Unequal Relation = "!="
	AtLeast Relation = ">="
	Greater Relation = ">"
)

var symbols = map[Relation]string{Less: "<", AtMost: "≤", Equal: "=", Unequal: "≠", AtLeast: "≥", Greater: ">"}

func (r Relation) valid() bool { return symbols[r] != "" }

// Symbol is the relation's mathematical sign.
func (r Relation) Symbol() string { return symbols[r] }

// rounding is the relative tolerance of a comparison inside a formula.
const rounding = 1e-12

// Tolerance says when two finite numbers count as equal: they differ by at most Absolute, or by at
// most Relative times the larger.
type Tolerance struct{ Relative, Absolute float64 }

// Holds reports whether x stands in the relation to y. The tolerance does not loosen < and >, and
// nothing holds of NaN.
func (r Relation) Holds(x, y float64, tolerance Tolerance) bool {
	gap := math.Abs(x - y)
	equal := !math.IsInf(gap, 0) && gap <= max(tolerance.Absolute, tolerance.Relative*max(math.Abs(x), math.Abs(y)))
	switch r {
	case Less:
		return x < y
	case AtMost:
		return x < y || equal
	case Equal:
		return equal
	case AtLeast:
		return x > y || equal
	case Greater:
		return x > y
	}
	return !equal && !math.IsNaN(gap)
}

// Chain splits a <= b < c into its terms and the relations between them. Any other formula, such
// as one joined by "and", is a single term.
func (f *Formula) Chain() (terms []*Formula, relations []Relation) {
	tokens, _ := lexer.Lex(file.NewSource(f.text)) // it has been parsed once
	text, depth, start := []rune(f.text), 0, 0
	for _, token := range tokens {
		relation := Relation(token.Value)
		switch {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			depth++
		case token.Is(lexer.Bracket):
			depth--
		case depth > 0:
		case token.Is(lexer.String), token.Is(lexer.Operator, "and", "&&", "or", "||", "not", "!", "in", "?", "if"):
			return []*Formula{f}, nil
		case token.Is(lexer.EOF), token.Is(lexer.Operator) && relation.valid():
			end := len(text)
			if !token.Is(lexer.EOF) {
				end, relations = token.From, append(relations, relation)
			}
			term, err := Parse(string(text[start:end]))
			if err != nil {
				return []*Formula{f}, nil
			}
			terms, start = append(terms, term), token.To
		}
	}
	return terms, relations
}

// IsName reports whether a formula reads text as one name, and not as a keyword or anything longer.
func IsName(text string) bool {
	f, err := Parse(text)
	if err != nil {
		return false
	}
	name, isName := f.root.(*ast.IdentifierNode)
	return isName && name.Value == text
}

var (
	word       = regexp.MustCompile(`"[^"]*"|'[^']*'|[\pL_][\pL\d_]*|\^[23](?:[.\de]*)`)
	simpleRoot = regexp.MustCompile(`sqrt\(([\pL\d_ₛ]+)\)`)
	spellings  = map[string]string{
		"alpha": "α", "beta": "β", "gamma": "γ", "kappa": "κ", "lambda": "λ", "sigma": "σ", "rho": "ρ", "mu": "μ", "pi": "π",
		"settling_time": "Tₛ", "Ts": "Tₛ", "Jhat": "Ĵ", "sigma_w": "σw", "^2": "²", "^3": "³",
	}
	signs = strings.NewReplacer("<=", "≤", ">=", "≥", "==", "=", "!=", "≠", " * ", "·", "*", "·", " / ", "/", " - ", " − ", "sqrt(", "√(")
)

// Text is the formula as it was typed, in plain spelling.
func (f *Formula) Text() string { return f.text }

// String writes the formula for reading: Tₛ ≥ (√κ + 1)/2.
func (f *Formula) String() string {
	text := word.ReplaceAllStringFunc(strings.ReplaceAll(strings.Join(strings.Fields(f.text), " "), "**", "^"), func(w string) string {
		if spelling, has := spellings[w]; has {
			return spelling
		}
		return strings.Trim(w, `"'`)
	})
	return signs.Replace(simpleRoot.ReplaceAllString(text, "√$1"))
}
