package datafile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

// zipped takes names and contents in turn.
func zipped(files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		file, _ := w.Create(pair[0])
		_, _ = io.WriteString(file, pair[1])
	}
	_ = w.Close()
	return packed.String()
}

// savedFiles were written by NumPy and SciPy: see testdata/write.py.
func savedFiles(t testing.TB, glob string) (files []string) {
	names, _ := filepath.Glob(filepath.Join("testdata", glob))
	for _, name := range names {
		content, _ := os.ReadFile(name)
		files = append(files, string(content))
	}
	if len(files) == 0 {
		t.Fatal("no files match", glob)
	}
	return files
}

func TestEveryFormThatSciPySaves(t *testing.T) {
	want := []float64{4, -1, 0, 2, -1, 5, 0, 0, 0, 0, 6, -3, 2, 0, -3, 7}
	for i, file := range savedFiles(t, "matrix-*.npz") {
		if h, err := ReadHessian(t.Context(), "h", strings.NewReader(file), nil); err != nil || !slices.Equal(h.Dense(), want) {
			t.Errorf("file %d: got %+v, %v", i, h, err)
		}
	}
}

func TestAPlantThatNumPySaved(t *testing.T) {
	got, err := ReadPlant(t.Context(), "p", strings.NewReader(savedFiles(t, "plant.npz")[0]))
	if err != nil {
		t.Fatal(err)
	}
	want, _ := ReadPlant(t.Context(), "p", strings.NewReader(`{"A": [[1, 0.1], [0, 1]], "B": [[0], [0.1]], "C": [[1, 0]], "Q": [[1, 0], [0, 2]], "R": [[0.5]], "time": "discrete"}`))
	if got.Summary() != want.Summary() || !mat.Equal(got.A, want.A) || !mat.Equal(got.B, want.B) || !mat.Equal(got.Q, want.Q) || !mat.Equal(got.R, want.R) {
		t.Errorf("got %s, %+v", got.Summary(), got.Plant)
	}
}

func TestAPackedFileIsReadAsThePlainOne(t *testing.T) {
	for name, text := range listFiles {
		want, _ := ReadHessian(t.Context(), "h", strings.NewReader(text), nil)
		for _, r := range []io.Reader{strings.NewReader(gzipped(text)), bytes.NewBufferString(gzipped(text[:3]) + gzipped(text[3:]))} {
			if got, err := ReadHessian(t.Context(), "h", r, nil); err != nil || !slices.Equal(got.Values, want.Values) {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
	}
}

func TestADamagedPackedFileIsNeverMisread(t *testing.T) {
	for _, file := range []string{gzipped(listFiles["column"]), gzipped(listFiles["npy"]), savedFiles(t, "matrix-csr.npz")[0]} {
		want, _ := ReadHessian(t.Context(), "h", strings.NewReader(file), nil)
		for at := 4; at < len(file); at++ {
			for _, damaged := range []string{file[:at], file[:at] + string([]byte{file[at] ^ 4}) + file[at+1:]} {
				if got, err := ReadHessian(t.Context(), "h", strings.NewReader(damaged), nil); err == nil && !slices.Equal(got.Dense(), want.Dense()) {
					t.Errorf("damaged at %d: got %v", at, got.Dense())
				}
			}
		}
	}
}

func TestTheLimitAppliesAfterUnpacking(t *testing.T) {
	long := strings.Repeat("1\n", 1<<20)
	for _, r := range []io.Reader{strings.NewReader(gzipped(long)), bytes.NewBufferString(gzipped(long)), strings.NewReader(zipped("a.npy", long))} {
		_, err := read(t.Context(), "h", r, 1<<20, nil, func(in *source) (*Table, error) {
			if in.isArchive() {
				return readArchive(in)
			}
			_, err := io.Copy(io.Discard, in)
			return nil, err
		})
		if err == nil || !strings.Contains(err.Error(), "too large once unpacked") {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzReadSciPy changes the arrays inside the archive, which its checksums would otherwise shield.
func FuzzReadSciPy(f *testing.F) {
	list := func(shape string, values ...int16) string { return npyFile("<i2", "False", shape, values) }
	for _, format := range []string{"csr", "csc", "bsr", "coo", "dia"} {
		f.Add(format, list("(2,)", 3, 4), list("(2,)", 0, 1), list("(3,)", 0, 1, 2))
		f.Add(format, list("(1, 2)", 3, 4), list("(1,)", 0), list("(2,)", 0, 1))
	}
	f.Fuzz(func(t *testing.T, format, data, first, second string) {
		file := zipped("format.npy", npyFile[int16]("|S3", "False", "()", nil)+format, "shape.npy", list("(2,)", 2, 2), "data.npy", data,
			"indices.npy", first, "row.npy", first, "offsets.npy", first, "indptr.npy", second, "col.npy", second)
		if h, err := ReadHessian(t.Context(), "h", strings.NewReader(file), nil); err != nil {
			checkMessage(t, err.Error())
		} else if len(h.Dense()) != 4 {
			t.Errorf("got %+v", h)
		}
	})
}
