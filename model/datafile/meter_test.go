package datafile

import (
	"bytes"
	"io"
	"strings"
	"testing"
)

func TestAnEndlessPipeReachesTheLimitWithoutBeingParsed(t *testing.T) {
	s := readAhead(t.Context(), &endless{text: bytes.Repeat([]byte("1\n"), 1<<15)}, 3*firstStretch)
	_, _ = io.CopyN(io.Discard, s, firstStretch) // the limit may already have been met
	<-s.ctx.Done()
	if _, err := s.Read(make([]byte, 1)); err == nil || !strings.Contains(err.Error(), "24 MB") {
		t.Fatal(err)
	}
}

func TestALongPipeArrivesWhole(t *testing.T) {
	sent := bytes.Repeat([]byte("0123456789abcdefg"), firstStretch/8)
	if got, err := io.ReadAll(readAhead(t.Context(), bytes.NewBuffer(sent), int64(len(sent)))); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("%d of %d bytes: %v", len(got), len(sent), err)
	}
}
