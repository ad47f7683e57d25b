package model_test

import (
	"io"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs/momentum"
	"rhoscope/model/task"
)

type fixedHost struct{ model.NoFiles }

func (*fixedHost) Fixed(name string) string { return strings.ToLower(name) }
func (*fixedHost) Open(string) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader("1,2,50")), nil
}

func TestAFixedFileIsReadOnce(t *testing.T) {
	host, client := &fixedHost{}, task.Alone()
	load := func(name string) model.Data {
		loaded, err := momentum.Lab.Load(client.Work(t.Context(), nil), host, []model.Assignment{{Knob: "hessian", Text: name}})
		if err != nil {
			t.Fatal(err)
		}
		return loaded[0].Data
	}
	if first := load("a.csv"); first == nil || first != load("A.csv") || first == load("b.csv") {
		t.Error("readings are not shared by name")
	}
}
