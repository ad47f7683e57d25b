package endtoend

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	_ "rhoscope/internal/cli" // so that a change in the program makes go test run these again
	"rhoscope/internal/termtest"
)

var program string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "rhoscope")
	if err == nil {
		program, err = termtest.Build(folder)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Println(err)
	}
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// command is the program, in an empty folder of its own.
func command(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = t.TempDir()
	return cmd
}

// open starts the explorer and waits for its first frame.
func open(t *testing.T, cols, rows int, args ...string) *termtest.Process {
	t.Helper()
	t.Parallel()
	p := termtest.Start(t, cols, rows, command(t, args...))
	p.WaitFor("quit")
	return p
}
