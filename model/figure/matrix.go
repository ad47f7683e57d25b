package figure

import "strings"

// Matrix writes rows on one line, to that many significant digits: [1 0.5; 0 2].
func Matrix(rows [][]float64, digits int) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		entries := make([]string, len(row))
		for j, entry := range row {
			entries[j] = Digits(entry, digits)
		}
		lines[i] = strings.Join(entries, " ")
	}
	return "[" + strings.Join(lines, "; ") + "]"
}
