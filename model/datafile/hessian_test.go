package datafile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// npyFile lays out an array as version 1 of the format does.
func npyFile[T float64 | float32 | int16](dtype, fortran, shape string, data []T) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", dtype, fortran, shape)
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[0] == '>' {
		order = binary.BigEndian
	}
	file, _ := binary.Append(append([]byte("\x93NUMPY\x01\x00"), byte(len(header)), 0), order, []byte(header))
	file, _ = binary.Append(file, order, data)
	return string(file)
}

// Files that hold the eigenvalues 0.5, 2.25, 7 and 40.
var listFiles = map[string]string{
	"column":                     "40\n0.5\n7\n2.25",
	"row":                        "0.5, 2.25, 7, 40,\n",
	"old Mac":                    "0.5\r2.25\r7\r40\r",
	"Windows":                    "\ufeff0.5\r\n\r\n2.25\r\n7\r\n40\r\n",
	"UTF-16":                     "\xff\xfe" + strings.Join(strings.Split("0.5\r\n2.25\r\n7\r\n40", ""), "\x00") + "\x00",
	"title and header":           "Run 3, eigenvalues\n\"\"\nλ\n0.5\n2.25\n7\n40\n",
	"comments":                   "% made by eig\n0.5 # m\n2.25\n7\n40 # L\n",
	"pandas":                     ",0\n0,0.5\n1,2.25\n2,7\n3,40\n",
	"pandas, sorted":             ",eig\n3,40\n0,7\n2,2.25\n1,0.5\n",
	"pandas, no header":          "0,0.5\n1,2.25\n2,7\n3,40\n",
	"pandas, one row":            "0,1,2,3\n0.5,2.25,7,40\n",
	"named index":                "mode,eigenvalue\n1,0.5\n2,2.25\n3,7\n4,40\n",
	"labels":                     "a,0.5\nb,2.25\nc,7\nd,40\n",
	"notes":                      "eigenvalue,note\n0.5,slow\n2.25,\n7,\n40,fast\n",
	"a late note":                "eigenvalue,note\n0.5,\n2.25,\n7,\n40,fast\n",
	"labels and an early note":   "mode,eigenvalue,note\na,0.5,slow\nb,2.25,\nc,7,\nd,40,\n",
	"R csv":                      "\"\",\"x\"\n\"1\",0.5\n\"2\",2.25\n\"3\",7\n\"4\",40\n",
	"R csv2":                     "\"\";\"x\"\n\"1\";0,5\n\"2\";2,25\n\"3\";7\n\"4\";40\n",
	"R table":                    "\"x\"\n\"1\" 0.5\n\"2\" 2.25\n\"3\" 7\n\"4\" 40\n",
	"Octave":                     "# Created by Octave\n# name: e\n# type: matrix\n# rows: 1\n# columns: 4\n 0.5 2.25 7 40\n\n\n",
	"Fortran":                    "5.0D-01\n2.25D+00\n7.0d0\n4.0D+01\n",
	"decimal commas in a column": "Eigenwert\r\n0,5\r\n2,25\r\n7\r\n40\r\n",
	"decimal commas in a row":    "0,5 2,25 7 40\n",
	"JSON":                       "[\n 0.5,\n 2.25,\n 7,\n 4e1\n]\n",
	"Matrix Market":              "%%MatrixMarket matrix array real general\n4 1\n.5\n2.25\n7\n40\n",
	"npy":                        npyFile("<f8", "False", "(4,)", []float64{0.5, 2.25, 7, 40}),
	"npy, big-endian single":     npyFile(">f4", "False", "(1, 4)", []float32{0.5, 2.25, 7, 40}),
}

// Files that hold the matrix with 2 on the diagonal and −1 beside it.
var matrixFiles = map[string]string{
	"CSV":                 "2,-1,0\n-1,2,-1\n0,-1,2\n",
	"aligned":             "   2  -1\t0\n  -1   2\t−1\n   0  -1\t2\n",
	"TSV":                 "\tmy x\tmy y\tmy z\nmy x\t2\t-1\t0\nmy y\t-1\t2\t-1\nmy z\t0\t-1\t2\n",
	"pandas":              ",0,1,2\n0,2,-1,0\n1,-1,2,-1\n2,0,-1,2\n",
	"pandas, no index":    "0,1,2\n2,-1,0\n-1,2,-1\n0,-1,2\n",
	"pandas, no header":   "0,2,-1,0\n1,-1,2,-1\n2,0,-1,2\n",
	"R table":             "\"V1\" \"V2\" \"V3\"\n\"1\" 2 -1 0\n\"2\" -1 2 -1\n\"3\" 0 -1 2\n",
	"spreadsheet":         "sep=;\nHessian 2024;;;\n;;;\n;2,0;-1;0\n;-1;2;-1\n;0;-1;2\n;;;\n",
	"JSON":                "[[2, -1, 0], [-1, 2, -1], [0, -1, 2]]",
	"coordinate":          "%%MatrixMarket matrix coordinate integer symmetric\n% note\n3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n",
	"coordinate, general": "%%MatrixMarket matrix coordinate real general\n3 3 7\n1 1 2\n2 1 -1\n1 2 -1\n2 2 2\n3 2 -1\n2 3 -1\n3 3 2\n",
	"both triangles":      "%%MatrixMarket matrix coordinate real symmetric\n3 3 7\n1 1 2\n2 1 -1\n1 2 -1\n2 2 2\n3 2 -1\n2 3 -1\n3 3 2\n",
	"array":               "%%MatrixMarket matrix array real symmetric\n3 3\n2\n-1\n0\n2\n-1\n2\n",
	"npy":                 npyFile(">i2", "True", "(3, 3)", []int16{2, -1, 0, -1, 2, -1, 0, -1, 2}),
}

