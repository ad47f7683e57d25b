package serve_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"rhoscope/internal/cli"
	"rhoscope/internal/disk"
	"rhoscope/internal/serve"
	"rhoscope/model/task"
)

func offerOf(t testing.TB, names ...string) *serve.Offer {
	return must(serve.NewOffer(task.Alone().Work(t.Context(), nil), &disk.Files{}, names))(t)
}

func homeworkRoom(t *testing.T, homework, folder string, changes ...func(*serve.Config)) *room {
	return newRoom(t, append(changes, func(c *serve.Config) {
		offer := offerOf(t, homework)
		c.Run, c.Answers, c.Limits.GuessDelay = cli.Served(offer), must(serve.OpenFolder(folder, offer, c.Limits.Students))(t), 0
	})...)
}

var ownCode = regexp.MustCompile(`\w{4}-\w{4}-\w{4}`)

// enrol signs in under a new name, and returns the code that comes with it.
func (v *visitor) enrol(name string) (s screen, code string) {
	v.t.Helper()
	s = v.open(80, 24, "")
	s.WaitFor("Your name:")
	s.Type(name + "\r")
	s.WaitFor("Press enter to begin")
	code = ownCode.FindString(s.Screen())
	s.Press("enter")
	s.WaitFor("step 1/")
	return s, code
}

func marks(t *testing.T, homework, folder string) string {
	var out strings.Builder
	if status := cli.Run(t.Context(), []string{"grade", homework, folder}, cli.Env{Stdout: &out, Stderr: &out, Host: &disk.Files{}}); status != 0 {
		t.Errorf("grade exits %d: %s", status, &out)
	}
	return out.String()
}

func TestHomeworkOutlastsTheServerAndIsMarked(t *testing.T) {
	t.Parallel()
	file, folder := writeFile(t, "quiz.toml", quiz), filepath.Join(t.TempDir(), "in")
	key, line := newKey(t)
	listed := func(c *serve.Config) { c.AuthorizedKeys = writeFile(t, "class", line) }
	r := homeworkRoom(t, file, folder, listed)
	ada, code := r.student().enrol("Ada Lovelace")
	ada.Press("space 3 enter")
	ada.WaitFor("1 of 3 answered, saved")
	ada.visitor.drop()
	bob, _ := must(r.dial(ssh.PublicKeys(key)))(t).enrol("../../=Bob")
	bob.Press("space enter space space")
	bob.Enter("0.25")
	bob.WaitFor("Goal met", "2 of 3 answered")
	r.stop()
	bob.exit()
	bob.WaitFor("Saved for ../../=Bob", "Your own code is")

	r = homeworkRoom(t, file, folder, listed)
	must(r.dial(ssh.PublicKeys(key)))(t).open(80, 24, "").WaitFor("β 0.25", "Goal met")
	first := must(r.dial(typing(code)))(t).open(80, 24, "")
	first.WaitFor("Up ● your answer")

	second := r.student().open(80, 24, "tour quiz.toml --student 'ada  lovelace'")
	second.WaitFor("Your own code:")
	second.Type(r.JoinCode() + "\r")
	second.WaitFor("that name needs its code", "Your name:")
	second.neverShowed(t, "your answer ", code)
	second.Type("Ada Lovelace\r" + code + "\r")
	second.WaitFor("Up ● your answer")
	first.exit()
	first.WaitFor("opened in another window")
	second.Press("space")
	second.Type("5.4\r")
	second.Press("q")
	second.exit()
	second.neverShowed(t, "remembers", "indeed", "Whispered")

	got := marks(t, file, folder)
	if !strings.Contains(got, "Ada Lovelace,2,3,1,1,") || !strings.Contains(got, "=Bob,1,3,0,") || strings.Count(got, "\n") != 3 {
		t.Error("the marks are", got)
	}
	if beside := must(os.ReadDir(filepath.Dir(folder)))(t); len(beside) != 1 || strings.Contains(r.log.String(), code) {
		t.Error("a name chose a path, or a code was logged:", beside)
	}
}

func TestHomeworkOpensInNoOtherWay(t *testing.T) {
	t.Parallel()
	for homework, name := range map[string]string{writeFile(t, "quiz.toml", quiz): "quiz.toml", "homework-price": "homework-price"} {
		r := homeworkRoom(t, homework, t.TempDir())
		for _, command := range []string{"tour NAME", "verify NAME", "verify ./NAME", "tour NAME --student ada", "eval --hessian NAME", "tour NAME -o a.html", "tour start --student ada"} {
			if o := r.student().run(strings.Replace(command, "NAME", name, 1)); o.status != 2 || o.stdout != "" {
				t.Errorf("%s gives %+v", command, o)
			}
		}
		if list := r.student().run("tour").stdout; strings.Contains(list, name) {
			t.Errorf("the list offers %s with its answers", name)
		}
	}
}

func TestHomeworkStaysSealedAfterTheLecturerShowsIt(t *testing.T) {
	t.Parallel()
	r := homeworkRoom(t, writeFile(t, "quiz.toml", quiz), t.TempDir())
	lecturer := r.lecturer().open(80, 24, "present tour quiz.toml")
	lecturer.WaitFor("Welcome, all.")
	student := r.student().waitAt("1")
	lecturer.Press("ctrl+c")
	student.WaitFor("The lecture has ended")
	student.Press("space 3 enter")
	student.WaitFor("Up ● your answer", "NOT SAVED")
	student.Press("space space x")
	student.WaitFor("yours to solve")
	student.neverShowed(t, "remembers")
}

func TestTheFolderKeepsWithinItsLimitsAndLosesNothing(t *testing.T) {
	t.Parallel()
	file, folder := writeFile(t, "quiz.toml", quiz), t.TempDir()
	r := homeworkRoom(t, file, folder, func(c *serve.Config) { c.Limits.Students = 1 })
	bad := r.student().open(80, 24, "tour quiz.toml --student '\x1b]0;x\a'")
	bad.WaitFor("cannot hold control codes")
	bad.Type(strings.Repeat("n", 81) + "\r")
	bad.WaitFor("at most 80 characters")

	ada, code := r.student().enrol("Ada")
	ada.Press("space enter q")
	ada.exit()
	bad.Type("Bob\r")
	bad.WaitFor("this homework is full")

	stored := must(filepath.Glob(filepath.Join(folder, "*.toml")))(t)[0]
	if err := os.WriteFile(stored, []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	ada = must(r.dial(typing(code)))(t).open(80, 24, "")
	ada.exit()
	ada.WaitFor("your answers cannot be read")
	ada.neverShowed(t, folder)
	if kept := must(os.ReadFile(stored))(t); string(kept) != "damaged" {
		t.Errorf("a damaged file was replaced by %s", kept)
	}

	for want, offer := range map[string]*serve.Offer{
		"a folder of its own": offerOf(t, "homework-price"), "both take answers": offerOf(t, file, "homework-price"), "needs the homework": offerOf(t),
	} {
		if _, err := serve.OpenFolder(folder, offer, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
