package cli

import (
	"strings"
	"testing"

	"rhoscope/model"
)

func BenchmarkSweep(b *testing.B) {
	for name, line := range map[string]string{
		"grid":  "--over alpha=0.1:2:100 --over beta=0:0.9:100 --values J,rho",
		"large": "--method nesterov --spectrum uniform --n 100000 --over kappa=10:1e6:1000:log --values J",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if status, _, stderr := runWith(b, model.NoFiles{}, strings.Fields("sweep "+line)...); status != exitDone {
					b.Fatal(stderr)
				}
			}
		})
	}
}
