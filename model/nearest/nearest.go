// Package nearest suggests what a mistyped name was meant to be.
package nearest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Name returns the known name that typed most resembles, or "" if there is none to choose from,
// and whether it is close enough to be a slip of the keys.
func Name(typed string, known []string) (name string, isClose bool) {
	name, distance := closest(typed, known)
	return name, 3*distance <= len(typed)+1 && distance < len(name)
}

// Hint ends a message about an unknown name: "did you mean x?" when one is close, else the choices.
func Hint(typed string, known []string) string {
	switch name, isClose := Name(typed, known); {
	case name == "":
		return "there is none to choose from"
	case isClose:
		return fmt.Sprintf("did you mean %s?", name)
	case len(known) > 16:
		return fmt.Sprintf("the nearest is %s", name)
	}
	return "choose from " + strings.Join(known, ", ")
}

func closest(typed string, known []string) (name string, distance int) {
	typed = strings.ToLower(typed[:min(len(typed), 80)])
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		d := levenshtein.ComputeDistance(typed, lower)
		if len(typed) >= 3 && strings.HasPrefix(lower, typed) {
			d = min(d, 1)
		}
		if name == "" || d < distance {
			name, distance = candidate, d
		}
	}
	return name, distance
}
