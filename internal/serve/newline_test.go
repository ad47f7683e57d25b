package serve

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"charm.land/ssh"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

// TestFramesFromEverySystem sets the renderer up as Bubble Tea does on each, and sends its frames as a session does.
func TestFramesFromEverySystem(t *testing.T) {
	const cols, rows = 40, 12
	for _, system := range []string{"linux", "windows"} {
		var sent bytes.Buffer
		renderer := uv.NewTerminalRenderer(frameWriter(ssh.NewPtyWriter(&sent), system), []string{"TERM=xterm-256color"})
		renderer.SetFullscreen(true)
		renderer.SetRelativeCursor(false)
		renderer.SetMapNewline(system != "windows")
		frame, terminal, random := uv.NewRenderBuffer(cols, rows), vt.NewEmulator(cols, rows), rand.New(rand.NewPCG(1, 2))
		for range 50 {
			x, y := random.IntN(cols-1), random.IntN(rows-3)
			for down := range 3 {
				frame.SetCell(x, y+down, &uv.Cell{Content: string(rune('a' + random.IntN(26))), Width: 1})
			}
			renderer.Render(frame)
			if err := renderer.Flush(); err != nil {
				t.Fatal(err)
			}
			_, _ = sent.WriteTo(terminal)
			if got, want := strings.TrimSpace(terminal.String()), strings.TrimSpace(frame.String()); got != want {
				t.Fatalf("from %s the client sees\n%s\nfor\n%s", system, got, want)
			}
		}
	}
}
