package export

import (
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"rhoscope/model"
)

// Size is that of a picture on paper. A zero width is that of a one-column paper's text, and a zero
// height is what the contents need.
type Size struct{ Width, Height vg.Length }

const (
	usualWidth                 = 6 * vg.Inch
	leastLength, mostLength    = 1.5 * vg.Inch, 20 * vg.Inch
	leastZoom, widthOfFullType = 7 / tickSize, 7.5 * vg.Inch
)

// zoom is the scale of type and lines. It falls with the width, but keeps the type to 7 points or more.
func (s Size) zoom() vg.Length {
	return max(leastZoom, min(s.Width/usualWidth, 1), s.Width/widthOfFullType)
}

var (
	length = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(in|cm|mm|pt)$`)
	units  = map[string]vg.Length{"in": vg.Inch, "cm": vg.Centimeter, "mm": vg.Millimeter, "pt": 1}
)

// ParseLength reads a side of a picture, such as 3.3in or 85mm. No text is 0.
func ParseLength(flag, text string) (vg.Length, error) {
	if text == "" {
		return 0, nil
	}
	parts := length.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, model.BadInput(flag, "must be a number and one of in, cm, mm and pt, as in 3.3in or 85mm, not %q", text)
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // too large a one is infinite
	side := vg.Length(number) * units[parts[2]]
	if side < leastLength || side > mostLength {
		return 0, model.BadInput(flag, "must be from %gin to %gin, not %s", leastLength/vg.Inch, mostLength/vg.Inch, text)
	}
	return side, nil
}
