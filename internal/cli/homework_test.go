package cli

import (
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"rhoscope/internal/disk"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// Every word that students must not see has SECRET in it.
const markedHomework = `title = "<script>Speed</script>" # SECRET
let = { limit = "2*half", half = "3.5", SECRET_step = "3" }

[[step]]
figure = false
text = """
Today:
- <b>one</b> & *two*

    J = "x" \\ y
"""
notes = "SECRET"

[[step]]
id = "=louder"
text = "Louder?"
set = { method = "heavy-ball", kappa = 100 }
ask = { choices = ["No", "<i>Yes</i>"], answer = 2, why = "SECRET" }
check = [{ claim = "J > 1", say = "SECRET" }]
try = "SECRET"
points = 0.1

[[step]]
id = "guess"
text = "What is κ?"
vary = { kappa = "50:4000:log" }
let = { limit = "kappa + 0*SECRET_step" } # a name that another step needs too
when = { SECRET = "limit > 0" }
ask = { number = "limit", within = 0.01 }
points = 0.2

[[step]]
id = "tune"
text = "Tune it."
reset = true
set = { kappa = 25 }
pin = { method = "gradient", label = "</svg><script>" }
free = ["alpha", "beta", "gamma"]
goal = ["settling_time <= limit", "J <= 58"]
hints = ["Slow down."]
solution = { alpha = "SECRET_step", beta = 0.2, gamma = -0.16 }
points = 2
`

// inFolder makes a folder with the homework and other files the current one.
func inFolder(t testing.TB, files map[string]string) {
	t.Chdir(t.TempDir())
	files["hw.toml"] = markedHomework
	for name, text := range files {
		_ = os.MkdirAll(filepath.Dir(name), 0o700)
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func handedOut(t *testing.T, name string, more ...string) string {
	t.Helper()
	status, _, stderr := runWith(t, new(disk.Files), append([]string{"tour", "hw.toml", "-o", name}, more...)...)
	text, err := os.ReadFile(name)
	if status != exitDone || err != nil {
		t.Fatalf("exit %d, %v: %s", status, err, stderr)
	}
	return string(text)
}

func TestGradeMarksEachFileByItself(t *testing.T) {
	inFolder(t, map[string]string{
		"in/ada/mine.toml": "student = 'ada'\n[answers]\n'=louder' = 2\nguess = OWN\ntune = { alpha = 3, beta = 0.2, gamma = -0.16 }",
		"in/bo.toml.txt":   "student = '=cmd()'\n[answers]\n'=louder' = 2\nguess = OWN\ntune = { kappa = 2 }\nextra = 1",
		"in/false.toml":    "student = 'ada'\n[answers]\n'=louder' = 7",
		"in/torn.toml":     "student = 'cy'\n[answers]\ntune = { alpha",
		"in/essay.pdf":     "",
		"in/.hidden.toml":  "",
	})
	w := task.Alone().Work(t.Context(), nil)
	wt, _ := walkthrough.Read(w, new(disk.Files), "hw.toml")
	adas, _ := wt.For("ada").State(w, 2)
	for _, name := range []string{"in/ada/mine.toml", "in/bo.toml.txt"} { // the second has copied from the first
		text, _ := os.ReadFile(name)
		_ = os.WriteFile(name, []byte(strings.Replace(string(text), "OWN", fmt.Sprint(adas.Scenario.Number("kappa")), 1)), 0o600)
	}
	status, stdout, stderr := runWith(t, new(disk.Files), "grade", "hw.toml", "in", "in/false.toml", "hw.toml")
	rows, _ := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	want := [][]string{
		{"student", "score", "out_of", "'=louder", "guess", "tune"},
		{"'=cmd()", "0.1", "2.3", "0.1", "0", "0"},
		{"ada", "2.3", "2.3", "0.1", "0.2", "2"},
		{"ada", "0", "2.3", "0", "", ""},
	}
	if status != exitFailed || !reflect.DeepEqual(rows, want) {
		t.Errorf("exit %d\n%s", status, stdout)
	}
	for _, line := range []string{
		"essay.pdf: passed over", "not marked: in/torn.toml:3", "tune earns nothing: it moves kappa", `it answers "extra"`,
		"the choices are 1 to 2", "in/ada/mine.toml (ada): 2 files have this name, each with a row; this one scores 2.3", "1 of 4 files could not be marked",
	} {
		if !strings.Contains(stderr, line) {
			t.Errorf("no %q in\n%s", line, stderr)
		}
	}
}

func TestTheStudentsCopyKeepsNoSecret(t *testing.T) {
	inFolder(t, map[string]string{"a.toml": "student = 'ada'"})
	if text := handedOut(t, "student.toml"); strings.Contains(text, "SECRET") || strings.Contains(text, "answer") || strings.Contains(text, "0.16") {
		t.Errorf("it reads\n%s", text)
	}
	if status, _, stderr := runWith(t, new(disk.Files), "grade", "student.toml", "a.toml"); status != exitBadInput || !strings.Contains(stderr, "lecturer's file") {
		t.Errorf("marking with the copy: exit %d, %s", status, stderr)
	}
	if status, _, _ := runWith(t, new(disk.Files), "tour", "hw.toml", "-o", "./hw.toml"); status == exitDone {
		t.Error("the copy replaced the lecturer's file")
	}
}

func TestEveryStudentsCopyHasTheSameScreens(t *testing.T) {
	inFolder(t, map[string]string{})
	w := task.Alone().Work(t.Context(), nil)
	own, _ := walkthrough.Read(w, new(disk.Files), "hw.toml")
	for _, wt := range append(walkthrough.Builtin().Search(""), own) {
		text, _ := wt.ForStudents()
		copied, err := walkthrough.NewLoader(nil).Parse(w, "copy.toml", []byte(text))
		if err != nil {
			t.Fatalf("%s: %v", wt.ID, err)
		}
		for i, step := range wt.Steps {
			want, _ := wt.For("ada").State(w, i)
			got, _ := copied.For("ada").State(w, i)
			if got.Command() != want.Command() || !reflect.DeepEqual(copied.Steps[i].Body, step.Body) {
				t.Errorf("%s, step %d: %s became %s", wt.ID, i+1, want.Command(), got.Command())
			}
		}
	}
}

func TestAHandoutKeepsTextAsTextAndQuestionsOpen(t *testing.T) {
	inFolder(t, map[string]string{})
	page, solved := handedOut(t, "notes.html"), handedOut(t, "solved.html", "--solutions")
	for _, want := range []string{
		"<li>&lt;b&gt;one&lt;/b&gt; &amp; <em>two</em></li>", `J = &#34;x&#34; \ y`, "☐ 2. &lt;i&gt;Yes", "Hint: Slow down.", "their own κ", "rhoscope momentum --kappa 25",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the handout lacks %s", want)
		}
	}
	pictures := regexp.MustCompile(`base64,([^"]*)`)
	if strings.Contains(page, "SECRET") || strings.Contains(page, "heavy-ball --kappa 100") || len(pictures.FindAllString(page, -1)) != 1 {
		t.Error("the handout gives an answer away")
	}
	if strings.Count(solved, "SECRET") != 3 || !strings.Contains(solved, "☑ <strong>2.") || !strings.Contains(solved, "α = 3, β = 0.2") {
		t.Errorf("the solutions should have the reason, the check and the try, and no notes:\n%s", pictures.ReplaceAllString(solved, ""))
	}
	for _, found := range pictures.FindAllStringSubmatch(solved, -1) {
		svg, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(found[1], "&#43;", "+"))
		if err != nil || !strings.Contains(string(svg), "<svg") || strings.Contains(solved+string(svg), "<script") {
			t.Errorf("a picture is damaged, or text has become a script: %v", err)
		}
	}
}

func BenchmarkGrade500(b *testing.B) {
	files := map[string]string{}
	for i := range 500 {
		files[fmt.Sprint("in/", i, ".toml")] = fmt.Sprintf("student = 's%d'\n[answers]\n'=louder' = 2\nguess = 99\ntune = { alpha = 2.%d, beta = 0.2 }", i, i)
	}
	inFolder(b, files)
	for b.Loop() {
		if status, _, stderr := runWith(b, new(disk.Files), "grade", "hw.toml", "in"); status != exitDone {
			b.Fatal(stderr)
		}
	}
}
