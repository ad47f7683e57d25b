// Package doctest keeps the generated parts of the docs true. It is all tests: they fail when the
// reference, the README's picture or the import rule no longer matches the program, and
//
//	go test ./internal/doctest -update
//
// writes the first two afresh.
package doctest
