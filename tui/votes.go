package tui

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model/figure"
	ticks "rhoscope/model/figure/layout"
	"rhoscope/tui/canvas"
)

// progressLine is the class's count after a bar that fills, to be read from the back of a hall.
func progressLine(f *frame, width int) line {
	tally, room := f.poll.tally, max(0, min(width-28, 30))
	full := room * tally.done(f.step()) / max(1, tally.Students)
	return line{
		{Text: strings.Repeat("█", full), Style: canvas.Ink(figure.Third)}, {Text: strings.Repeat("░", room-full), Style: canvas.Ink(figure.Guide)},
		{Text: " " + tally.Count(f.step()), Style: canvas.Bold(figure.Third)},
	}
}

// voteLines shows each choice with a bar of its votes.
func voteLines(f *frame, width int) []line {
	const countWidth = 9
	q, s, all := f.question(), f.screen, f.poll.tally.Votes(f.question())
	given, answered := f.answer()
	longest := 0
	for _, choice := range q.Choices {
		longest = max(longest, s.Width(choice))
	}
	longest = min(longest, width*3/5)
	room := min(max(1, width-longest-countWidth-4), 40)
	var lines []line
	for i, votes := range all {
		mark, style, own := "  ", canvas.Ink(figure.Guide), ""
		if i+1 == q.Answer {
			mark, style = "✓ ", canvas.Bold(figure.Third)
		}
		if answered && given.Number == float64(i+1) {
			own = " you"
		}
		choice := s.Shorten(q.Choices[i], longest)
		bar := strings.Repeat("▇", int(math.Ceil(float64(room*votes)/float64(max(1, slices.Max(all))))))
		lines = append(lines, line{
			{Text: mark + choice + strings.Repeat(" ", max(0, longest-s.Width(choice))+2), Style: style}, {Text: bar, Style: canvas.Ink(style.Role)},
			{Text: " " + strconv.Itoa(votes), Style: style}, {Text: own, Style: canvas.Bold(figure.Main)},
		})
	}
	return lines
}

// guessLines is a histogram of the class's guesses, over an axis that points to the truth, and a line that counts them.
func guessLines(f *frame, truth float64, width int) []line {
	const binWidth, rows = 2, 2
	guesses := f.poll.tally.Guesses()
	axis, bins := guessAxis(guesses, truth), min(width, 60)/binWidth
	binOf := func(x float64) int {
		return int(math.Round(axis.Share(max(axis.Min, min(x, axis.Max))) * float64(bins-1)))
	}
	counts, roles := make([]int, bins), slices.Repeat([]figure.Role{figure.Guide}, bins)
	under, near := 0, 0
	for _, guess := range guesses {
		counts[binOf(guess)]++
		if f.question().Near(guess, truth) {
			near++
			roles[binOf(guess)] = figure.Third
		} else if guess < truth {
			under++
		}
	}
	lines, eighths, tallest := make([]line, rows), []rune(" ▁▂▃▄▅▆▇█"), max(4, slices.Max(counts))
	for i, count := range counts {
		height := (8*rows*count + tallest - 1) / tallest
		for row := range lines {
			glyph := eighths[max(0, min(height-8*(rows-1-row), 8))]
			lines[row] = append(lines[row], canvas.Span{Text: strings.Repeat(string(glyph), binWidth), Style: canvas.Ink(roles[i])})
		}
	}
	median := guesses[len(guesses)/2]/2 + guesses[(len(guesses)-1)/2]/2
	return slices.Concat(lines, []line{guessRuler(axis, truth, func(x float64) int { return binWidth * binOf(x) }, binWidth*bins)}, flow(f.screen, line{
		{Text: fmt.Sprintf("The class: %d under, ", under)}, {Text: fmt.Sprintf("%d right", near), Style: canvas.Bold(figure.Third)},
		{Text: fmt.Sprintf(", %d over; median %s", len(guesses)-under-near, figure.Number(median))},
	}, width))
}

// guessAxis holds the truth and the guesses. Wild ones pile up at its ends.
func guessAxis(guesses []float64, truth float64) figure.Axis {
	least, most := guesses[0], guesses[len(guesses)-1]
	if truth > 1e-200 && truth < 1e200 {
		return figure.Axis{Log: true, Min: max(truth/100, min(least, truth/2)), Max: min(truth*100, max(most, truth*2))}
	}
	size := min(max(math.Abs(truth), 1), 1e200)
	middle := max(-size, min(truth, size))
	return figure.Axis{Min: max(middle-10*size, min(least, middle-size)), Max: min(middle+10*size, max(most, middle+size))}
}

// guessRuler writes the truth under its column, and the round numbers that leave it room.
func guessRuler(axis figure.Axis, truth float64, column func(float64) int, width int) line {
	cells := []rune(strings.Repeat("─", width))
	write := func(at int, text string) (start, end int) {
		start = max(0, min(at, width-len([]rune(text))))
		end = min(width, start+len([]rune(text)))
		if strings.Trim(string(cells[max(0, start-1):min(width, end+1)]), "─") == "" {
			copy(cells[start:], []rune(text))
		}
		return start, end
	}
	start, end := write(column(truth), "▲"+figure.Number(truth))
	for _, tick := range ticks.Ticks(axis, width/8) {
		write(column(tick.At), tick.Text)
	}
	faint := canvas.Ink(figure.Guide)
	return line{{Text: string(cells[:start]), Style: faint}, {Text: string(cells[start:end]), Style: canvas.Bold(figure.Third)}, {Text: string(cells[end:]), Style: faint}}
}
