package serve_test

import (
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"rhoscope/internal/serve"
)

const quiz = `title = "A quiz"

[[step]]
text = "Welcome, all."
notes = "Whispered: mind the clock."

[[step]]
text = "Which way does the noise go?"
set = { method = "heavy-ball", kappa = 100 }
figure = "noise"
ask = { choices = ["Down", "Nowhere", "Up"], answer = 3, why = "It remembers the kicks." }
check = [{ claim = "J > 200", say = "loud indeed" }]
notes = "Whispered: let them argue."

[[step]]
text = "How many steps?"
ask = { number = "settling_time", within = 0.2 }

[[step]]
text = "Make it quick and quiet."
reset = true
set = { kappa = 25 }
figure = "front"
knob = "beta"
free = ["alpha", "beta", "gamma"]
goal = ["settling_time <= 11", "J <= 70"]
solution = { beta = 0.25 }

[[step]]
text = "That is all."
`

// quizRoom has a lecturer at a step of the quiz.
func quizRoom(t testing.TB, step string, changes ...func(*serve.Config)) (*room, screen) {
	file := writeFile(t, "quiz.toml", quiz)
	r := newRoom(t, append(changes, func(c *serve.Config) { c.Run, c.Offered = served(t, file), []string{"quiz.toml"} })...)
	lecturer := r.lecturer().open(80, 24, "present tour quiz.toml --step "+step)
	lecturer.WaitFor("step " + step + "/5")
	return r, lecturer
}

func (v *visitor) waitAt(step string) screen {
	v.t.Helper()
	s := v.open(80, 24, "")
	s.WaitFor("step " + step + "/5")
	return s
}

func (s screen) neverShowed(t *testing.T, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(s.Output(), secret) {
			t.Errorf("%q reached a screen that ends as:\n%s", secret, s.Screen())
		}
	}
}

func TestAClassVotesAndThenSees(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "2")
	ada, bob, late := r.student().waitAt("2"), r.student().waitAt("2"), r.student().waitAt("2")
	lecturer.WaitFor("0 of 3 answered", "space reveal")
	ada.Press("enter")
	bob.Press("3 enter")
	lecturer.WaitFor("2 of 3 answered")
	ada.Press("down enter")
	ada.WaitFor("Nowhere ● your answer")
	for _, s := range []screen{lecturer, ada, bob} {
		s.neverShowed(t, "remembers", "modal", "indeed")
	}

	lecturer.Press("space")
	for _, s := range []screen{lecturer, ada, bob, late} {
		s.WaitFor("It remembers the kicks.", "modal noise", "Down 0", "▇ 1", "✓ Up ▇")
	}
	ada.WaitFor("▇ 1 you", following)

	lecturer.Press("space")
	for guess, s := range map[string]screen{"5": ada, "20": bob, "1e3": late} {
		s.WaitFor("Your guess")
		s.Type(guess + "\r")
	}
	lecturer.WaitFor("3 of 3 answered")
	lecturer.Press("space")
	bob.WaitFor("The answer: 5.5", "You guessed 20", "1 right", "2 over", "median 20")
	lecturer.Press("backspace")
	bob.WaitFor("✓ Up ▇", "▇ 1 you")
}

func TestAnAbandonedLectureLeavesNoVotesForTheNext(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "2", func(c *serve.Config) { c.Limits.Absence = time.Millisecond })
	ada := r.student().waitAt("2")
	ada.Press("enter")
	lecturer.WaitFor("1 of 1 answered")
	lecturer.Press("space")
	ada.WaitFor("It remembers the kicks.")
	lecturer.visitor.drop()
	ada.WaitFor("The lecture has ended")
	r.lecturer().open(80, 24, "present tour quiz.toml --step 2").WaitFor("0 of ", "space reveal")
}

func TestThereIsNoWayRoundAQuestion(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "1")
	eager, elsewhere := r.student().waitAt("1"), r.student().explore("--kappa 77")
	eager.Press("space")
	eager.WaitFor("has not reached", "step 1/5", following)
	early := r.student().open(80, 24, "tour quiz.toml")
	early.WaitFor("step 1/5")
	early.Press("space")
	early.WaitFor("has not reached")
	for _, command := range []string{"tour quiz.toml", "verify quiz.toml", "tour x/quiz.toml --step 2", "eval --hessian quiz.toml", "tour quiz.toml -o a.html --solutions"} {
		if o := r.student().run(command); strings.Contains(o.stdout+o.stderr, "indeed") || strings.Contains(o.stdout+o.stderr, "Which way") {
			t.Errorf("%s looks ahead: %+v", command, o)
		}
	}

	lecturer.Press("space")
	r.student().open(80, 24, "--method heavy-ball --kappa 100").WaitFor("Which way")
	r.student().run("eval --method heavy-ball --kappa 100").expect(t, 1, "the class is answering a question")
	for _, s := range []screen{eager, early, elsewhere} {
		s.WaitFor("Which way")
		s.Press("space backspace u ctrl+r tab z v g t ? / y e x r f m K ; E pgdown")
		s.Click(s.Find("? help"))
		s.Press("2 enter")
		s.WaitFor("Nowhere ● your answer", following, "step 2/5")
		s.neverShowed(t, "remembers", "indeed", "269", "How many", "Whispered")
		if s.Clipboard() != "" {
			t.Error("a student copied", s.Clipboard())
		}
	}

	lecturer.Press("space")
	elsewhere.WaitFor("It remembers")
	elsewhere.Press("u")
	elsewhere.WaitFor(banner, "κ 77")
	r.student().run("eval --values J").expect(t, 0, "J")
}

