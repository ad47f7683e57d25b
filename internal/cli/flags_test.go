package cli

import (
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rhoscope/model"
	"rhoscope/model/labs/certify"
	"rhoscope/model/parts/labtest"
)

func TestNoFlagDropsAValue(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			values := map[string][2]string{"bool": {"true", "false"}, "duration": {"1s", "2s"}, knobAndValue: {"beta=0", "beta=1"}}[flag.Value.Type()]
			if values[0] == "" {
				values = [2]string{"1", "2"}
			}
			first, second := flag.Value.Set(values[0]), flag.Value.Set(values[1])
			list, isList := flag.Value.(pflag.SliceValue)
			keptBoth := isList && len(list.GetSlice()) == 2
			if first != nil || !model.IsBadInput(second) && !keptBoth {
				t.Errorf("%s --%s twice: %v, then %v", cmd.CommandPath(), flag.Name, first, second)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRoot(&Env{}))
}

func TestUnclearFlagsAreRefused(t *testing.T) {
	for line, refusal := range map[string]string{
		"eval --pin '--kappa 3' --pin '--kappa 4'":                 "",
		"eval" + strings.Repeat(" --pin '--kappa 3'", 6):           "pin: is given 6 times, and 5 is the most",
		"eval --pin '--label two words'":                           `as in --label "two words"`,
		"eval --pin '--kappa 3 --kappa 4'":                         "pin: kappa: is given twice",
		"eval --kappa 3 --kappa 3 --json --json":                   "",
		"eval --kappa 100//4":                                      "//",
		"eval certify --kappa 1000 --alpha 0.94 --beta 0.94":       "--gamma 0",
		"eval certify --beta 0.5 --gamma auto":                     "--gamma 0",
		"sweep certify --beta 0.5 --over kappa=2,3":                "--gamma 0",
		"eval certify --beta 0.5 --gamma 0":                        "",
		"eval certify --beta 0.5 --method nesterov-standard":       "",
		"eval certify --pin '--beta 0.5'":                          "--gamma 0",
		"eval certify --gamma 0 --pin '--beta 0.5'":                "",
		"sweep certify --beta 0.5 --over gamma=0,0.5":              "",
		"sweep certify --beta 0.5 --over method=gradient,nesterov": "",
		"sweep certify --over beta=0,0.5":                          "--gamma 0",
		"sweep certify --gamma 0 --over beta=0,0.5":                "",
	} {
		args, _ := shellquote.Split(line)
		if status, _, stderr := runWith(t, model.NoFiles{}, args...); (status == exitBadInput) != (refusal != "") || !strings.Contains(stderr, refusal) {
			t.Errorf("%s: exit %d, %q; want %q", line, status, stderr, refusal)
		}
	}
}

func TestACopiedCommandOpensTheSameMethod(t *testing.T) {
	settings := []string{"", "beta=0.5", "alpha=0.7", "beta=0.3 gamma=0.1", "beta=0.4 method=heavy-ball"}
	for _, own := range settings {
		for _, pinned := range settings {
			st := model.Open(labtest.Scenario(t, certify.Lab, own))
			st.Pins[0].Scenario = labtest.Scenario(t, certify.Lab, pinned)
			var want strings.Builder
			if err := evaluate(t.Context(), &Env{Stdout: &want}, st, []string{"alpha", "beta", "gamma"}, true); err != nil {
				t.Fatal(err)
			}
			words, _ := shellquote.Split(st.Command() + " --values alpha,beta,gamma --json")
			words[0] = "eval"
			if _, got, stderr := runWith(t, model.NoFiles{}, words...); got != want.String() {
				t.Errorf("%s gives %s%s, want %s", st.Command(), got, stderr, &want)
			}
		}
	}
}
