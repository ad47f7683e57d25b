package presets

import (
	"math/rand/v2"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/labs/labtest"
)

// TestRecordedLectureReplays plays with the keys at random in every lab, and records as it goes.
func TestRecordedLectureReplays(t *testing.T) {
	random, host := rand.New(rand.NewPCG(1, 2)), folder{}
	st := model.Open(labs.All[0].Default())
	var played []model.State
	for range 60 {
		for range 4 {
			switch random.IntN(12) {
			case 0:
				st = st.Switch(labs.All[random.IntN(len(labs.All))])
			case 1:
				st = st.TogglePin()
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
		if err := Record(labtest.Work(t), host, "talk.toml", st); err != nil || !strings.HasPrefix(host["talk.toml"], before) {
			t.Fatalf("%s: %v", st.Command(), err)
		}
		played = append(played, st)
	}
	wt, err := Read(labtest.Work(t), host, "talk.toml")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range played {
		if got := mustState(t, wt, i); got.Command() != want.Command() || got.Knob != want.Knob || got.Playing != want.Playing {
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
		host := folder{"my.toml": old}
		err := Record(labtest.Work(t), host, "my.toml", model.Open(s))
		saved := host["my.toml"]
		if (err == nil) != loads || !strings.HasPrefix(saved, old) || !loads && saved != old {
			t.Fatalf("%q became %q: %v", old, saved, err)
		}
		if strings.Contains(old, "\r") && strings.Count(saved, "\n") != strings.Count(saved, "\r\n") {
			t.Errorf("mixed line ends: %q", saved)
		}
		if loads && !mustState(t, mustRead(t, saved), maxSteps).Scenario.Equal(s) {
			t.Errorf("%q replays another scenario", saved)
		}
	}
}

func TestRecordNamesDataFilesFromItsFolder(t *testing.T) {
	w, lab, host := labtest.Work(t), labs.All[0], folder{"data/h.csv": "1\n2\n8\n"}
	assignments, err := lab.Load(w, host, []model.Assignment{{Knob: "hessian", Text: "data/h.csv"}})
	if err != nil {
		t.Fatal(err)
	}
	s, _ := lab.Default().Parse(w, assignments...)
	if err := Record(labtest.Work(t), host, "talks/my.toml", model.Open(s)); err != nil || !strings.Contains(host["talks/my.toml"], `"../data/h.csv"`) {
		t.Errorf("%s: %v", host["talks/my.toml"], err)
	}
}

func TestAFileNamedLikeAChoiceStaysAFile(t *testing.T) {
	w, lab, host := labtest.Work(t), labs.Named("lqr"), folder{"./pendula": `{"A": -1, "B": 1}`}
	assignments, err := lab.Load(w, host, []model.Assignment{{Knob: "plant", Text: "./pendula"}})
	if err != nil {
		t.Fatal(err)
	}
	s, _ := lab.Default().Parse(w, assignments...)
	if err := Record(w, host, "my.toml", model.Open(s)); err != nil {
		t.Fatal(err)
	}
	if wt, err := Read(w, host, "my.toml"); err != nil || mustState(t, wt, 0).Scenario.Data("plant") == nil {
		t.Errorf("%s opens the built-in plant, or %v", host["my.toml"], err)
	}
}
