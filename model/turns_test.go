package model_test

import (
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs/momentum"
)

func TestWorkEndedForMemoryIsNotCached(t *testing.T) {
	var short atomic.Bool
	defer model.TakeTurns(short.Load)()
	inner := model.Task[int, int]{Run: func(job *model.Job[int], key int) (int, error) {
		for short.Load() && job.Err() == nil {
			key = -1
		}
		return key, nil //nolint:nilerr // a careless task
	}}
	outer := model.Task[int, int]{Run: func(job *model.Job[int], key int) (int, error) {
		result, _ := inner.Get(job.Work(), key)
		return 2 * result, nil
	}}

	short.Store(true)
	w := model.NewWork(t.Context(), nil)
	if _, done := outer.Get(w, 21); done || !errors.Is(w.Err(), model.ErrShortOfMemory) {
		t.Fatalf("done is %v, with the error %v", done, w.Err())
	}
	short.Store(false)
	if result, _ := outer.Get(model.NewWork(t.Context(), nil), 21); result != 42 {
		t.Errorf("asking again gives %d", result)
	}
}

func TestEveryLongTaskGetsTurns(t *testing.T) {
	const tasks = 4
	var turnsGiven atomic.Int32
	defer model.TakeTurns(func() bool { turnsGiven.Add(1); return false })()
	task := model.Task[int, bool]{Run: func(job *model.Job[bool], _ int) (bool, error) {
		for turnsGiven.Load() < 2*tasks && job.Err() == nil {
			continue
		}
		return true, job.Err()
	}}
	var all sync.WaitGroup
	for key := range tasks {
		all.Go(func() {
			if finished, _ := task.Get(model.NewWork(t.Context(), nil), key); !finished {
				t.Errorf("task %d did not finish", key)
			}
		})
	}
	all.Wait()
}

type fixedHost struct{ model.NoFiles }

func (*fixedHost) Fixed(name string) string { return strings.ToLower(name) }
func (*fixedHost) Open(string) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader("1,2,50")), nil
}

func TestAFixedFileIsReadOnce(t *testing.T) {
	host := &fixedHost{}
	load := func(name string) model.Data {
		loaded, err := momentum.Lab.Load(model.NewWork(t.Context(), nil), host, []model.Assignment{{Knob: "hessian", Text: name}})
		if err != nil {
			t.Fatal(err)
		}
		return loaded[0].Data
	}
	if first := load("a.csv"); first == nil || first != load("A.csv") || first == load("b.csv") {
		t.Error("readings are not shared by name")
	}
}
