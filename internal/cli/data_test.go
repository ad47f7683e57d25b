package cli

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestACallIsOfferedOnlyWithTheRows(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 1)), "kind,size\n"
	for i := range 80 {
		table += fmt.Sprintf("%s,%.3f\n", []string{"ill", "well"}[i%2], float64(i%2)+random.NormFloat64())
	}
	files := caseFiles{"t.csv": table, "apart.csv": "x,y\n1,0\n2,0\n3,1\n4,1\n", "far.csv": "x,y\n101,1\n102,2.1\n103,2.9\n104,4\n"}
	for args, want := range map[string]string{
		"--data synthetic --batch 8 --steps 50":                            `(?s)# for MSELoss\(\) at batch_size=8, 50 steps\n.*\ntorch\.optim\.SGD\(params, lr=[\d.e-]+, momentum=0\.\d+\)\n$`,
		"--data synthetic --ts 100 --restrict nesterov --ridge 0.01":       `momentum=0\.\d+, nesterov=True, weight_decay=0\.01\)\n$`,
		"--data t.csv --target kind --loss logistic --steps 40":            `(?s)"ill" as 0 and "well" as 1.*excess_loss_simulated +0\.0.*BCEWithLogitsLoss.*SGD`,
		"--noise minibatch --n 3":                                          `normal model, so no PyTorch call is offered: give them with --data\.\n$`,
		"--data synthetic --batch 1 --ts 15":                               `(?s)alpha +none.*# No heavy-ball method was found`,
		"--data synthetic --values J_upper":                                `J_upper +none +# it assumes white noise`,
		"--data far.csv --batch 2":                                         `# With --features standard the best design ends [\d.]+e-\d above the least loss, not 1\.\d+\.\n\n# for MSE`,
		"--data t.csv":                                                     `the column "kind" holds words`,
		"--data apart.csv --loss logistic":                                 `separate the two classes.*--ridge`,
		"--data apart.csv --loss logistic --ridge 0.01 --steps 9":          `weight_decay=0\.01`,
		"--data synthetic --batch 513":                                     `must be from 1 to 512`,
		"--data synthetic --ts 100 --steps 100":                            `has no effect beside`,
		"--data synthetic --restrict any":                                  `take heavy-ball, nesterov or gradient`,
		"--data synthetic --functions smooth":                              `functions: has no effect while noise is minibatch`,
		"--noise minibatch --functions smooth":                             `functions: has no effect beside --noise minibatch`,
		"--batch 8":                                                        `batch: has no effect while noise is iterate`,
		"--data synthetic --noise gradient --values J_upper --sigma 0.001": `J_upper +\d`,
	} {
		if _, out, errs := runWith(t, files, strings.Fields("eval tradeoff "+args)...); !regexp.MustCompile(want).MatchString(out + errs) {
			t.Errorf("%s gives\n%s%s", args, out, errs)
		}
	}
}
