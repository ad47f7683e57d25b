package datafile

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The same three examples, as tools save them. The key is the --target that they need, after a colon.
var exampleFiles = map[string]string{
	"bare:":              "1.5 0 0\n2.5 -1 1\n0 4 1\n",
	"header:y":           "a,b,y\r\n1.5,0,0\r\n2.5,-1,1\r\n0,4,1\r\n",
	"target first:1":     "y,a,b\n0,1.5,0\n1,2.5,-1\n1,0,4\n",
	"named classes:who":  "a,who,b\n1.5,benign,0\n2.5,malignant,-1\n0,malignant,4\n",
	"words, no header:":  "1.5,0,no\n2.5,-1,yes\n0,4,yes\n",
	"accents:":           "1.5,0,a\n2.5,-1,\u00e9\n0,4,e\u0301\n",
	"booleans:":          "a,b,y\n1.5,0,False\n2.5,-1,True\n0,4,True\n",
	"pandas:":            ",a,b,y\n7,1.5,0,0\n3,2.5,-1,1\n5,0,4,1\n",
	"pandas, twice:":     "Unnamed: 0,a,b,y\n7,1.5,0,0\n3,2.5,-1,1\n5,0,4,1\n",
	"pandas, unnamed:":   "0,1,2\n1.5,0,0\n2.5,-1,1\n0,4,1\n",
	"pandas, one name:":  "0,1,target\n1.5,0,0\n2.5,-1,1\n0,4,1\n",
	"an id:":             "id,a,b,y\n1,1.5,0,0\n2,2.5,-1,1\n3,0,4,1\n",
	"ids, shuffled:":     "PassengerId,a,b,y\n842302,1.5,0,0\n17,2.5,-1,1\n903,0,4,1\n",
	"three indexes:":     ",Unnamed: 0.1,Unnamed: 0,a,b,y\n0,0,7,1.5,0,0\n1,1,3,2.5,-1,1\n2,2,5,0,4,1\n",
	"label first:":       "label,a,b\n0,1.5,0\n1,2.5,-1\n1,0,4\n",
	"savetxt:":           "# label,a,b\n0 1.5 0\n1 2.5 -1\n1 0 4\n",
	"a word a column:":   "# target is last\n1.5,0,0\n2.5,-1,1\n0,4,1\n",
	"a remark:":          "# label is the last\n1.5 0 0\n2.5 -1 1\n0 4 1\n",
	"a comma too many:y": "id,y,a,b,\n51,B,1.5,0\n52,M,2.5,-1\n53,M,0,4\n",
	"R:":                 "\"a\" \"b\" \"y\"\n\"1\" 1.5 0 0\n\"2\" 2.5 -1 1\n\"3\" 0 4 1\n",
	"spreadsheet:":       "\ufeffMy data;;;\n;;;\n;a;b;y\n;1,5;0;0\n;2,5;-1;1\n;0;4;1\n",
	"JSON:":              "[[1.5,0,0],[2.5,-1,1],[0,4,1]]",
	"LIBSVM:":            "-1 1:1.5\n+1 1:2.5 2:-1 # a note\n+1 qid:3 2:4\n",
	"LIBSVM from 0:":     gzipped("# sklearn\n2 0:1.5\n4 0:2.5 1:-1\n4 1:4\n"),
	"npy:":               npyFile("<f8", "False", "(3, 3)", []float64{1.5, 0, 0, 2.5, -1, 1, 0, 4, 1}),
	"npz:": zipped("X.npy", npyFile("<f4", "False", "(3, 2)", []float32{1.5, 0, 2.5, -1, 0, 4}),
		"y.npy", npyFile("<i2", "False", "(3,)", []int16{0, 1, 1})),
}

func readTarget(t *testing.T, text, name string) (*Examples, Target, error) {
	e, err := ReadExamples(t.Context(), "t", strings.NewReader(text), nil)
	if err != nil {
		return nil, Target{}, err
	}
	target, err := e.Target(name, true)
	return e, target, err
}

func TestExamplesReadTheSameInEveryForm(t *testing.T) {
	for name, text := range exampleFiles {
		_, column, _ := strings.Cut(name, ":")
		e, target, err := readTarget(t, text, column)
		if err != nil {
			t.Errorf("%s %v", name, err)
			continue
		}
		var features [][]float64
		for _, row := range e.Rows {
			features = append(features, slices.Delete(slices.Clone(row), target.Column, min(target.Column+1, len(row))))
		}
		if !reflect.DeepEqual(features, [][]float64{{1.5, 0}, {2.5, -1}, {0, 4}}) || !slices.Equal(target.Values, []float64{0, 1, 1}) {
			t.Errorf("%s got %v and %v", name, features, target.Values)
		}
	}
}

