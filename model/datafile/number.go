package datafile

import (
	"math"
	"strconv"
	"strings"
)

var respell = strings.NewReplacer("−", "-", ",", ".", "D", "e", "d", "e")

// parseNumber reads a finite decimal number, with a point or a comma, and with Fortran's D for e.
func parseNumber(text string) (float64, bool) {
	if !isBare(text) {
		if strings.ContainsAny(text, "xX_") { // ParseFloat takes Go's own spellings too
			return 0, false
		}
		text = respell.Replace(text)
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && math.Abs(x) <= math.MaxFloat64
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// wholeNumber is the value of a cell of digits, and otherwise negative.
func wholeNumber(cell string) int {
	n, err := strconv.Atoi(cell)
	if err != nil {
		return -1
	}
	return n
}

var (
	missing   = pattern(`(?i)^([-+]?(nan|inf|infinity|∞)|na|n/a|<na>|null|none|missing|-+|\?|#[a-z/0]+[!?]|#n/a|#nv)$`)
	damaged   = pattern(`^[^\pL\pN]{0,3}\pN[^\pL]*(\pL{1,2}[^\pL]*)?$|^[\pL.]+ -?\d+[.,]\d+$`)
	thousands = pattern(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// isName reports whether a cell is a word, rather than a number or a failed attempt at one.
func isName(text string) bool {
	return text != "" && !isNumber(text) && !missing.matches(text) && !damaged.matches(text)
}

func notANumber(line int, text string) error {
	if text == "" {
		return fault(line, "a cell is empty: every entry must be a finite number")
	}
	return fault(line, "%s is not a finite number: write numbers like 1234.5 or -1.2e-3", quote(text))
}

// numbers reads the numbers of one file, and notes their decimal marks.
type numbers struct {
	point, comma line // a number with each mark
	sureComma    bool // some comma cannot be one between thousands
}

func (ns *numbers) parse(at int, text string) (float64, error) {
	x, ok := parseNumber(text)
	switch {
	case !ok:
		return 0, notANumber(at, text)
	case ns.point.text == "" && strings.Contains(text, "."):
		ns.point = line{at, text}
	case !ns.sureComma && strings.Contains(text, ","):
		ns.comma, ns.sureComma = line{at, text}, !thousands.matches(text)
	}
	return x, nil
}

// checkMarks refuses commas that may stand between thousands.
func (ns *numbers) checkMarks(separator rune) error {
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
