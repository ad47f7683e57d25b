package spectrum

import "context"

// Condensed is every level of a spectrum that has no more of them than a Summary in that detail usually
// has, and otherwise that Summary.
func (s Spectrum) Condensed(ctx context.Context, detail int) ([]Level, error) {
	if 0 < s.levels && s.levels <= 32<<detail {
		return s.Sample(max(s.levels, 2)), nil
	}
	return s.Summary(ctx, detail)
}
