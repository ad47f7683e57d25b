package labs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/parts/lineup"
)

var (
	cure    = regexp.MustCompile(`Bring (.*)\.$`)
	limited = regexp.MustCompile(`^(.+) (?:below|above|to) (\S+)$`)
)

// typed turns "Bring β and γ to 0 and α below 2." into knobs.
func typed(sentence string) (knobs string) {
	advice := cure.FindStringSubmatch(sentence)
	if advice == nil {
		return ""
	}
	for part := range strings.SplitSeq(strings.Replace(advice[1], "β and γ", "β = γ", 1), " and ") {
		setting := limited.FindStringSubmatch(part)
		for symbol := range strings.SplitSeq(setting[1], " = ") {
			knobs += " " + formula.Plain(symbol) + "=" + setting[2]
		}
	}
	return knobs
}

func randomNumber(rng *rand.Rand) string {
	size := []float64{1, 1, 3 * rng.Float64(), 3 * rng.Float64(), 1 + math.Pow10(-rng.IntN(15)), math.Pow(10, 60*rng.Float64()-30)}[rng.IntN(6)]
	return figure.Exact([]float64{1, 1, -1, 0}[rng.IntN(4)] * size)
}

func labNamed(name string) *model.Lab {
	return labs.All[slices.IndexFunc(labs.All, func(lab *model.Lab) bool { return lab.Name == name })]
}

func TestEveryCureWorksAsItIsShown(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, fixed := range map[string]string{"momentum": "n=2", "certify": "n=2", "simulate": "n=2 runs=1 steps=5", "network": "side=5", "flow": "n=2"} {
		lab, cured := labNamed(name), 0
		for range 400 {
			knobs := fixed + " method=" + []string{"heavy-ball", "nesterov"}[rng.IntN(2)] + " beta=" + randomNumber(rng)
			if rng.IntN(3) == 0 {
				knobs += " gamma=" + randomNumber(rng)
			}
			if name != "flow" {
				knobs += fmt.Sprintf(" alpha=%v", math.Pow(10, 3*rng.Float64()-2))
			}
			if name != "network" {
				knobs += fmt.Sprintf(" kappa=%v L=%v", 4*math.Pow(10, 11*rng.Float64()*rng.Float64()), math.Pow(10, 2*rng.Float64()-1))
			}
			stable := func(knobs string) bool {
				if name == "simulate" {
					return model.Finite(labtest.Value(t, lab, knobs, "settling_time"))
				}
				return labtest.Value(t, lab, knobs, "stable") == 1
			}
			if stable(knobs) {
				continue
			}
			cured++
			sentence, _ := labtest.Pose(t, lab, knobs).Sentence(labtest.Work(t))
			if !stable(knobs+typed(sentence)) || len([]rune(sentence)) > 145 {
				t.Errorf("%s %s: %q does not steady it, or does not fit two lines", name, knobs, sentence)
			}
		}
		if cured < 50 {
			t.Errorf("only %d scenarios of %s were unstable", cured, name)
		}
	}
}

func TestALimitIsRoundedToItsSafeSide(t *testing.T) {
	for knobs, want := range map[string]string{
		"L=5.1643 alpha=1":  "Bring α below 0.3872.", // the limit is 0.387274
		"alpha=3":           "Bring α below 1.999.",
		"beta=1":            "Bring β below 0.9999.",
		"alpha=9 beta=1.5":  "Bring β to 0 and α below 1.999.",
		"alpha=1 beta=-1.5": "Bring β above -0.4999.",
	} {
		if got, _ := labtest.Pose(t, labNamed("momentum"), knobs).Sentence(labtest.Work(t)); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %q, want %q", knobs, got, want)
		}
	}
}

func TestLMayGrowByWhatIsShown(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, tuning := range dynamics.Tunings() {
		for _, kappa := range []float64{4, 25, 100, 2 + 1e3*rng.Float64(), 2 + 1e6*rng.Float64()} {
			m := tuning.Method(kappa, 1, 2*math.Sqrt(kappa))
			percent, err := strconv.ParseFloat(strings.TrimSuffix(lineup.HeadroomStat(m).Shown(), "%"), 64)
			if grown := 1 + percent/100; err != nil || !(dynamics.Custom(kappa*grown, grown, m.Alpha, m.Beta, m.Gamma).Gap > 1e-13) {
				t.Errorf("%s at κ = %v does not bear %v%% more: %v", tuning, kappa, percent, err)
			}
		}
	}
}

func TestTheFlowsAdviceSpeedsItUp(t *testing.T) {
	rng, lab := rand.New(rand.NewPCG(3, 3)), labNamed("flow")
	advice := regexp.MustCompile(`(?i)(raise|lower) (β|γ)\.`)
	for range 500 {
		knobs := fmt.Sprintf("n=2 kappa=%v beta=%v", 4+100*rng.Float64(), 3*rng.Float64()-1.5)
		knobs += []string{"", " method=nesterov", fmt.Sprint(" gamma=", 20*rng.Float64()*rng.Float64()-1)}[rng.IntN(3)]
		sentence, _ := labtest.Pose(t, lab, knobs).Sentence(labtest.Work(t))
		if said := advice.FindStringSubmatch(sentence); said != nil {
			knob, by := formula.Plain(said[2]), map[string]float64{"raise": 1e-6, "lower": -1e-6}[strings.ToLower(said[1])]
			moved := fmt.Sprintf("%s %s=%v", knobs, knob, labtest.Scenario(t, lab, knobs).Number(knob)+by)
			if !(labtest.Value(t, lab, moved, "settling_time") < labtest.Value(t, lab, knobs, "settling_time")) {
				t.Errorf("%s: %q is no faster", knobs, sentence)
			}
		}
	}
}

func TestTheRemedyThatCertifyOffersHasItsProof(t *testing.T) {
	rng, lab, offered := rand.New(rand.NewPCG(4, 4)), labNamed("certify"), 0
	offer := regexp.MustCompile(`With (α|β) = (\S+) it is proved to converge\.`)
	for range 150 {
		knobs := fmt.Sprintf("method=heavy-ball kappa=%v", 18+300*rng.Float64()*rng.Float64())
		sentence, _ := labtest.Pose(t, lab, knobs).Sentence(labtest.Work(t))
		if said := offer.FindStringSubmatch(sentence); said != nil {
			offered++
			if labtest.Value(t, lab, knobs+" "+formula.Plain(said[1])+"="+said[2], "converges") != 1 {
				t.Errorf("%s: %q finds no proof", knobs, sentence)
			}
		}
	}
	if offered < 100 {
		t.Errorf("only %d remedies were offered", offered)
	}
}
