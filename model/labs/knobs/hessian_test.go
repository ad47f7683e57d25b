package knobs_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs/knobs"
	"rhoscope/model/labs/momentum"
)

func TestANegativeEigenvalueGetsARemedyThatWorks(t *testing.T) {
	for eigenvalues, remedy := range map[string]string{"-3e-7 0.5 2": "flat-below", "-0.1 0.5 2": "ridge"} {
		data, err := knobs.Hessian.Load(t.Context(), "h.txt", strings.NewReader(strings.ReplaceAll(eigenvalues, " ", "\n")), func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		s := momentum.Lab.Default().With("hessian", model.Setting{Text: "h.txt", Data: data})
		_, err = s.Pose()
		advice := regexp.MustCompile(`--` + remedy + ` (?:above )?(\S+)`).FindStringSubmatch(fmt.Sprint(err))
		if advice == nil {
			t.Fatalf("%s: got %v", eigenvalues, err)
		}
		value, _ := strconv.ParseFloat(advice[1], 64)
		if _, err := s.With(remedy, model.Number(value*1.001)).Pose(); err != nil {
			t.Errorf("%s with %s: %v", eigenvalues, advice[0], err)
		}
	}
}