func TestALectureStaysHeldWhileTheLecturerShowsSomethingElse(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "1")
	eager := r.student().waitAt("1")
	lecturer.Press("esc")
	lecturer.WaitFor("You left")
	lecturer.Press("2")
	eager.WaitFor("2 tradeoff")
	eager.Press("t")
	eager.WaitFor("quiz.toml")
	eager.Press("enter")
	eager.WaitFor("step 1/5")
	eager.Press("space")
	eager.WaitFor("has not reached")
	if o := r.student().run("verify quiz.toml"); strings.Contains(o.stdout, "5.5") {
		t.Errorf("verify looks ahead: %+v", o)
	}
	lecturer.Press("q q")
	lecturer.exit()
	r.student().run("verify quiz.toml").expect(t, 0, "5.5")
}

func TestDesignsAreDotsOnTheLecturersScreen(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "4")
	lecturer.resize(120, 40)
	ada, bob := r.student().waitAt("4"), r.student().waitAt("4")
	lecturer.WaitFor("0 of 2 met the goal", "the goal", "out of reach")
	ada.Enter("0.25")
	bob.Enter("0.75")
	ada.WaitFor("Goal met", "your own design")
	lecturer.WaitFor("1 of 2 met the goal", "● met it", "○ not yet")
	var ring struct{ x, y int }
	lecturer.WaitUntil("a dot and its legend", func(screen string) bool { return strings.Count(screen, "○") == 2 })
	ring.x, ring.y = lecturer.Find("○").X, lecturer.Find("○").Y
	bob.Enter("-0.5")
	lecturer.WaitUntil("the dot to move", func(screen string) bool {
		return []rune(strings.Split(screen, "\n")[ring.y])[ring.x] != '○'
	})

	bob.Press("x")
	bob.WaitFor("yours to solve", "β -0.5")
	lecturer.Press("]")
	lecturer.WaitFor("Design 1 of 2", "β 0.25")
	lecturer.Press("F")
	bob.WaitFor(following, "β 0.25", "1 of 2 met the goal", "○ not yet")
	bob.Press("right") // which must not make Ada's design his
	bob.WaitFor("your own design", "β -0.5")
	lecturer.Click(lecturer.Find("○"))
	lecturer.WaitFor("β -0.5", "1 of 2 met the goal")

	r.student().waitAt("4").Enter("-0.5")
	lecturer.Press("r")
	lecturer.WaitFor("1 of 3 met the goal", "◉")

	lecturer.Press("space")
	ada.WaitFor("That is all.", following)
	bob.WaitFor("That is all.", following)
}

// cable carries a connection until it is cut, and then says nothing to either end, as a network that fails.
type cable struct {
	net.Conn
	cut atomic.Bool
}

func (c *cable) Write(p []byte) (int, error) {
	if c.cut.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func (r *room) login(name string, auth ...ssh.AuthMethod) (*visitor, *cable) {
	wire := &cable{Conn: must(net.Dial("tcp", r.Addr().String()))(r.t)}
	conn, channels, requests, err := ssh.NewClientConn(wire, "", &ssh.ClientConfig{User: name, Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		r.t.Fatal(err)
	}
	v := &visitor{ssh.NewClient(conn, channels, requests), r.t, wire.Conn.(*net.TCPConn)}
	r.t.Cleanup(v.drop)
	return v, wire
}

func TestADroppedStudentComesBackWithTheirAnswer(t *testing.T) {
	t.Parallel()
	key, line := newKey(t)
	for name, silently := range map[string]bool{"key": false, "code": false, "key, silently": true, "code, silently": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, lecturer := quizRoom(t, "2", func(c *serve.Config) {
				c.AuthorizedKeys, c.Limits.Silence = writeFile(t, "class", line), 100*time.Millisecond
			})
			auth := typing(r.JoinCode())
			if strings.HasPrefix(name, "key") {
				auth = ssh.PublicKeys(key)
			}
			v, wire := r.login("ada", auth)
			ada := v.waitAt("2")
			comeBack := func(step string) {
				if wire.cut.Store(silently); !silently {
					v.drop()
				}
				other, _ := r.login("bob", auth)
				bob := other.waitAt(step)
				bob.neverShowed(t, "your answer", "0.25")
				bob.Press("q")
				bob.exit()
				v, wire = r.login("ada", auth)
				ada = v.waitAt(step)
			}
			ada.Press("2 enter")
			lecturer.WaitFor("1 of 1 answered")
			comeBack("2")
			ada.WaitFor("Nowhere ● your answer")
			ada.Press("3 enter")
			ada.WaitFor("Up ● your answer")
			lecturer.WaitFor("1 of 1 answered")
			lecturer.Press("space")
			lecturer.WaitFor("Nowhere 0", "▇ 1")

			lecturer.Press("space space space space")
			ada.WaitFor("your own design")
			ada.Enter("0.25")
			lecturer.WaitFor("1 of 1 met the goal")
			comeBack("4")
			ada.WaitFor("β 0.25", "Goal met")
			lecturer.WaitFor("1 of 1 met the goal")
		})
	}
}

