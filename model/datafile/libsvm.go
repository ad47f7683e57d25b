package datafile

import (
	"slices"
	"strings"
)

var libsvmRow = pattern(`(?m)^[ \t]*[-+]?[\d.][-+\d.eE]*[ \t]+(qid:\d+[ \t]+)?\d+:[-+\d.]`)

// readLIBSVM reads rows such as "+1 3:0.5 7:1". Features count from 1, or from 0 if that index occurs.
func readLIBSVM(in *source) (*Examples, error) {
	e, ls := &Examples{account: account{form: "LIBSVM text"}}, &lines{in: in}
	var (
		written     numbers
		cells       []string
		least, most = 1, 0 // of the indices
		given       [MaxFeatures + 1]int
		values      [MaxFeatures + 1]float64
	)
	for l, ok := ls.next(); ok; l, ok = ls.next() {
		cells = fields(cells[:0], l.text)
		if len(cells) == 0 {
			continue
		}
		label, isLabel := parseNumber(cells[0])
		if !isLabel || strings.Contains(cells[0], ",") {
			return nil, fault(l.number, "the row starts with %s: it must start with one number, its label", quote(cells[0]))
		}
		clear(values[:most+1])
		for _, cell := range cells[1:] {
			name, text, paired := strings.Cut(cell, ":")
			if name == "qid" {
				e.leave("the query ids")
				continue
			}
			index := wholeNumber(name)
			switch {
			case !paired || index < 0:
				return nil, fault(l.number, "%s is not an index and a value, such as 3:0.5", quote(cell))
			case index > MaxFeatures:
				return nil, fault(l.number, "there is a feature %d, and the limit is %d", index, MaxFeatures)
			case given[index] == l.number:
				return nil, fault(l.number, "the feature %d is given twice", index)
			}
			value, err := written.parse(l.number, text)
			if err != nil {
				return nil, err
			}
			values[index], given[index], least, most = value, l.number, min(least, index), max(most, index)
		}
		row, err := e.addRow(l.number, most+1, most+2-least)
		if err != nil {
			return nil, err
		}
		copy(row, values[:])
		e.Labels = append(e.Labels, label)
	}
	if ls.err != nil {
		return nil, ls.err
	}
	for i, row := range e.Rows {
		if len(row) <= most {
			row = slices.Concat(row, make([]float64, most+1-len(row)))
		}
		e.Rows[i] = row[least:]
	}
	return e, written.checkMarks(spaces)
}
