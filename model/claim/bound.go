package claim

// Subject is the left side of a claim that compares two things, as it was written: J in J <= 58. Otherwise it is "".
func (c *Check) Subject() string {
	if len(c.terms) != 2 {
		return ""
	}
	return c.terms[0].Text()
}
