package datafile

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
)

// archive is an .npz file: a zip archive of .npy files, as numpy.savez and scipy.sparse.save_npz write it.
type archive struct {
	in     *source
	arrays map[string]*zip.File
}

func (in *source) isArchive() bool {
	return strings.HasPrefix(in.start, "PK\x03\x04") || strings.HasPrefix(in.start, "PK\x05\x06")
}

// openArchive reads the list of arrays, and refuses those that would unpack to more than the source's limit.
func openArchive(in *source) (*archive, error) {
	packed, size, err := in.whole()
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(packed, size)
	if err != nil {
		return nil, fault(0, "the file is a zip archive, such as .npz, that is damaged or cut short")
	}
	a, unpacked := &archive{in, map[string]*zip.File{}}, 0.0
	for _, file := range files.File {
		if name, is := strings.CutSuffix(file.Name, ".npy"); is {
			a.arrays[name] = file
			unpacked += float64(file.UncompressedSize64) // the zip package holds a file to this
		}
	}
	switch {
	case len(a.arrays) == 0:
		return nil, fault(0, "the file is a zip archive without NumPy arrays, such as .xlsx: unzip it, or save one sheet as CSV")
	case unpacked > float64(in.limit):
		return nil, tooLarge(" once unpacked", in.limit)
	}
	return a, nil
}

// whole gives an archive to be read in any order: the file where it lies, or else a copy of what a pipe or a .gz holds.
func (in *source) whole() (io.ReaderAt, int64, error) {
	if file, is := in.file.(io.ReaderAt); is && sizeOf(in.file) > 0 {
		start := make([]byte, len(gzipMagic))
		if _, err := file.ReadAt(start, 0); err == nil && string(start) != gzipMagic {
			return &meterAt{file: file, size: sizeOf(in.file), progress: in.progress}, sizeOf(in.file), nil
		}
	}
	packed, err := io.ReadAll(in)
	return bytes.NewReader(packed), int64(len(packed)), err
}

// meterAt reports the share of a file that has been read, in whatever order.
type meterAt struct {
	file       io.ReaderAt
	read, size int64
	progress   func(done float64)
}

func (m *meterAt) ReadAt(p []byte, offset int64) (int, error) {
	m.read += int64(len(p))
	if m.progress != nil {
		m.progress(min(1, float64(m.read)/float64(m.size)))
	}
	return m.file.ReadAt(p, offset)
}

// names lists the arrays in alphabetical order.
func (a *archive) names() []string { return slices.Sorted(maps.Keys(a.arrays)) }

func (a *archive) has(name string) bool { return a.arrays[name] != nil }

// isSparse reports whether scipy.sparse.save_npz wrote it.
func (a *archive) isSparse() bool { return a.has("format") && a.has("shape") && a.has("data") }

// open reads the header of an array.
func (a *archive) open(name string) (*array, error) {
	if !a.has(name) {
		return nil, fault(0, "the array %s is missing: the file holds %s", name, quote(strings.Join(a.names(), ", ")))
	}
	r, err := a.arrays[name].Open()
	if err != nil {
		return nil, inArray(name, err)
	}
	found, err := openArray(&meter{ctx: a.in.ctx, r: damageNamer{r}, limit: a.in.limit})
	if err == nil && found.size() > float64(a.arrays[name].UncompressedSize64) && found.element() >= 0 {
		err = fault(0, "the file ends before the last of its entries: is it cut short?")
	}
	return found, inArray(name, err)
}

// table reads the array of this name, which has up to two dimensions. A list becomes a column.
func (a *archive) table(name string, fits shapeCheck) (*Table, error) {
	found, err := a.open(name)
	if err != nil {
		return nil, err
	}
	t, err := found.table(fits)
	if err != nil {
		return nil, inArray(name, err)
	}
	t.form = strings.Replace(t.form, ".npy", ".npz", 1)
	return t, nil
}

func inArray(name string, err error) error {
	if e, is := errors.AsType[*lineError](err); is {
		return fault(0, "in %s, %v", quote(name), e)
	}
	return err
}

// readArchive reads a sparse matrix, or the only array.
func readArchive(in *source) (*Table, error) {
	a, err := openArchive(in)
	switch {
	case err != nil:
		return nil, err
	case a.isSparse():
		return a.sparse()
	case len(a.arrays) > 1:
		return nil, fault(0, "the file holds %d arrays, %s: save the one that is meant with numpy.save, or a sparse matrix with scipy.sparse.save_npz",
			len(a.arrays), quote(strings.Join(a.names(), ", ")))
	}
	return a.table(a.names()[0], checkSize)
}
