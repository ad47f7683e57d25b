package serve

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"rhoscope/internal/disk"
	"rhoscope/model"
	"rhoscope/model/tomltree"
	"rhoscope/model/walkthrough"
)

// Folder keeps the answers to one homework: a file for each student, as grade reads it, and in a hidden
// folder what proves whose each is. Files are named by a hash, so no name ever chooses a path.
type Folder struct {
	path     string
	homework *walkthrough.Walkthrough
	most     int // students

	mu       sync.Mutex
	students map[string]*student // by the stem of their files
}

// student is someone who has signed in to the homework. The exported fields are stored.
type student struct {
	Name     string `json:"name"`
	Code     string `json:"code"`
	Key      string `json:"key,omitempty"` // the fingerprint of the one that they first came with
	Login    string `json:"login,omitempty"`
	Homework string `json:"homework"`

	window *window // the one that has their answers open, or nil
}

const rosterFolder = ".students"

// OpenFolder makes the folder if it is missing, and reads who has signed in before to the homework on offer.
func OpenFolder(path string, offer *Offer, most int) (*Folder, error) {
	homework, err := offer.Homework()
	if err != nil {
		return nil, err
	}
	f := &Folder{path: path, homework: homework, most: most, students: map[string]*student{}}
	roster := filepath.Join(path, rosterFolder)
	if err := os.MkdirAll(roster, 0o700); err != nil {
		return nil, model.BadInput("answers", "%w", err)
	}
	entries, err := os.ReadDir(roster)
	if err != nil {
		return nil, model.BadInput("answers", "%w", err)
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		who, err := readStudent(filepath.Join(roster, entry.Name()))
		if err != nil {
			return nil, model.BadInput("answers", "%w", err)
		}
		if who.Homework != homework.ID {
			return nil, model.BadInput("answers", "%s holds the answers to %s: give %s a folder of its own", path, who.Homework, homework.ID)
		}
		f.students[stemOf(who.Name)] = who
	}
	return f, nil
}

// String is for the lecturer.
func (f *Folder) String() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return fmt.Sprintf("the answers to %s go to %s (%d of at most %d students)", f.homework.ID, filepath.Clean(f.path)+string(filepath.Separator), len(f.students), f.most)
}

func readStudent(path string) (*student, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	who := &student{}
	if err := json.Unmarshal(text, who); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return who, nil
}

// stemOf ignores case, so that Ada and ada are one student.
func stemOf(name string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(name)))
	return hex.EncodeToString(sum[:10])
}

func (f *Folder) answersPath(name string) string { return filepath.Join(f.path, stemOf(name)+".toml") }

// find returns a student who fits, or nil. So does a server that has no folder.
func (f *Folder) find(fits func(*student) bool) *student {
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, who := range f.students {
		if fits(who) {
			return who
		}
	}
	return nil
}

func (f *Folder) byCode(code string) *student {
	return f.find(func(who *student) bool { return sameCode(code, who.Code) })
}

func (f *Folder) byKey(id identity) *student {
	return f.find(func(who *student) bool {
		return id.key != "" && who.Key == id.key && who.Login == model.Printable(id.login)
	})
}

var errNameTaken = errors.New("that name is taken")

// enrol gives a new name its code. The record is on the disk before anyone sees the code.
func (f *Folder) enrol(name string, id identity) (*student, error) {
	who := &student{Name: name, Code: newCode(3), Homework: f.homework.ID}
	if id.key != "" && len(id.login) <= maxLogin && f.byKey(id) == nil {
		who.Key, who.Login = id.key, model.Printable(id.login)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	stem := stemOf(name)
	if _, err := os.Lstat(f.answersPath(name)); err == nil || f.students[stem] != nil {
		return nil, errNameTaken
	}
	if len(f.students) >= f.most {
		return nil, farewell(fmt.Sprintf("this homework is full, with %d students: tell the lecturer", f.most))
	}
	err := new(disk.Files).Save(filepath.Join(f.path, rosterFolder, stem+".json"), false, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(who)
	})
	if err != nil {
		return nil, err
	}
	f.students[stem] = who
	return who, nil
}

func (f *Folder) read(who *student) (walkthrough.Answers, error) {
	path := f.answersPath(who.Name)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return walkthrough.Answers{Student: who.Name, Title: f.homework.Title}, nil
	} else if err != nil {
		return walkthrough.Answers{}, err
	}
	defer file.Close()
	return walkthrough.ReadAnswers(path, file)
}

func (f *Folder) write(who *student, answers walkthrough.Answers) error {
	var text bytes.Buffer
	if err := answers.Write(&text); err != nil {
		return err
	}
	if text.Len() > tomltree.MaxSize {
		return fmt.Errorf("the answers pass the limit of %d KB", tomltree.MaxSize>>10)
	}
	return new(disk.Files).Save(f.answersPath(who.Name), true, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}
