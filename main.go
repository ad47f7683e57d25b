// Rhoscope is a terminal explorer of noisy momentum methods and of gradient methods for control.
package main

import (
	"os"

	"rhoscope/internal/cli"
)

func main() { os.Exit(cli.Main()) }
