package presets_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rhoscope/model/labs"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func isPrediction(s *walkthrough.Step) bool { return s.Ask != nil }

// forClass reports whether a lecturer leads the walkthrough or sets it, so that it is no part of the course.
func forClass(wt *walkthrough.Walkthrough) bool {
	return strings.HasPrefix(wt.ID, "lecture-") || strings.HasPrefix(wt.ID, "homework-")
}

func eachLesson(t *testing.T, test func(t *testing.T, wt *walkthrough.Walkthrough)) {
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		if !forClass(wt) {
			test(t, wt)
		}
	})
}

func TestBuiltinShape(t *testing.T) {
	eachLesson(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		if wt.Summary == "" || len(wt.Steps) < 4 || len(wt.Steps) > 12 {
			t.Errorf("it needs a summary and 4 to 12 steps, and has %d", len(wt.Steps))
		}
		if (wt.Chapter == walkthrough.Chapters[0]) != (wt.ID == "start") {
			t.Error("it needs a chapter")
		}
		for i, step := range wt.Steps {
			text, try, room := utf8.RuneCountInString(step.Text), utf8.RuneCountInString(step.Try), 330
			if step.TextOnly {
				room = 700
			}
			if step.Title == "" || text == 0 || text > room || try > 76 || len(step.LessonChecks()) > 3 {
				t.Errorf("step %d needs a title, up to %d characters of text (%d) and 76 to try (%d), and at most 3 checks", i+1, room, text, try)
			}
			if try == 0 && !step.TextOnly && step.Goal == nil {
				t.Errorf("step %d has a figure and nothing to try on it", i+1)
			}
		}
	})
}

func TestAResultHasItsQuestionAPredictionAndASummary(t *testing.T) {
	eachLesson(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		if walkthrough.Cite(wt.ID) == "" {
			return
		}
		if first := wt.Steps[0]; !first.TextOnly || !strings.HasSuffix(first.Title, "?") || len(first.Body) < 2 {
			t.Error("its first step must be text alone: a question as the title, the setting, and the statement")
		}
		if !slices.ContainsFunc(wt.Steps, isPrediction) {
			t.Error("it asks for no prediction")
		}
		if last := wt.Steps[len(wt.Steps)-1]; !last.TextOnly {
			t.Error("its last step must be text alone, which sums up and has room to name what comes next")
		}
	})
}

func TestEveryAnswerHasAReasonAndACheck(t *testing.T) {
	eachLesson(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		for i, step := range wt.Steps {
			if !isPrediction(step) {
				continue
			}
			if why := utf8.RuneCountInString(step.Ask.Why.String()); why == 0 || why > 220 || len(step.LessonChecks()) == 0 {
				t.Errorf("step %d needs a reason of up to 220 characters (%d), and a check of its answer", i+1, why)
			}
		}
	})
}

func TestNoPlaceGivesTheAnswersAway(t *testing.T) {
	right, asked := map[string]int{}, 0
	for _, wt := range walkthrough.Builtin().Search("") {
		for _, step := range wt.Steps {
			if isPrediction(step) && step.Ask.Choices != nil {
				asked++
				right[fmt.Sprint("choice ", step.Ask.Answer)]++
				if step.Ask.Answer == len(step.Ask.Choices) {
					right["the last choice"]++
				}
			}
		}
	}
	for place, count := range right {
		if 5*count > 2*asked {
			t.Errorf("%s is right in %d of %d questions", place, count, asked)
		}
	}
}

func TestErrataStayOutOfTheLessons(t *testing.T) {
	erratum := regexp.MustCompile(`(?i)\b(printed|in print)\b`)
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		for i, step := range wt.Steps {
			if erratum.MatchString(words(step)) {
				t.Errorf("step %d speaks of the printed text outside its correction", i+1)
			}
			if step.Correction != nil && len(step.Correction.Checks) == 0 {
				t.Errorf("the correction of step %d has no check", i+1)
			}
		}
	})
}

func TestEveryLabHasAnIntroduction(t *testing.T) {
	for _, lab := range labs.All {
		if wt, err := walkthrough.Builtin().Find("intro-" + lab.Name); err != nil {
			t.Error(err)
		} else if len(wt.Steps) > 5 {
			t.Errorf("%s has %d steps, more than five", wt.ID, len(wt.Steps))
		}
	}
}
