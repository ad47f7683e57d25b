//go:build !amd64 || purego

package sparse

func (a *Matrix) multiply(w, u []across, first, end int, p, q *across) across {
	return a.multiplyPlainly(w, u, first, end, p, q)
}

func subtract(w, u []across, mix []float64, p *across, into *sketch) across {
	return subtractPlainly(w, u, mix, p, into)
}
