package momentum

import (
	"math"
	"slices"
	"strconv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// atlas is the methods that a map covers: αL across and β up, with γ held or tied to β.
type atlas struct {
	kappa, l    float64
	tied        bool
	gamma       float64 // unless it is tied
	widest      float64 // αL
	bottom, top float64 // of the vertical axis
}

func (p problem) atlas() atlas {
	a := atlas{kappa: p.Method.Kappa, l: p.Method.L, tied: p.tied, widest: 4.8, bottom: -0.19, top: 1.1}
	if p.tied {
		a.widest = 2.5
	} else {
		a.gamma = p.Method.Gamma
	}
	if a.gamma > 1 { // only short steps are stable
		a.widest = figure.RoundUpClosely(3 / (0.5 + a.gamma))
	}
	if p.Method.Beta < a.bottom {
		a.bottom = -1
	}
	if a.stretched() {
		a.bottom, a.top = 0.5, math.Pow10(int(math.Ceil(math.Log10(a.kappa)/2)))
	}
	return a
}

// stretched reports that the best β is too near 1 for an even scale. The height is then 1/(1−β), on a log scale.
func (a atlas) stretched() bool { return a.kappa > 200 }

func (a atlas) height(beta float64) float64 {
	if a.stretched() {
		return 1 / max(1-beta, 0)
	}
	return beta
}

func (a atlas) beta(height float64) float64 {
	if a.stretched() {
		return 1 - 1/height
	}
	return height
}

func (a atlas) axes() (across, up figure.Axis) {
	across, up = figure.Axis{Label: "αL", Max: a.widest}, figure.Axis{Label: "β", Min: a.bottom, Max: a.top}
	if a.stretched() {
		up.Label, up.Log = "1/(1−β)", true
		for nines := 0; math.Pow10(nines) <= a.top; nines++ {
			up.Ticks = append(up.Ticks, figure.Tick{At: math.Pow10(nines), Text: "β=" + strconv.FormatFloat(1-math.Pow10(-nines), 'f', nines, 64)})
		}
	}
	return across, up
}

func (a atlas) gammaAt(beta float64) float64 {
	if a.tied {
		return beta
	}
	return a.gamma
}

func (a atlas) method(step, height float64) dynamics.Method {
	beta := a.beta(height)
	return dynamics.Rough(a.kappa, a.l, dynamics.Parameters{Alpha: step / a.l, Beta: beta, Gamma: a.gammaAt(beta)})
}

// borders are the edge of stability, and the lines between the regimes inside it.
func (a atlas) borders(in figure.Window) (edge, regimes figure.Series) {
	edge = figure.Series{Name: "edge of stability", Role: figure.Bad, Legend: figure.Fine}
	regimes = figure.Series{Name: "between regimes", Role: figure.Plain, Priority: figure.Finest}
	const nearlyOne = 1 - 1e-9 // the top of the stable region, for γ = 0
	_, up := in.Axes()
	heights := up.Samples(121)
	if !a.stretched() {
		heights = append(heights, nearlyOne)
	}
	heights = append(heights, 1.002*a.height(dynamics.HeavyBall.Method(a.kappa, a.l, 0).Beta)) // where the regimes meet
	slices.Sort(heights)
	var left, swinging figure.Series
	for _, height := range heights {
		m := a.method(1, height)
		stable := m.StableAlphas().Times(a.l)
		if !(stable.Min < stable.Max) {
			continue
		}
		edge.Append(min(stable.Max, 2*a.widest), height)
		if stable.Min > 0 || height == nearlyOne {
			left.Append(stable.Min, height)
		}
		swings, zigzags := dynamics.Onsets(m.Beta, m.Gamma)
		swings *= a.kappa
		regimes.Append(model.OrNaN(zigzags, stable.Min < zigzags && zigzags < stable.Max), height)
		swinging.Append(model.OrNaN(swings, stable.Min < swings && swings < min(zigzags, stable.Max)), height)
	}
	for i := range slices.Backward(left.X) {
		edge.Append(left.X[i], left.Y[i])
	}
	regimes.X, regimes.Y = slices.Concat(regimes.X, []float64{math.NaN()}, swinging.X), slices.Concat(regimes.Y, []float64{math.NaN()}, swinging.Y)
	return edge, regimes
}

// survey asks for J over an atlas, or for Tₛ if it has no noise model.
type survey struct {
	atlas
	spectrum spectrum.Spectrum
	noise    dynamics.Noise
	window   figure.Window
	cols     int
}

// terrain is what a survey finds. Its steps and names come from a grid of their own, the same at every resolution.
type terrain struct {
	field figure.Field
	steps []float64 // round values that part the stable methods into shades
	names []figure.Label
}

var surveyed = task.Task[survey, *terrain]{
	Label: "filling the map",
	Run: func(job *task.Job[*terrain], s survey) (*terrain, error) {
		measure := dynamics.Method.SettlingTime
		if s.noise.Model != "" {
			levels, err := s.spectrum.Condensed(job, 2)
			if err != nil {
				return nil, err
			}
			measure = func(m dynamics.Method) float64 {
				if steady := dynamics.Settle(m, s.spectrum, s.noise); steady.Stable {
					return steady.Sum(levels)
				}
				return math.Inf(1)
			}
		}
		coarse, err := s.fill(job, 32, measure)
		if err != nil {
			return nil, err
		}
		fine, err := s.fill(job, s.cols, measure)
		return &terrain{fine, stepsOf(coarse.Values), s.regimeNames(coarse)}, err
	},
}

func (s survey) fill(job *task.Job[*terrain], cols int, measure func(dynamics.Method) float64) (figure.Field, error) {
	field := figure.Field{Cols: cols, Rows: max(cols/2, 24)}
	field.X, field.Y = s.window.Axes()
	field.Values = make([]float64, field.Cols*field.Rows)
	steps, heights := field.X.Centres(field.Cols), field.Y.Centres(field.Rows)
	err := parallel.For(job, field.Rows, func(_, row int) {
		for col, step := range steps {
			field.Values[row*cols+col] = measure(s.method(step, heights[row]))
		}
	})
	return field, err
}

// stepsOf chooses three round values, under which lie about the best tenth, third and two thirds of the finite ones.
func stepsOf(values []float64) (steps []float64) {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !model.Finite(v) })
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	step := 0.0
	for _, share := range []float64{0.05, 0.3, 0.6} {
		step = figure.RoundUpClosely(max(values[int(share*float64(len(values)))], 1.01*step))
		steps = append(steps, step)
	}
	return steps
}

