// Package labs lists the labs. Each is a sub-package; what several share is in model/parts.
package labs

import (
	"rhoscope/model"
	"rhoscope/model/labs/certify"
	"rhoscope/model/labs/flow"
	"rhoscope/model/labs/lqg"
	"rhoscope/model/labs/lqr"
	"rhoscope/model/labs/momentum"
	"rhoscope/model/labs/network"
	"rhoscope/model/labs/primaldual"
	"rhoscope/model/labs/simulate"
	"rhoscope/model/labs/tradeoff"
)

// All is every lab, in the order of the keys 1 to 9.
var All = []*model.Lab{
	momentum.Lab,
	tradeoff.New(momentum.Lab),
	simulate.Lab,
	flow.Lab,
	network.Lab,
	certify.Lab,
	primaldual.Lab,
	lqr.Lab,
	lqg.Lab,
}

// Named returns the lab of that name, or nil.
func Named(name string) *model.Lab {
	for _, lab := range All {
		if lab.Name == name {
			return lab
		}
	}
	return nil
}

// Names lists the labs' names.
func Names() []string {
	names := make([]string, len(All))
	for i, lab := range All {
		names[i] = lab.Name
	}
	return names
}
