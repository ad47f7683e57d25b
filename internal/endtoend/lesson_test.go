package endtoend

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rhoscope/internal/termtest"
)

// exercises is a file in which all that must stay covered says SECRET.
var exercises, _ = filepath.Abs("../../tui/testdata/exercises.toml")

func tour(t *testing.T, args ...string) *termtest.Process {
	t.Helper()
	p := termtest.Start(t, 80, 24, command(t, append([]string{"tour", exercises}, args...)...))
	p.WaitFor("step ")
	return p
}

func TestPredictThenSee(t *testing.T) {
	t.Parallel()
	p := tour(t)
	p.WaitFor("Today", "1. How fast can a method settle?", "• and how loud", "x₊ = x + β")
	p.Press(";")
	p.WaitFor("SECRET notes")
	p.Press("; space")
	p.WaitFor("▸ 1 It falls")
	before := len(p.Output())
	p.Press("i e y z tab v g s E x right ? tab ?")
	p.Press("down")
	p.WaitFor("▸ 2 It stays")
	if sent := p.Output()[before:]; strings.Contains(sent, "SECRET") || strings.Contains(sent, "heavy-ball") || p.Clipboard() != "" {
		t.Errorf("the question was given away: %q", sent)
	}
	p.Press("enter")
	p.WaitFor("✗ The answer: It nearly doubles", "You chose: It stays", "SECRET reason", "SECRET check", "κ 100", "(b, a) plane")
	p.Press("E")
	p.WaitFor("SECRET erratum", "J > 1")
	p.Press("E space")
	p.WaitFor("Your guess")
	p.Type("6,1\r")
	p.WaitFor("Type one number")
	p.Press("backspace backspace enter")
	p.WaitFor("✓ Right: 5.5", "You guessed 6")
	p.Press("space")
	p.WaitFor("Which way", "(b, a) plane")
	p.Click(p.Find("2  down"))
	p.WaitFor("▸ 2 down")
	p.Click(p.Find("2  down"))
	p.WaitFor("The answer: up")
}

func TestAGoal(t *testing.T) {
	t.Parallel()
	p := tour(t, "--step", "tune")
	p.WaitFor("Goal not met", "13 > 7", "▸α")
	p.Press("down down down")
	p.Click(p.Find("κ 25"))
	p.WaitFor("κ is locked", "▸α")
	p.Press("!")
	p.WaitFor("Hint 1/2")
	p.Press("!")
	p.WaitFor("Hint 2/2")
	p.Press("x")
	p.WaitFor("✓ Goal met", "β 0.2")
	p.Press("space")
	p.WaitFor("step 6/6", "read on")
	p.Press("backspace")
	p.WaitFor("step 5/6", "✓ Goal met")
	p.Press("esc")
	p.WaitFor("method gradient", "Press b")
	p.Press("b")
	p.WaitFor("β 0.2", "transient growth")
	p.Press("u u space >")
	p.WaitFor("step 1/", "A narrow valley")
}

func TestHomeworkSurvivesAKill(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "mine.toml")
	p := tour(t, "--student", "ada", "--answers", file, "--step", "2")
	p.Press("3 enter space")
	p.WaitFor("Your own numbers: κ = ")
	p.Type("7.5\r")
	p.WaitFor("7.5 ● your answer")
	p.Press("space space x")
	p.WaitFor("yours to solve", "Goal not met")
	for _, value := range []string{"3", "0.2", "-0.16"} {
		p.Enter(value)
		p.Press("down")
	}
	p.WaitFor("✓ Goal met", "3 of 5 answered, saved")
	if err := p.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	p.Exit()

	again := tour(t, "--answers", file)
	again.WaitFor("step 5/6", "✓ Goal met", "γ -0.16")
	again.Press("backspace backspace backspace")
	again.WaitFor("It nearly doubles ● your answer")
	again.Press("q")
	if status := again.Exit(); status != 0 || strings.Contains(p.Output()+again.Output(), "SECRET") {
		t.Errorf("status %d, or something was revealed", status)
	}
	marks, err := command(t, "grade", exercises, file).Output()
	if err != nil || !strings.Contains(string(marks), "ada,3,5,1,1,,1,") {
		t.Errorf("%v:\n%s", err, marks)
	}
}

func TestAnotherAnswersFileIsLeftAlone(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "mine.toml")
	for text, cause := range map[string]string{
		"student = 'grace'\n":                    `answers of "grace"`,
		"student = 'ada'\n[answers]\nlouder = ":  "not valid TOML",
		"student = 'ada'\ntitle = 'Last week'\n": `answers to "Last week"`,
		"[[step]]\n":                             "not a file of answers",
	} {
		write(t, file, text)
		p := termtest.Start(t, 200, 24, command(t, "tour", exercises, "--student", "ada", "--answers", file))
		p.WaitFor(cause)
		status := p.Exit()
		if now, _ := os.ReadFile(file); status != 2 || string(now) != text {
			t.Errorf("status %d, and the file holds %q", status, now)
		}
	}
}

func TestTwoWindowsShareAnAnswersFile(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "mine.toml")
	first, second := tour(t, "--student", "ada", "--answers", file, "--step", "louder"), tour(t, "--answers", file, "--step", "shown")
	for _, p := range []*termtest.Process{first, second} {
		p.Press("2 enter q")
		p.Exit()
	}
	if text, _ := os.ReadFile(file); !strings.Contains(string(text), "louder = 2\nshown = 2") {
		t.Errorf("the file holds\n%s", text)
	}
}

func TestTheGlossaryAndTheTwoOrders(t *testing.T) {
	p := open(t, 80, 24)
	p.Press("/")
	p.WaitFor("glossary", "On this screen")
	p.Type("kappa")
	p.WaitFor("search kappa", "κ L/m")
	p.WaitGone("On this screen")
	p.Press("enter t")
	p.WaitFor("in teaching order")
	p.Press("tab")
	p.WaitFor("in the thesis's order", "Start here")
}
