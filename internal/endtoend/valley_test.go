package endtoend

import (
	"image"
	"path/filepath"
	"regexp"
	"testing"

	"rhoscope/internal/termtest"
)

func TestADraggedStartIsCopiedAndRecorded(t *testing.T) {
	p := termtest.Start(t, 120, 36, command(t, "--figure", "valley", "--zoom"))
	start := p.Find("◆")
	p.Drag(start, start.Add(image.Pt(20, 5)))
	p.WaitFor("start m", "start L")
	if moved := p.Find("◆").Sub(start); moved != image.Pt(20, 5) {
		t.Errorf("the start moved by %v", moved)
	}
	p.Press("y")
	p.WaitFor("Copied")
	copied := regexp.MustCompile(`--start-flat (\S+) --start-steep (\S+)`).FindStringSubmatch(p.Clipboard())
	if copied == nil {
		t.Fatalf("the copied command is %q", p.Clipboard())
	}
	p.Press("w enter")
	p.WaitFor("Recorded step 1")
	replay := termtest.Start(t, 120, 36, command(t, "tour", filepath.Join(p.Cmd.Dir, "lecture.toml")))
	replay.WaitFor("valley", "start m "+copied[1], "start L "+copied[2])
}

func TestTheValleyIsPlayedStepByStep(t *testing.T) {
	p := termtest.Start(t, 80, 24, command(t, "--figure", "valley", "--zoom", "--kappa", "4"))
	p.WaitFor("hovers from step")
	p.Press(". . .")
	p.WaitFor("step 2", "paused")
	p.Press("s")
	p.WaitGone("step 2 ")
}
