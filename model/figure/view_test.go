package figure

import (
	"math"
	"testing"
)

func TestAStraightLineStaysTrueOnALogScale(t *testing.T) {
	f := Figure{Series: []Series{Segment("", 0, 1, 10, 101, Bound)}}
	f.Fit()
	_, ys := f.Points()
	y, err := View{Log: new(true), Max: new(500.0)}.Of(f.Y, ys...)
	line := f.On(f.X, y).Series[0]
	if err != nil || y.Min != 1 || y.Max != 500 || len(line.X) < 50 {
		t.Fatalf("got %+v and %d points: %v", y, len(line.X), err)
	}
	for i, x := range line.X {
		if math.Abs(line.Y[i]-1-10*x) > 1e-9 {
			t.Errorf("(%g, %g) is off the line", x, line.Y[i])
		}
	}
}
