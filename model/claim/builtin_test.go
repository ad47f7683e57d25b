package claim_test

import (
	"maps"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func TestEveryCheckCanFail(t *testing.T) {
	labtest.Long(t)
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		var steps []model.Scenario
		for i := range wt.Steps {
			steps = append(steps, walktest.MustState(t, wt, i).Scenario)
		}
		walktest.EachCheck(t, wt, func(c *claim.Check, s model.Scenario) {
			if c.Expect == claim.FailsAsIntended { // verify sees those fail
				return
			}
			for _, comparison := range claim.Toothless(t, c, s, steps) {
				t.Errorf("%s holds whatever the lab computes", comparison)
			}
		})
	})
}

func TestEveryBoundThatIsDrawnIsChecked(t *testing.T) {
	unchecked := map[[2]string]bool{
		{"certify", "J_bound"}: true, {"certify", "J_bound_simple"}: true, {"certify", "rate_bound"}: true, {"certify", "peak_bound"}: true,
		{"certify", "run_bound"}: true, {"primal-dual", "J_bound"}: true, {"tradeoff", "J_max_lower"}: true,
	}
	for _, lab := range labs.All {
		for _, name := range lab.ValueNames() {
			if strings.HasPrefix(name, "drawn_") {
				unchecked[[2]string{lab.Name, name}] = true
			}
		}
	}
	for _, wt := range walkthrough.Builtin().Search("") {
		walktest.EachCheck(t, wt, func(c *claim.Check, s model.Scenario) {
			maps.DeleteFunc(unchecked, func(value [2]string, _ bool) bool {
				return value[0] == s.Lab().Name && (claim.Notices(t, c, s, value[1], 0.1) || claim.Notices(t, c, s, value[1], 10))
			})
		})
	}
	for value := range unchecked {
		t.Errorf("no check notices if %s of the %s lab is ten times too tight", value[1], value[0])
	}
}
