package endtoend

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A torus of 10⁴ nodes, whose J the formula for its eigenvalues gives as well.
func TestAnEstimateIsRefinedOnScreenAndPrintedWithItsError(t *testing.T) {
	const side, nodes = 10, 10_000
	var edges strings.Builder
	for i := range nodes {
		for stride := 1; stride < nodes; stride *= side {
			along := i / stride % side
			fmt.Fprintln(&edges, i, i+stride*((along+1)%side-along))
		}
	}
	file := filepath.Join(t.TempDir(), "torus.txt")
	if err := os.WriteFile(file, []byte(edges.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	printed := func(args ...string) string {
		out, err := command(t, args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	var got, stderr, want float64
	_, err := fmt.Sscanf(printed("sweep", "network", "--edges", file, "--over", "sigma=1,2", "--values", "J"), "sigma,J,J_error\n1,%g,%g", &got, &stderr)
	_, _ = fmt.Sscanf(printed("sweep", "network", "--d", "4", "--side", "10", "--over", "sigma=1,2", "--values", "J"), "sigma,J\n1,%g", &want)
	if err != nil || !(want-5*stderr < got && got < want+5*stderr && stderr < 0.003*want) {
		t.Errorf("J is %v ± %v, want %v; %v", got, stderr, want, err)
	}
	if text := printed("eval", "network", "--edges", file, "--values", "J,nodes", "--json"); !strings.Contains(text, fmt.Sprintf(`"values":{"J":%v,"nodes":10000},"errors":{"J":%v}`, got, stderr)) {
		t.Errorf("eval gives %s", text)
	}
	last := regexp.MustCompile(`J \S+ ±\S+%`).FindString(printed("plot", "network", "--edges", file, "--figure", "noise"))
	if last == "" {
		t.Fatal("the figure gives J no error")
	}
	open(t, 160, 40, "network", "--edges", file).WaitFor(last, "the columns are estimates")
}
