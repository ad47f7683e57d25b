package claim

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// oneCheck loads a check, given as the keys of its table, for gradient descent at κ = 25.
func oneCheck(t *testing.T, keys string) (*Check, model.Scenario) {
	t.Helper()
	root, err := tomltree.Parse([]byte(`[let]
hb = { method = "heavy-ball" }
wider = { kappa = "4*kappa" }
s = "sqrt(kappa)"
"twice(x)" = "2*x"
[check]
` + keys))
	if err != nil {
		t.Fatal(err)
	}
	var r Reader
	c := r.Check(root.Get("check"), r.Rules(root, RulesFor(labs.All[0])))
	if r.Err != nil {
		t.Fatal(r.Err)
	}
	return c, labs.All[0].Default()
}

func TestOutcomes(t *testing.T) {
	for keys, want := range map[string]string{
		`claim = "settling_time >= (sqrt(kappa) + 1) / 2"`:           "Tₛ ≥ (√κ + 1)/2: 13 ≥ 3 (holds, slack 4.3×)",
		`claim = "hb.settling_time ≥ (s + 1)/2"`:                     "3 ≥ 3 (holds with equality)",
		`claim = "hb.settling_time > 3"`:                             "3 > 3 is false (fails: the sides are equal)",
		`claim = "wider.wider.s == twice(10)"`:                       "20 = 20 (holds exactly)",
		`claim = "1 <= n <= kappa"`:                                  "1 ≤ 20 ≤ 25 (holds, slack 20%)",
		`claim = "21 <= n <= kappa"`:                                 ": 21 ≤ 20 is false (fails",
		"claim = 'n == 21'\ntolerance = 0.1":                         "20 ≈ 21 (holds within",
		`claim = "n <= 19.9999999"`:                                  "20 ≤ 19.9999999 is false (fails, off by",
		"claim = 'n <= 19.9999999'\ntolerance = 1e-6":                "(holds with equality)",
		"claim = 'beta == 1e-20'\nabsolute = 1e-12":                  "(holds to",
		"claim = 'n < 3'\nexpect = 'fails'":                          "20 < 3 is false (fails as intended, off by 6.7×)",
		"claim = 'n < 3'\nwhen = ['stable', 'beta > 0']":             "n < 3 (needs β > 0)",
		"claim = 'n < 3'\nwhen = { momentum = 'beta > 0' }":          "n < 3 (needs momentum)",
		`claim = "method in ['nesterov', 'gradient'] and stable"`:    "yes (holds)",
		`claim = "(n < 3) == (kappa < 3)"`:                           "both no (holds)",
		`claim = "hb.stable == stable"`:                              "both yes (holds)",
		`claim = "stable == 0"`:                                      "yes against no (fails)",
		`claim = "beta == 0"`:                                        "0 = 0 (holds exactly)",
		"claim = 'n < 3'\nwhen = { \"\\u0007\" = 'false' }":          "n < 3 (needs \ufffd)",
		`claim = "sqrt(-n) <= 1"`:                                    "– ≤ 1 (has no value here)",
		"claim = 'Jhat(lambda) < 3'\nfor = { lambda = 'm:L/2' }":     "6.76 < 3 at λ = 0.04 is false (fails",
		"claim = 't != 7'\nfor = { t = '1:100:whole' }":              "at t = 7 is false (fails",
		"claim = 'slope(hb.J_max, kappa, 1e8, 1e10) > 1.499'":        "1.5 > 1.499 (holds",
		"claim = 'bad.J > 0'\nlet = { bad = { kappa = 'kappa/99' }}": "(has no value here)",
	} {
		c, s := oneCheck(t, keys)
		if got := c.Evaluate(labtest.Work(t), s).String(); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestEvaluateDoesNotWait(t *testing.T) {
	c, s := oneCheck(t, "claim = 'big.J_lyapunov > 0'\nlet = { big = { n = 1e7 } }")
	watcher := task.Alone().Watcher(make(chan struct{}, 1))
	defer watcher.Stop()
	var outcome Outcome
	pending, err := watcher.Ask(time.Time{}, func(w *task.Work) { outcome = c.Evaluate(w, s) })
	if outcome.Verdict != Computing || pending == nil || err != nil {
		t.Errorf("%s, pending %v, error %v", outcome, pending, err)
	}
}

func TestVerify(t *testing.T) {
	for keys, want := range map[string]string{
		"claim = 'kappa <= 100'\nover = { kappa = '1:100' }":                           "",
		"claim = 'kappa < 100'\nover = { kappa = '1:100' }":                            "at a random point",
		"claim = 'sqrt(kappa - 2) > 0'\nover = { kappa = '1:100' }":                    "at a random point",
		"claim = 'kappa < 50'\nwhen = 'kappa < 50'\nover = { kappa = '1:100' }":        "",
		"claim = 'kappa < 50'\nwhen = 'kappa < 50'\nover = { kappa = '60:100' }":       "because no random point",
		"claim = 'kappa > 0'\nover = { kappa = '0.1:0.2' }":                            "because no random point",
		"claim = 'kappa < 5'\nwhen = 'kappa < 5'":                                      "at the step's settings",
		"claim = 'kappa < 5'\nwhen = 'kappa < 5'\nexpect = 'outside'":                  "",
		"claim = 'kappa < 50'\nexpect = 'fails'":                                       "at the step's settings, where it should",
		"claim = 'alpha*L <= 1'\nwhen = 'L > 1'\nexpect = 'outside'\nover.L = [2, 30]": "at a random point",
		"claim = 'beta < 0.9'\nover = { beta = '0:1', method = ['gradient'] }":         "at a random point",
	} {
		c, s := oneCheck(t, keys)
		result, err := c.Verify(labtest.Work(t), s, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Failure; !strings.HasPrefix(got, want) || result.Passed() != (want == "") {
			t.Errorf("%s\n got %q, want %q", keys, got, want)
		}
	}
}

func TestHunt(t *testing.T) {
	w := labtest.Work(t)
	// Only β near 4/9 beats this bound, and it takes the best α too.
	c, s := oneCheck(t, "claim = 'settling_time >= 3.6'\nwhen = 'stable'\nover = { beta = '0:1', alpha = '0.1:4' }")
	found, outcome, err := c.Hunt(w, s, s)
	if err != nil || outcome.Verdict != Fails || c.Evaluate(w, found).Left != outcome.Left {
		t.Errorf("%s at %s: %v", outcome, found.Caption(), err)
	}

	c, s = oneCheck(t, "claim = 'n <= kappa + 9'\nwhen = 'beta == 0'\nover = { kappa = '11:1e6:log' }")
	found, outcome, err = c.Hunt(w, s.With("beta", model.Number(0.5)), s)
	if err != nil || outcome.Verdict != Holds || found.Number("kappa") != 11 {
		t.Errorf("from outside the conditions: %s at %s: %v", outcome, found.Caption(), err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := c.Hunt(task.Alone().Work(ctx, nil), s, s); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	c, s = oneCheck(t, "claim = 'n > 0'")
	if _, _, err := c.Hunt(w, s, s); !errors.Is(err, ErrNoRanges) {
		t.Errorf("without ranges: %v", err)
	}
}
