package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

var lectures = caseFiles{
	"true.toml":  "title = 'Limit'\n[[step]]\nset = { kappa = 9 }\ncheck = ['settling_time >= 2']",
	"false.toml": "[[step]]\n[[step.check]]\nclaim = 'settling_time < 20'\nover = { kappa = [100] }",
	"typo.toml":  "[[step]]\ncheck = ['rhoo < 1']",
}

func TestVerifyExitStatus(t *testing.T) {
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"true.toml lem-3.2", exitDone, "Tₛ ≥ 2: 5 ≥ 2 (holds"},
		{"false.toml", exitFailed, "false.toml:3 failed at a random point\n            rhoscope momentum --kappa 100\n"},
		{"true.toml typo.toml", exitBadInput, `typo.toml:2: unknown name "rhoo": did you mean rho?`},
		{"thm3.2", exitBadInput, "did you mean thm-3.2?"},
		{"none.toml", exitBadInput, "does not exist"},
	} {
		status, stdout, stderr := runWith(t, lectures, strings.Fields("verify "+c.args)...)
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%s: exit %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}

func TestVerifyJSON(t *testing.T) {
	_, stdout, _ := runWith(t, lectures, "verify", "--json", "true.toml", "false.toml", "cor-3.1")
	var got []struct {
		ID, Title string
		Passed    bool
		Checks    []struct {
			Claim       string
			Left, Right float64
			Passed      bool
		}
	}
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || len(got) != 3 {
		t.Fatalf("%v: %s", err, stdout)
	}
	if first := got[0].Checks[0]; !got[0].Passed || got[0].Title != "Limit" || first.Claim != "settling_time >= 2" || first.Left != 5 || first.Right != 2 {
		t.Errorf("got %+v", got[0])
	}
	if got[1].Passed || got[1].Checks[0].Passed || got[1].Checks[0].Left != 50.5 || got[2].ID != "cor-3.1" || !got[2].Passed {
		t.Errorf("got %+v", got[1:])
	}
}
