package presets_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

// course is the lessons in teaching order.
func course() []*walkthrough.Walkthrough {
	lib := walkthrough.Builtin()
	return slices.DeleteFunc(lib.InTeachingOrder(lib.Search("")), forClass)
}

// words is all that a step's lesson says.
func words(step *walkthrough.Step) string {
	said := []string{step.Title, step.Text, step.Try}
	if step.Ask != nil {
		said = append(append(said, step.Ask.Why.String()), step.Ask.Choices...)
	}
	for _, c := range step.LessonChecks() {
		said = append(said, c.Claim)
	}
	return strings.Join(said, " ")
}

func asTyped(text string) string { return text }

func TestReadingOnFromStartVisitsEveryLesson(t *testing.T) {
	lessons := course()
	if lessons[0].ID != "start" {
		t.Errorf("the course begins with %s", lessons[0].ID)
	}
	for i, wt := range lessons[1:] {
		if after := walkthrough.Builtin().After(lessons[i]); after != wt.ID {
			t.Errorf("%s leads to %q, not to %s: see path.toml", lessons[i].ID, after, wt.ID)
		}
	}
}

func TestNoResultIsCitedBeforeItsLesson(t *testing.T) {
	citation := regexp.MustCompile(`(Theorem|Proposition|Lemma|Corollary) \d\.\d`)
	lessons := course()
	for i, wt := range lessons {
		for n, step := range wt.Steps {
			for _, cited := range citation.FindAllString(words(step), -1) {
				// A lesson may announce the one that follows it.
				if owner, err := walkthrough.Builtin().Find(cited); err != nil || slices.Index(lessons, owner) > i+1 {
					t.Errorf("%s, step %d cites %s, which comes later (%v)", wt.ID, n+1, cited, err)
				}
			}
		}
	}
}

func TestNoTermIsUsedBeforeItsLesson(t *testing.T) {
	terms, err := walkthrough.Terms()
	if err != nil {
		t.Fatal(err)
	}
	lessons := course()
	for _, term := range terms {
		at := slices.IndexFunc(lessons, func(wt *walkthrough.Walkthrough) bool { return wt.ID == term.See })
		if term.See != "" && at < 0 {
			t.Errorf("%s is introduced in %s, which is no lesson", term.Name, term.See)
		}
		if at < 1 || len([]rune(term.Name)) < 4 { // a step says what its own letters mean
			continue
		}
		name := walkthrough.Term{Name: term.Name}
		for _, wt := range lessons[1:at] { // start is a preview of all
			for n, step := range wt.Steps[:len(wt.Steps)-1] { // and a last step may look ahead
				if name.FirstIn(words(step), asTyped) >= 0 && (term.Labs == nil || slices.Contains(term.Labs, walktest.MustState(t, wt, n).Scenario.Lab().Name)) {
					t.Errorf("%s, step %d uses %q before %s introduces it", wt.ID, n+1, term.Name, term.See)
				}
			}
		}
	}
}

func TestEveryGreekLetterCanBeLookedUp(t *testing.T) {
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		for n, step := range wt.Steps {
			terms, _ := walkthrough.Glossary(walktest.MustState(t, wt, n).Scenario.Lab())
			var known strings.Builder
			for _, term := range terms {
				known.WriteString(term.Name + strings.Join(term.Also, ""))
			}
			for _, letter := range words(step) {
				if unicode.Is(unicode.Greek, letter) && letter != 'π' && !strings.ContainsRune(known.String(), letter) {
					t.Errorf("step %d: the glossary has no %c for this lab", n+1, letter)
				}
			}
		}
	})
}
