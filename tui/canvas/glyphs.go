package canvas

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Glyphs is the set of characters that a terminal can show.
type Glyphs uint8

// The glyph sets.
const (
	Braille Glyphs = iota
	Blocks         // for fonts without braille
	ASCII          // nothing but ASCII, for locales where Greek letters are two cells wide
)

// GlyphNames names the sets, in order.
var GlyphNames = []string{"braille", "blocks", "ascii"}

// A cell has 2 × 4 dots, which are the bits of a byte in braille's order.
const dotsAcross, dotsDown = 2, 4

var dotBits = [dotsDown][dotsAcross]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const (
	topLeft, topRight       = 0x03, 0x18
	bottomLeft, bottomRight = 0x44, 0xa0
)

var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// dotGlyph is the character nearest to a pattern of dots.
func (g Glyphs) dotGlyph(dots uint8) rune {
	if g == Braille {
		return 0x2800 + rune(dots)
	}
	index := 0
	for i, quadrant := range []uint8{topLeft, topRight, bottomLeft, bottomRight} {
		if dots&quadrant != 0 {
			index |= 1 << i
		}
	}
	switch {
	case g == Blocks:
		return quadrants[index]
	case dots&^0x36 == 0 && bits.OnesCount8(dots) > 1:
		return '-'
	case dots == 0xc0:
		return '_'
	}
	return rune(` ''-.|//.\|\.\/+`[index])
}

var plainShapes = func() map[rune]rune {
	shapes := map[rune]rune{}
	for plain, fancy := range map[rune]string{
		'-': "─╌┄╴╶—–−‐‑", '=': "━═▬≡", '|': "│┃┊╎║", '+': "┌┐└┘├┤┬┴┼┏┓┗┛", '#': "█▀▉▊▋▌▇▆▅▓■", ':': "▍▎▒▄▃",
		'.': "▏▁▂░·⋅╭╮", '@': "●◉", 'o': "○•∘°", '*': "◆★⋆", '^': "▲↑ˆ", 'v': "▼↓▾", '>': "▸▶›⟩≻", '<': "◂◀‹⟨≺", 'x': "×✕✗",
		'\'': "′’‘╰╯", '"': "“”″", '/': "⁄∕÷", '~': "≈∼", ' ': "\u00a0\u2009\u202f",
	} {
		for _, r := range fancy {
			shapes[r] = plain
		}
	}
	return shapes
}()

// shape is a single glyph as the set can show it.
func (g Glyphs) shape(r rune) rune {
	if g != ASCII || r < utf8.RuneSelf {
		return r
	}
	if plain, known := plainShapes[r]; known {
		return plain
	}
	return '?'
}

var spelledOut = strings.NewReplacer(
	"αλ", "alpha lambda", "Δρ", "D_rho", "σw", "sigma_w", "←→", "<>", "↑↓", "^v",
	"α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "ε", "eps", "ζ", "zeta", "η", "eta", "θ", "theta",
	"κ", "kappa", "λ", "lambda", "μ", "mu", "ν", "nu", "π", "pi", "ρ", "rho", "σ", "sigma", "τ", "tau",
	"φ", "phi", "χ", "chi", "ψ", "psi", "ω", "omega", "Δ", "D", "Σ", "sum", "Ω", "Omega", "Φ", "Phi", "Π", "Pi", "Θ", "Theta",
	"Λ", "Lambda", "Γ", "Gamma", "ξ", "xi", "∂", "d", "∫", "int ",
	"Ĵ", "J^", "Ĝ", "G^", "Ḡ", "Gbar", "ẋ", "x'", "ẍ", "x''", "√", "sqrt ", "∇", "grad ", "∞", "inf", "‖", "||", "±", "+-",
	"≤", "<=", "≥", ">=", "⪯", "<=", "⪰", ">=", "≠", "!=", "→", "->", "←", "<-", "⇔", "<=>", "⇒", "=>", "∈", "in", "∝", "~",
	"²", "^2", "³", "^3", "⁴", "^4", "⁻¹", "^-1", "ᵗ", "^t", "ᵀ", "'", "½", "1/2", "¼", "1/4", "✓", "+", "⌊", "floor(", "⌋", ")",
	"·", "*", "ₜ", "_t", "ᵢ", "_i",
)

// Spell is text as the set can show it: ASCII spells out Greek letters and signs.
func (g Glyphs) Spell(text string) string {
	if g != ASCII || !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return g.shape(r)
	}, norm.NFKD.String(spelledOut.Replace(text)))
}
