package tui

import (
	"flag"
	"image"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

var (
	seed  = flag.Uint64("seed", 0, "seed of the random use")
	moves = flag.Int("moves", 150, "random moves in each lab")
)

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		*moves /= 5
	}
	m.Run()
}

// monkey uses an explorer at random, and looks at every frame.
type monkey struct {
	*explorer
	t      *testing.T
	random *rand.Rand
}

func newMonkey(t *testing.T, start model.State, seed uint64) monkey {
	return monkeyWith(t, Options{Start: start}, seed)
}

func monkeyWith(t *testing.T, options Options, seed uint64) monkey {
	options.Tasks, options.Host, options.Glyphs = task.Alone(), model.NoFiles{}, canvas.Glyphs(seed%3)
	m := monkey{newExplorer(t.Context(), options), t, rand.New(rand.NewPCG(seed, 1))}
	t.Cleanup(m.stopWatching)
	m.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return m
}

var brokenText = regexp.MustCompile(`NaN|\bInf\b|%!|internal error`)

func (m monkey) send(msg tea.Msg) {
	m.t.Helper()
	m.Update(msg)
	screen := ansi.Strip(m.view.Content)
	lines := strings.Split(screen, "\n")
	unfit := func(line string) bool {
		return ansi.StringWidth(line) > m.look.size.X || strings.ContainsFunc(line, func(r rune) bool {
			return unicode.IsControl(r) || m.Glyphs == canvas.ASCII && r > unicode.MaxASCII
		})
	}
	if len(lines) != max(m.look.size.Y, 1) || slices.ContainsFunc(lines, unfit) || brokenText.MatchString(screen) {
		m.t.Fatalf("after %v, in %v, at %s:\n%s", msg, m.look.size, m.scene.state.Command(), screen)
	}
}

var specialKeys = map[string]tea.Key{
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"enter": {Code: tea.KeyEnter}, "tab": {Code: tea.KeyTab}, "esc": {Code: tea.KeyEscape}, "space": {Code: tea.KeySpace, Text: " "},
	"backspace": {Code: tea.KeyBackspace}, "ctrl+r": {Code: 'r', Mod: tea.ModCtrl},
}

func (m monkey) keys(keys string) {
	m.t.Helper()
	for name := range strings.FieldsSeq(keys) {
		key, special := specialKeys[name]
		if !special {
			key = tea.Key{Code: []rune(name)[0], Text: name}
		}
		m.send(tea.KeyPressMsg(key))
	}
}

func (m monkey) act() {
	scripts := []string{
		"down", "down down down", "up", "left", "right", "H", "L", "L L L L", "H H H H", "m", "M", "n", "N", "p", "p m p L p n p H H p", "P", "u", "ctrl+r", "r",
		"tab", "tab v", "v", "z", "i right down L i", "i", "? down space tab ?", "s", ".", "S", "a", "y", "g", "g v s", "K", "c", "esc", "space", "backspace",
		"enter 0 enter", "enter 1e9 enter", "enter -3 enter", "enter 1/kappa enter", "enter auto enter", "enter tab enter", "t 3 down esc",
		"t tab down esc", "/ down a esc", "E down esc", "; esc", "/", "E", "!", "x", "2 enter", "esc b u u", ">",
	}
	somewhere := func() tea.Mouse {
		return tea.Mouse{X: m.random.IntN(m.look.size.X + 2), Y: m.random.IntN(m.look.size.Y + 2), Button: tea.MouseLeft}
	}
	switch roll := m.random.IntN(20); {
	case roll == 0:
		size := []image.Point{{80, 24}, {120, 36}, {160, 48}, {116, 24}, {40, 12}, {64, 18}, {200, 36}, {m.random.IntN(130), m.random.IntN(40)}}[m.random.IntN(8)]
		m.send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
	case roll < 4:
		for _, msg := range []tea.Msg{tea.MouseClickMsg(somewhere()), tea.MouseMotionMsg(somewhere()), tea.MouseReleaseMsg(somewhere())} {
			m.send(msg)
		}
	case roll == 4:
		m.send(frameMsg{})
		m.send(resultsMsg{})
	default:
		m.keys(scripts[m.random.IntN(len(scripts))])
	}
}

// land puts a state on a screen of a usual size, whatever earlier moves have left there.
func (m monkey) land(st model.State) {
	m.t.Helper()
	m.scene.overlays = nil
	m.scene.cancelErrand()
	m.scene.change(st)
	size := []image.Point{{80, 24}, {120, 36}, {160, 48}}[m.random.IntN(3)]
	m.send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
}

// watch looks at each frame until the focused pane is finished. Random moves alone seldom wait that long.
func (m monkey) watch() {
	m.t.Helper()
	for m.panes[m.scene.state.Pane].pending != nil {
		<-m.scene.wake
		m.send(resultsMsg{})
	}
}

func TestRandomUseOfEveryLab(t *testing.T) {
	for i, lab := range labs.All {
		t.Run(lab.Name, func(t *testing.T) {
			m := newMonkey(t, model.Open(lab.Default()), uint64(i)+*seed)
			for range *moves {
				m.act()
			}
		})
	}
}

