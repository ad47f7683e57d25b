package sparse

const (
	lanes   = 8  // probes that run side by side, and so share each pass over the matrix
	buckets = 64 // numbers in the sketch of a vector
)

type (
	// across holds one number for each lane, in one cache line.
	across [lanes]float64
	// sketch is a random linear image of a vector in each lane. It keeps the rank of a few vectors.
	sketch [buckets]across
)

// multiplyPlainly sets w = p·Au − q·w in the rows from first to end, and returns u·w over them.
func (a *Matrix) multiplyPlainly(w, u []across, first, end int, p, q *across) (dot across) {
	for i := first; i < end; i++ {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64 // an array would not stay in registers
		columns, values := a.row(i)
		for k, j := range columns {
			x, v := values[k], &u[j]
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+x*v[0], s1+x*v[1], s2+x*v[2], s3+x*v[3], s4+x*v[4], s5+x*v[5], s6+x*v[6], s7+x*v[7]
		}
		for l, sum := range (across{s0, s1, s2, s3, s4, s5, s6, s7}) {
			w[i][l] = p[l]*sum - q[l]*w[i][l]
			dot[l] += u[i][l] * w[i][l]
		}
	}
	return dot
}

// subtractPlainly sets w = w − p·u, adds each row times its mix to a bucket in turn, and returns w·w.
func subtractPlainly(w, u []across, mix []float64, p *across, into *sketch) (square across) {
	for i := range w {
		row, bucket := &w[i], &into[i%buckets]
		for l, x := range &u[i] {
			x = row[l] - p[l]*x
			row[l], square[l], bucket[l] = x, square[l]+x*x, bucket[l]+mix[i]*x
		}
	}
	return square
}
