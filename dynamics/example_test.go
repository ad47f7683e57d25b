package dynamics_test

import (
	"context"
	"fmt"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// Momentum settles sooner than gradient descent, and amplifies noise more.
func Example() {
	s := spectrum.Geometric(100, 1, 20)
	for _, tuning := range []dynamics.Tuning{dynamics.Gradient, dynamics.HeavyBall} {
		method := tuning.Method(s.Kappa(), s.L(), 0)
		j, _ := dynamics.Settle(method, s, dynamics.UnitNoise).J(context.Background())
		fmt.Printf("%s: settles in %.1f steps, J = %.1f\n", tuning, method.SettlingTime(), j)
	}
	// Output:
	// gradient: settles in 50.5 steps, J = 148.4
	// heavy-ball: settles in 5.5 steps, J = 269.0
}

func ExampleCustom() {
	method := dynamics.Custom(100, 1, 3.1, 0.5, 0)
	end := method.Slowest()
	fmt.Println(method.Stable(), end.Lambda, end.Crossed() == dynamics.EdgeL)
	// Output: false 1 true
}

func ExampleMethod_Headroom() {
	share, _ := dynamics.Gradient.Method(100, 1, 0).Headroom()
	fmt.Printf("diverges once L is %.0f%% larger\n", 100*share)
	// Output: diverges once L is 1% larger
}

func ExampleMethod_Peak() {
	s := spectrum.Geometric(1e12, 1, 1000)
	method := dynamics.HeavyBall.Method(s.Kappa(), s.L(), 0)
	peak, _ := method.Peak(context.Background(), s)
	fmt.Printf("%.0f times the start, after %.0f steps\n", peak.Value, peak.Time)
	// Output: 260130 times the start, after 500000 steps
}

// No method that settles in ten steps keeps the noise of the worst quadratic below the lower bound.
func ExampleClass_Lower() {
	class := dynamics.Class{Kappa: 100, L: 1, N: 20, Noise: dynamics.UnitNoise}
	method := dynamics.HeavyBallFamily.Method(class.Kappa, class.L, 10)
	fmt.Printf("%.0f ≤ %.0f ≤ %.0f\n", class.Lower(10).Max, dynamics.Settle(method, method.Ends(class.N), class.Noise).Range().Max, class.Upper(10))
	// Output:
	// 297 ≤ 816 ≤ 5278
}
