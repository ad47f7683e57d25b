// Package normal draws standard normal numbers in bulk, from seeded streams that repeat exactly.
//
// It is Marsaglia and Tsang's ziggurat on Blackman and Vigna's xoshiro256++. The generator is
// written into the loop, which math/rand's Source interface does not allow, and drawing the noise
// is most of the cost of a noisy simulation.
package normal

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"
)

// Stream is a sequence of independent standard normal numbers. Make one with New. It belongs to one
// goroutine, and a copy repeats the original.
type Stream struct{ a, b, c, d uint64 }

// New returns the stream with that number among those of a seed. Different streams are independent.
// Give each piece of work its own, and a result will not depend on which core did what.
func New(seed, stream uint64) Stream {
	var (
		key    [32]byte
		source rand.ChaCha8
	)
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], stream)
	source.Seed(key)
	return Stream{source.Uint64(), source.Uint64(), source.Uint64(), source.Uint64()}
}

// next is one step of xoshiro256++. The state goes by value, so that it stays in registers.
func (s Stream) next() (Stream, uint64) {
	c, d := s.c^s.a, s.d^s.b
	return Stream{s.a ^ d, s.b ^ c, c ^ s.b<<17, bits.RotateLeft64(d, 45)}, bits.RotateLeft64(s.a+s.d, 23) + s.a
}

// uniform lies in (0, 1].
func (s *Stream) uniform() float64 {
	var word uint64
	*s, word = s.next()
	return float64(word>>11+1) / (1 << 53)
}

// The ziggurat covers the bell with layers of equal area. The lowest reaches to tailStart and also
// holds the tail beyond it.
const (
	layers    = 1024
	tailStart = 4.0388498461095045
)

type ziggurat struct {
	width, height [layers + 1]float64
	// unit is each width over 2⁵², and inner is the square of the next width.
	unit, inner [layers]float64
}

func bell(x float64) float64 { return math.Exp(-x * x / 2) }

var table = sync.OnceValue(func() *ziggurat {
	var z ziggurat
	z.width[1], z.height[1] = tailStart, bell(tailStart)
	area := tailStart*z.height[1] + math.Sqrt(math.Pi/2)*math.Erfc(tailStart/math.Sqrt2)
	z.width[0] = area / z.height[1]
	for i := 2; i <= layers; i++ {
		z.height[i] = z.height[i-1] + area/z.width[i-1]
		z.width[i] = math.Sqrt(-2 * math.Log(min(z.height[i], 1)))
	}
	for i := range layers {
		z.unit[i], z.inner[i] = 0x1p-52*z.width[i], z.width[i+1]*z.width[i+1]
	}
	return &z
})

// Fill sets dst to the stream's next numbers. They are the same however the stream is cut into calls.
func (s *Stream) Fill(dst []float64) {
	z := table()
	for len(dst) > 0 {
		filled, layer := s.fillInside(z, dst)
		dst = dst[filled:]
		if len(dst) > 0 && s.settle(z, layer, &dst[0]) {
			dst = dst[1:]
		}
	}
}

// fillInside fills dst until a point falls in the part of its layer that is not wholly under the
// bell. It leaves that point at dst[filled].
func (s *Stream) fillInside(z *ziggurat, dst []float64) (filled int, layer uint64) {
	state := *s
	for i := range dst {
		var word uint64
		state, word = state.next()
		layer := word % layers
		x := float64(int64(word)>>11) * z.unit[layer]
		dst[i] = x
		if x*x >= z.inner[layer] {
			*s = state
			return i, layer
		}
	}
	*s = state
	return len(dst), 0
}

// settle reports whether a point at the edge of its layer is kept. One in the tail is drawn afresh.
func (s *Stream) settle(z *ziggurat, layer uint64, x *float64) bool {
	if layer > 0 {
		floor, width := z.height[layer], z.width[layer]
		y, rise := floor+s.uniform()*(z.height[layer+1]-floor), (width*width-*x**x)/2
		// The bell is floor·exp(rise), and 1 + rise ≤ exp(rise) ≤ 1/(1 − rise) settles nearly every point.
		return y < floor*(1+rise) || y*(1-rise) < floor && y < bell(*x)
	}
	for {
		beyond := -math.Log(s.uniform()) / tailStart
		if -2*math.Log(s.uniform()) >= beyond*beyond {
			*x = math.Copysign(tailStart+beyond, *x)
			return true
		}
	}
}

// Float64 returns the stream's next number. Fill is several times quicker for many.
func (s *Stream) Float64() float64 {
	var x [1]float64
	s.Fill(x[:])
	return x[0]
}
