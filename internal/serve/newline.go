package serve

import (
	"bytes"
	"io"

	"github.com/charmbracelet/x/ansi"
)

// frameWriter is a session's output for Bubble Tea on some system. A session sends \n as \r\n, and Bubble Tea
// expects that everywhere but on Windows, where it means by \n a step straight down.
func frameWriter(session io.Writer, system string) io.Writer {
	if system == "windows" {
		return straightDown{session}
	}
	return session
}

type straightDown struct{ io.Writer }

func (w straightDown) Write(frame []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(frame, []byte("\n"), []byte(ansi.Index))); err != nil {
		return 0, err
	}
	return len(frame), nil
}
