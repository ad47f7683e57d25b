package formula

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

type numbers map[string]float64

func (n numbers) Number(name string, args ...float64) (float64, bool) {
	x, known := n[name]
	return x, known && len(args) == 0
}

func (n numbers) Names() []string { return []string{"kappa", "L"} }

var (
	scope  = numbers{"kappa": 9, "L": 4}
	values = map[string]float64{
		"(sqrt(kappa)-1)/(sqrt(kappa)+1)": 0.5, "1/L": 0.25, "-L^2": -16, "2^-1": 0.5, "2^3^2": 512, "κ² − 2·L": 73, "7/2": 3.5,
		"min(L, kappa, 5)": 4, "max(L, kappa, 5)": 9, "log(e)": 1, "1 < L <= 4": 1, "1 < L < 4": 0, "0.1 + 0.2 == 0.3": 1,
		"L > 5 or not (kappa != 9)": 1, "L > 5 ? 1 : 2": 2, "0/0 <= 1 or 0/0 != 1": 0, "(0/0 > 1) == (0/0 > 2) ? 1 : 2": 2, "1/0 >= 1e308": 1, "1/0 <= 1e308": 0,
		"3 == 3 == 3": 1, "1 < 2 == 1": 0, "(1 < 2) == 1": 1, "2 == 2 < 3 < 4 != 1": 1, "0 < (1 < 2) < 2": 1, "1 || 0": 1,
	}
	mistakes = map[string]string{
		"kapa": "did you mean kappa?", "sqrt(1, 2)": "does not take 2", "1 +": "is not a number or a formula", "L = 4": "write ==",
		"'text'": "not arithmetic", "1..9": "not arithmetic", "let x = 1; x": "not arithmetic", "repeat(1, 2)": "unknown name",
		"100//4": "floor(a/b)", "100/*4*/": "no comments", "9 | max(10)": "abs(x)", "L ?: 2": "a condition", "10²³": "with ^", "L²^3": "with ^",
		"min(L, 1,000)": "without commas", "not L > 5": "in brackets", "!L - 1": "in brackets",
		"gd.L": "only the checks", "slope(L, kappa, 1, 2)": "only the checks", "L == 'x'": "only the checks",
		strings.Repeat("1+", 1000) + "1":                            "at most 2000 characters",
		strings.Repeat("(1<", 60) + "1" + strings.Repeat("<1)", 60): "at most 2000 operations",
	}
)

func ExampleFormula_Chain() {
	claim, _ := Parse("1 <= sqrt(kappa) < L * 2")
	terms, relations := claim.Chain()
	fmt.Println(claim, terms, relations)
	// Output: 1 ≤ √κ < L·2 [1 √κ L·2] [<= <]
}

func TestEvaluate(t *testing.T) {
	for text, want := range values {
		if got, err := Evaluate(text, scope); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range mistakes {
		if _, err := Evaluate(text, scope); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

// FuzzEvaluate checks that nothing panics, and that a chain of comparisons means the same whole and in pieces.
func FuzzEvaluate(f *testing.F) {
	for text := range values {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Add("1 < 2 == 1")
	f.Add("3 == 3 == 3")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := Evaluate(text, scope)
		if err != nil {
			return
		}
		parsed, _ := Parse(text)
		terms, relations := parsed.Chain()
		if len(terms) != len(relations)+1 {
			t.Fatalf("%v %v", terms, relations)
		}
		sides := make([]float64, len(terms))
		for i, term := range terms {
			sides[i], err = term.Value(scope)
			if err != nil {
				t.Fatal(err)
			}
		}
		pieces := sides[0]
		if len(relations) > 0 {
			pieces = 1
		}
		for i, relation := range relations {
			pieces *= truth(relation.Holds(sides[i], sides[i+1], Tolerance{Relative: rounding}))
		}
		if whole != pieces && !math.IsNaN(whole) {
			t.Errorf("%q is %v, and %v in pieces", text, whole, pieces)
		}
	})
}
