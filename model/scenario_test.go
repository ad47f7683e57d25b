package model_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/labs/momentum"
	"rhoscope/model/task"
)

func init() { _ = flag.Set("rapid.seed", "1") } // -rapid.seed=0 draws a fresh one

func assignments(flags string) []model.Assignment {
	var all []model.Assignment
	for pair := range strings.FieldsSeq(flags) {
		knob, text, _ := strings.Cut(pair, "=")
		all = append(all, model.Assignment{Knob: knob, Text: text})
	}
	return all
}

func parsed(t *testing.T, flags string) model.Scenario {
	t.Helper()
	s, err := momentum.Lab.Default().Parse(task.Alone().Work(t.Context(), nil), assignments(flags)...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseNamesTheCause(t *testing.T) {
	for flags, want := range map[string]string{
		"kappa=0.5":                    "kappa: must be a number from 1 to 1e12, not 0.5",
		"kappa=1e999":                  "kappa: must be a number from 1 to 1e12, not 1e999",
		"n=2.5":                        "n: must be a whole number from 2 to 1e9, not 2.5",
		"n=1e8":                        "n: must be from 2 to 1e7 when every eigenvalue is distinct",
		"alpha=0":                      "alpha: must be a positive number",
		"alpha=1/kapa":                 `alpha: unknown name "kapa": did you mean kappa?`,
		"beta=NaN":                     "beta: must be any finite number; what was given is not a number",
		"beta=0,9":                     `beta: "0,9" is not a number`,
		"method=nestrov":               `method: there is no "nestrov": did you mean nesterov?`,
		"kapa=3":                       "did you mean kappa?",
		"spectrum=toeplitz kappa=3":    "kappa: has no effect beside --spectrum toeplitz",
		"ts=9":                         "ts: has no effect while method is gradient: choose another --method",
		"ridge=1":                      "ridge: has no effect without --hessian",
		"method=nesterov-family ts=14": "to 13 (the settling times of nesterov-family at κ = 25), not 14",
	} {
		_, err := momentum.Lab.Default().Parse(task.Alone().Work(t.Context(), nil), assignments(flags)...)
		if !model.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", flags, err, want)
		}
	}
}

func TestFormulasSeeTheOtherFlagsInAnyOrder(t *testing.T) {
	s := parsed(t, "alpha=1/L beta=1-sqrt(alpha*m) L=4 kappa=100")
	if alpha, beta := s.Number("alpha"), s.Number("beta"); alpha != 0.25 || beta != 0.9 {
		t.Fatalf("α = %v, β = %v", alpha, beta)
	}
}

func TestTheLaterSettingWins(t *testing.T) {
	w := task.Alone().Work(t.Context(), nil)
	s, err := parsed(t, "spectrum=toeplitz method=nesterov-family ts=20").Apply(w, assignments("kappa=9")...)
	if err != nil || s.Text("spectrum") != "geometric" || s.Number("kappa") != 9 || s.Number("ts") != 5 {
		t.Fatalf("%s, %v", s.Caption(), err)
	}
}

func TestANudgeFreezesTheMethodButKeepsGammaTied(t *testing.T) {
	st, _ := model.Open(parsed(t, "method=nesterov")).Nudge("beta", 1)
	alpha := st.Scenario.Number("alpha")
	st, _ = st.Nudge("kappa", 10)
	if s := st.Scenario; s.Text("method") != "custom" || s.Number("alpha") != alpha || s.Number("gamma") != s.Number("beta") || s.Number("kappa") != 250 {
		t.Fatal(s.Caption())
	}
	st, _ = st.Nudge("gamma", 1)
	gamma := st.Scenario.Number("gamma")
	st, _ = st.Nudge("beta", 1)
	if st.Scenario.Number("gamma") != gamma {
		t.Fatal("γ followed β after it was moved")
	}
}

func TestSettingsFollowOnlyWhereTheyMeanTheSame(t *testing.T) {
	flow := model.Open(parsed(t, "kappa=400 beta=0.3")).Switch(labs.Named("flow"))
	if flow.Scenario.Number("kappa") != 400 || flow.Scenario.IsSet("beta") {
		t.Fatal(flow.Scenario.Caption())
	}
	if back := flow.Switch(momentum.Lab); back.Scenario.Number("beta") != 0.3 {
		t.Fatal(back.Scenario.Caption())
	}
}

func TestACustomMethodFollowsWhole(t *testing.T) {
	start := model.Open(parsed(t, "beta=0.5"))
	alpha := start.Scenario.Number("alpha")
	if s := start.Switch(labs.Named("certify")).Scenario; s.Number("alpha") != alpha || s.Number("gamma") != 0 {
		t.Fatal(s.Caption())
	}
	network := start.Switch(labs.Named("flow")).Switch(labs.Named("network"))
	if got := network.Scenario.Number("alpha"); math.Abs(8*got-alpha) > 1e-14 { // the default torus has L = 8
		t.Fatalf("α = %v", got)
	}
	if back := network.Switch(momentum.Lab).Scenario.Number("alpha"); math.Abs(back-alpha) > 1e-14 {
		t.Fatalf("α came back as %v", back)
	}
}

// wander nudges random knobs of a state.
func wander(t *rapid.T, st model.State) model.State {
	for range rapid.IntRange(0, 8).Draw(t, "nudges") {
		k := rapid.SampledFrom(st.Scenario.Visible()).Draw(t, "knob")
		st, _ = st.Nudge(k.Name, rapid.SampledFrom([]int{-10, -1, 1, 10}).Draw(t, "steps"))
	}
	return st
}

func anyState(t *rapid.T) model.State {
	return wander(t, model.Open(labs.Named(rapid.SampledFrom(labs.Names()).Draw(t, "lab")).Default()))
}

func TestTheOppositeNudgeReturnsExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		st := anyState(t)
		k, by := rapid.SampledFrom(st.Scenario.Visible()).Draw(t, "knob"), rapid.SampledFrom([]int{-1, 1}).Draw(t, "by")
		there, err := st.With(st.Scenario).Nudge(k.Name, by)
		if back, _ := there.Nudge(k.Name, -by); k.Numeric() && err == nil && back.Scenario != st.Scenario {
			t.Fatalf("%s became %s", st.Scenario.Caption(), back.Scenario.Caption())
		}
	})
}

func TestFlagsReproduceAScenarioAndItsPin(t *testing.T) {
	w := task.Alone().Work(t.Context(), nil)
	same := func(t *rapid.T, got, want model.Scenario) {
		for _, k := range want.Visible() {
			if got.Shown(k.Name) != want.Shown(k.Name) || math.Abs(got.Number(k.Name)-want.Number(k.Name)) > 0 {
				t.Fatalf("%s, want %s", got.Caption(), want.Caption())
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		pin := anyState(t)
		scenario := wander(t, pin).Scenario
		again, err := scenario.Lab().Default().Parse(w, scenario.Assignments()...)
		if err != nil {
			t.Fatal(err)
		}
		same(t, again, scenario)
		if again, err = again.Change(w, scenario.ChangesTo(pin.Scenario)...); err != nil {
			t.Fatal(err)
		}
		same(t, again, pin.Scenario)
	})
}
