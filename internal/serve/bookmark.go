package serve

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"rhoscope/model"
	"rhoscope/tui"
)

// bookmark is a step of a walkthrough, for someone who wants to open it again. The zero bookmark is none.
type bookmark struct {
	words  string // of the command line, quoted for a shell
	inFile bool
	served bool // a client can open it
}

func (c *class) bookmarkOf(shown tui.Shown) bookmark {
	wt := shown.Walkthrough
	if wt == nil {
		return bookmark{}
	}
	name := filepath.Base(wt.ID) // the lecturer's folders are no use to a student
	served := wt.File == "" || slices.Contains(c.offered, name)
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	return bookmark{model.Printable(shellquote.Join("tour", name, "--step", strconv.Itoa(shown.State.Step+1))), wt.File != "", served}
}

// overSSH is the command that opens it on the server, or "".
func (b bookmark) overSSH(connect func(words ...string) string) string {
	switch {
	case !b.served:
		return ""
	case strings.ContainsAny(b.words, `'\`): // ssh removes one layer of quotes
		return connect(shellquote.Join(b.words))
	}
	return connect(b.words)
}

// advice tells a student who leaves how to open it: on the server too, unless that is closing.
func (b bookmark) advice(connect func(words ...string) string, closing bool) string {
	if b.words == "" {
		return ""
	}
	text := "This reopens the walkthrough at that step"
	if b.inFile {
		text += ", once you have the lecturer's file"
	}
	text += ":\n  rhoscope " + b.words + "\n"
	if b.served && !closing {
		text += "Or on this server:\n  " + b.overSSH(connect) + "\n"
	}
	return text
}
