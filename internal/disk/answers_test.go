package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

func TestWindowsThatSaveAtOnceLoseNoAnswer(t *testing.T) {
	const windows, each = 4, 5
	folder := t.TempDir()
	name := filepath.Join(folder, "mine.toml")
	var saving sync.WaitGroup
	for window := range windows {
		saving.Go(func() {
			file, all, err := OpenAnswers(name, "ada", "Homework")
			for i := 0; err == nil && i < each; i++ {
				all = all.With(fmt.Sprint(window, "-", i), walkthrough.Answer{Number: 1})
				err = file.Save(all, nil)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	_, all, err := OpenAnswers(name, "", "Homework")
	if left, _ := os.ReadDir(folder); err != nil || len(all.Given) != windows*each || len(left) != 1 {
		t.Errorf("%d answers and %d files: %v", len(all.Given), len(left), err)
	}
}

func TestAnotherWindowCannotLoseAGoalThatWasMet(t *testing.T) {
	name := filepath.Join(t.TempDir(), "mine.toml")
	first, none, _ := OpenAnswers(name, "ada", "Homework")
	second, _, _ := OpenAnswers(name, "ada", "Homework")
	meets := func(_ string, a walkthrough.Answer) bool { return a.Design[0].Text >= "5" }
	for _, move := range []struct {
		window      *AnswersFile
		alpha, want string
	}{{first, "1", "1"}, {second, "2", "2"}, {first, "5", "5"}, {second, "3", "5"}, {second, "4", "5"}, {second, "6", "6"}, {first, "5", "6"}} {
		design := walkthrough.Answer{Design: []model.Assignment{{Knob: "alpha", Text: move.alpha}}}
		if err := move.window.Save(none.With("tune", design), meets); err != nil {
			t.Fatal(err)
		}
		if _, all, err := OpenAnswers(name, "", "Homework"); err != nil || all.Given["tune"].Design[0].Text != move.want {
			t.Fatalf("after %s the file has %v, not %s: %v", move.alpha, all.Given, move.want, err)
		}
	}
}
