package claim

import (
	"math"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
)

// Verdict is what became of a claim in one scenario.
type Verdict uint8

// The verdicts.
const (
	Computing Verdict = iota
	Holds
	Fails
	FailsAsIntended // the walkthrough shows a claim that is wrong
	Outside         // a condition of the claim is not met
	Undefined       // the conditions are met, but a side has no value
)

func (v Verdict) String() string {
	return [...]string{"computing", "holds", "fails", "fails as intended", "outside its conditions", "has no value here"}[v]
}

// Outcome is a claim with its numbers. Of a chain such as a ≤ b ≤ c, Left, Relation, Right and Slack
// describe the tightest link. They are NaN while Computing and Outside.
type Outcome struct {
	Claim       string
	Verdict     Verdict
	Condition   string // the one that is not met
	Left, Right float64
	Relation    formula.Relation
	// Slack is the room between the sides as a share of the larger, and negative on the wrong side.
	// For an equality it is minus their difference, likewise scaled.
	Slack float64
	At    []Binding // the free variables, where the claim is tightest

	terms     []float64
	relations []formula.Relation
	answers   bool // each term is a yes or a no
}

// rounding is the slack below which two sides read as equal.
const rounding = 1e-9

func compare(left float64, relation formula.Relation, right float64, tolerance formula.Tolerance) Outcome {
	o := Outcome{Verdict: Fails, Left: left, Relation: relation, Right: right}
	scale := max(math.Abs(left), math.Abs(right))
	if tolerance.Absolute > 0 && tolerance.Relative > 0 {
		scale = max(scale, min(1, tolerance.Absolute/tolerance.Relative)) // near zero, a share means nothing
	}
	switch gap := right - left; {
	case math.IsInf(gap, 0):
		o.Slack = math.Copysign(1, gap)
	case gap != 0:
		o.Slack = gap / scale
	}
	switch relation {
	case formula.AtLeast, formula.Greater:
		o.Slack = -o.Slack
	case formula.Equal:
		o.Slack = -math.Abs(o.Slack)
	case formula.Unequal:
		o.Slack = math.Abs(o.Slack)
	}
	if math.IsNaN(o.Slack) {
		o.Verdict = Undefined
	} else if relation.Holds(left, right, tolerance) {
		o.Verdict = Holds
	}
	return o
}

// truthOf is the outcome of a claim that is not a comparison.
func truthOf(x float64) Outcome {
	if !math.IsNaN(x) {
		x = model.Bool(formula.True(x))
	}
	return compare(x, formula.Equal, 1, formula.Tolerance{})
}

// Broken reports whether the claim is false here, as intended or not.
func (o Outcome) Broken() bool { return o.Verdict == Fails || o.Verdict == FailsAsIntended }

// tighterThan reports a worse verdict, or less slack by more than a margin.
func (o Outcome) tighterThan(other Outcome, margin float64) bool {
	severity := [...]int{Holds: 1, Undefined: 2, Fails: 3, FailsAsIntended: 3}
	if severity[o.Verdict] != severity[other.Verdict] {
		return severity[o.Verdict] > severity[other.Verdict]
	}
	return o.Slack+margin < other.Slack
}

// Numbers writes the claim in numbers, with digits enough to tell its sides apart: "13 ≥ 3",
// "1 ≤ 2.5 ≤ 4 at λ = 0.04". Of a claim that fails it writes the worst link, as claimed: "20 < 3 is false".
// It is "" when there are no numbers.
func (o Outcome) Numbers() string {
	if len(o.terms) == 0 {
		return ""
	}
	digits := 4
	differ := o.Broken() && o.Left != o.Right || o.Relation != formula.Equal && o.Slack >= rounding
	for differ && digits < 17 && figure.Digits(o.Left, digits) == figure.Digits(o.Right, digits) {
		digits++
	}
	var text strings.Builder
	switch {
	case o.answers:
		text.WriteString(inWords(o.terms))
	case o.Broken():
		text.WriteString(figure.Digits(o.Left, digits) + " " + o.Relation.Symbol() + " " + figure.Digits(o.Right, digits))
	default:
		text.WriteString(chain(o.terms, o.relations, digits))
	}
	for i, b := range o.At {
		name, _ := formula.Parse(b.Name)
		text.WriteString([]string{" at ", ", "}[min(i, 1)] + name.String() + " = " + figure.Digits(b.Value, 4))
	}
	if o.Broken() && !o.answers {
		text.WriteString(" is false")
	}
	return text.String()
}

