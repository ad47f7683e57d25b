// Package model holds the program's one idea: a lab answers questions about a scenario.
//
// A lab is declared as a [Spec]: its knobs, its named values and figures, and a function that
// turns a [Scenario] into the lab's own problem. Flags, the knob panel, completion, validation,
// walkthroughs and the reference pages all come from that declaration.
//
// Everything in a Spec must return within about a millisecond, since the screen calls it for
// each key. Anything slower belongs in a [task.Task], which runs behind the screen, is shared by
// whoever asks for it, and stops when nobody wants it any more.
//
// [State] is all that an explorer shows, as one plain value.
package model
