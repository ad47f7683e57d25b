package endtoend

import "testing"

func TestAClickOnTheMapGoesThere(t *testing.T) {
	p := open(t, 80, 24, "--figure", "rate-map", "--zoom")
	p.WaitFor("swings", "diverges")
	swings := p.Find("swings")
	p.Click(p.Find("◆"))
	p.WaitFor("method heavy-ball", "Tₛ 3 here")
	p.Click(p.Find("diverges"))
	p.WaitFor("method custom", "Diverges")
	p.Click(swings)
	p.WaitGone("Diverges")
	p.Press("u u u")
	p.WaitFor("method gradient")
}
