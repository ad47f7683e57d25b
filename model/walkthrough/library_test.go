package walkthrough_test

import (
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func TestLibrary(t *testing.T) {
	lib := walkthrough.Builtin()
	if wt, err := lib.Find("LEM-3.2"); err != nil || wt.ID != "lem-3.1" || wt.StepOf("LEM-3.2") != 6 {
		t.Errorf("lem-3.2: %v", err)
	}
	if _, err := lib.Find("thm3.2"); !model.IsBadInput(err) || !strings.Contains(err.Error(), "did you mean thm-3.2?") {
		t.Errorf("thm3.2: %v", err)
	}
	for query, want := range map[string]string{"": "start", "theorem 3.2": "thm-3.2", "Corollary 3.1": "lem-3.1", "door closer": "thm-4.3"} {
		if found := lib.Search(query); len(found) == 0 || found[0].ID != want {
			t.Errorf("%q does not find %s first", query, want)
		}
	}
	edited := walktest.MustRead(t, lecture)
	if all := lib.With(walktest.MustRead(t, lecture)).With(edited).Search(""); all[0] != edited || len(all) != len(lib.Search(""))+1 {
		t.Error("a reloaded file does not replace its earlier self")
	}
}
