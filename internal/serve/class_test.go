package serve_test

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rhoscope/internal/disk"
	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/task"
)

const (
	banner    = "Press f to return to the lecturer"
	following = "following the lecturer"
)

func TestFollowersShowTheLectureInTheirOwnWindows(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	early := r.student().explore("")
	lecturer := r.lecturer().explore("present --kappa 400")
	early.WaitFor(following, "κ 400")

	lecturer.Enter("0.625")
	lecturer.Press("p")
	lecturer.Enter("0.375")
	lecturer.Press("tab z")
	late := r.student().open(130, 40, "")
	lecturer.WaitFor("2 here, 2 following")
	early.WaitFor("β 0.375", "┏ modal noise")
	late.WaitFor("β 0.375", "┏ modal noise", "pinned: β = 0.625", "╭ knobs")
	early.WaitGone("transient growth")
	lecturer.Press("p")
	late.WaitFor("○ β = 0.625", "■ β = 0.375")
	lecturer.Press("P")
	late.WaitFor("pinned: β = 0.625")

	lecturer.Press("g")
	early.WaitFor(following, "┏ valley")
	late.WaitFor(following, "┏ valley")

	lecturer.Press("2")
	for _, s := range []screen{early, late} {
		s.WaitFor(following, "2 tradeoff")
		s.WaitGone("modal noise")
	}
}

func TestAStudentLeavesAndComesBack(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	lecturer, student := r.lecturer().explore("present"), r.student().explore("")
	student.Enter("0.125")
	student.WaitFor(banner, "β 0.125")
	lecturer.WaitFor("1 here, 0 following")

	lecturer.Enter("0.5")
	lecturer.WaitFor("β 0.5")
	student.Press("f")
	student.WaitFor(following, "β 0.5")
	student.Press("u")
	student.WaitFor(banner, "β 0.125")

	student.Press("?")
	student.WaitFor("help: the")
	lecturer.Press("F")
	student.WaitFor(following, "β 0.5", "called everyone back")
	lecturer.WaitFor("1 here, 1 following")
	lecturer.Enter("0.75")
	student.WaitFor("β 0.75")
	student.Press("u")
	student.WaitFor(banner, "β 0.125")
}

func TestALectureDoesNotTakeOverWorkOfOnesOwn(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	busy := r.student().explore("")
	busy.Enter("0.125")
	busy.WaitFor("β 0.125")
	lecturer := r.lecturer().explore("present --kappa 400")
	busy.WaitFor(banner, "β 0.125", "κ 25")
	r.student().explore("--kappa 77").WaitFor(banner, "κ 77")

	typist := r.student().explore("")
	typist.Press("enter")
	typist.WaitFor(banner)
	lecturer.Press("2")
	lecturer.WaitFor("3 here, 0 following", "2 tradeoff")
	typist.Type("0.25\r")
	typist.WaitFor("β 0.25", "κ 400")
}

func TestTheInvitationKeepsThePresenterCode(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	lecturer, student := r.lecturer().explore("present"), r.student().explore("")
	lecturer.Press("o")
	lecturer.WaitFor(r.ConnectLine(), r.JoinCode(), r.Fingerprint())
	lecturer.resize(40, 12)
	lecturer.WaitUntil("a small invitation", func(screen string) bool {
		return strings.Contains(screen, r.JoinCode()) && strings.Contains(screen, r.ConnectLine()) && strings.Count(screen, "┛") == 1
	})
	student.Press("o F y")
	student.WaitFor("Copied")
	if strings.Contains(lecturer.Output(), r.PresenterCode()) || strings.Contains(student.Output(), r.JoinCode()) {
		t.Error("a code reached a screen that should not have it")
	}
}

func TestAPresenterDropsAndResumes(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	lecturer, student := r.lecturer().explore("present --kappa 400"), r.student().explore("")
	lecturer.visitor.drop()
	student.WaitFor("waiting for the lecturer", "κ 400")
	r.student().explore("").WaitFor("κ 400")

	back := r.lecturer().explore("present")
	back.WaitFor("κ 400", "2 here, 2 following")
	// The earlier connection of a presenter may not be known to be dead.
	again := r.lecturer().explore("present")
	back.WaitFor(following)
	again.Enter("0.5")
	student.WaitFor(following, "β 0.5")
	again.Press("ctrl+c")
	back.WaitFor("2 here", "β 0.5")

	back.Press("q")
	back.WaitFor("Press q again")
	back.Press("q")
	student.WaitFor("The lecture has ended", "β 0.5")
	r.student().explore("").WaitFor("κ 25")
}

