package export

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

var signs = strings.NewReplacer(
	"‖", "||", "∇", "grad ", "√", "sqrt ", "∂", "d", "Σ", "sum", "∞", "inf", "−", "-", "–", "-", "×", "*", "·", "*", "⋆", "*", "′", "'",
	"≤", "<=", "≥", ">=", "≈", "~", "⟨", "<", "⟩", ">", "→", "->", "½", "(1/2)",
	"\u0302", "hat", "\u0304", "bar", "\u0307", "dot", "\u0308", "ddot", "\u0303", "tilde",
)

// asciiName spells a column's name in ASCII, which every spreadsheet and CSV reader takes alike:
// Ĵ(λ) is Jhat(lambda), Tₛ is T_s and ‖x‖² is ||x||^2.
func asciiName(name string) string {
	var spelt strings.Builder
	lastSign := ""
	for _, r := range signs.Replace(norm.NFD.String(name)) {
		sign, text := "", string(r)
		switch words := runenames.Name(r); {
		case r <= unicode.MaxASCII:
		case strings.Contains(words, "SUBSCRIPT"):
			sign, text = "_", signs.Replace(norm.NFKD.String(text))
		case strings.Contains(words, "SUPERSCRIPT") || strings.HasPrefix(words, "MODIFIER LETTER"):
			sign, text = "^", signs.Replace(norm.NFKD.String(text))
		case strings.HasPrefix(words, "GREEK"):
			text = strings.ToLower(strings.Replace(words[strings.LastIndex(words, " ")+1:], "LAMDA", "LAMBDA", 1))
			if unicode.IsUpper(r) {
				text = strings.ToUpper(text[:1]) + text[1:]
			}
		}
		if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
			text = fmt.Sprintf("%U", r)
		}
		if sign != lastSign {
			spelt.WriteString(sign)
		}
		spelt.WriteString(text)
		lastSign = sign
	}
	return spelt.String()
}
