package serve

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// Offer is the host of served clients: copies, in memory, of the files that the lecturer named.
// No name that a client types ever reaches the file system.
type Offer struct {
	model.NoFiles
	// Library is the built-in walkthroughs, headed by those on offer.
	Library *walkthrough.Library
	own     []*walkthrough.Walkthrough // those on offer
	files   map[string][]byte          // of data; a walkthrough's file holds notes and answers, and is not kept
}

const maxOffer = 256 << 20

// NewOffer reads files through host, and offers each under the last part of its name.
// Those that end in .toml must be walkthroughs. A name may also be the id of a built-in one.
func NewOffer(w *task.Work, host model.Host, names []string) (*Offer, error) {
	offer, folders := &Offer{files: map[string][]byte{}}, map[string]string{}
	for _, name := range names {
		base := filepath.Base(name)
		if _, taken := offer.files[base]; taken {
			return nil, model.BadInput("offer", "two files are named %s: rename one", base)
		}
		content, err := readFile(host, "offer", name, maxOffer)
		if err != nil {
			builtin, unknown := walkthrough.Builtin().Find(name)
			if unknown != nil {
				return nil, err
			}
			offer.own = append(offer.own, builtin)
			continue
		}
		offer.files[base], folders[base] = content, filepath.Dir(name)
	}
	for _, name := range slices.Sorted(maps.Keys(offer.files)) {
		if strings.EqualFold(path.Ext(name), ".toml") {
			wt, err := walkthrough.Read(w, offer, name)
			if err == nil {
				err = offer.checkNamesakes(host, folders[name], wt)
			}
			if err != nil {
				return nil, err
			}
			offer.own = append(offer.own, wt)
			delete(offer.files, name)
		}
	}
	offer.Library = walkthrough.Builtin().With(offer.own...)
	return offer, nil
}

// Names lists what is on offer.
func (o *Offer) Names() []string {
	names := slices.Collect(maps.Keys(o.files))
	for _, wt := range o.own {
		names = append(names, wt.ID)
	}
	return slices.Sorted(slices.Values(names))
}

// Homework is the one walkthrough on offer that takes answers.
func (o *Offer) Homework() (*walkthrough.Walkthrough, error) {
	asking := slices.DeleteFunc(slices.Clone(o.own), func(wt *walkthrough.Walkthrough) bool {
		return !slices.ContainsFunc(wt.Steps, (*walkthrough.Step).Asks)
	})
	switch len(asking) {
	case 0:
		return nil, model.BadInput("answers", "needs the homework too: --offer a walkthrough that has a question or a goal")
	case 1:
		return asking[0], nil
	}
	return nil, model.BadInput("answers", "keeps one homework, but %s and %s both take answers: serve each on a port of its own", asking[0].ID, asking[1].ID)
}

// Open reads an offered file. Folders in the name are ignored, so that a command or a walkthrough
// from the lecturer's machine works as it is.
func (o *Offer) Open(name string) (io.ReadCloser, error) {
	content, offered := o.files[o.Fixed(name)]
	switch {
	case offered:
		return offeredFile{bytes.NewReader(content)}, nil
	case slices.Contains(o.Names(), o.Fixed(name)):
		return nil, fmt.Errorf("%s is a walkthrough: open it with tour", o.Fixed(name))
	case len(o.Names()) == 0:
		return nil, fmt.Errorf("%w, unless the server is given them with --offer", model.ErrNoFiles)
	}
	return nil, fmt.Errorf("%w, but for those given to the server with --offer: %s", model.ErrNoFiles, strings.Join(o.Names(), ", "))
}

// Fixed makes an Offer a model.FixedHost.
func (o *Offer) Fixed(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// checkNamesakes refuses a walkthrough whose data shares only its name with the file on offer.
func (o *Offer) checkNamesakes(host model.Host, folder string, wt *walkthrough.Walkthrough) error {
	for _, name := range wt.DataFiles {
		name = walkthrough.Beside(folder, name)
		if meant, err := readFile(host, "offer", name, maxOffer); err == nil && !bytes.Equal(meant, o.files[o.Fixed(name)]) {
			return model.BadInput("offer", "%s names %s, which differs from the %s on offer: rename one", wt.File, name, o.Fixed(name))
		}
	}
	return nil
}

type offeredFile struct{ *bytes.Reader }

func (offeredFile) Close() error { return nil }

// readFile reads the file that a flag names, if it has at most so many bytes.
func readFile(host model.Host, flag, name string, most int) ([]byte, error) {
	file, err := host.Open(name)
	if err != nil {
		return nil, model.BadInput(flag, "%w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	if err != nil {
		return nil, model.BadInput(flag, "%w", err)
	}
	if len(content) > most {
		return nil, model.BadInput(flag, "%s is too large: the limit is %d MB", name, most>>20)
	}
	return content, nil
}
