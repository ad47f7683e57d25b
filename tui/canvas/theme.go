package canvas

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"rhoscope/model/figure"
)

// palette holds each role's place among the 256 terminal colours, on a dark and on a light
// background. Blue and orange carry the main contrast, since most colour-blind readers keep it.
var palette = [...]struct{ dark, light ansi.IndexedColor }{
	figure.Main:      {75, 26},
	figure.Second:    {215, 166},
	figure.Third:     {79, 29},
	figure.Fourth:    {176, 127},
	figure.Bound:     {186, 94},
	figure.Bad:       {203, 160},
	figure.Guide:     {246, 242},
	figure.Faint:     {240, 249},
	figure.Ghost:     {146, 97},
	figure.Ghost + 1: {181, 131},
	figure.Ghost + 2: {109, 30},
	figure.Ghost + 3: {144, 100},
	figure.Ghost + 4: {252, 238},
}

// Theme is the colours and glyphs of one terminal. It is not safe for concurrent use.
type Theme struct {
	Glyphs     Glyphs
	light      bool
	greyTints  bool // the terminal has too few colours for faint hues
	blends     bool // it has enough for pale ones
	colourless bool // it has none, so curves are told apart by letters
	paper      color.Color
	sequences  map[Style]string
}

// NewTheme returns a theme for a dark or light background. Tints need the background's exact
// colour, paper; with nil there are none, and figures mark regions in other ways.
func NewTheme(glyphs Glyphs, light bool, paper color.Color) *Theme {
	return &Theme{Glyphs: glyphs, light: light, blends: true, paper: paper, sequences: map[Style]string{}}
}

// Suit adapts a new theme to the colours that a terminal has.
func (t *Theme) Suit(profile colorprofile.Profile) *Theme {
	t.greyTints, t.colourless = profile < colorprofile.TrueColor, profile < colorprofile.ANSI
	if profile < colorprofile.ANSI256 {
		t.paper, t.blends = nil, false
	}
	return t
}

// Tints reports whether the theme can draw faint backgrounds.
func (t *Theme) Tints() bool { return t.paper != nil }

func (t *Theme) colour(role figure.Role) color.Color {
	return lipgloss.LightDark(!t.light)(palette[role].light, palette[role].dark)
}

// pale is a role's colour for the other background, which is nearer to this one, so that lines stand out on it.
func (t *Theme) pale(role figure.Role) color.Color {
	return lipgloss.LightDark(t.light)(palette[role].light, palette[role].dark)
}

func (t *Theme) sequence(style Style) string {
	sequence, known := t.sequences[style]
	if known {
		return sequence
	}
	attributes := ansi.Style{}.Reset()
	if style.Pale {
		attributes = attributes.ForegroundColor(t.pale(style.Role))
	} else if style.Role != figure.Plain {
		attributes = attributes.ForegroundColor(t.colour(style.Role))
	}
	if style.Over != figure.Plain {
		attributes = attributes.BackgroundColor(t.pale(style.Over))
	} else if style.Tint != figure.Plain && t.Tints() {
		const steps = 11
		hue := t.colour(style.Tint)
		if t.greyTints {
			hue = t.colour(figure.Guide)
		}
		attributes = attributes.BackgroundColor(lipgloss.Blend1D(steps, t.paper, hue)[1])
	}
	if style.Bold {
		attributes = attributes.Bold()
	}
	if style.Reverse {
		attributes = attributes.Reverse(true)
	}
	t.sequences[style] = attributes.String()
	return t.sequences[style]
}
