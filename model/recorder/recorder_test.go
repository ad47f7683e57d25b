package recorder

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

// TestRecordedLectureReplays plays with the keys at random in every lab, and records as it goes.
func TestRecordedLectureReplays(t *testing.T) {
	random, host := rand.New(rand.NewPCG(1, 2)), walktest.Folder{}
	st := model.Open(labs.All[0].Default())
	recorder := New(host)
	var played []model.State
	for range 60 {
		for range 4 {
			switch random.IntN(12) {
			case 0:
				st = st.Switch(labs.All[random.IntN(len(labs.All))])
			case 1:
				st, _ = st.TogglePin()
			case 2:
				st = st.Focus(1).NextView()
			case 3:
				st = st.With(st.Scenario.Reset())
			default:
				st = st.Choose(random.IntN(9))
				st, _ = st.Nudge(st.Knob, random.IntN(7)-3)
			}
		}
		before := host["talk.toml"]
		if _, err := recorder.Record(labtest.Work(t), "talk.toml", st); err != nil || !strings.HasPrefix(host["talk.toml"], before) {
			t.Fatalf("%s: %v", st.Command(), err)
		}
		played = append(played, st)
	}
	wt, err := walkthrough.Read(labtest.Work(t), host, "talk.toml")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range played {
		if got := walktest.MustState(t, wt, i); got.Command() != want.Command() || got.Knob != want.Knob || got.Playing != want.Playing {
			t.Errorf("step %d\n got %s\nwant %s", i+1, got.Command(), want.Command())
		}
	}
}

func TestRecordKeepsTheFile(t *testing.T) {
	s, _ := labtest.Parse(t, labs.All[0], "kappa=1e6 beta=0.123456789012345")
	for old, loads := range map[string]bool{
		"":                                  true,
		"# notes":                           true,
		"title = 'Mine'\r\n":                true,
		"\ufeff[[step]]\nset.n = 3 # why":   true,
		"[[step]]\nchek = 'a mistake'\n":    false,
		"step = [{ text = 'inline' }]\n":    false,
		"not a walkthrough, but my notes\n": false,
	} {
		host := walktest.Folder{"my.toml": old}
		_, err := New(host).Record(labtest.Work(t), "my.toml", model.Open(s))
		saved := host["my.toml"]
		if (err == nil) != loads || !strings.HasPrefix(saved, old) || !loads && saved != old {
			t.Fatalf("%q became %q: %v", old, saved, err)
		}
		if strings.Contains(old, "\r") && strings.Count(saved, "\n") != strings.Count(saved, "\r\n") {
			t.Errorf("mixed line ends: %q", saved)
		}
		if loads && !walktest.MustState(t, walktest.MustRead(t, saved), 1000).Scenario.Equal(s) {
			t.Errorf("%q replays another scenario", saved)
		}
	}
}

func TestRecordNamesDataFilesFromItsFolder(t *testing.T) {
	w, lab, host := labtest.Work(t), labs.All[0], walktest.Folder{"data/h.csv": "1\n2\n8\n"}
	assignments, err := lab.Load(w, host, []model.Assignment{{Knob: "hessian", Text: "data/h.csv"}})
	if err != nil {
		t.Fatal(err)
	}
	s, _ := lab.Default().Parse(w, assignments...)
	if _, err := New(host).Record(labtest.Work(t), "talks/my.toml", model.Open(s)); err != nil || !strings.Contains(host["talks/my.toml"], `"../data/h.csv"`) {
		t.Errorf("%s: %v", host["talks/my.toml"], err)
	}
}

func TestAFileNamedLikeAChoiceStaysAFile(t *testing.T) {
	w, lab, host := labtest.Work(t), labs.Named("lqr"), walktest.Folder{"./pendula": `{"A": -1, "B": 1}`}
	assignments, err := lab.Load(w, host, []model.Assignment{{Knob: "plant", Text: "./pendula"}})
	if err != nil {
		t.Fatal(err)
	}
	s, _ := lab.Default().Parse(w, assignments...)
	if _, err := New(host).Record(w, "my.toml", model.Open(s)); err != nil {
		t.Fatal(err)
	}
	if wt, err := walkthrough.Read(w, host, "my.toml"); err != nil || walktest.MustState(t, wt, 0).Scenario.Data("plant") == nil {
		t.Errorf("%s opens the built-in plant, or %v", host["my.toml"], err)
	}
}

// busyFolder counts the readings of each file, and is edited between a reading and the write that follows it.
type busyFolder struct {
	walktest.Folder
	opened map[string]int
	edit   func()
}

func (f busyFolder) Open(name string) (io.ReadCloser, error) {
	f.opened[name]++
	return f.Folder.Open(name)
}

func (f busyFolder) Append(name string, old, more []byte) error {
	f.edit()
	return f.Folder.Append(name, old, more)
}

func TestRecordKeepsEditsAndReadsNoDataAgain(t *testing.T) {
	random, w, lab := rand.New(rand.NewPCG(3, 4)), labtest.Work(t), labs.All[0]
	files, edits := walktest.Folder{"a.csv": "1\n2\n8\n", "b.csv": "1\n50\n"}, 0
	host := busyFolder{files, map[string]int{}, func() {
		if random.IntN(2) == 0 {
			files["my.toml"] = "# an edit\n" + files["my.toml"]
			edits++
		}
	}}
	scenarios := []model.Scenario{lab.Default()}
	for _, name := range []string{"a.csv", "b.csv"} {
		assignments, err := lab.Load(w, host, []model.Assignment{{Knob: "hessian", Text: name}})
		if err != nil {
			t.Fatal(err)
		}
		s, _ := lab.Default().Parse(w, assignments...)
		scenarios = append(scenarios, s)
	}
	recorder := New(host)
	for i := range 30 {
		st := model.Open(scenarios[random.IntN(3)])
		for pin := range random.IntN(model.MaxPins + 1) {
			st.Pins[pin] = model.Labelled{Scenario: scenarios[random.IntN(3)], Label: []string{"", `it's "mine"`}[random.IntN(2)]}
		}
		st, _ = st.Nudge("beta", random.IntN(4))
		if _, err := recorder.Record(w, "my.toml", st); err != nil {
			t.Fatal(err)
		}
		wt, err := walkthrough.Read(w, files, "my.toml")
		if err != nil || len(wt.Steps) != i+1 || walktest.MustState(t, wt, i).Command() != st.Command() {
			t.Fatalf("step %d is not %s: %v\n%s", i+1, st.Command(), err, files["my.toml"])
		}
	}
	if kept := strings.Count(files["my.toml"], "# an edit"); kept != edits || host.opened["a.csv"] != 1 || host.opened["b.csv"] != 1 {
		t.Errorf("%d of %d edits are kept, after these readings: %v", kept, edits, host.opened)
	}
}