// regimeNames puts each regime's name on the cell of it that is nearest to its middle, or to where it has most room.
func (a atlas) regimeNames(grid figure.Field) (names []figure.Label) {
	cells := map[dynamics.Regime][]int{}
	for cell := range grid.Values {
		regime := a.method(grid.Centre(cell)).Regime()
		cells[regime] = append(cells[regime], cell)
	}
	for _, regime := range []dynamics.Regime{dynamics.Diverges, dynamics.Creeps, dynamics.Swings, dynamics.Zigzags} {
		own := cells[regime]
		if len(own) == 0 {
			continue
		}
		var cols, rows int
		for _, cell := range own {
			cols, rows = cols+cell%grid.Cols, rows+cell/grid.Cols
		}
		col, row := cols/len(own), rows/len(own)
		switch regime {
		case dynamics.Diverges: // far from the marks
			col, row = grid.Cols*7/8, grid.Rows/8
			if a.tied {
				row = grid.Rows / 2
			}
		case dynamics.Zigzags: // a thin strip, which is widest near β = 0
			col, row = int(grid.X.Share(1.3)*float64(grid.Cols)), int(grid.Y.Share(a.height(-0.1))*float64(grid.Rows))
		default:
		}
		distance := func(cell int) int {
			across, up := cell%grid.Cols-col, cell/grid.Cols-row
			return across*across + up*up
		}
		x, y := grid.Centre(slices.MinFunc(own, func(p, q int) int { return distance(p) - distance(q) }))
		name := figure.Label{Text: string(regime), X: x, Y: y, Side: figure.Over}
		switch regime {
		case dynamics.Diverges:
			name.Role = figure.Bad
		case dynamics.Zigzags:
			name.Priority = figure.Detail
			if a.stretched() && !a.tied { // the strip is too thin to hold it
				name.Text, name.X, name.Y = name.Text+" ↓", a.widest/4, 1.7
			}
		default:
		}
		names = append(names, name)
	}
	return names
}