var negations = map[formula.Relation]formula.Relation{
	formula.Less: formula.AtLeast, formula.AtMost: formula.Greater, formula.Equal: formula.Unequal,
	formula.Unequal: formula.Equal, formula.AtLeast: formula.Less, formula.Greater: formula.AtMost,
}

// Standing is Numbers, but writes what is true where the claim is not: "13 > 7". Without numbers it is the Remark.
func (o Outcome) Standing() string {
	if len(o.terms) == 0 || o.Verdict == Undefined {
		return o.Remark()
	}
	if o.Broken() && !o.answers {
		o.Relation = negations[o.Relation]
	}
	return strings.TrimSuffix(o.Numbers(), " is false")
}

// inWords writes answers: "yes", "both no", "yes against no".
func inWords(answers []float64) string {
	words := make([]string, len(answers))
	for i, x := range answers {
		words[i] = "no"
		if formula.True(x) {
			words[i] = "yes"
		}
	}
	if len(words) == 2 && words[0] == words[1] {
		return "both " + words[0]
	}
	return strings.Join(words, " against ")
}

// chain writes numbers with the relations between them. Two that are equal only within a tolerance get ≈.
func chain(terms []float64, relations []formula.Relation, digits int) string {
	text := figure.Digits(terms[0], digits)
	for i, relation := range relations {
		sign, next := relation.Symbol(), figure.Digits(terms[i+1], digits)
		if relation == formula.Equal && next != figure.Digits(terms[i], digits) {
			sign = "≈"
		}
		text += " " + sign + " " + next
	}
	return text
}

// Remark gives the verdict in a few words: "holds, slack 77%", "holds with equality", "needs γ = 0".
func (o Outcome) Remark() string {
	size := math.Abs(o.Slack)
	switch {
	case o.Verdict == Outside:
		return "needs " + o.Condition
	case o.Verdict == Computing || o.Verdict == Undefined || o.answers:
		return o.Verdict.String()
	case o.Broken() && size == 0:
		return o.Verdict.String() + ": the sides are equal"
	case o.Broken():
		return o.Verdict.String() + ", off by " + o.distance()
	case o.Relation == formula.Equal && size == 0:
		return "holds exactly"
	case o.Relation == formula.Equal && size < 1e-3:
		return "holds to " + figure.Exact(math.Floor(-math.Log10(size))) + " digits"
	case o.Relation == formula.Equal:
		return "holds within " + o.distance()
	case o.Slack < rounding && !slices.Contains([]formula.Relation{formula.Less, formula.Greater}, o.Relation):
		return "holds with equality"
	}
	return "holds, slack " + o.distance()
}

// distance writes how far apart the sides are: as a share when they are close, as a ratio when they
// are far, and as a difference when their signs differ.
func (o Outcome) distance() string {
	switch ratio := max(o.Left/o.Right, o.Right/o.Left); {
	case !(ratio > 0) || math.IsInf(ratio, 0) || o.Broken() && ratio > 1e9:
		return figure.Number(math.Abs(o.Left - o.Right))
	case ratio < 1.00001:
		return "under 0.001%"
	case ratio < 1.95:
		return figure.Percent(1 - 1/ratio)
	default:
		return figure.Times(ratio)
	}
}

// String is the claim, its numbers and the remark on one line.
func (o Outcome) String() string {
	if numbers := o.Numbers(); numbers != "" {
		return o.Claim + ": " + numbers + " (" + o.Remark() + ")"
	}
	return o.Claim + " (" + o.Remark() + ")"
}
