package tui

import (
	"image"
	"image/color"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"rhoscope/tui/canvas"
)

// look is what is known of the terminal, and the theme that suits it.
type look struct {
	size       image.Point
	glyphs     canvas.Glyphs
	asked      Theme
	background color.Color // nil until the terminal tells
	profile    colorprofile.Profile
	theme      *canvas.Theme

	knobsHidden bool
}

// Theme chooses colours for a dark or a light background.
type Theme uint8

// The themes. AutoTheme asks the terminal, and takes it for dark until it answers.
const (
	AutoTheme Theme = iota
	DarkTheme
	LightTheme
)

// ThemeNames names the themes, in order.
var ThemeNames = []string{"auto", "dark", "light"}

func (l *look) retheme() {
	answeredLight := l.background != nil && !tea.BackgroundColorMsg{Color: l.background}.IsDark()
	light := l.asked == LightTheme || l.asked == AutoTheme && answeredLight
	paper := l.background
	if light != answeredLight {
		paper = nil
	}
	l.theme = canvas.NewTheme(l.glyphs, light, paper).Suit(l.profile)
}
