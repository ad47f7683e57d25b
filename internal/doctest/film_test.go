package doctest

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"rhoscope/internal/termtest"
	"rhoscope/model/parts/labtest"
)

var refilm = flag.Bool("film", false, "record the README's animation, even if its first frame is up to date")

// TestFirstMinute runs the real program in an emulated terminal, and compares its first screen with
// that of the README's animation.
func TestFirstMinute(t *testing.T) {
	labtest.Long(t)
	const path = "../../docs/first-minute.gif"
	program, err := termtest.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program)
	cmd.Env = []string{"COLORTERM=truecolor"}
	f := film{t: t, Process: termtest.Start(t, 120, 36, cmd), caption: "Gradient descent zigzags down a narrow valley, then hovers in the noise."}
	f.WaitUntil("the tint that follows the background's colour", func(string) bool { return strings.Contains(f.Output(), "48;2;") })
	f.Press("?")
	f.WaitFor("scroll")
	f.Press("?")
	f.WaitFor("valley", "q quit")
	f.shoot(2500 * time.Millisecond)

	file, _ := os.ReadFile(path) // a missing one does not decode
	stored, err := gif.Decode(bytes.NewReader(file))
	switch stale := err != nil || !alike(stored, f.frames[0]); {
	case *refilm || stale && *update:
		f.act()
		if err := os.WriteFile(path, f.encode(), 0o644); err != nil {
			t.Fatal(err)
		}
	case stale:
		t.Fatalf("the README's animation is out of date (%v): run go test ./internal/doctest -update\n%s", err, f.Screen())
	}
}

// alike allows for a GIF's few colours, and for the rounding of another processor's font smoothing.
func alike(a, b image.Image) bool {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			_, g1, _, _ := a.At(x, y).RGBA()
			if _, g2, _, _ := b.At(x, y).RGBA(); max(g1, g2)-min(g1, g2) > 0x3000 {
				return false
			}
		}
	}
	return a.Bounds() == b.Bounds()
}

// film is the screens of a running explorer.
type film struct {
	*termtest.Process
	t       *testing.T
	caption string
	frames  []*image.RGBA
	delays  []int // in hundredths of a second
}

// act follows "The first minute" of docs/explorer.md.
func (f *film) act() {
	f.caption = "s plays the run."
	f.Press("s")
	f.WaitFor("playing")
	for began := time.Now(); time.Since(began) < 4*time.Second && strings.Contains(f.Screen(), "playing"); {
		before := time.Now()
		time.Sleep(100 * time.Millisecond)
		f.shoot(0)
		f.hold(time.Since(before))
	}
	f.WaitGone("playing")
	f.press("→ adds momentum: it settles sooner, but overshoots and is noisier.", "right", 7, 500*time.Millisecond)
	f.hold(2500 * time.Millisecond)
	const tooLong = "↑ and → lengthen the step, until the blue segment leaves the triangle."
	f.press(tooLong, "up", 1, time.Second)
	for !strings.Contains(f.Screen(), "\n ! ") {
		f.press(tooLong, "right", 1, 400*time.Millisecond)
	}
	f.hold(2500 * time.Millisecond)
	const why = "t opens a walkthrough of why, with each claim checked live."
	f.press(why, "t", 1, 1500*time.Millisecond)
	f.press(why, "enter", 1, 4*time.Second)
}

// press shoots a frame after each of some presses of a key.
func (f *film) press(caption, key string, times int, stay time.Duration) {
	f.caption = caption
	for range times {
		f.Press(key)
		time.Sleep(300 * time.Millisecond) // only a recording waits for the clock
		f.shoot(stay)
	}
}

func (f *film) shoot(stay time.Duration) {
	f.Emulator(func(e *vt.Emulator) { f.frames = append(f.frames, paint(f.t, e, f.caption)) })
	f.delays = append(f.delays, 0)
	f.hold(stay)
}

func (f *film) hold(stay time.Duration) { f.delays[len(f.delays)-1] += int(stay.Milliseconds() / 10) }

// encode keeps of each frame only the pixels that changed.
func (f *film) encode() []byte {
	palette, nearest := f.palette(), map[color.RGBA]uint8{}
	all := gif.GIF{Delay: f.delays}
	for i, frame := range f.frames {
		changes := image.NewPaletted(frame.Bounds(), palette)
		for at := range changes.Pix {
			c := pixel(frame, at)
			if i > 0 && c == pixel(f.frames[i-1], at) {
				continue
			}
			if nearest[c] == 0 {
				nearest[c] = uint8(1 + palette[1:].Index(c))
			}
			changes.Pix[at] = nearest[c]
		}
		all.Image = append(all.Image, changes)
	}
	var encoded bytes.Buffer
	if err := gif.EncodeAll(&encoded, &all); err != nil {
		f.t.Fatal(err)
	}
	return encoded.Bytes()
}

// palette is transparency, then the commonest colours that are not close to a commoner one.
func (f *film) palette() color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range f.frames {
		for at := range len(frame.Pix) / 4 {
			counts[pixel(frame, at)]++
		}
	}
	const size, exact, closeBy = 128, 24, 24
	palette, taken := color.Palette{color.Transparent}, map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		rough := color.RGBA{R: c.R / closeBy, G: c.G / closeBy, B: c.B / closeBy}
		if len(palette) < exact || len(palette) < size && !taken[rough] {
			palette, taken[rough] = append(palette, c), true
		}
	}
	return palette
}

func pixel(frame *image.RGBA, at int) color.RGBA {
	return color.RGBA{frame.Pix[4*at], frame.Pix[4*at+1], frame.Pix[4*at+2], 0xff}
}
