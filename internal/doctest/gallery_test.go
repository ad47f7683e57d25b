package doctest

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"golang.org/x/image/draw"

	"rhoscope/internal/termtest"
	"rhoscope/model/parts/labtest"
)

var redraw = flag.Bool("pictures", false, "redraw the gallery's pictures")

var galleryEntry = regexp.MustCompile("(?s)\\(gallery/([\\w.-]+)\\.png\\).*?```sh\nrhoscope (.*?)\n```")

func TestGalleryCommandsRun(t *testing.T) {
	labtest.Long(t)
	program, err := termtest.Build(t.TempDir())
	text, errToo := os.ReadFile("../../docs/gallery.md")
	stored, _ := filepath.Glob("../../docs/gallery/*")
	entries := galleryEntry.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1)
	if err = cmp.Or(err, errToo); err != nil || len(entries) != bytes.Count(text, []byte("```sh")) || len(entries) != len(stored) && !*redraw {
		t.Fatalf("%d commands with a picture, and %d pictures: %v", len(entries), len(stored), err)
	}
	for _, entry := range entries {
		t.Run(entry[1], func(t *testing.T) {
			t.Parallel()
			run := func(line, name string) []byte {
				words, err := shellquote.Split(line)
				cmd := exec.Command(program, words...)
				cmd.Dir = t.TempDir()
				said, failure := cmd.CombinedOutput()
				file, missing := os.ReadFile(filepath.Join(cmd.Dir, name))
				if err = cmp.Or(err, failure, missing); err != nil || len(said) > 0 {
					t.Fatalf("%v: %s", err, said)
				}
				return file
			}
			if pdf := run(entry[2], entry[1]+".pdf"); !bytes.Contains(pdf, []byte("/MediaBox [0 0 237.60 ")) {
				t.Error("the page is not 3.3 inches wide")
			}
			if *redraw {
				storeSmall(t, run(strings.TrimSuffix(entry[2], "pdf")+"png", entry[1]+".png"), "../../docs/gallery/"+entry[1]+".png")
			}
		})
	}
}

// storeSmall stores a picture at half its size, in its commonest colours.
func storeSmall(t *testing.T, file []byte, path string) {
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	small := image.NewRGBA(image.Rectangle{Max: large.Bounds().Max.Div(2)})
	draw.CatmullRom.Scale(small, small.Rect, large, large.Bounds(), draw.Src, nil)
	counts := map[uint32]int{}
	for pixel := range slices.Chunk(small.Pix, 4) {
		counts[uint32(pixel[0]|15)<<16|uint32(pixel[1]|15)<<8|uint32(pixel[2]|15)]++
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var palette color.Palette
	for _, c := range common[:min(len(common), 96)] {
		palette = append(palette, color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff})
	}
	reduced := image.NewPaletted(small.Rect, palette)
	draw.Draw(reduced, small.Rect, small, image.Point{}, draw.Src)
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, reduced)
	if err = cmp.Or(err, os.WriteFile(path, out.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}