func TestAColumnThatRepeatsIsNoIndex(t *testing.T) {
	if e, _, err := readTarget(t, "shop_id,a,y\n1,1.5,0\n2,2.5,1\n1,0,1\n", ""); err != nil || e.Columns() != 3 {
		t.Errorf("got %+v and %v", e, err)
	}
}

var faultyExamples = []struct{ text, target, want string }{
	{"a,city,y\n1,Bern,0\n2,Oslo,1\n", "", `the column "city" holds words, such as "Bern"`},
	{"a,b,y\n1,2,0\n2,,1\n", "", `line 3: the column "b" has a missing or infinite value`},
	{"a,b,y\n1,2,0\n2,3,\n4,5,1\n", "", `line 3: the column "y" has a missing or infinite value`},
	{"1,NaN,0\n2,3,1\n4,5,1\n", "", "line 1: column 2 has a missing or infinite value"},
	{"a,y\n1,no\n2,NA\n3,yes\n", "", "line 3: the column \"y\" has a missing or infinite value"},
	{"a,b,y\n1,2,0\n2,3 kg,1\n", "", `line 3: the column "b" holds numbers, but here it has "3 kg"`},
	{"1.5,oops,0\n2,3,1\n4,5,1\n", "", `line 1: column 2 holds numbers`},
	{"a,y\n1,0\n2,1\n3,2\n", "", "more than two classes (0, 1, 2)"},
	{"a,y\n1,cat\n2,dog\n3,eel\n4,fox\n", "", `more than two classes ("cat", "dog", "eel")`},
	{"a,y\n1,$5\n2,$6\n3,$7\n", "", "write them as plain numbers"},
	{zipped("X.npy", npyFile("<f4", "False", "(2,)", []float32{1, 2}), "y.npy", npyFile("<U1", "False", "(2,)", []int16{'a', 0, 'b', 0})), "", "numpy.unique"},
	{"a,y\n1,1\n2,1\n", "", "is 1 in every row"},
	{"a,y\n1,0\n2,1\n3,1,5\n4,0\n", "", "line 4: this row has 3 cells"},
	{"a,y\n1,0\n", "", "the table has 1 row"},
	{"y\n1\n0\n", "", "one column"},
	{"a,label\n1,0\n2,1\n", "lable", "label"},
	{"a,y\n1,0\n2,1\n", "3", "from 1 to 2"},
	{"label,target,a\n1,0,2\n0,1,3\n", "", `"label" or the column "target" may be the target`},
	{"y,y\n1,0\n2,1\n", "y", "several columns"},
	{"1 1:2\n0 1:3\n", "1", "leave --target out"},
	{"1 1:2\n0 1:3 1:4\n", "", "line 2: the feature 1 is given twice"},
	{"1 1:2\n0 1001:3\n", "", "the limit is 1000"},
	{"1 1:2\n0,2 1:3\n", "", "must start with one number"},
	{strings.Repeat(strings.Repeat("1.5,", 1001)+"1\n", 2), "", "the limit is 1000 features"},
	{npyFile("<f8", "False", "(1000001, 2)", []float64{}), "", "the limit is 1000000"},
	{npyFile("<f8", "False", "(200000, 1001)", []float64{}), "", "the limit is 100000 rows"},
	{zipped("a.npy", npyFile("<f8", "False", "(1,)", []float64{1}), "b.npy", ""), "", "not X and y"},
	{zipped("X.npy", npyFile("<f8", "False", "(2,)", []float64{1, 2}), "y.npy", npyFile("<f8", "False", "(1,)", []float64{1})), "", "X has 2 rows"},
}

func TestFaultyExamplesNameTheCause(t *testing.T) {
	for _, c := range faultyExamples {
		if _, _, err := readTarget(t, c.text, c.target); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

// Parsing would stop at the word. A header, a comment and a blank line are no rows.
func TestTooManyRowsAreRefusedBeforeTheyAreParsed(t *testing.T) {
	full := "a,y\n# a note\n\n" + strings.Repeat("1,0\n", 500) + "1,oops\n" + strings.Repeat("2,1\n", MaxExamples-501)
	for text, want := range map[string]string{full: "oops", full + "3,1\n": "line 1000004: too many rows"} {
		if _, _, err := readTarget(t, text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReadExamples(f *testing.F) {
	for _, text := range exampleFiles {
		f.Add(text, "")
	}
	for _, c := range faultyExamples {
		f.Add(c.text, c.target)
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		e, target, err := readTarget(t, text, name)
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		checkMessage(t, e.Summary()+target.Summary)
		unfit := func(row []float64) bool { return len(row) != e.Columns() || floats.HasNaN(row) }
		if slices.ContainsFunc(e.Rows, unfit) || len(target.Values) != len(e.Rows) || floats.Min(target.Values) != 0 || floats.Max(target.Values) != 1 {
			t.Errorf("got %+v and %+v", e, target)
		}
	})
}
