package serve

import "time"

// Limits is what a server allows.
type Limits struct {
	Clients int           // explorers and commands at once
	Idle    time.Duration // an explorer without a key, outside a lecture
	Command time.Duration // anything but an explorer
	Memory  int           // megabytes for all clients together
	// Students is how many may sign in to a homework, which bounds the growth of its folder.
	Students int

	Lobby     int           // connections that run nothing, such as those at the prompt for a code
	Handshake time.Duration // how long one may stay so
	Absence   time.Duration // how long a lecture outlasts its lecturer's dropped connection
	Goodbye   time.Duration // how long a client that is being ended has to take its last output
	Silence   time.Duration // how long a connection has to show that it is alive, when its student seems to be back

	Guesses    int           // wrong codes in a minute, from anyone, past which every answer waits
	GuessDelay time.Duration // how long it waits
}

// DefaultLimits are meant to be beyond a lecture hall that sits behind one address.
var DefaultLimits = Limits{
	Clients: 500, Idle: 2 * time.Hour, Command: 10 * time.Minute, Memory: 4000, Students: 2000,
	Lobby: 1000, Handshake: 5 * time.Minute, Absence: 30 * time.Minute, Goodbye: 3 * time.Second, Silence: 3 * time.Second,
	Guesses: 10, GuessDelay: 2 * time.Second,
}

const (
	// The largest window holds a 4K screen of 6 × 10 pixel cells. A larger one is used in part.
	maxCols, maxRows = 720, 240
	// The same, while the server is short of memory.
	leanCols, leanRows = 200, 60

	lecturerPlaces        = 4  // beyond Limits.Clients, so that a full room can still be taught
	channelsPerConnection = 10 // as in OpenSSH
	maxAuthTries          = 32 // an agent may hold many keys, each tried before the code is asked for
	maxCommandLine        = 16 << 10
	maxLogin              = 256     // bytes of a login name that is stored
	maxPaste              = 1 << 20 // bytes of input that make no key
)
