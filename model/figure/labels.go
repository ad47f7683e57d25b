package figure

// LabelCurves names each curve at its last point that is well inside the axes.
func (f *Figure) LabelCurves(curves ...Series) {
	for _, curve := range curves {
		for i := len(curve.X) - 1; i >= 0; i-- {
			if across, up := f.X.Share(curve.X[i]), f.Y.Share(curve.Y[i]); across < 0.85 && up > 0.1 && up < 0.98 {
				f.Labels = append(f.Labels, Label{Text: curve.Name, X: curve.X[i], Y: curve.Y[i], Role: curve.Role, Priority: curve.Priority})
				break
			}
		}
	}
}
