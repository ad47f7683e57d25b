package datafile

import (
	"regexp"
	"strings"
	"sync"
)

// lazyPattern is a regular expression that is compiled on first use, to keep the program's start quick.
type lazyPattern func() *regexp.Regexp

func pattern(expression string) lazyPattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p lazyPattern) matches(text string) bool { return p().MatchString(text) }

// viaNetworkX says how to make a list of edges, given networkx's name for a format.
func viaNetworkX(format string) string {
	return "convert it with networkx: write_edgelist(read_" + format + "(FILE), NEW, delimiter=';')"
}

// foreign lists the formats that are not read, by how they start.
var foreign = []struct {
	start        lazyPattern
	name, remedy string
}{
	{pattern(`^(\x1f|BZh\d1AY&SY|.7zXZ\x00|\(\x{fffd}/\x{fffd})`), "compressed, twice or not by gzip", "unpack it first"},
	{pattern(`(?s)^.{200,257}ustar[ \x00]`), "a tar archive", "unpack it with tar xf, and give the file inside"},
	{pattern(`^(MATLAB \d|.HDF\n)`), "a .mat or HDF5 file", "save one matrix as CSV or .npy"},
	{pattern(`\x00`), "neither text nor NumPy's .npy", "save it as CSV, JSON, Matrix Market or .npy"},
	{pattern(`^\s*\{`), "a JSON object", "save the list or the list of rows alone, and a graph as a list of edges"},
	{pattern("^((#|//|```).*\n)+\\[\\s*[-\\d[]"), "JSON under a comment, which JSON does not allow", "remove all but the list"},
	{pattern(`(?m)^# (type: (.*range|sparse .*)$|ndims: )`), "of an Octave type that is not a table", "save full(double(x)) with save -ascii -double"},
	{pattern(`^(.*\n){2}[RPCI][SUHZR][AE] {11,}\d+ +\d+ +\d+`), "in Harwell-Boeing form", "convert it with scipy.io: mmwrite(NEW, hb_read(FILE))"},
	{pattern(`^(<.*\n(.*\n){0,2})?  \(\d+, \d+\)\t[-\d]`), "a printed sparse matrix, which may lack entries", "save it with scipy.io.mmwrite"},
	{pattern(`(?m)^\s*graph\s*\[\s*(\w+\s|$)`), "a graph in GML", strings.Replace(viaNetworkX("gml"), "FILE", "FILE, 'id'", 1)},
	{pattern(`<graphml[\s>]`), "a graph in GraphML", viaNetworkX("graphml")},
	{pattern(`<gexf[\s>]`), "a graph in GEXF", viaNetworkX("gexf")},
	{pattern(`(?mi)^\s*\*vertices\s+\d`), "a graph in Pajek's format", `keep its edges, as awk '/^\*/{e=tolower($1)~/^.(edges|arcs)\r?$/;next}e{print $1,$2,$3}' FILE does`},
	{pattern(`(?m)^LEDA\.GRAPH`), "a graph in LEDA's format", viaNetworkX("leda")},
	{pattern(`^>>graph6<<`), "a graph in graph6", viaNetworkX("graph6")},
	{pattern(`^>>sparse6<<`), "a graph in sparse6", viaNetworkX("sparse6")},
	{pattern(`(?m)^p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+\s*\n([aecn]\s|\d+ \d+\n)`), "a graph in DIMACS form", `keep its edges, as awk '/^[ae] /{print $2,$3,$4} /^[0-9]/' FILE does`},
	{pattern(`(?m)^\s*(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{\s*([^'}\s]|$)`), "a graph in Graphviz's DOT", asEdges},
	{pattern(`(?i)^\s*dl[\s,]+n[rm]?\s*=`), "a graph in UCINET's DL", asEdges},
	{pattern(`^(\d+( [^\d\n].*)?\n)+#\n\d+ \d+`), "a graph in Trivial Graph Format", "delete the lines up to #, and the labels of edges"},
}

const asEdges = "export it as a list of edges, with two nodes and an optional weight on each row"

// refuseForeign names the format of a file that is not read, and says how to convert it.
func refuseForeign(start string) error {
	start = strings.ReplaceAll(start, "\r\n", "\n")
	if strings.Trim(start, "0123456789+-.eE,; \t\n") == "" {
		return nil
	}
	for _, format := range foreign {
		if format.start.matches(start) {
			return fault(0, "the file is %s: %s", format.name, format.remedy)
		}
	}
	return nil
}

var marketBanner = pattern(`(?i)^\s*.*matrixmarket\s+matrix|^[\s%]*matrixmarket`)

// readAny reads a format that holds a table and nothing else, or returns the rows of delimited text,
// whose layout depends on what it is expected to hold.
func readAny(in *source) (t *Table, rs *records, err error) {
	if strings.HasPrefix(in.start, numpyMagic) {
		t, err = readNumPy(in, checkSize)
		return t, nil, err
	}
	if in.isArchive() {
		t, err = readArchive(in)
		return t, nil, err
	}
	if err = refuseForeign(in.start); err != nil {
		return nil, nil, err
	}
	switch {
	case strings.HasPrefix(strings.TrimSpace(in.start), "["):
		t, err = readJSON(in, checkSize)
	case marketBanner.matches(in.start):
		t, err = readMarket(in)
	default:
		rs, err = newRecords(in)
	}
	return t, rs, err
}
