package cli

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/kballard/go-shellquote"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
)

func TestFiguresThatCompare(t *testing.T) {
	files := caseFiles{"a/H.csv": "1\n2\n", "b/H.csv": "1\n5\n"}
	const svg, rates = "plot --figure transient --bare --format svg ", "sweep --over kappa=1:1e4:9:log --values settling_time "
	for line, want := range map[string][]string{
		svg + "--method nesterov --pin '--method gradient' --pin '--method heavy-ball'": {">Nesterov: worst start<", ">gradient<", ">heavy-ball<"},
		svg + "--pin '--kappa 9' --pin '--kappa 9' --pin ''":                            {">κ = 9<", ">κ = 9 (2)<", ">κ = 25<"},
		svg + "--beta 0.5 --pin '--beta 0.50001'":                                       {">β = 0.50001<"},
		svg + "--hessian a/H.csv --pin '--hessian b/H.csv'":                             {">a/H.csv: worst start<", ">b/H.csv<"},
		svg + `--label mine --pin '--kappa 9 --label "<b>&\"x"'`:                        {">mine: worst start<", ">&lt;b&gt;&amp;&#34;x<"},
		svg + "--pin '--kappa 9' --legend 'κ = 9=a=b' --xlabel steps --title T":         {">a=b<", ">steps<", ">T<"},
		svg + "--xrange 0:700 --yscale log --yrange 1e-12:":                             {">600<", ">10⁻¹²<"},
		"plot --figure transient --pin '--kappa 9' --pin '--beta 0.5'":                  {"○ ", "■ β = 0.5", "(○ "},
		"eval --values J --json --pin '--kappa 9' --pin '--n 3 --label few'":            {`"pinned":{"lab"`, `"name":"few"}]}`},
		rates + "--over method=gradient,nesterov --format text":                         {"a gradient", "b Nesterov", "settling time Tₛ against"},
		rates + "--over beta=0:0.9:5 --zscale linear --format svg":                      {">momentum β<", "<desc>method custom, "},
		"sweep --over method=gradient,heavy-ball --values settling_time --format text":  {"gradient      13 █"},
		"sweep --over t=0:2:3 --values 'x=x_run(L, t, 1, 1),rho' --alpha 0.5":           {"t,x,rho\n0,1,0.98\n1,1,0.98\n2,0.5,0.98\n"},
	} {
		args, _ := shellquote.Split(line)
		status, stdout, stderr := runWith(t, files, args...)
		for _, text := range want {
			if status != exitDone || !strings.Contains(stdout, text) {
				t.Errorf("%s: exit %d without %q: %s%.2500s", line, status, text, stderr, stdout)
			}
		}
	}
}

// Cells of the whole map, magnified, would show stable methods as diverging, and leave the rest of a wider frame blank.
func TestAMapIsWorkedOutInTheFrameThatIsAskedFor(t *testing.T) {
	for _, name := range []string{"certify --figure map", "momentum --figure rate-map"} {
		for frame, diverges := range map[string]bool{
			"--xrange 1e-4:1e-3 --xscale log --yrange 0.99:0.9999": false,
			"--xrange 0.5:1 --yrange -0.3:0":                       false,
			"--xrange 3:4 --yrange -3:-2":                          true,
			"--yrange -1e300:1e300":                                true,
		} {
			status, stdout, stderr := runWith(t, nil, strings.Fields("plot "+name+" --method heavy-ball --bare "+frame)...)
			if status != exitDone || strings.Contains(stdout, "diverges") != diverges || strings.Contains(stdout, "off the map") {
				t.Errorf("%s %s: exit %d: %s%s", name, frame, status, stderr, stdout)
			}
		}
	}
}

func TestACurveThatIsLeftOutTakesItsMarksAndLabel(t *testing.T) {
	lab := labs.All[slices.IndexFunc(labs.All, func(l *model.Lab) bool { return l.Name == "certify" })]
	f := labtest.Large(t, lab, "", "bounds").Beside(figure.Pin{Name: "pin", Figure: labtest.Large(t, lab, "method=gradient", "bounds")}).Called("own")
	f, err := renamed(f, []string{"simulated=", "thesis=", "Lemma 2.1=", "own: tight=", "pin="})
	if err != nil || len(f.Series) != 1 || f.Series[0].Name != "quadratic" || len(f.Labels) != 0 {
		t.Errorf("%d series are left, and the labels %v: %v", len(f.Series), f.Labels, err)
	}
}

func TestACopiedCommandKeepsItsPins(t *testing.T) {
	opened := func(args []string) model.State {
		flags := &knobFlags{lab: labs.All[0]}
		for i, word := range args {
			if word == "--pin" {
				flags.pins = append(flags.pins, args[i+1])
			}
		}
		st, err := flags.state(labtest.Work(t), model.NoFiles{})
		if err != nil {
			t.Fatal(err)
		}
		return st
	}
	st := opened([]string{"--pin", "--kappa 9", "--pin", `--method nesterov --label "it's $HOME"`, "--pin", "--label=--n"})
	words, _ := shellquote.Split(st.Command())
	same := func(a, b model.Pin) bool { return a.Name == b.Name && a.Scenario.Equal(b.Scenario) }
	if again := opened(words).Pinned(); len(again) != 3 || again[1].Name != "it's $HOME" || !slices.EqualFunc(again, st.Pinned(), same) {
		t.Errorf("%s opens %v", st.Command(), again)
	}
}

func TestCSVHeadersAreASCII(t *testing.T) {
	for _, name := range labs.All[0].FigureNames() {
		if labs.All[0].Figure(name).Unfit.In(labs.All[0].Default()) != "" {
			name += " --noise minibatch"
		}
		header, _, _ := strings.Cut(plotted(t, "--format csv --figure "+name), "\n")
		if strings.ContainsFunc(header, func(r rune) bool { return r > unicode.MaxASCII }) || strings.Contains(header, "U+") {
			t.Errorf("%s: %s", name, header)
		}
	}
}
