package figure

import "math"

// Stat is a labelled number under a figure, such as "J 93.4".
type Stat struct {
	Label    string
	Value    float64 // NaN: does not exist, or is still being computed
	Text     string  // shown in place of the value
	Note     string  // shown after it, when there is room
	Like     string  // the lab's value whose relative error it shares, if its label is not that value's name
	Role     Role
	Ratios   []Ratio
	Priority Priority
	Hint     bool // it tells what to do in the explorer, so a page leaves it out
}

// Remark is a stat that is only words.
func Remark(text string) Stat { return Stat{Note: text} }

// Words is a stat that shows a text and has no number to compare with a pinned one.
func Words(label, text string, role Role) Stat {
	return Stat{Label: label, Value: math.NaN(), Text: text, Role: role}
}

// Share is a stat that shows a share as a percentage, to three digits.
func Share(label string, share float64, role Role) Stat {
	return Stat{Label: label, Value: share, Text: Digits(100*share, 3) + "%", Role: role}
}