// TestRandomUseFarFromTheDefaults starts where random keys seldom lead, from each figure in turn and beside several pins.
func TestRandomUseFarFromTheDefaults(t *testing.T) {
	files := map[string]string{"counts.csv": "eigenvalue,weight\n1,3\n2,40\n30,2\n", "density.csv": "eigenvalue,weight\n1,0.25\n2,0.5\n30,0.25\n"}
	for i, start := range []struct{ lab, knob, text string }{
		{"momentum", "data", "synthetic"}, {"tradeoff", "data", "synthetic"}, {"simulate", "data", "synthetic"},
		{"momentum", "noise", "minibatch"}, {"tradeoff", "noise", "minibatch"}, {"simulate", "noise", "minibatch"},
		{"momentum", "hessian", "density.csv"}, {"flow", "hessian", "density.csv"}, {"tradeoff", "hessian", "counts.csv"}, {"simulate", "hessian", "counts.csv"},
		{"tradeoff", "functions", "smooth"}, {"certify", "method", "heavy-ball"}, {"momentum", "method", "nesterov"},
	} {
		if testing.Short() && i%4 > 0 {
			continue
		}
		t.Run(start.lab+" "+start.text, func(t *testing.T) {
			lab, a := labs.Named(start.lab), model.Assignment{Knob: start.knob, Text: start.text}
			if text, isFile := files[a.Text]; isFile {
				a.Data, _ = lab.Knob(a.Knob).Load(t.Context(), a.Text, strings.NewReader(text), nil)
			}
			s, err := lab.Default().Parse(labtest.Work(t), a)
			if err != nil {
				t.Fatal(err)
			}
			m := newMonkey(t, model.Open(s), uint64(i)+*seed)
			for pane := range lab.Panes {
				for _, name := range s.ViewsOf(pane) {
					st, err := model.Open(s).Show(name)
					if err != nil {
						t.Fatal(err)
					}
					m.land(st)
					m.watch()
					m.keys("p right p right")
					if shown := m.panes[pane].question; shown.name != name || shown.pins.Count() != 2 {
						t.Fatalf("%s is not drawn beside two pins:\n%s", name, m.screen())
					}
					for range 1 + *moves/40 {
						m.act()
					}
				}
			}
		})
	}
}

func TestRandomUseOfEveryWalkthrough(t *testing.T) {
	for i, wt := range walkthrough.Builtin().Search("") {
		if testing.Short() && i%8 > 0 {
			continue
		}
		t.Run(wt.ID, func(t *testing.T) {
			m := newMonkey(t, model.Open(labs.All[0].Default()), uint64(i)+*seed)
			m.Export = func(io.Writer, string, figure.Figure, string) error { return nil } // one who can write has the notes
			for step := range wt.Steps {
				st, err := wt.State(task.Alone().Work(t.Context(), nil), step)
				if err != nil {
					t.Fatal(err)
				}
				m.land(st)
				if m.scene.covered() {
					m.keys("1 enter")
				}
				if hasErrata(m.explorer) {
					m.keys("E space esc")
				}
				if hasNotes(m.explorer) {
					m.keys("; space esc")
				}
				for range 1 + *moves/50 {
					m.act()
				}
			}
		})
	}
}

func TestEveryKnobAtBothEnds(t *testing.T) {
	labtest.Long(t)
	for _, lab := range labs.All {
		t.Run(lab.Name, func(t *testing.T) {
			m := newMonkey(t, model.Open(lab.Default()), 0)
			for _, k := range lab.Knobs {
				for _, end := range []float64{k.Min, k.Max} {
					if !k.Numeric() {
						break
					}
					s, err := lab.Default().Slide(k.Name, end)
					if err != nil && !model.IsBadInput(err) {
						t.Fatal(err)
					}
					m.scene.change(m.scene.state.With(s))
					m.keys("v tab v tab v tab v tab v tab")
				}
			}
		})
	}
}

func TestNoTwoBindingsShareAKey(t *testing.T) {
	for _, lab := range labs.All {
		m := newMonkey(t, model.Open(lab.Default()), 0)
		for _, id := range []string{"", "start"} {
			m.scene.state.Walkthrough = id
			m.checkBindings()
		}
	}
}

func (m monkey) checkBindings() {
	seen := map[string]bool{}
	for _, b := range m.bindings {
		for _, key := range b.keys {
			if seen[key] {
				m.t.Fatalf("%s is bound twice in %s", key, m.scene.state.Lab().Name)
			}
			seen[key] = true
		}
	}
}

// BenchmarkFrame is the explorer's own share of a nudge: from the key to the text of the screen.
func BenchmarkFrame(b *testing.B) {
	for _, lab := range labs.All {
		b.Run(lab.Name, func(b *testing.B) {
			e := newExplorer(b.Context(), Options{Tasks: task.Alone(), Start: model.Open(lab.Default())})
			defer e.stopWatching()
			e.Update(tea.WindowSizeMsg{Width: 160, Height: 48})
			for i := 0; b.Loop(); i++ {
				e.Update(tea.KeyPressMsg{Code: []rune{tea.KeyRight, tea.KeyLeft}[i/7%2]})
			}
		})
	}
}
