// Package endtoend holds the tests and benchmarks that run the built program on a pseudo-terminal.
package endtoend
