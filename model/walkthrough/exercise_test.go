package walkthrough_test

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func homework(t testing.TB) string {
	text, err := os.ReadFile("testdata/homework.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

const varied = `[[step]]
set = { method = "gradient", beta = "1/kappa" }
vary = { kappa = "50:400:log" }
let = { hb = { method = "heavy-ball" } }
free = ["alpha", "beta"]
goal = ["settling_time <= sqrt(kappa)"]
solution = { alpha = "hb.alpha", beta = "hb.beta" }
`

func TestMarks(t *testing.T) {
	wt := walktest.MustRead(t, homework(t))
	for _, c := range []struct {
		answer string
		points float64
		fault  string
	}{
		{"louder = 3", 1, ""}, {"louder = 2", 0, ""}, {"louder = 4", 0, "1 to 3"}, {"louder = { alpha = 1 }", 0, "takes a number"},
		{"guess = 4.4", 1, ""}, {"guess = 6.6", 1, ""}, {"guess = 6.61", 0, ""}, // Tₛ = (√100 + 1)/2
		{"tune = { alpha = 3.0, beta = 0.2, gamma = -0.16 }", 2, ""},
		{`tune = { "γ" = -0.16, kappa = 25, beta = 0.2, alpha = 3 }`, 2, ""},
		{"tune = { alpha = 1 }", 0, ""}, {"tune = { alpha = 30 }", 0, ""}, {"tune = {}", 0, ""}, {"tune = 1", 0, "table of knobs"},
		{"tune = { kappa = 2 }", 0, "kappa, which is locked"}, {`tune = { method = "nesterov" }`, 0, "method, which is locked"},
		{`tune = { alpha = "3/L" }`, 0, "plain number"}, {"tune = { alpha = -1 }", 0, "must be"}, {"tune = { alpha = inf }", 0, "must be"},
	} {
		all, err := walkthrough.ReadAnswers("a.toml", strings.NewReader("student = 'ada'\n[answers]\n"+c.answer))
		if err != nil {
			t.Fatal(err)
		}
		id := strings.Fields(c.answer)[0]
		step, _ := wt.StepNamed(id)
		m, err := wt.For(all.Student).Mark(labtest.Work(t), step, all.Given[id])
		if err != nil || m.Points != c.points || !strings.Contains(m.Fault, c.fault) || c.fault == "" && m.Fault != "" {
			t.Errorf("%s: %+v, %v", c.answer, m, err)
		}
	}
}

func TestVerifyExercises(t *testing.T) {
	for text, want := range map[string]string{
		homework(t): "", varied: "",
		strings.Replace(homework(t), "alpha = 3.0", "alpha = 1", 1):                                                     "the solution misses the goal",
		strings.Replace(homework(t), "solution =", "#", 1):                                                              "has no solution",
		strings.Replace(homework(t), `"settling_time <= 7", "J <= 58"`, `"stable"`, 1):                                  "met already",
		strings.Replace(homework(t), `number = "settling_time"`, `number = "log(0)"`, 1):                                "no number to guess",
		strings.NewReplacer(`"hb.alpha"`, "3.3", `"hb.beta"`, "0.7", "set = {", "set = { kappa = 100,").Replace(varied): "student's own numbers",
		"[[step]]\nvary = { kappa = '10:100' }\ncheck = 'kappa < 100'\nset = { kappa = 10 }":                            "student's own numbers",
	} {
		results, err := walktest.MustRead(t, text).Verify(labtest.Work(t), 1)
		failures := ""
		for _, r := range results {
			failures += r.Failure
		}
		if err != nil || len(results) == 0 || !strings.Contains(failures, want) || want == "" && failures != "" {
			t.Errorf("want %q, got %q, %v, for\n%s", want, failures, err, text)
		}
	}
}

func TestMistakesInExercises(t *testing.T) {
	for step, want := range map[string]string{
		`ask = { choices = ["a", "b"] }`:                           "needs an answer",
		`ask = { choices = ["a", "b"], answer = 3 }`:               "from 1 to 2",
		`ask = { choices = ["a"], answer = 1 }`:                    "two choices",
		`ask = "why?"`:                                             "must be a table",
		`ask = { number = "setling_time" }`:                        "settling_time",
		`ask = { number = "J", show = "figures" }`:                 "figure",
		`goal = "J < 1"`:                                           "may move",
		`free = "alpha"`:                                           "belongs to a goal",
		`ask = { number = "J", within = 20 }`:                      "write within = 0.2",
		`ask = { number = "J", within = "20%" }`:                   "write within = 0.2",
		`vary = { kappa = "400-50" }`:                              "same for every student",
		`why = "So."`:                                              "inside ask",
		"id = 'score'\nask = { number = 'J' }":                     "column score",
		`points = 2`:                                               "ask or a goal",
		`id = "2"`:                                                 "another step's number",
		`vary = { kappa = "1:x" }`:                                 "x",
		"id = 'a'\n[[step]]\nid = 'a'":                             "earlier step",
		"goal = 'J < 1'\nfree = 'alpha'\nsolution = { kappa = 2 }": "locked",
	} {
		if _, err := walktest.Read(t, "[[step]]\n"+step); !model.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", step, err)
		}
	}
}

// Marks rest on these numbers, so the test follows the manual's recipe and also holds one as it was first drawn.
func TestOwnNumbersNeverChange(t *testing.T) {
	wt := walktest.MustRead(t, varied+"[[step]]")
	for _, name := range []string{"ada", "Émilie du Châtelet", "grace"} {
		sum := sha256.Sum256([]byte(name + "\x00kappa"))
		place, _ := new(big.Int).SetBytes(sum[:]).Float64()
		want := figure.Rounded(50*math.Pow(8, math.Ldexp(place, -256)), 3)
		if s := walktest.MustState(t, wt.For(name), 1).Scenario; s.Number("kappa") != want || s.Number("beta") != 1/want {
			t.Errorf("%s has %s, want κ = %v", name, s.Caption(), want)
		}
	}
	if got := walktest.MustState(t, wt.For("ada"), 0).Scenario.Number("kappa"); got != 175 {
		t.Errorf("ada has κ = %v", got)
	}
	if name, _ := walkthrough.StudentName(" E\u0301milie  du "); name != "Émilie du" {
		t.Errorf("got %q", name)
	}
	if name, err := walkthrough.StudentName("علی\u200cرضا"); name != "علی\u200cرضا" {
		t.Errorf("a name with a non-joiner is %q: %v", name, err)
	}
}

const storedAnswers = `version = 1
student = "Ada \"L\""
title = "Homework"
step = "tune"

[answers]
"a b" = 1e-9
louder = 3
tune = { method = "custom", alpha = 2.9, gamma = -0.13 }
`

func TestAnswersOfVersion1(t *testing.T) {
	all, err := walkthrough.ReadAnswers("a.toml", strings.NewReader(storedAnswers))
	var text strings.Builder
	if err != nil || all.Write(&text) != nil || text.String() != storedAnswers {
		t.Errorf("%v:\n%s", err, &text)
	}
	if _, err := walkthrough.ReadAnswers("a.toml", strings.NewReader("version = 2\nnew = 1")); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Error(err)
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add(storedAnswers)
	f.Add("student = \"\\u001b\"\n[answers]\nguess = nan\n")
	f.Add("student = 'a'\nanswers.guess = 9.3e18\nanswers.tune = { alpha = 123456789012345678901.0, beta = '007' }")
	wt := walktest.MustRead(f, homework(f))
	f.Fuzz(func(t *testing.T, text string) {
		all, err := walkthrough.ReadAnswers("a.toml", strings.NewReader(text))
		if err != nil {
			if !model.IsBadInput(err) || model.Printable(err.Error()) != err.Error() {
				t.Fatalf("%q", err)
			}
			return
		}
		var written bytes.Buffer
		_ = all.Write(&written)
		again, err := walkthrough.ReadAnswers("a.toml", &written)
		if err != nil || again.Student != all.Student || !maps.EqualFunc(again.Given, all.Given, walkthrough.Answer.Equal) {
			t.Fatalf("%v came back as %v, %v", all, again, err)
		}
		for i, step := range wt.Steps {
			if _, err := wt.Mark(labtest.Work(t), i, all.Given[step.ID]); err != nil {
				t.Fatal(err)
			}
		}
	})
}
