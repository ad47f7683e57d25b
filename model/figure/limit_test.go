package figure

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestUpAndDownAreTheNearestNumbersOnEitherSide(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		x, digits := rng.NormFloat64()*math.Pow10(rng.IntN(20)-8), 1+rng.IntN(6)
		down, _ := strconv.ParseFloat(Down(x, digits), 64)
		up, _ := strconv.ParseFloat(Up(x, digits), 64)
		if nearest := Digits(x, digits); !(down <= x && x <= up) || nearest != Down(x, digits) && nearest != Up(x, digits) ||
			up-down > 1.001*math.Abs(x)*math.Pow10(1-digits) || math.Abs(x) < 1e4 && up-down > 1.001 {
			t.Errorf("%v to %d digits lies from %v to %v", x, digits, down, up)
		}
	}
}
