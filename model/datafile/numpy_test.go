package datafile

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAnyHeaderThatTheFormatAllows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func(options ...string) string { return options[rng.IntN(len(options))] }
	for range 300 {
		q, gap := pick("'", `"`), pick("", " ", "\n  ")
		dtype, fortran := pick("<f8", ">f8", "=f8", "f8", "<d", "float64"), pick("True", "False")
		fields := []string{
			fmt.Sprintf("%[1]sdescr%[1]s%[2]s:%[2]s%[1]s%[3]s%[1]s", q, gap, dtype),
			fmt.Sprintf("%[1]sfortran_order%[1]s:%[2]s%[3]s", q, gap, fortran),
			fmt.Sprintf("%[1]sshape%[1]s:%[2]s%[3]s", q, gap, pick("(2, 2)", "(2,2,)", "( 2L, 2L )")),
		}
		rng.Shuffle(3, func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
		header := "{" + gap + strings.Join(fields, ","+gap) + pick("", ",", ", ") + "}" + strings.Repeat(" ", rng.IntN(3)*rng.IntN(20_000)) + "\n"
		version := byte(1 + rng.IntN(3))
		file := binary.LittleEndian.AppendUint32([]byte(numpyMagic+string(version)+"\x00"), uint32(len(header)))
		if version == 1 {
			file = file[:10]
		}
		stored, order := []float64{1, 2, 3, 4}, binary.ByteOrder(binary.LittleEndian)
		if fortran == "True" {
			stored = []float64{1, 3, 2, 4}
		}
		if dtype[0] == '>' {
			order = binary.BigEndian
		}
		file, _ = binary.Append(append(file, header...), order, stored)
		if h, err := ReadHessian(t.Context(), "h", strings.NewReader(string(file)), nil); err != nil || !slices.Equal(h.Values, []float64{1, 2, 3, 4}) {
			t.Errorf("version %d, %q: got %+v, %v", version, strings.TrimSpace(header), h, err)
		}
	}
}