func TestAnAbandonedLectureEnds(t *testing.T) {
	t.Parallel()
	r := newRoom(t, func(c *serve.Config) { c.Limits.Absence = time.Millisecond })
	lecturer, student := r.lecturer().explore("present --kappa 400"), r.student().explore("")
	lecturer.visitor.drop()
	student.WaitFor("The lecture has ended")
	r.lecturer().explore("present").WaitFor("κ 400")
}

func TestOnlyThoseOutsideALectureGoIdle(t *testing.T) {
	t.Parallel()
	r := newRoom(t, func(c *serve.Config) { c.Limits.Idle = time.Second })
	lecturer, follower := r.lecturer().explore("present"), r.student().explore("")
	alone := r.student().open(80, 24, "--kappa 77")
	alone.exit()
	alone.WaitFor("closed after 1s without a key", "rhoscope momentum --kappa 77")

	lecturer.Enter("0.5")
	follower.WaitFor("β 0.5")
	lecturer.Press("ctrl+c")
	follower.exit()
	follower.WaitFor("without a key")
}

func TestAStalledFollowerDelaysNobody(t *testing.T) {
	t.Parallel()
	r := newRoom(t, stallOnRequest, func(c *serve.Config) { c.Limits.Goodbye = 10 * time.Millisecond })
	lecturer, student := r.lecturer().explore("present"), r.student().explore("")
	stalled := r.stalledStudent()
	lecturer.WaitFor("2 here, 2 following")
	for _, beta := range []string{"0.125", "0.25", "0.375", "0.5"} {
		lecturer.Enter(beta)
		student.WaitFor("β " + beta)
	}
	woken := stalled.emulate(80, 24)
	woken.WaitFor(following, "β 0.5")

	r.stalledStudent()
	lecturer.WaitFor("3 here")
	r.stop() // returns although that one never reads
}

// stallOnRequest fills a client's SSH window before its explorer starts, so that every frame blocks.
func stallOnRequest(c *serve.Config) {
	run := c.Run
	c.Run = func(ctx context.Context, client *serve.Client) int {
		if slices.Contains(client.Environ, "TERM_PROGRAM=stalled") {
			const window = 2 << 20
			_, _ = io.WriteString(client.Output(ctx), strings.Repeat("\x00", window))
		}
		return run(ctx, client)
	}
}

func (r *room) stalledStudent() line { return r.student().start(80, 24, "", "TERM_PROGRAM=stalled") }

const lectureFile = `title = "Our own data"
lab = "momentum"

[[step]]
text = "The first words."
set = { hessian = "data/class.csv" }

[[step]]
text = "The second words."
set = { method = "heavy-ball" }
check = ["kappa == 50"]
`

func TestWalkthroughsReachTheClass(t *testing.T) {
	t.Parallel()
	walkthrough, data := writeFile(t, "ours.toml", lectureFile), writeFile(t, "class.csv", "1,2,50\n")
	if _, err := serve.NewOffer(task.Alone().Work(t.Context(), nil), &disk.Files{}, []string{walkthrough}); !model.IsBadInput(err) || !strings.Contains(err.Error(), "with --offer") {
		t.Errorf("a walkthrough without its data gives %v", err)
	}
	r := newRoom(t, func(c *serve.Config) { c.Run = served(t, walkthrough, data) })
	r.student().run("tour").expect(t, 0, "Our own data")
	r.student().run("verify ours.toml").expect(t, 0, "1 of 1 check passed")

	lecturer, student := r.lecturer().explore("present tour ours.toml"), r.student().explore("")
	student.WaitFor(following, "The first words.")
	lecturer.Press("w R space") // no file is recorded or reloaded, so nothing is asked
	student.WaitFor(following, "The second words.")
	student.Press("backspace")
	student.WaitFor(banner, "The first words.")
	r.student().open(80, 24, "tour thm-3.1").WaitFor(banner, "space next")
}

func TestEveryLabCanBeFollowed(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	lecturer := r.lecturer().explore("present")
	students := []screen{r.student().explore(""), r.student().explore("")} // of one size, so they share figures
	for i, lab := range labs.All {
		key := strconv.Itoa(i + 1)
		lecturer.Press(key)
		for _, s := range students {
			s.WaitFor(following, key+" "+lab.Name)
		}
	}
}
