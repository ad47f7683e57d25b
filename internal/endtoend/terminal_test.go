package endtoend

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"rhoscope/internal/termtest"
)

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, leave := range waysOut {
		t.Run(name, func(t *testing.T) {
			p := open(t, 80, 24)
			leave(p)
			if status := p.Exit(); status != 0 || !p.Restored() || !strings.Contains(p.Output(), "\x1b[?1002l") {
				t.Fatalf("exit %d, restored %v", status, p.Restored())
			}
		})
	}
}

var colour = regexp.MustCompile(`\x1b\[([\d;]*;)?[349][0-8](;[\d;]*)?m`)

func TestTheEnvironmentSaysHowToDraw(t *testing.T) {
	for _, c := range []struct {
		variables, flags     string
		screen, colour, utf8 bool
	}{
		{"NO_COLOR= LC_ALL=", "", true, true, true},
		{"NO_COLOR=1", "--glyphs ascii", true, false, false},
		{"NO_COLOR=yes CLICOLOR_FORCE=1", "", true, false, true},
		{"NO_COLOR=0 LANG=", "", true, false, true},
		{"LANG=de_DE.ISO-8859-1", "", true, true, false},
		{"LC_ALL=C", "", true, true, false},
		{"LANG=ja_JP.eucJP LC_CTYPE=ja_JP.utf8", "", true, true, true},
		{"LC_ALL=C", "--glyphs braille", true, true, true},
		{"TERM=dumb COLORTERM=truecolor", "", false, false, true},
		{"TERM=unknown LANG=en_US", "", false, false, false},
	} {
		for _, words := range []string{"momentum", "tour start", "plot"} {
			t.Run(c.variables+" "+words, func(t *testing.T) {
				t.Parallel()
				cmd := command(t, strings.Fields(words+" "+c.flags)...)
				cmd.Env = strings.Fields(c.variables)
				p := termtest.Start(t, 120, 36, cmd)
				screen := c.screen && words != "plot"
				if screen {
					p.WaitFor("help")
					p.Press("p m")
					p.WaitFor("heavy-ball", "pinned")
					p.Press("q")
				}
				status, sent := p.Exit(), p.Output()
				utf8 := strings.ContainsFunc(sent, func(r rune) bool { return r > unicode.MaxASCII })
				if status != 0 || len(sent) < 200 || colour.MatchString(sent) != c.colour || utf8 != c.utf8 || !c.screen && strings.Contains(sent, "\x1b") {
					t.Errorf("exit %d, colour %v, UTF-8 %v: %.300q", status, colour.MatchString(sent), utf8, sent)
				}
			})
		}
	}
}

func TestAPasteThatComesAsKeys(t *testing.T) {
	p := open(t, 160, 48)
	p.Enter(strings.Repeat("0+", 5000) + "0.5")
	p.WaitFor("that is too long", "β 0 ")
	p.Enter(strings.Repeat(" ", 1500) + "0.25")
	p.WaitFor("β 0.25")
	p.Type("t" + strings.Repeat("noise gain ", 900))
	p.WaitFor("search")
	p.Press("esc")
	p.Type(strings.Repeat("zz", 5000) + "m")
	p.WaitFor(append(fourPanes, "method gradient")...)
}

func TestTheCopiedCommandIsLeftOnTheTerminal(t *testing.T) {
	p := open(t, 80, 24, "--kappa", "1234.5678")
	p.Press("y m q")
	p.Exit()
	p.WaitFor("rhoscope momentum --kappa 1234.5678")
}
