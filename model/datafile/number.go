package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// numeral is a number as it was written.
type numeral struct {
	value  float64
	digits int  // significant ones, with zeros at the end
	needed int  // the same without those zeros
	place  int  // the power of ten of the last digit
	mark   byte // the decimal point or comma, or 0
}

var respell = strings.NewReplacer("−", "-", ",", ".", "D", "e", "d", "e")

// parseNumeral reads a finite decimal number, with a point or a comma, and with Fortran's D for e.
func parseNumeral(text string) (numeral, bool) {
	body, unusual := strings.CutPrefix(text, "−")
	if !unusual && body != "" && (body[0] == '-' || body[0] == '+') {
		body = body[1:]
	}
	whole := leadingDigits(body)
	var (
		mark     byte
		fraction string
		exponent int
		err      error
	)
	rest := body[len(whole):]
	if rest != "" && (rest[0] == '.' || rest[0] == ',') {
		mark, fraction = rest[0], leadingDigits(rest[1:])
		rest = rest[1+len(fraction):]
	}
	if rest != "" {
		letter := rest[0] | 0x20
		if letter != 'e' && letter != 'd' {
			return numeral{}, false
		}
		exponent, _ = strconv.Atoi(rest[1:]) // ParseFloat checks it
		unusual = unusual || letter == 'd'
	}
	if unusual || mark == ',' {
		text = respell.Replace(text)
	}
	n := numeral{place: max(-1000, min(exponent, 1000)) - len(fraction), mark: mark}
	if n.value, err = strconv.ParseFloat(text, 64); err != nil {
		return numeral{}, false
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		fraction = strings.TrimLeft(fraction, "0")
	}
	n.digits = len(whole) + len(fraction)
	if n.needed = len(whole) + len(strings.TrimRight(fraction, "0")); n.needed == len(whole) {
		n.needed = len(strings.TrimRight(whole, "0"))
	}
	return n, true
}

func leadingDigits(text string) string {
	i := 0
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return text[:i]
}

func isNumber(text string) bool {
	_, ok := parseNumeral(text)
	return ok
}

var (
	missing   = pattern(`(?i)^([-+]?(nan|inf|infinity|∞)|na|n/a|<na>|null|none|missing|-+|\?|#[a-z/0]+[!?]|#n/a|#nv)$`)
	damaged   = pattern(`^[^\pL\pN]{0,3}\pN[^\pL]*(\pL{1,2}[^\pL]*)?$|^[\pL.]+ -?\d+[.,]\d+$`)
	thousands = pattern(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// isName reports whether a cell is a word, rather than a number or a failed attempt at one.
func isName(text string) bool {
	return text != "" && !isNumber(text) && !missing.MatchString(text) && !damaged.MatchString(text)
}

func notANumber(line int, text string) error {
	if text == "" {
		return fault(line, "a cell is empty: every entry must be a finite number")
	}
	return fault(line, "%s is not a finite number: write numbers like 1234.5 or -1.2e-3", quote(text))
}

// numbers reads the numbers of one file, and keeps what they have in common.
type numbers struct {
	digits, needed int       // the most of any numeral
	finest         int       // the lowest place of any numeral but zero
	abridged       bool      // some numeral stops short of its units, as 1.23457e+06 does
	long           []float64 // up to enoughLong different values that need longDigits

	point, comma line // the first numeral with each mark
	sureComma    bool // some comma cannot be one between thousands
}

func (ns *numbers) parse(at int, text string) (float64, error) {
	n, ok := parseNumeral(text)
	if !ok {
		return 0, notANumber(at, text)
	}
	if n.digits > 0 {
		if ns.digits == 0 || n.place < ns.finest {
			ns.finest = n.place
		}
		ns.digits, ns.needed = max(ns.digits, n.digits), max(ns.needed, n.needed)
		ns.abridged = ns.abridged || n.place > 0
		if size := math.Abs(n.value); len(ns.long) < enoughLong && n.needed >= longDigits && !slices.Contains(ns.long, size) {
			ns.long = append(ns.long, size)
		}
	}
	switch {
	case n.mark == '.' && ns.point.text == "":
		ns.point = line{at, text}
	case n.mark == ',' && !ns.sureComma:
		if ns.sureComma = !thousands.MatchString(text); ns.comma.text == "" {
			ns.comma = line{at, text}
		}
	}
	return n.value, nil
}

// checkMarks refuses commas that may stand between thousands.
func (ns *numbers) checkMarks(separator byte) error {
	switch {
	case ns.comma.text == "":
	case ns.point.text != "":
		return fault(ns.comma.number, "%s has a comma but %s on line %d has a point: use one decimal mark, and none between thousands",
			quote(ns.comma.text), quote(ns.point.text), ns.point.number)
	case !ns.sureComma && separator != ';':
		return fault(ns.comma.number, "the comma in %s may mark decimals or thousands: write a decimal point, and nothing between thousands", quote(ns.comma.text))
	}
	return nil
}
