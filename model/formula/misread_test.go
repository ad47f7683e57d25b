package formula

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// reader evaluates words by the usual rules of arithmetic and Python's of logic, without expr.
type reader struct {
	words []string
	lost  bool // it met something that those rules do not cover
}

func (r *reader) take(wanted ...string) string {
	if len(r.words) == 0 || !slices.Contains(wanted, r.words[0]) {
		return ""
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

var levels = [][]string{{"or"}, {"and"}, {"not"}, {"<", ">", "==", "!=", "<="}, {"+", "-"}, {"*", "/"}}

func (r *reader) level(i int) float64 {
	if i == len(levels) {
		return r.power()
	}
	if levels[i][0] == "not" {
		if r.take("not") != "" {
			return truth(!True(r.level(i)))
		}
		return r.level(i + 1)
	}
	x, chain := r.level(i+1), math.NaN()
	for operator := r.take(levels[i]...); operator != ""; operator = r.take(levels[i]...) {
		y := r.level(i + 1)
		if relation := Relation(operator); relation.valid() {
			x, chain = y, truth(chain != 0 && relation.Holds(x, y, Tolerance{Relative: rounding}))
		} else {
			x = binary[operator](x, y)
		}
	}
	if !math.IsNaN(chain) {
		return chain
	}
	return x
}

func (r *reader) power() float64 {
	if sign := r.take("-", "+"); sign != "" {
		return binary[sign](0, r.power())
	}
	x, err := strconv.ParseFloat(r.take("2", "3", "7"), 64)
	if err != nil {
		r.lost = r.lost || r.take("(") == ""
		if r.lost {
			return 0
		}
		x = r.level(0)
		r.lost = r.lost || r.take(")") == ""
	}
	if r.take("^", "**") != "" {
		return math.Pow(x, r.power())
	}
	return x
}

func TestAFormulaMeansWhatItDoesOnPaperOrIsRefused(t *testing.T) {
	rng, accepted := rand.New(rand.NewPCG(1, 1)), 0
	operators := strings.Fields("+ - * / ^ ** < > <= == == != and or // /* */ | % ?: ?? .. ; ,")
	var random func(depth int) []string
	random = func(depth int) (words []string) {
		for i := range 1 + rng.IntN(4) {
			prefix := []string{"", "", "", "-"}[rng.IntN(4)]
			if i > 0 {
				words = append(words, operators[rng.IntN(1+rng.IntN(len(operators)))])
			} else if rng.IntN(8) == 0 {
				prefix = "not"
			}
			words = append(words, strings.Fields(prefix)...)
			if depth < 2 && rng.IntN(5) == 0 {
				words = slices.Concat(words, []string{"("}, random(depth+1), []string{")"})
			} else {
				words = append(words, []string{"2", "3", "7"}[rng.IntN(3)])
			}
		}
		return words
	}
	for range 20_000 {
		r := reader{words: random(0)}
		text := strings.Join(r.words, " ")
		got, err := Evaluate(text, scope)
		if err != nil || math.IsNaN(got) {
			continue
		}
		accepted++
		if want := r.level(0); got != want || r.lost || len(r.words) > 0 {
			t.Errorf("%s is %v, want %v or an error", text, got, want)
		}
	}
	if accepted < 10_000 {
		t.Errorf("only %d were accepted", accepted)
	}
}
