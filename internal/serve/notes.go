package serve

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui"
)

// NotesCommand is the first word of a presenter who wants a second window, off the projector.
const NotesCommand = "notes"

// ShowNotes keeps the notes of the lecture's step on a presenter's terminal, until q or ctrl+c.
func (c *Client) ShowNotes(ctx context.Context) error {
	c.overtime.Stop()
	c.keyboard.raw.Store(true)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer stop()
		for key := []byte{0}; key[0] != 'q' && key[0] != ctrlC; {
			if _, err := c.keyboard.Read(key); err != nil {
				return
			}
		}
	}()
	fmt.Fprint(c.stdout, ansi.SetModeAltScreenSaveCursor, ansi.HideCursor)
	defer fmt.Fprint(c.stdout, ansi.ShowCursor, ansi.ResetModeAltScreenSaveCursor)
	w, last := c.Tasks.Work(ctx, nil), ""
	for tick := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-tick {
		size := c.Size()
		rows := strings.Split(ansi.Wrap(c.server.class.prompter().page(w), size.X-1, ""), "\n")
		if len(rows) > size.Y {
			rows = append(rows[:size.Y-1], ansi.Truncate("… a larger window shows the rest", size.X-1, ""))
		}
		if page := strings.Join(rows, ansi.EraseLineRight+"\n"); page != last {
			_, _ = io.WriteString(c.stdout, ansi.CursorHomePosition+page+ansi.EraseScreenBelow)
			last = page
		}
	}
	return nil
}

// prompter is what only the lecturer may know of the lecture.
type prompter struct {
	tui.Shown
	tally         *tui.Tally
	began, turned time.Time
}

func (c *class) prompter() prompter {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.live {
		return prompter{}
	}
	return prompter{c.lecture, c.count(), c.began, c.turned}
}

func (p prompter) page(w *task.Work) string {
	step := p.Step()
	if step == nil {
		return "The notes will show here once the lecture opens a walkthrough. Press q to close."
	}
	steps, at := p.Walkthrough.Steps, p.State.Step
	parts := []string{
		fmt.Sprintf("%s\n%s in all, %s on this step", bold(fmt.Sprintf("%d/%d  %s", at+1, len(steps), step.Title)), clock(p.began), clock(p.turned)),
		strings.TrimSpace(step.Notes.Page()),
	}
	if step.Notes == nil {
		parts[1] = "This step has no notes."
	}
	if step.Asks() {
		parts = append(parts, bold(p.tally.Count(step))+p.answer(w))
	}
	if at+1 < len(steps) {
		parts = append(parts, bold("Next: ")+ansi.Truncate(cmp.Or(steps[at+1].Title, steps[at+1].Text), 140, "…"))
	}
	return strings.Join(parts, "\n\n")
}

// answer gives the right one and the votes so far, so that the lecturer can judge when to reveal.
func (p prompter) answer(w *task.Work) (text string) {
	ask := p.Step().Ask
	if ask == nil {
		return ""
	}
	for i, votes := range p.tally.Votes(ask) {
		text += fmt.Sprintf("\n%4d  %s", votes, ask.Choices[i])
		if i+1 == ask.Answer {
			text += bold("  (right)")
		}
	}
	if ask.Number == nil {
		return text
	}
	start, err := p.Walkthrough.State(w, p.State.Step)
	if err != nil {
		return ""
	}
	truth, err := ask.Number.In(w, start.Scenario)
	if err != nil {
		return ""
	}
	near := 0
	for _, guess := range p.tally.Guesses() {
		if ask.Near(guess, truth) {
			near++
		}
	}
	return fmt.Sprintf("\nThe answer is %s. Near enough: %d.", figure.Number(truth), near)
}

func bold(text string) string { return ansi.Style{}.Bold().Styled(text) }

func clock(since time.Time) string {
	seconds := int(time.Since(since).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
