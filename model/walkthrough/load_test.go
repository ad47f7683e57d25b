package walkthrough_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

var manyOnes = "[" + strings.Repeat("1,", 101) + "]"

func manyKeys(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "k%d = 1\n", i)
	}
	return text.String()
}

var mistakes = []struct{ text, want string }{
	{"", "my.toml:1: there are no steps"},
	{"titel = 'x'", `my.toml:1: unknown key "titel": did you mean title?`},
	{"lab = 'momentun'", `my.toml:1: there is no lab "momentun": did you mean momentum?`},
	{"[[steps]]", `my.toml:1: unknown key "steps": did you mean step?`},
	{"[[step]]\n\ntext = 'open", "my.toml:3: this is not valid TOML"},
	{"[[step]]\ntext = 'a'\ntext = 'b'", "my.toml:3: this is not valid TOML"},
	{"[[step]]\nset = { κ = 100 }", "my.toml:2: this is not valid TOML: put a key or a formula with κ in quotes"},
	{"[[step]]\nset = { method = heavy-ball }", "my.toml:2: this is not valid TOML: put words and formulas in quotes"},
	{"[[step]]\nset = { method = nesterov }", "my.toml:2: this is not valid TOML: put words and formulas in quotes"},
	{"[[step]]\nfigure = transient", "my.toml:2: this is not valid TOML: put words and formulas in quotes"},
	{"title = “Mine”", "my.toml:1: this is not valid TOML: '“' cannot stand here: use plain spaces, and straight quotes"},
	{"[[step]]\nlab = 'tradeoff'\npin = { mark = { margin = 1 } }", `my.toml:3: the momentum lab has no knob "margin"`},
	{"[[step]]\nmark = { beta = 1 }", `my.toml:2: the momentum lab marks no other lab's scenario`},
	{"[[step]]\ntext = 3", "my.toml:2: text must be text in quotes"},
	{"[[step]]\n[[step]]\nchek = []", `my.toml:3: unknown key "chek": did you mean check?`},
	{"[[step]]\nkappa = 3", "my.toml:2: kappa is a knob: write set = { kappa = "},
	{"[[step]]\nset = { kapa = 3 }", `my.toml:2: the momentum lab has no knob "kapa": did you mean kappa?`},
	{"[[step]]\n[step.set]\nn = 3\nkappa = 0.5", "my.toml:4: kappa: must be a number from 1 to 1e12"},
	{"[[step]]\nset = { kappa = nan }", "my.toml:2: kappa: must be"},
	{"[[step]]\nset = { kappa = 2001-01-01 }", "my.toml:2: kappa must be a number"},
	{"[[step]]\nset = { method = 'heavyball' }", "my.toml:2: method: there is no \"heavyball\": did you mean heavy-ball?"},
	{"[[step]]\nset = { alpha = '1/LL' }", `my.toml:2: alpha: unknown name "LL": the nearest is L`},
	{"[[step]]\nset = { hessian = 'none.csv' }", "my.toml:2: hessian: none.csv"},
	{"[[step]]\n\npin = { kappa = -1 }", "my.toml:3: kappa: must be"},
	{"[[step]]\npin = [{}, {}, {}, {}, {}, {}]", "my.toml:2: pin may have at most 5 entries"},
	{"[[step]]\npin = [{ label = 3 }]", "my.toml:2: label must be text"},
	{"[[step]]\nfigure = 'nois'", `my.toml:2: there is no figure "nois": did you mean noise?`},
	{"[[step]]\ncheck = [\n'rho < 1',\n'setling_time > 1']", `my.toml:4: unknown name "setling_time": did you mean settling_time?`},
	{"[[step]]\ncheck = 'rho = 1'", "my.toml:2: \"rho = 1\" is not a formula: to compare, write =="},
	{"[[step]]\ncheck = 'Jhat(1, 2) > 0'", "my.toml:2: Jhat does not take 2 arguments"},
	{"[[step]]\ncheck = 'false and rhoo'", `my.toml:2: unknown name "rhoo"`},
	{"[[step]]\ncheck = 'gd.J > 0'", `my.toml:2: no let names a scenario "gd"`},
	{"[[step]]\ncheck = 'all(1..1e9, # > 0)'", "my.toml:2: that is not arithmetic"},
	{"[[step]]\ncheck = \"noise == 'gradeint'\"", "my.toml:2: noise: there is no \"gradeint\": did you mean gradient?"},
	{"[[step]]\n[[step.check]]\nsay = 'x'", "my.toml:2: a check needs a claim"},
	{"[[step]]\n[[step.check]]\nclaim = 'J > 0'\nwhen = ['stabel']", `my.toml:4: unknown name "stabel": did you mean stable?`},
	{"[[step]]\n[[step.check]]\nclaim = 'J > 0'\nover = { kappa = '1:9:lgo' }", "my.toml:4: a range is FROM:TO"},
	{"[[step]]\n[[step.check]]\nclaim = 'J > 0'\nover = { kappa = [] }", "my.toml:4: the list of kappa is empty"},
	{"[[step]]\n[[step.check]]\nclaim = 'J > 0'\nfor = { rho = '0:1' }", "my.toml:4: the momentum lab has rho already"},
	{"[[step]]\n[[step.check]]\nclaim = 'J > 0'\ntolerance = -1", "my.toml:4: tolerance must be a number from 0"},
	{"[let]\ngd = { metod = 'gradient' }\n[[step]]\ncheck = 'gd.J > 0'", `my.toml:2: the momentum lab has no knob "metod"`},
	{"[let]\nx = 'y'\ny = 'x'\n[[step]]\ncheck = 'x > 0'", "is defined in terms of itself"},
	{"[let]\nx = { kappa = 'x.n' }\n[[step]]\ncheck = 'x.J > 0'", "is defined in terms of itself"},
	{"[let]\na = 'n+n+n+n+n+n+n+n'\nb = 'a+a+a+a+a+a+a+a'\nc = 'b+b+b+b+b+b+b+b'\nd = 'c+c+c+c+c+c+c+c'\n[[step]]\ncheck = 'd+d+d > 0'", "more than 20000 operations"},
	{"[[step]]\ncheck = 'slope(slope(slope(J, n, 2, 9), L, 1, 2), kappa, 2, 9) > 0'", "more than 20000 operations"},
	{"[[step]]\ncheck = 'J > 0'\n[step.for]\na = " + manyOnes + "\nb = " + manyOnes, "my.toml:5: the lists of a check's free variables may have at most"},
	{"[let]\n" + manyKeys(tomltree.MaxKeys+1), "my.toml:202: a table may have at most 200 keys"},
	{"let.a = '" + strings.Repeat("n+", 900) + "n'\n" + strings.Repeat("[[step]]\ncheck = 'a+a+a+a > 0'\n", 99), "at most 500000 operations"},
	{strings.Repeat("[[step]]\n", 1001), "at most 1000 entries"},
	{strings.Repeat("#", tomltree.MaxSize+1), "my.toml: the file may have at most 256 KB"},
}

