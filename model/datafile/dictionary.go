package datafile

import "strings"

const dictionaryValue = `['"] *: *(?:(?:np|numpy)\.\w+\()?['"]?([^,)}'"]*)`

var (
	weightItem = pattern(`['"](weight)` + dictionaryValue)
	anyItem    = pattern(`['"]([^'"]*)` + dictionaryValue)
)

// dictionaryWeight returns the weight in a row that ends in one of networkx's dictionaries, whose keys
// are judged as the names in a header are.
func (b *builder) dictionaryWeight(r record) (string, error) {
	items := [][]string{weightItem().FindStringSubmatch(r.cells[2])}
	if items[0] == nil {
		items = anyItem().FindAllStringSubmatch(r.cells[2], -1)
	}
	for _, item := range items {
		switch key, value := item[1], strings.TrimSpace(item[2]); {
		case key == b.weightKey && key != "", b.weightKey == "" && weightName.matches(key):
			b.weightKey = key
			return value, nil
		case weightName.matches(key) && b.weightKey != "weight":
			return "", fault(r.number, "both %s and %s may hold the weights: keep one of them", quote(b.weightKey), quote(key))
		case b.unknownKey.text == "" && isNumber(value) && !otherName.matches(key):
			b.unknownKey = line{number: r.number, text: key}
		}
	}
	return "1", nil
}
