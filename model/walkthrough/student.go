package walkthrough

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rhoscope/model"
)

const maxName = 80 // characters

// StudentName tidies a name as it was typed, so that spacing and the encoding of accents make no difference.
func StudentName(typed string) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(typed), " "))
	switch {
	case name == "":
		return "", model.BadInput("", "the student's name is empty")
	case utf8.RuneCountInString(name) > maxName:
		return "", model.BadInput("", "a student's name may have at most %d characters", maxName)
	case model.Printable(name) != name:
		return "", model.BadInput("", "a student's name cannot hold control codes")
	}
	return name, nil
}

// For returns the walkthrough with a student's own numbers. The name is one from StudentName.
// The numbers depend on it and on each knob's name and range, and on nothing else: marks rest on that.
func (wt *Walkthrough) For(student string) *Walkthrough {
	return wt.drawnAt(func(knob string) float64 {
		sum := sha256.Sum256([]byte(student + "\x00" + knob))
		return float64(binary.BigEndian.Uint64(sum[:])>>11) / (1 << 53)
	})
}

func (wt *Walkthrough) drawnAt(place func(knob string) float64) *Walkthrough {
	own := *wt
	own.place = place
	return &own
}

// Varied names the knobs that hold a student's own numbers at a step. There are none before For.
func (wt *Walkthrough) Varied(step int) []string {
	if wt.place == nil {
		return nil
	}
	own, lab := map[string]bool{}, wt.Steps[step].lab
	for _, s := range wt.Steps[:step+1] {
		if s.reset {
			clear(own)
		}
		for _, a := range s.set {
			delete(own, a.Knob)
		}
		for _, name := range s.vary.Knobs() {
			own[name] = true
		}
	}
	var names []string
	for _, name := range lab.KnobNames() {
		if own[name] {
			names = append(names, name)
		}
	}
	return names
}
