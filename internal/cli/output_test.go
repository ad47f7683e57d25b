package cli

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"rhoscope/internal/disk"
	"rhoscope/model"
)

func tableOf(t *testing.T, line string) (rows [][]string, notes string) {
	status, stdout, stderr := runWith(t, caseFiles{"e.csv": "eig\n1\n9\n"}, strings.Fields(line)...)
	rows, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	if status != exitDone || err != nil {
		t.Fatalf("exit %d, %v: %s", status, err, stderr)
	}
	return rows, stderr
}

func TestSweepMatchesTheClosedForm(t *testing.T) {
	rows, _ := tableOf(t, "sweep momentum --method heavy-ball --over kappa=1:1e8:9:log --values settling_time,stable")
	if len(rows) != 10 || strings.Join(rows[0], ",") != "kappa,settling_time,stable" {
		t.Fatalf("got %v", rows)
	}
	for i, row := range rows[1:] {
		got, _ := strconv.ParseFloat(row[1], 64)
		if want := (math.Sqrt(math.Pow10(i)) + 1) / 2; math.Abs(got/want-1) > 1e-9 || row[2] != "true" {
			t.Errorf("got %v, want %v", row, want)
		}
	}
}

func TestSweepLeavesAMissingFamilyEmpty(t *testing.T) {
	rows, notes := tableOf(t, "sweep momentum --hessian e.csv --method heavy-ball-family --over ts=1.5:2.5:2 --values J")
	if rows[1][1] != "" || rows[2][1] == "" || !strings.Contains(notes, "rows left empty: 1") || !strings.Contains(notes, "2 eigenvalues") {
		t.Errorf("got %v and %s", rows, notes)
	}
}

func TestPlotWritesTheFormatThatIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, start := range map[string]string{"a.svg": "<?xml", "a.PDF": "%PDF", "a.png": "\x89PNG", "a.csv": "series,"} {
		status, stdout, stderr := runWith(t, &disk.Files{}, "plot", "momentum", "--pin", "--beta 0.5", "-o", name)
		if file, _ := os.ReadFile(name); status != exitDone || stdout != "" || !bytes.HasPrefix(file, []byte(start)) {
			t.Errorf("%s: exit %d, %s, %.10q", name, status, stderr, file)
		}
	}
}

func TestPlotFindsAWrongFolderBeforeTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	status, _, stderr := runWith(t, &disk.Files{}, strings.Fields("plot simulate --steps 1e8 --runs 500 -o missing/a.svg")...)
	if status != exitFailed || !strings.Contains(stderr, "cannot write missing/a.svg") {
		t.Errorf("exit %d: %s", status, stderr)
	}
}

func TestPlotAsText(t *testing.T) {
	_, stdout, _ := runWith(t, model.NoFiles{}, "plot", "--size", "50x12", "--glyphs", "ascii", "--kappa", "49")
	lines := strings.Split(stdout, "\n")
	if len(lines) < 13 || len(lines[11]) != 50 || !strings.Contains(stdout, "= 49") || strings.ContainsFunc(stdout, func(r rune) bool { return r > '~' || r == '\x1b' }) {
		t.Errorf("got\n%s", stdout)
	}
}

func TestRefusedOutput(t *testing.T) {
	for line, want := range map[string]string{
		"plot -o a.jpg":                         "must end in",
		"plot -o a.svg":                         "redirect standard output",
		"plot -o a.svg --format png":            "does not go with",
		"plot --format png":                     "garble",
		"plot --format svgz":                    "did you mean svg?",
		"plot --figure nois":                    "did you mean noise?",
		"plot --size 80x24x1":                   "must be from",
		"plot --size 80x24 --format svg":        "no effect",
		"sweep --over kappa=1:9:3 -o a.pdf":     "name those that the figure is to show",
		"sweep --over kappa=1:9:3 --xscale log": "no effect on csv",
		"sweep --over kappa=1:9:3 --values J --format text --zscale log":               "are for a map",
		"sweep --over kappa=1:9:600 --over n=2:9:600 --values J --format text":         "at most 250000 points",
		"sweep --over kappa=1:9:3 --over n=2:9:3 --values J,rho --format text":         "shows one value",
		"sweep --over kappa=1:9:3 --over n=2,3,4,5,6,7,8 --values J,rho --format text": "14 curves",
		"sweep --over kappa=1:9:3 --values J*rho":                                      "NAME=FORMULA",
		"sweep --over kappa=1:9:3 --values a=J*roh":                                    "rho",
		"sweep --over kapa=1:9:3 --values a=J":                                         "did you mean kappa?",
		"plot --width 3.3 --format svg":                                                "as in 3.3in",
		"plot --width 1cm --format svg":                                                "from 1.5in to 20in",
		"plot --width 3in":                                                             "no effect on text",
		"plot --figure settling --height 2in --format svg":                             "the figure needs",
		"plot --xrange 2:1":                                                            "two rising numbers",
		"plot --xrange nan:1":                                                          "two rising numbers",
		"plot --xrange 9:":                                                             "the x axis: it would run from 9 to",
		"plot --figure noise --yrange 0:1":                                             "both ends must be positive",
		"plot --yscale lgo":                                                            "choose from linear, log",
		"plot --format csv --xrange 0:1":                                               "no effect on csv",
		"sweep --over kappa=1:9:3 -o a.csv.gz":                                         "would hold CSV",
		"sweep --over kappa=1:9:3 -o a.tsv":                                            "would hold CSV",
		"sweep --over kappa=1:9:3 -o beta-0.5":                                         "redirect standard output",
		"sweep --over kappa=1:9:3 -o a.txt":                                            "redirect standard output",
		"plot --format png -o a.jpg":                                                   "would hold PNG",
		"plot --format text -o a.html":                                                 "would hold text",
		"sweep":                                                                        "give it once",
		"sweep --over kappa=0:9:3":                                                     "kappa: must be",
		"sweep --over kappa=1:9:3 -o a.csv":                                            "redirect standard output",
	} {
		var out, errs bytes.Buffer
		status := Run(t.Context(), strings.Fields(line), Env{Stdout: &out, Stderr: &errs, Host: model.NoFiles{}, Terminal: &Terminal{Cols: 80, Rows: 24}})
		if status != exitBadInput || out.Len() > 0 || !strings.Contains(errs.String(), want) {
			t.Errorf("%s: exit %d, %s", line, status, &errs)
		}
	}
}
