package tui

import (
	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// Seat is one explorer's place in a class. None of its methods may block.
type Seat interface {
	// Changed signals that Status has something new. Signals may be merged.
	Changed() <-chan struct{}
	Status() ClassStatus
	// Report tells the class what this explorer shows, and whether it is following.
	// What the lecturer's shows is the lecture.
	Report(shown model.State, open *walkthrough.Walkthrough, following bool)
	// Recall makes everyone follow again.
	Recall()
	Invitation() Invitation
}

// ClassStatus is the class as one seat sees it.
type ClassStatus struct {
	Presenting      bool                     // this is the lecturer's seat; another presenter may take it over
	Live            bool                     // there is a lecture
	Away            bool                     // its lecturer has dropped, and may come back
	Lecture         model.State              // the zero State if there is none to follow or resume
	Walkthrough     *walkthrough.Walkthrough // the lecture's, which may be a file that only the lecturer has
	Recalls         int                      // how often the lecturer has called everyone back
	Here, Following int                      // students; only the lecturer's seat has these
}

// role is where an explorer stands in a class.
type role uint8

const (
	apart   role = iota // it has a screen of its own, which only f or a recall takes over
	waiting             // there is no lecture, and it will follow one that starts
	following
	presenting
)

// after is the role once the class has changed, and what to tell the user.
func (r role) after(now ClassStatus, recalled bool) (next role, news string) {
	switch {
	case now.Presenting && r != presenting:
		return presenting, "The other presenter has left, so you are presenting again."
	case now.Presenting:
		return presenting, ""
	case !now.Live && r == following:
		return waiting, "The lecture has ended. This screen is yours to explore."
	case !now.Live && r == presenting:
		return waiting, ""
	case !now.Live:
		return r, ""
	case r == presenting:
		return following, "Another presenter has taken over."
	case r == apart && recalled:
		return following, "The lecturer called everyone back. Press u to return to what you had."
	case r == apart:
		return apart, ""
	}
	return following, ""
}
