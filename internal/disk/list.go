package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// List returns the names that begin with a prefix, those of folders with a slash at the end.
func (*Files) List(prefix string) (names []string) {
	folder, begun := filepath.Split(prefix)
	entries, _ := os.ReadDir(expandHome(folder + ".")) // what could be read is worth offering
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, begun) || begun == "" && strings.HasPrefix(name, ".") {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, folder+name)
	}
	return names
}