// Faulty files, and the start of what is said of each after the name.
var faultyHessians = map[string]string{
	"":                                  ": the file is empty",
	"name\n":                            ", line 1: no row of numbers",
	"2,1,0\n1,2\n0,1,2\n":               ", line 2: this row has 2 cells but the first has 3",
	"2,1\n1\n":                          ", line 2: this row has 1 cell",
	"2,1,0\n1,2,1\n":                    ": the table has 2 rows and 3 columns",
	"nan\n1\n":                          `, line 1: "nan" is not a finite number`,
	"#DIV/0!\n1\n":                      `, line 1: "#DIV/0!" is not`,
	"(0.5)\n1\n":                        `, line 1: "(0.5)" is not`,
	"about 0.5\n1\n2\n":                 `, line 1: "about" is not`,
	"1\n1e999\n":                        `, line 2: "1e999" is not`,
	"1\n0x10\n":                         `, line 2: "0x10" is not`,
	"1\n2\x1b[31m\n":                    `, line 2: "2\x1b[31m" is not`,
	"eig\n\"\"\n1\n":                    ", line 2: a cell is empty",
	",0\n0,\n1,\n":                      ", line 2: a cell is empty",
	",1.5,0\n1.5,3,1\n0,1,5\n":          ", line 1: a cell is empty",
	"0,5\n1,25\n2,75\n":                 ", line 1: the commas may be decimal",
	"\"1,234\"\n\"7\"\n":                `, line 1: the comma in "1,234" may mark`,
	"1.234;0,5\n0,5;2\n":                `, line 1: "0,5" has a comma but "1.234"`,
	"eigenvalue,n\n1,5\n2,3\n3,1\n":     `: the column "n" is not read`,
	"# type: double_range\n1 9 1\n":     ": the file is of an Octave type",
	"# type: matrix\n1\n# type: matrix": ", line 3: a second variable",
	"a,1\nb,2\nTotal,3\n":               `, line 3: the row "Total"`,
	"[1, 2":                             ", line 1: not valid JSON",
	"[1,\nNaN]":                         `, line 2: "NaN" is not`,
	"[1 2]":                             ", line 1: not valid JSON",
	"[[1, 2],\n[2]]":                    ", line 2: this row has 1 cell",
	"[1, [2]]":                          ", line 1: numbers and rows are mixed",
	"[1,\nnull,\n2]":                    `, line 2: "null" is not`,
	"// note\n[1, 2]":                   ": the file is JSON under a comment",
	"[[1], 2]":                          ", line 1: numbers and rows are mixed",
	"[[1, 2],\n[null, 2]]":              `, line 2: "null" is not`,
	"[[1]]]":                            ", line 1: not valid JSON",
	"MATLAB 5.0 MAT-file\x00":           ": the file is a .mat",
	"%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 1\n2 1 1": ", line 4: the entry (2, 1) is given twice",
	"%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 1\n1 2 3": ", line 4: the entry (2, 1) is given twice",
	"[[[1]]]":                           ", line 1: numbers and rows are mixed",
	"[1]\n[2]":                          ", line 2: not valid JSON",
	"[[]]":                              ", line 1: the list is empty",
	`{"H": [1]}`:                        ": the file is a JSON object",
	"PK\x03\x04":                        ": the file is a zip archive",
	"\x93NUMPY\x01\x00\x04\x00{}  ":     ": the .npy header is damaged",
	"\x93NUMPY\x02\x00\xff\xff\xff\xff": ": the .npy header is damaged",

	npyFile("<f8", "False", "(3,)", []float64{1, 2}):                     ": the file ends before the last of its 3 entries",
	npyFile("<f8", "False", "(1,)", []float64{1, 2}):                     ": more data follows",
	npyFile("<f8", "False", "(2,)", []float64{1, math.NaN()}):            ": row 2 holds NaN",
	npyFile("<c16", "False", "(1,)", []float64{1, 2}):                    `: the array's type "<c16"`,
	npyFile("<f8", "False", "(90000, 90000)", []float64{1}):              ": the matrix is too large",
	"%%MatrixMarket matrix coordinate complex general\n":                 `, line 1: "coordinate complex general" is not read`,
	"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1\n":      ", line 3: the file ends after 1 of its 2",
	"%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 1\n":      `, line 3: "0 1 1" is not a place`,
	"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1\n1 1 1": ", line 4: the entry (1, 1) is given twice",
	"%%MatrixMarket matrix array real general\n10001 10001\n":            ", line 2: the matrix is too large",
}

