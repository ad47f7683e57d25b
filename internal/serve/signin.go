package serve

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/term"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// Homework is the walkthrough whose answers the server keeps, or nil.
func (c *Client) Homework() *walkthrough.Walkthrough {
	if c.server.Answers == nil {
		return nil
	}
	return c.server.Answers.homework
}

// CameForHomework reports whether a client who named nothing is to get the homework: they typed their own
// code, or there is no lecture to follow.
func (c *Client) CameForHomework() bool {
	if c.Homework() == nil || !c.Terminal || c.pass.presenter {
		return false
	}
	class := c.server.class
	class.mu.Lock()
	defer class.mu.Unlock()
	return c.pass.student != nil || !class.live
}

// window is a session that has a student's answers open.
type window struct {
	end    context.CancelCauseFunc
	closed chan struct{}
}

// SignIn finds out which student this is, and returns their answers, which Save then keeps. The name may
// be "". An earlier window of theirs is closed first, so that neither writes over the other.
func (c *Client) SignIn(ctx context.Context, name string) (walkthrough.Answers, error) {
	who, err := c.identify(ctx, name)
	if err != nil {
		return walkthrough.Answers{}, err
	}
	folder := c.server.Answers
	c.student, c.window = who, &window{c.end, make(chan struct{})}
	folder.mu.Lock()
	earlier := who.window
	who.window = c.window
	folder.mu.Unlock()
	if earlier != nil {
		earlier.end(farewell("your homework was opened in another window"))
		<-earlier.closed
	}
	answers, err := folder.read(who)
	return answers, c.hide(err, "your answers cannot be read")
}

// Save keeps the answers of the student who signed in, who has no other window.
func (c *Client) Save(answers walkthrough.Answers, _ walkthrough.Judge) error {
	return c.hide(c.server.Answers.write(c.student, answers), "the server cannot write your answers")
}

// hide logs an error that names the server's files, and gives the student plain words for it.
func (c *Client) hide(err error, words string) error {
	if err == nil {
		return nil
	}
	c.log.Error(words, "why", err.Error())
	return errors.New(words + ": tell the lecturer, whose log has the cause")
}

func (c *Client) identify(ctx context.Context, typed string) (*student, error) {
	folder := c.server.Answers
	for _, who := range []*student{c.pass.student, folder.byKey(c.identity())} {
		if who != nil && (typed == "" || who.named(typed)) {
			return who, nil
		}
	}
	lines := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{c.keyboard, c.Stderr}, "Your name: ")
	_ = lines.SetSize(c.Size().X, c.Size().Y)
	fmt.Fprintf(lines, "%s\nThis server keeps your answers, under the name that the lecturer knows you by.\n\n", folder.homework.Title)
	const tries = 5
	for range tries {
		var err error
		if typed == "" {
			typed, err = lines.ReadLine()
		}
		if err != nil {
			break
		}
		who, err := c.claim(ctx, lines, typed)
		if !model.IsBadInput(err) {
			return who, err
		}
		fmt.Fprintf(lines, "Sorry: %v.\n\n", err)
		typed = ""
	}
	return nil, errors.Join(ctx.Err(), errors.New("you are not signed in"))
}

func (who *student) named(typed string) bool {
	name, _ := walkthrough.StudentName(typed)
	return stemOf(name) == stemOf(who.Name)
}

// claim gives a new name to whoever asks, and a known one only for its code. Bad input is worth another try.
func (c *Client) claim(ctx context.Context, lines *term.Terminal, typed string) (*student, error) {
	folder := c.server.Answers
	name, err := walkthrough.StudentName(typed)
	if err != nil {
		return nil, err
	}
	if folder.byCode(name) != nil {
		return nil, model.BadInput("", "that is your code: type your name first")
	}
	if who := folder.find(func(who *student) bool { return who.named(name) }); who != nil {
		fmt.Fprintln(lines, "That name has signed in before. If that was not you, press enter.")
		code, _ := lines.ReadPassword("Your own code: ")
		if p, _ := c.server.door.tryCode(ctx, c.RemoteAddr(), code); p.student != who {
			return nil, model.BadInput("", "that name needs its code, which the lecturer can look up.\nIf it is a namesake's, add an initial to yours")
		}
		return who, nil
	}
	who, err := folder.enrol(name, c.identity())
	if _, full := errors.AsType[farewell](err); full {
		return nil, err
	} else if errors.Is(err, errNameTaken) {
		return nil, model.BadInput("", "%w", err)
	} else if err != nil {
		return nil, c.hide(err, "the server cannot write your name")
	}
	fmt.Fprintf(lines, "\n%s\n", who.reminder())
	_, _ = lines.ReadPassword("Press enter to begin.")
	return who, ctx.Err()
}

func (who *student) reminder() string {
	text := fmt.Sprintf("%s, your own code is\n\n  %s\n\nKeep it to yourself. It opens your answers, also in place of the join code.\n", who.Name, who.Code)
	if who.Key != "" {
		text += "With the SSH key that you first came with, you need no code.\n"
	}
	return text
}
