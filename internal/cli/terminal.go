package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"

	"rhoscope/tui/canvas"
)

// variable returns the first of some environment variables that is not empty.
func (env *Env) variable(names ...string) string {
	for _, name := range names {
		for _, entry := range slices.Backward(env.Environ) {
			if value, is := strings.CutPrefix(entry, name+"="); is && value != "" {
				return value
			}
		}
	}
	return ""
}

// dumb reports a terminal that cannot move its cursor.
func (env *Env) dumb() bool {
	kind := env.variable("TERM")
	return strings.HasPrefix(kind, "dumb") || kind == "unknown"
}

// canExplore reports whether there is a screen for the explorer. If one is ruled out only by its kind, it says so.
func (env *Env) canExplore() bool {
	if env.Terminal != nil && env.dumb() {
		env.note("The explorer needs a terminal that can move its cursor, and TERM is " + env.variable("TERM") + ".")
	}
	return env.Terminal != nil && !env.dumb()
}

// glyphs are those that the locale can show. No locale at all is usual in containers, on Windows and over
// SSH, whose terminals speak UTF-8.
func (env *Env) glyphs() canvas.Glyphs {
	locale := strings.ToLower(env.variable("LC_ALL", "LC_CTYPE", "LANG"))
	if locale == "" || strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8") {
		return canvas.Braille
	}
	return canvas.ASCII
}

// suitTerminal applies the environment's rules, which are the same for a client of a server.
func (env *Env) suitTerminal() {
	if env.variable("NO_COLOR") != "" { // any value counts, but the libraries want a boolean
		env.Environ = append(slices.Clip(env.Environ), "NO_COLOR=1")
	}
	if env.Terminal != nil && env.glyphs() == canvas.ASCII {
		env.Stdout = spelling{env.Stdout}
	}
	if env.Progress && env.glyphs() == canvas.ASCII {
		env.Stderr = spelling{env.Stderr}
	}
}

// spelling writes text in ASCII. Each write must hold whole characters.
type spelling struct{ io.Writer }

func (s spelling) Write(text []byte) (int, error) {
	if _, err := io.WriteString(s.Writer, canvas.ASCII.Spell(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}

// thriftyTerminal is a terminal that is written to through a Thrift.
type thriftyTerminal struct {
	term.File
	thrift *canvas.Thrift
}

func (t thriftyTerminal) Write(frame []byte) (int, error) { return t.thrift.Write(frame) }
