package walkthrough

import (
	"path/filepath"
	"strings"

	"rhoscope/model"
)

// Beside finds a file that a walkthrough in some folder names.
func Beside(folder, name string) string {
	if standsAlone(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// NameFrom is the inverse of Beside: it names a knob's file as a walkthrough in that folder must.
func NameFrom(folder string, k *model.Knob, file string) string {
	if standsAlone(file) {
		return file
	}
	file, _ = filepath.Abs(file)
	from, _ := filepath.Abs(folder)
	if relative, err := filepath.Rel(from, file); err == nil && !standsAlone(folder+"/") {
		return asPath(k, filepath.ToSlash(relative))
	}
	return file
}

// asPath keeps the name of a file from being taken for one of the knob's choices, or for standard input.
func asPath(k *model.Knob, path string) string {
	if path == "-" || k.CheckChoice(path) == nil {
		return "./" + path
	}
	return path
}

// standsAlone reports whether a path means the same from every folder.
func standsAlone(path string) bool { return filepath.IsAbs(path) || strings.HasPrefix(path, "~/") }