func TestMistakesAreLocated(t *testing.T) {
	for _, m := range mistakes {
		if _, err := walktest.Read(t, m.text); !model.IsBadInput(err) || !strings.Contains(err.Error(), m.want) {
			t.Errorf("%.80q: got %v, want %s", m.text, err, m.want)
		}
	}
}

const lecture = `title = "Lecture"
[[step]]
text = """One
  two."""
set = { method = "heavy-ball", "κ" = 1_00 }
figure = ["price", "noise"]
knob = "n"
pin = true
[[step]]
set = { alpha = "1/L", L = 4 }
[[step]]
reset = true
`

func TestSettingsCarryOver(t *testing.T) {
	wt := walktest.MustRead(t, lecture)
	second, third := walktest.MustState(t, wt, 1), walktest.MustState(t, wt, 2)
	want := "rhoscope momentum --method heavy-ball --alpha 0.25 --kappa 100 --L 4 --pin '--alpha auto --L auto' --figure price,noise"
	if got := second.Command(); got != want || second.Knob != "n" || second.Walkthrough != "my.toml" || second.Step != 1 {
		t.Errorf("got %s, knob %s, walkthrough %s", got, second.Knob, second.Walkthrough)
	}
	if got := third.Command(); got != "rhoscope momentum" {
		t.Errorf("after a reset: %s", got)
	}
}

