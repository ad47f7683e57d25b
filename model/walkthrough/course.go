package walkthrough

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"rhoscope/presets"
)

// Part is a stretch of the teaching order.
type Part struct {
	Title        string
	Walkthroughs []string
}

// readPreset decodes one of the course's own files.
func readPreset[T any](name string) (content T, err error) {
	data, err := presets.Files.ReadFile(name)
	if err == nil {
		err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&content)
	}
	if err != nil {
		return content, fmt.Errorf("presets/%s: %w", name, err)
	}
	return content, nil
}

// PartOf is a walkthrough's heading in the teaching order.
func (lib *Library) PartOf(wt *Walkthrough) string {
	for _, part := range lib.parts {
		if slices.Contains(part.Walkthroughs, wt.ID) {
			return part.Title
		}
	}
	if wt.File != "" {
		return wt.Chapter
	}
	return "More"
}

func (lib *Library) path() []string {
	var ids []string
	for _, part := range lib.parts {
		ids = append(ids, part.Walkthroughs...)
	}
	return ids
}

// InTeachingOrder sorts walkthroughs along the path, with users' own before it and the others after it.
func (lib *Library) InTeachingOrder(some []*Walkthrough) []*Walkthrough {
	path := lib.path()
	place := func(wt *Walkthrough) int {
		if at := slices.Index(path, wt.ID); at >= 0 || wt.File != "" {
			return at
		}
		return len(path)
	}
	return slices.SortedStableFunc(slices.Values(some), func(a, b *Walkthrough) int { return place(a) - place(b) })
}

// After names what to read after a walkthrough: what it names itself, or else the next on the path, or "".
func (lib *Library) After(wt *Walkthrough) string {
	path := lib.path()
	if at := slices.Index(path, wt.ID); wt.Next == "" && at >= 0 && at+1 < len(path) {
		return path[at+1]
	}
	return wt.Next
}