func TestFormsOfOneHessian(t *testing.T) {
	check := func(files map[string]string, want []float64) {
		for name, text := range files {
			h, err := ReadHessian(t.Context(), name, iotest.OneByteReader(strings.NewReader(text)), nil)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			got := h.Dense()
			if h.IsList() {
				slices.Sort(got)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: got %+v", name, h)
			}
		}
	}
	check(listFiles, []float64{0.5, 2.25, 7, 40})
	check(matrixFiles, []float64{2, -1, 0, -1, 2, -1, 0, -1, 2})
}

func TestFaultyHessians(t *testing.T) {
	for text, want := range faultyHessians {
		if _, err := ReadHessian(t.Context(), "h", strings.NewReader(text), nil); err == nil || !strings.HasPrefix(err.Error(), "h"+want) {
			t.Errorf("%q: got %v, want h%s", text, err, want)
		}
	}
}

func ExampleReadHessian() {
	h, _ := ReadHessian(context.Background(), "q.csv", strings.NewReader(",x,y\nx,2,1\ny,1,2\n"), nil)
	fmt.Printf("%v %v: %s\n", h.Headings, h.Values, h.Summary())
	// Output: [x y] [2 1 1 2]: 2×2 symmetric matrix from CSV; left out: the heading ",x,y", the index column
}

// endless repeats a text for ever.
type endless struct {
	text []byte
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestEndlessInputIsRefusedEarly(t *testing.T) {
	for _, text := range []string{"\x00", "\n", "#\n", "yes\n", "1 2 3 4 5\n", "1 2\n", "1,2,3\n", strings.Repeat("0 ", MaxRows+1) + "\n"} {
		r := &endless{text: bytes.Repeat([]byte(text), 1+8192/len(text))}
		if _, err := ReadHessian(t.Context(), "h", io.NewSectionReader(r, 0, MaxBytes), nil); err == nil || r.read > 5<<20 {
			t.Errorf("%q: got %v after %d bytes", text, err, r.read)
		}
	}
	r := &endless{text: []byte("1\n")}
	if _, err := ReadHessian(t.Context(), "h", io.NewSectionReader(r, 0, MaxBytes+1), nil); err == nil || !strings.Contains(err.Error(), "1024 MB") {
		t.Errorf("a file past the limit gave %v", err)
	}
}

func TestALongListMayBeNumbered(t *testing.T) {
	var text strings.Builder
	for i := range 2 * MaxRows {
		fmt.Fprintf(&text, "%d 0.5\n", i)
	}
	if h, err := ReadHessian(t.Context(), "h", strings.NewReader(text.String()), nil); err != nil || len(h.Values) != 2*MaxRows {
		t.Errorf("got %v", err)
	}
}

func (e *endless) ReadAt(p []byte, _ int64) (int, error) { return e.Read(p) }

func TestProgressAndCancellation(t *testing.T) {
	text := strings.Repeat("1.5\n", 100_000)
	var shares []float64
	h, err := ReadHessian(t.Context(), "h", strings.NewReader(text), func(done float64) { shares = append(shares, done) })
	if err != nil || len(h.Values) != 100_000 || len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("got %v with progress %v", err, shares)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := ReadHessian(ctx, "h", strings.NewReader(text), func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALongPipeArrivesWholeOrReachesTheLimit(t *testing.T) {
	const limit = 6 << 20
	sent := bytes.Repeat([]byte("0123456789abcdefg"), limit/17)
	all := func(in *source) (*[]byte, error) {
		got, err := io.ReadAll(in)
		return &got, err
	}
	if got, err := read(t.Context(), "h", bytes.NewBuffer(sent), limit, nil, all); err != nil || !bytes.Equal(*got, sent) {
		t.Errorf("the bytes differ: %v", err)
	}
	if _, err := read(t.Context(), "h", &endless{text: sent}, limit, nil, all); err == nil || !strings.Contains(err.Error(), "6 MB") {
		t.Errorf("got %v", err)
	}
}

func TestASilentPipeCanBeLeft(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	defer w.Close()
	go func() {
		_, _ = io.WriteString(w, "1\n") // returns once it has been read
		cancel()
	}()
	if _, err := ReadHessian(ctx, "h", r, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMillionEigenvalues(b *testing.B) {
	var text []byte
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1_000_000 {
		text = fmt.Appendf(text, "%.18e\n", rng.Float64())
	}
	for b.Loop() {
		if _, err := ReadHessian(b.Context(), "h", bytes.NewReader(text), nil); err != nil {
			b.Fatal(err)
		}
	}
}
