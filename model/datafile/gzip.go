package datafile

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"archive/zip"
)

const gzipMagic = "\x1f\x8b"

// gunzip unpacks packed, ahead of its reader and up to limit bytes. file, of this size, is what packed reads.
func gunzip(ctx context.Context, packed *bufio.Reader, file io.Reader, size, limit int64) (io.Reader, error) {
	if unpackedSize(file, size) > limit {
		return nil, tooLarge(" once unpacked, or else cut short", limit)
	}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, nameDamage(err)
	}
	return relay(ctx, &meter{ctx: ctx, r: damageNamer{unpacked}, limit: limit, stage: " once unpacked"}), nil
}

// unpackedSize is the length, modulo 4 GB, that the end of a .gz declares. It is the file's own size if it declares none.
func unpackedSize(file io.Reader, size int64) int64 {
	const bestRatio = 1032 // of deflate
	var first, last [4]byte
	if whole, is := file.(io.ReaderAt); is && size > 4 {
		_, _ = whole.ReadAt(first[:], 0) // without these, a limit is met while unpacking
		_, _ = whole.ReadAt(last[:], size-4)
	}
	if length := int64(binary.LittleEndian.Uint32(last[:])); string(first[:2]) == gzipMagic && length <= bestRatio*size {
		return length
	}
	return size
}

// damageNamer tells the faults of packed data from the end of it.
type damageNamer struct{ unpacked io.Reader }

func (d damageNamer) Read(p []byte) (int, error) {
	n, err := d.unpacked.Read(p)
	return n, nameDamage(err)
}

func nameDamage(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	for _, damage := range []error{io.ErrUnexpectedEOF, gzip.ErrChecksum, gzip.ErrHeader, zip.ErrChecksum, zip.ErrFormat} {
		if corrupt || errors.Is(err, damage) {
			return fault(0, "the packed data is damaged or cut short: fetch or save the file again")
		}
	}
	return err
}
