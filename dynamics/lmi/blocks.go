package lmi

import "math"

// block locates a diagonal block, stored whole and by rows, in a flat slice.
type block struct{ start, order int }

func (b block) of(flat []float64) []float64 { return flat[b.start : b.start+b.order*b.order] }

// shape is the layout of block-diagonal matrices. Their blocks are too small for BLAS to repay its calls.
type shape struct {
	blocks         []block
	entries, order int
	mirror         []int // the place of each entry in the transpose
}

// with returns the shape with one more block.
func (s shape) with(order int) shape {
	s.blocks = append(s.blocks, block{s.entries, order})
	for i := range order {
		for j := range order {
			s.mirror = append(s.mirror, s.entries+j*order+i)
		}
	}
	s.entries, s.order = s.entries+order*order, s.order+order
	return s
}

// zeros returns some matrices.
func (s *shape) zeros(count int) [][]float64 {
	all, room := make([][]float64, count), make([]float64, count*s.entries)
	for i := range all {
		all[i] = room[i*s.entries : (i+1)*s.entries : (i+1)*s.entries]
	}
	return all
}

func (s *shape) identity() []float64 {
	unit := make([]float64, s.entries)
	for k, opposite := range s.mirror {
		if k == opposite {
			unit[k] = 1
		}
	}
	return unit
}

func (s *shape) transpose(dst, a []float64) {
	for k, opposite := range s.mirror {
		dst[k] = a[opposite]
	}
}

// symmetrize replaces a matrix by its symmetric part.
func (s *shape) symmetrize(a []float64) {
	for k, opposite := range s.mirror {
		if k < opposite {
			a[k] = (a[k] + a[opposite]) / 2
			a[opposite] = a[k]
		}
	}
}

// multiply sets dst to ab. The zeros at the ends of a's rows cost nothing.
func (s *shape) multiply(dst, a, b []float64) {
	for _, blk := range s.blocks {
		at, n := blk.start, blk.order
		switch n {
		case 1:
			dst[at] = a[at] * b[at]
		case 3:
			r := (*[9]float64)(b[at:])
			for i := at; i < at+9; i += 3 {
				x, y, z := a[i], a[i+1], a[i+2]
				dst[i], dst[i+1], dst[i+2] = x*r[0]+y*r[3]+z*r[6], x*r[1]+y*r[4]+z*r[7], x*r[2]+y*r[5]+z*r[8]
			}
		default:
			for i := at; i < at+n*n; i += n {
				combine(dst[i:i+n], a[i:i+n], blk.of(b))
			}
		}
	}
}

// combine sets sums to a weighted sum of rows. Five sums at once hide the latency of each.
func combine(sums, weights, rows []float64) {
	n, j := len(sums), 0
	for len(weights) > 1 && weights[0] == 0 {
		weights, rows = weights[1:], rows[n:]
	}
	for len(weights) > 1 && weights[len(weights)-1] == 0 {
		weights = weights[:len(weights)-1]
	}
	for ; j+5 <= n; j += 5 {
		var s0, s1, s2, s3, s4 float64
		for k, weight := range weights {
			row := (*[5]float64)(rows[k*n+j:])
			s0, s1, s2, s3, s4 = s0+weight*row[0], s1+weight*row[1], s2+weight*row[2], s3+weight*row[3], s4+weight*row[4]
		}
		sums[j], sums[j+1], sums[j+2], sums[j+3], sums[j+4] = s0, s1, s2, s3, s4
	}
	for ; j < n; j++ {
		sum := 0.0
		for k, weight := range weights {
			sum += weight * rows[k*n+j]
		}
		sums[j] = sum
	}
}

// cholesky sets dst to the lower triangular root of a + t·d, or returns false if that is not positive definite.
func (b block) cholesky(dst, a []float64, t float64, d []float64) bool {
	n := b.order
	dst, a, d = b.of(dst), b.of(a), b.of(d)
	for i := range n {
		row := dst[i*n : (i+1)*n]
		for j := 0; j <= i; j++ {
			rest := a[i*n+j] + t*d[i*n+j]
			for k, above := range dst[j*n : j*n+j] {
				rest -= row[k] * above
			}
			switch {
			case j < i:
				row[j], dst[j*n+i] = rest/dst[j*n+j], 0
			case rest > 0:
				row[j] = math.Sqrt(rest)
			default:
				return false
			}
		}
	}
	return true
}

func (s *shape) cholesky(dst, a []float64, t float64, d []float64) bool {
	for _, b := range s.blocks {
		if !b.cholesky(dst, a, t, d) {
			return false
		}
	}
	return true
}

// invert sets dst, which is zero above its diagonal, to the inverse of a lower triangular matrix.
func (s *shape) invert(dst, lower []float64) {
	for _, b := range s.blocks {
		n, inverse, l := b.order, b.of(dst), b.of(lower)
		for i := range n {
			inverse[i*n+i] = 1 / l[i*n+i]
			for j := range i {
				sum := 0.0
				for k := j; k < i; k++ {
					sum += l[i*n+k] * inverse[k*n+j]
				}
				inverse[i*n+j] = -sum * inverse[i*n+i]
			}
		}
	}
}

// reach is nearly the largest t ≤ most for which a + t·d is positive definite, from so many bisections.
func (s *shape) reach(a, d []float64, most float64, bisections int, scratch []float64) float64 {
	for k, opposite := range s.mirror {
		if k == opposite && a[k]+most*d[k] < 0 {
			most = -a[k] / d[k]
		}
	}
	for _, b := range s.blocks {
		if b.order == 1 || b.cholesky(scratch, a, most, d) {
			continue
		}
		low := most / 2
		for low > 1e-12 && !b.cholesky(scratch, a, low, d) {
			low, most = low/2, low
		}
		for range bisections {
			if middle := (low + most) / 2; b.cholesky(scratch, a, middle, d) {
				low = middle
			} else {
				most = middle
			}
		}
		most = low
	}
	return most
}
