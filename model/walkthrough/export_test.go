package walkthrough

import "slices"

// Keys are those of a file and of a step.
var Keys = slices.Concat(fileKeys, stepKeys, askKeys)
