package endtoend

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"rhoscope/internal/termtest"
)

// startServer runs serve on a terminal, in a folder that holds lecture.toml.
func startServer(t *testing.T, args ...string) *termtest.Process {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH is not installed")
	}
	t.Parallel()
	cmd := command(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--host-key", "host"}, args...)...)
	writeLecture(t, cmd.Dir, "The first draft.")
	return termtest.Start(t, 100, 30, cmd)
}

func writeLecture(t *testing.T, folder, text string) {
	content := "title = 'Ours'\nlab = 'momentum'\n[[step]]\ntext = '" + text + "'\n"
	if err := os.WriteFile(filepath.Join(folder, "lecture.toml"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func shown(p *termtest.Process, pattern string) string {
	wanted := regexp.MustCompile(pattern)
	p.WaitUntil(pattern, wanted.MatchString)
	return wanted.FindStringSubmatch(p.Screen())[1]
}

// openSSH is the client for a line that the server shows, without the user's own settings and keys.
func openSSH(line string, words ...string) *exec.Cmd {
	alone := []string{"-t", "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=" + os.DevNull, "-o", "PubkeyAuthentication=no"}
	return exec.Command("ssh", slices.Concat(alone, strings.Fields(line)[1:], words)...)
}

// connect types a line that the server shows, and then a code, into OpenSSH.
func connect(t *testing.T, line, code string) *termtest.Process {
	p := termtest.Start(t, 80, 24, openSSH(line))
	p.WaitFor("Join code:")
	p.Type(code + "\r")
	return p
}

const connectLine = `(ssh -p \d+ 127\.0\.0\.1)`

func TestALectureOverOpenSSHEndsOnSIGTERM(t *testing.T) {
	server := startServer(t)
	server.WaitFor("Only this machine")
	lecturer := connect(t, shown(server, `(ssh -t .* present)`), shown(server, `presenter code +(\S+)`))
	student := connect(t, shown(server, connectLine), shown(server, `join code +(\S+)`))
	lecturer.WaitFor("1 here, 1 following")
	lecturer.Enter("0.5")
	student.WaitFor("following the lecturer", "β 0.5")

	if err := server.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	for _, client := range []*termtest.Process{lecturer, student} {
		client.Exit()
		client.WaitFor("Goodbye")
		if !client.Restored() {
			t.Error("a client's terminal is not restored")
		}
	}
	if status := server.Exit(); status != 0 {
		t.Errorf("the server's status is %d", status)
	}
}

func TestPresentingAFileOfOnesOwn(t *testing.T) {
	lecturer := startServer(t, "--present", "tour", "lecture.toml")
	lecturer.WaitFor("The first draft.")
	lecturer.Press("ctrl+z")
	lecturer.WaitFor("freeze the whole class")
	lecturer.Press("o")
	lecturer.WaitFor("Only this machine")
	student := connect(t, shown(lecturer, connectLine), shown(lecturer, ` (\w{4}-\w{4}) `))
	student.WaitFor("following the lecturer", "The first draft.")

	writeLecture(t, lecturer.Cmd.Dir, "The second draft.")
	lecturer.Press("o R")
	student.WaitFor("following the lecturer", "The second draft.")
	lecturer.WaitFor("1 here")
	lecturer.Press("q q")
	student.WaitFor("Goodbye")
	if lecturer.Exit() != 0 || regexp.MustCompile(`\w{4}-\w{4}-\w{4}|msg=`).MatchString(lecturer.Output()) {
		t.Errorf("the server failed, or projected a presenter code or its log:\n%s", lecturer.Screen())
	}
}
