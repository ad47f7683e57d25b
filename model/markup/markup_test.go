package markup

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

var pages = map[string]string{
	"One\ntwo.":                                 "One two.\n",
	"One.\r\n\r\nTwo.":                          "One.\n\nTwo.\n",
	"\n    One\n    two.\n\n    Three.\n  ":     "One two.\n\nThree.\n",
	"One\n      two.\n\n      Three.":           "One two.\n\nThree.\n",
	"Today\n- a\n  goes on\n- b\n  - c\n\nEnd.": "Today\n\n• a goes on\n• b\n   • c\n\nEnd.\n",
	"Plan:\n1. a":                               "Plan:\n\n1. a\n",
	"The rate is 1\n- 2/κ, since\n1984. Yes.":   "The rate is 1 - 2/κ, since 1984. Yes.\n",
	"So\n\n    x  = *a*\n\t  - b\nand on.":      "So\n\n    x  = *a*\n      - b\n\nand on.\n",
	"":                                          "",
}

func TestBlocks(t *testing.T) {
	for source, want := range pages {
		if got := Parse(source).Page(); got != want {
			t.Errorf("%q reads as %q, want %q", source, got, want)
		}
	}
}

func TestMathematicsStaysAsTyped(t *testing.T) {
	for _, source := range []string{"2*alpha*L", "x* and y*", "a * b * c", "x_1 and y_2", `<u, v> \alpha &amp; [a](b)`, "# of steps", "(a)*(b)*(c)", "x**2 + y**2"} {
		if got := Parse(source); len(got) != 1 || !slices.Equal(got[0].Spans, []Span{{Text: source}}) {
			t.Errorf("%q reads as %v", source, got[0].Spans)
		}
	}
}

func TestEmphasis(t *testing.T) {
	want := []Span{{"a b", Emphasis}, {" ", Plain}, {"c", Strong}, {", (", Plain}, {"d*e", Code}, {") ", Plain}, {"f", Emphasis}}
	if got := Parse("*a\nb* **c**, (`d*e`) _f_")[0].Spans; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzParse(f *testing.F) {
	for source := range pages {
		f.Add(source)
	}
	letters := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	f.Fuzz(func(t *testing.T, source string) {
		got := Parse(source).String()
		if letters(got) != letters(source) || strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }) {
			t.Errorf("%q reads as %q", source, got)
		}
	})
}