func TestAStepsPinsReplaceTheEarlierOnes(t *testing.T) {
	wt := walktest.MustRead(t, "[[step]]\npin = [{ kappa = 9, label = 'easy' }, { n = 3 }]\n[[step]]\n[[step]]\npin = { n = 4 }\n[[step]]\npin = []")
	const two = " --pin '--kappa 9 --label easy' --pin '--n 3'"
	for step, want := range []string{two, two, " --pin '--n 4'", ""} {
		if got := walktest.MustState(t, wt, step).Command(); got != "rhoscope momentum"+want {
			t.Errorf("step %d: %s", step+1, got)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	utf16, _ := xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM).NewEncoder().String(lecture)
	want := walktest.MustState(t, walktest.MustRead(t, lecture), 1).Command()
	for _, text := range []string{"\ufeff" + lecture, strings.ReplaceAll(lecture, "\n", "\r\n"), utf16, strings.TrimSpace(lecture)} {
		wt := walktest.MustRead(t, text)
		if got := walktest.MustState(t, wt, 1).Command(); got != want || wt.Steps[0].Text != "One two." {
			t.Errorf("%.12q: got %s and %q", text, got, wt.Steps[0].Text)
		}
	}
}

func TestDataFilesAreBesideTheWalkthrough(t *testing.T) {
	host := walktest.Folder{"talks/my.toml": "[[step]]\nset = { hessian = 'h.csv' }", "talks/h.csv": "1\n2\n8\n"}
	wt, err := walkthrough.Read(labtest.Work(t), host, "talks/my.toml")
	if err != nil {
		t.Fatal(err)
	}
	if kappa := walktest.MustState(t, wt, 0).Scenario.Number("kappa"); kappa != 8 {
		t.Errorf("κ = %v", kappa)
	}
}

// FuzzRead checks that no file panics, and that nothing which is shown can hold a control code.
func FuzzRead(f *testing.F) {
	_, examples := manual(f)
	for _, m := range mistakes[:len(mistakes)-3] {
		examples = append(examples, m.text)
	}
	for _, text := range append(examples, lecture, `title = "\u001b[2J"
"when" = { "\u0007" = "false" }
[[step]]
text = "\u009b31m \u202e"
check = [{ claim = "J > 0 /* \u001b */" }]
correction = { where = "\u001b", printed = "\u001b", correct = "\u001b" }`, `"\u001b" = 1`) {
		f.Add(text)
	}
	f.Add(homework(f))
	f.Fuzz(func(t *testing.T, text string) {
		wt, err := walktest.Read(t, text)
		if err != nil && !model.IsBadInput(err) {
			t.Fatalf("not bad input: %v", err)
		}
		shown := []string{fmt.Sprint(err)}
		if err == nil {
			shown = append(shown, wt.ID, wt.Title, wt.Summary, fmt.Sprint(wt.Covers))
			for _, step := range wt.Steps {
				shown = append(shown, step.Title, step.Text, step.Try, fmt.Sprint(step.Correction), step.ID, step.Notes.String())
				if step.Ask != nil {
					shown = append(append(shown, step.Ask.Choices...), step.Ask.Why.String())
				}
				if step.Goal != nil {
					shown = append(shown, step.Goal.Hints...)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel() // a claim may ask for a run of any length
			walktest.EachCheck(t, wt, func(c *claim.Check, s model.Scenario) {
				outcome := c.Evaluate(task.Alone().Work(ctx, nil), s)
				shown = append(shown, outcome.String(), c.Claim, c.Formula)
			})
		}
		if all := strings.Join(shown, " "); strings.ContainsFunc(all, func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }) {
			t.Errorf("%q", all)
		}
	})
}

func manual(t testing.TB) (page string, examples []string) {
	saved, err := os.ReadFile("../../docs/walkthroughs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(saved, -1) {
		examples = append(examples, string(match[1]))
	}
	return string(saved), examples
}

func TestManual(t *testing.T) {
	page, examples := manual(t)
	for _, key := range slices.Concat(walkthrough.Keys, claim.Keys) {
		if !strings.Contains(page, "`"+key+"`") && !strings.Contains(page, "`[["+key+"]]`") {
			t.Errorf("the manual does not mention the key %s", key)
		}
	}
	if len(examples) == 0 {
		t.Error("the manual has no examples")
	}
	for _, example := range examples {
		if results, err := walktest.MustRead(t, example).Verify(labtest.Work(t), 1); err != nil || !walkthrough.Passed(results) {
			t.Errorf("an example fails: %v %v", results, err)
		}
	}
}
