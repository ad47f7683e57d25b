package endtoend

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"rhoscope/internal/termtest"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func contents(p *termtest.Process, name string) string {
	text, _ := os.ReadFile(filepath.Join(p.Cmd.Dir, name))
	return string(text)
}

// waysOut end an explorer at once.
var waysOut = map[string]func(p *termtest.Process){
	"q":         func(p *termtest.Process) { p.Press("q") },
	"ctrl+c":    func(p *termtest.Process) { p.Press("ctrl+c") },
	"interrupt": signalling(os.Interrupt),
	"quit":      signalling(syscall.SIGQUIT),
	"terminate": signalling(syscall.SIGTERM, syscall.SIGTERM),
	"hang up":   signalling(syscall.SIGHUP, syscall.SIGHUP),
}

func signalling(signals ...os.Signal) func(*termtest.Process) {
	return func(p *termtest.Process) {
		for _, signal := range signals {
			_ = p.Cmd.Process.Signal(signal) // it may have ended
		}
	}
}

// recordedKappas lists κ at each step of a file.
func recordedKappas(text string) (kappas []string) {
	for _, match := range regexp.MustCompile(`(?m)^text = .*κ = (\d+)`).FindAllStringSubmatch(text, -1) {
		kappas = append(kappas, match[1])
	}
	return kappas
}

func TestExplorersKeepEachOthersSteps(t *testing.T) {
	t.Parallel()
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var explorers []*termtest.Process
	asked := map[string]int{}
	for _, kappa := range []string{"100", "200", "300"} {
		cmd := command(t, "--kappa", kappa)
		cmd.Dir = folder
		p := termtest.Start(t, 80, 24, cmd)
		p.WaitFor("quit")
		explorers, asked[kappa] = append(explorers, p), 21
	}
	for _, p := range explorers {
		p.Press("w enter")
		for range 20 {
			p.Press([]string{"", "right", "m", "n", "esc", "tab", "p", "u"}[random.IntN(8)] + " w")
		}
		p.Press("q")
	}
	for _, p := range explorers {
		if status := p.Exit(); status != 0 {
			t.Errorf("exit %d:\n%s", status, p.Screen())
		}
	}
	for _, kappa := range recordedKappas(contents(explorers[0], "lecture.toml")) {
		asked[kappa]--
	}
	for kappa, missing := range asked {
		if missing != 0 {
			t.Errorf("%d steps with κ = %s are missing", missing, kappa)
		}
	}
}

func TestAStepWaitsForAFileThatCanTakeIt(t *testing.T) {
	p := open(t, 120, 36, "--kappa", "100")
	path := filepath.Join(p.Cmd.Dir, "lecture.toml")
	p.Press("down down w enter")
	p.WaitFor("Recorded step 1")
	sound := contents(p, "lecture.toml")
	write(t, path, sound+"chek = 1\n")
	p.Enter("200")
	p.WaitFor("κ 200")
	p.Press("w w")
	p.WaitFor("The step waits", "did you mean check?")
	p.Enter("300")
	p.WaitFor("κ 300")
	p.Press("W")
	p.Type("figure.svg\r")
	p.WaitFor("would hold a walkthrough")
	write(t, path, sound)
	p.Press("w")
	p.WaitFor("Recorded step 3")
	if got := recordedKappas(contents(p, "lecture.toml")); !slices.Equal(got, []string{"100", "200", "300"}) {
		t.Errorf("the steps have κ = %v", got)
	}

	write(t, path, "not TOML")
	p.Press("w q")
	p.Exit()
	p.WaitFor("A step was not recorded", "rhoscope momentum --kappa 300")
}

func TestDataFromAPipeIsNotRecorded(t *testing.T) {
	t.Parallel()
	cmd := command(t)
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", `echo 1,2,8 | "$0" --hessian -`, program}
	p := termtest.Start(t, 120, 36, cmd)
	p.WaitFor("quit")
	p.Press("w")
	p.WaitFor("a step cannot name -")
}

// slowExport starts an export that has a run to wait for.
func slowExport(t *testing.T, steps string) *termtest.Process {
	p := open(t, 120, 36, "simulate", "--steps", steps, "--runs", "20")
	p.Type("erun.csv\r")
	p.WaitUntil("the export", regexp.MustCompile(`Still exporting|Wrote`).MatchString)
	return p
}

func TestAnExportOutlivesTheNextKeyAndEveryWayOut(t *testing.T) {
	for name, leave := range waysOut {
		t.Run(name, func(t *testing.T) {
			p := slowExport(t, "5e6")
			p.Press("1 m")
			p.WaitFor("method heavy-ball")
			leave(p)
			if status := p.Exit(); status != 0 || !strings.HasPrefix(contents(p, "run.csv"), "series,") {
				t.Errorf("exit %d, and the file holds %.40q:\n%s", status, contents(p, "run.csv"), p.Screen())
			}
		})
	}
}

func TestAnExportCanBeGivenUp(t *testing.T) {
	for _, way := range []string{"ctrl+c", "terminate"} {
		t.Run(way, func(t *testing.T) {
			p := slowExport(t, "1e8")
			p.Press("esc")
			p.WaitFor("Stopped exporting")
			p.Type("erun.csv\rq")
			p.WaitFor("Press ctrl+c to give it up")
			waysOut[way](p)
			status := p.Exit()
			p.WaitFor("run.csv was not exported", "rhoscope simulate")
			if left, _ := os.ReadDir(p.Cmd.Dir); status == 0 || len(left) > 0 {
				t.Errorf("exit %d, leaving %v", status, left)
			}
		})
	}
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	const data = "1\n2\n9\n"
	p := open(t, 120, 36)
	folder := p.Cmd.Dir
	input := filepath.Join(folder, "e.csv")
	write(t, input, data)
	for _, err := range []error{
		os.Link(input, filepath.Join(folder, "hard.csv")), os.Symlink("e.csv", filepath.Join(folder, "soft.csv")), os.Symlink(".", filepath.Join(folder, "here")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	spellings := []string{"e.csv", "./e.csv", input, "hard.csv", "soft.csv", "here/e.csv", "../" + filepath.Base(folder) + "/e.csv"}
	lines := []string{
		"sweep --over beta=0,0.5 --hessian IN -o OUT", "plot --hessian IN -o OUT", "plot --pin '--hessian IN' -o OUT", "plot --hessian - -o OUT < IN",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 16 {
		line := strings.NewReplacer("IN", spellings[random.IntN(len(spellings))], "OUT", spellings[i%len(spellings)]).Replace(lines[i%len(lines)])
		cmd := command(t)
		cmd.Dir, cmd.Path, cmd.Args = folder, "/bin/sh", []string{"sh", "-c", `"$0" ` + line, program}
		if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "would replace the input") {
			t.Errorf("%s: %s", line, said)
		}
	}
	p.Press("up up up")
	p.Enter("soft.csv")
	p.WaitFor("κ 9 ")
	p.Type("ehard.csv\r")
	p.WaitFor("would replace the input")
	if contents(p, "e.csv") != data {
		t.Error("the input is lost")
	}
}
