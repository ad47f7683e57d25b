package termtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Process is a program on a real pseudo-terminal.
type Process struct {
	*Terminal
	Cmd *exec.Cmd
	Pty *os.File
}

// Launch starts a program on a pseudo-terminal that nothing reads yet, and ends it with the test.
func Launch(t testing.TB, cols, rows int, cmd *exec.Cmd) *os.File {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("there are no pseudo-terminals here")
	}
	cmd.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8"}, cmd.Env...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = file.Close()
	})
	return file
}

// Start runs a program in an emulated terminal.
func Start(t testing.TB, cols, rows int, cmd *exec.Cmd) *Process {
	t.Helper()
	file := Launch(t, cols, rows, cmd)
	return &Process{New(t, cols, rows, file, file), cmd, file}
}

// Resize changes the size of the window.
func (p *Process) Resize(cols, rows int) {
	p.t.Helper()
	p.Emulator(func(e *vt.Emulator) { e.Resize(cols, rows) })
	if err := pty.Setsize(p.Pty, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)}); err != nil {
		p.t.Fatal(err)
	}
}

// Exit waits for the program to end and returns its exit status.
func (p *Process) Exit() int {
	p.t.Helper()
	p.WaitEnd()
	_ = p.Cmd.Wait() // the status says it all
	return p.Cmd.ProcessState.ExitCode()
}

// Build compiles rhoscope into a folder and returns the program's path.
func Build(folder string) (string, error) {
	path := filepath.Join(folder, "rhoscope.exe")
	if output, err := exec.Command("go", "build", "-o", path, "rhoscope").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
}
