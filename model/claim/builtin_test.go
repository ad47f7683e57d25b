package claim_test

import (
	"testing"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func TestEveryCheckCanFail(t *testing.T) {
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		var steps []model.Scenario
		for i := range wt.Steps {
			steps = append(steps, walktest.MustState(t, wt, i).Scenario)
		}
		walktest.EachCheck(t, wt, func(c *claim.Check, s model.Scenario) {
			if c.Expect != claim.FailsAsIntended { // verify sees those fail
				claim.MustHaveTeeth(t, c, s, steps)
			}
		})
	})
}
