package datafile

import (
	"rhoscope/dynamics/rounded"
	"rhoscope/dynamics/sparse"
)

// Sparse returns the symmetric part of a square table of Entries, which must differ from that only by rounding,
// and the precision of those. It takes the entries over.
func (t *Table) Sparse() (*sparse.Matrix, *rounded.Entries, error) {
	entries := t.Entries
	t.Entries = nil
	at := func(k int) sparse.Entry {
		return sparse.Entry{Row: int(entries[k].Row), Column: int(entries[k].Column), Value: entries[k].Value}
	}
	precision := rounded.OfEntries(t.Rows, len(entries), at)
	if !t.Symmetric {
		var err error
		if entries, err = lowerTriangle(entries, t.Rows, precision); err != nil {
			return nil, nil, err
		}
	}
	return sparse.New(t.Rows, func(yield func(sparse.Entry) bool) {
		for k := range entries {
			if entries[k].Value != 0 && !yield(at(k)) {
				return
			}
		}
	}), precision, nil
}

// lowerTriangle has the mean of each entry and its mirror image.
func lowerTriangle(entries []Entry, rows int, precision *rounded.Entries) ([]Entry, error) {
	for k, e := range entries {
		entries[k] = Entry{Row: max(e.Row, e.Column), Column: min(e.Row, e.Column), mirrored: e.Row < e.Column, Value: e.Value}
	}
	entries = sortedEntries(&pile[Entry]{last: entries}, rows)
	lower := entries[:0]
	for k := 0; k < len(entries); {
		e, sides := entries[k], [2]float64{}
		for ; k < len(entries) && entries[k].samePlace(e); k++ {
			if entries[k].mirrored {
				sides[1] = entries[k].Value
			} else {
				sides[0] = entries[k].Value
			}
		}
		if e.Row != e.Column {
			var err error
			if e.Value, err = precision.Mean(int(e.Row), int(e.Column), sides[0], sides[1]); err != nil {
				return nil, err
			}
		}
		lower = append(lower, e)
	}
	return lower, nil
}
