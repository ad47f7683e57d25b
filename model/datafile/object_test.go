package datafile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// No value that is not a matrix or a time may pass for the default, or for some number.
func TestEveryKeyRefusesWhatItCannotMean(t *testing.T) {
	junk := []string{
		`null`, `""`, `" "`, `[]`, `[[]]`, `{}`, `true`, `false`, `"identity"`, `[null]`, `[[null]]`, `[[true]]`, `[[""]]`,
		`[[[1]]]`, `[[1], 1]`, `[1, [1]]`, `[[1], null]`, `"1,234"`, `["1,234"]`, `{"re": 1}`, `1e999`, `"NaN"`, `["discrete"]`,
	}
	check := func(keys []string, read func(text string) error) {
		object := func(key, value string) string {
			var fields []string
			for _, other := range keys {
				if other != key && other != "time" {
					fields = append(fields, fmt.Sprintf(`"%s": 1`, other))
				}
			}
			return fmt.Sprintf("{%s,\n\"%s\": %s}", strings.Join(fields, ", "), key, value)
		}
		for _, key := range keys {
			good, bad := "1", `"discrete"`
			if key == "time" {
				good, bad = bad, good
			}
			if err := read(object(key, good)); err != nil {
				t.Error(err)
			}
			for _, value := range append(junk, bad, fmt.Sprintf(`%s, "%s": %[1]s`, good, key)) {
				if value == "null" && slices.Contains([]string{"C", "K0", "L0"}, key) {
					continue // there is none
				}
				err := read(object(key, value))
				if err == nil || !strings.HasPrefix(err.Error(), "f, line 2: ") || !strings.Contains(err.Error()[3:], key) {
					t.Errorf("%s: %s gave %v", key, value, err)
				}
			}
		}
	}
	check([]string{"A", "B", "C", "Q", "R", "Omega", "W", "V", "K0", "L0", "time"}, func(text string) error {
		_, err := ReadPlant(t.Context(), "f", strings.NewReader(text))
		return err
	})
	check([]string{"Q", "T"}, func(text string) error {
		_, err := ReadProblem(t.Context(), "f", strings.NewReader(text))
		return err
	})
}