func TestTwoWindowsOnOneConnectionHaveOneVote(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "2")
	v := r.student()
	one, two := v.waitAt("2"), v.waitAt("2")
	one.Press("enter")
	two.WaitFor("Down ● your answer")
	two.Press("3 enter")
	one.WaitFor("Up ● your answer")
	lecturer.WaitFor("1 of 1 answered")
}

func TestNotesAreForPresentersAlone(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "1")
	student, notes := r.student().waitAt("1"), r.lecturer().open(60, 20, "notes")
	notes.WaitFor("1/5", "Whispered: mind the clock.", "Next: Which way")
	r.student().open(80, 24, "notes").WaitFor("Presenter code:")
	student.Press(";")
	lecturer.Press(";")
	lecturer.WaitFor("Press ; again")
	lecturer.neverShowed(t, "Whispered")
	lecturer.Press(";")
	lecturer.WaitFor("Whispered: mind the clock.")
	lecturer.Press("; space")
	student.WaitFor("Which way")
	student.Press("enter")
	notes.WaitFor("let them argue", "1 of 1 answered", "1 Down", "0 Up (right)")
	student.neverShowed(t, "Whispered")
	notes.Press("q")
	if status := notes.exit(); status != 0 || !notes.Restored() {
		t.Error("the notes left with status", status)
	}
}

func TestAPageTurnReachesFollowers(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "long.toml", "title = \"Long\"\n[[step]]\ntext = \"Opening. "+strings.Repeat("More and more words. ", 70)+"Closing.\"\n")
	r := newRoom(t, func(c *serve.Config) { c.Run = served(t, file) })
	lecturer := r.lecturer().open(80, 24, "present tour long.toml")
	lecturer.WaitFor("Opening.", "(1/2)")
	students := []screen{r.student().open(80, 24, ""), r.student().open(90, 24, "")}
	for _, turn := range []struct{ key, text string }{{"", "Opening."}, {"space", "Closing."}, {"backspace", "Opening."}, {"space", "Closing."}} {
		lecturer.Press(turn.key)
		for _, s := range students {
			s.WaitFor(turn.text, following)
		}
	}
	r.student().open(80, 24, "").WaitFor("Closing.")
}

func TestEachStudentLearnsHowToReopenTheLecture(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "5")
	follower, elsewhere := r.student().waitAt("5"), r.student().explore("--kappa 77")
	lecturer.Press("q q")
	follower.WaitFor("The lecture has ended", r.ConnectLine("tour quiz.toml --step 5"))
	follower.Press("q")
	follower.exit()
	follower.WaitFor("rhoscope tour quiz.toml --step 5", r.ConnectLine("tour quiz.toml --step 5"))
	r.student().open(80, 24, "tour quiz.toml --step 5").WaitFor("That is all.")

	r.stop()
	elsewhere.exit()
	elsewhere.WaitFor("rhoscope momentum --kappa 77", "rhoscope tour quiz.toml --step 5")
}

func TestNobodyIsSentToAFileThatIsNotOnOffer(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "quiz.toml", quiz)
	r := newRoom(t, func(c *serve.Config) { c.Run = served(t, file) }) // as for a lecturer who opened it on the server's own terminal
	r.lecturer().open(80, 24, "present tour quiz.toml").WaitFor("step 1/5")
	follower := r.student().waitAt("1")
	follower.Press("q")
	follower.exit()
	follower.WaitFor("rhoscope tour quiz.toml --step 1")
	follower.neverShowed(t, "on this server")
}

func TestASlipOfTheThumbDoesNotReveal(t *testing.T) {
	t.Parallel()
	r, lecturer := quizRoom(t, "1")
	ada := r.student().waitAt("1")
	lecturer.WaitFor("1 here")
	lecturer.Press("pgdown pgdown")
	lecturer.WaitFor("Nobody has answered")
	ada.WaitFor("Which way")
	ada.neverShowed(t, "remembers")
	ada.Press("z")
	ada.WaitFor("Everything else waits")
	lecturer.Press("pgdown")
	ada.WaitFor("It remembers", "knob")
	if strings.Contains(ada.Screen(), "Everything else waits") {
		t.Errorf("a note outlived the question:\n%s", ada.Screen())
	}
}
