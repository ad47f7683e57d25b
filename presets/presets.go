// Package presets is the built-in walkthroughs: a folder of TOML files for each lab, in the format that
// users write (docs/walkthroughs.md).
package presets

import "embed"

// Files holds them, as LAB/ID.toml.
//
//go:embed */*.toml path.toml glossary.toml
var Files embed.FS
