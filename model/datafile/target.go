package datafile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/nearest"
)

// Target is what is to be predicted from the other columns.
type Target struct {
	Column  int // or the rows' length, if the file keeps it apart
	Values  []float64
	Summary string // names it, and says which class became 1
}

// Target chooses a column by its heading or its number from 1, and the usual one for "". Two words, or two numbers if
// the target must be classes, become 0 and 1 in ascending order. Errors say what to do about them.
func (e *Examples) Target(name string, classes bool) (Target, error) {
	t := Target{Column: e.Columns(), Values: e.Labels, Summary: "the label"}
	if e.Labels == nil {
		column, err := e.columnNamed(name)
		if err != nil {
			return t, err
		}
		t = Target{column, make([]float64, len(e.Rows)), e.column(column)}
		for i, row := range e.Rows {
			t.Values[i] = row[column]
		}
	} else if name != "" {
		return t, errors.New("the file keeps its target apart from the features: leave --target out")
	}
	for _, j := range slices.Sorted(maps.Keys(e.words)) {
		if j != t.Column {
			return t, fmt.Errorf("%s holds words, such as %s: name it with --target if it is to be predicted; or else drop it, or turn it into numbers as pandas' get_dummies does",
				e.column(j), quote(e.words[j][0]))
		}
	}
	words := e.words[t.Column]
	if words == nil && !classes {
		return t, nil
	}
	return t.asClasses(words)
}

func (e *Examples) columnNamed(name string) (int, error) {
	at, number := slices.Index(e.Headings, name), wholeNumber(name)
	switch {
	case e.Columns() < 2:
		return 0, errors.New("the table has one column: give the features and the target side by side")
	case name == "":
		return e.usualTarget()
	case at >= 0 && slices.Contains(e.Headings[at+1:], name):
		return 0, fmt.Errorf("several columns are called %s: give --target a number", quote(name))
	case at >= 0:
		return at, nil
	case number >= 1 && number <= e.Columns():
		return number - 1, nil
	case e.Headings == nil || number >= 0:
		return 0, fmt.Errorf("there is no column %s: give --target a number from 1 to %d", quote(name), e.Columns())
	}
	return 0, fmt.Errorf("there is no column %s: %.300s", quote(name), model.Printable(nearest.Hint(name, e.Headings)))
}

var targetHeading = pattern(`(?i)^(target|label)s?$`)

// usualTarget is the last column, unless only another is headed as the target.
func (e *Examples) usualTarget() (int, error) {
	at, last := slices.IndexFunc(e.Headings, targetHeading.matches), e.Columns()-1
	if at < 0 || targetHeading.matches(e.Headings[last]) {
		return last, nil
	}
	if other := slices.IndexFunc(e.Headings[at+1:], targetHeading.matches); other >= 0 {
		return 0, fmt.Errorf("%s or %s may be the target: name one with --target", e.column(at), e.column(at+1+other))
	}
	return at, nil
}

func (t Target) asClasses(words []string) (Target, error) {
	var kinds []float64
	for i := 0; i < len(t.Values) && len(kinds) < keptWords; i++ {
		if !slices.Contains(kinds, t.Values[i]) {
			kinds = append(kinds, t.Values[i])
		}
	}
	slices.Sort(kinds)
	name := func(kind float64) string { return strconv.FormatFloat(kind, 'g', -1, 64) }
	if words != nil {
		slices.SortFunc(kinds, func(a, b float64) int { return strings.Compare(words[int(a)], words[int(b)]) })
		name = func(kind float64) string { return quote(words[int(kind)]) }
	}
	switch {
	case len(kinds) == 1:
		return t, fmt.Errorf("the target, %s, is %s in every row: it needs two classes; --target chooses another column", t.Summary, name(kinds[0]))
	case len(kinds) > 2:
		otherwise := "or take --loss mse"
		if words != nil {
			otherwise = "or choose another --target"
			if strings.ContainsAny(words[0], "0123456789") {
				otherwise += "; if they are amounts, write them as plain numbers"
			}
		}
		return t, fmt.Errorf("the target, %s, has more than two classes (%s, %s, %s): keep the rows of two, or set one against the rest, %s",
			t.Summary, name(kinds[0]), name(kinds[1]), name(kinds[2]), otherwise)
	}
	bits := make([]float64, len(t.Values))
	for i, value := range t.Values {
		bits[i] = float64(slices.Index(kinds, value))
	}
	t.Values = bits
	if words != nil || kinds[0] != 0 || kinds[1] != 1 {
		t.Summary += ", with " + name(kinds[0]) + " as 0 and " + name(kinds[1]) + " as 1"
	}
	return t, nil
}
