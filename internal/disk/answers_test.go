package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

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
				err = file.Save(all)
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
