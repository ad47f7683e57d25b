package walkthrough

import "slices"

// Without returns the library less one of its walkthroughs.
func (lib *Library) Without(wt *Walkthrough) *Library {
	less := *lib
	less.all = slices.DeleteFunc(slices.Clone(lib.all), func(other *Walkthrough) bool { return other.ID == wt.ID })
	return &less
}
