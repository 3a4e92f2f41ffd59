package inline

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// variables are the custom properties in force at one element.
type variables struct {
	values  map[string]string
	changes []change // what to undo on leaving elements
	size    int
	steps   *budget
}

type change struct {
	name, was string
	wasSet    bool
	size      int
}

// unset is the value of a custom property that has none.
const unset = "initial"

// mark returns the place to which restore goes back.
func (v *variables) mark() int { return len(v.changes) }

func (v *variables) restore(mark int) {
	for _, c := range slices.Backward(v.changes[mark:]) {
		v.values[c.name] = c.was
		v.size -= c.size
		if !c.wasSet {
			delete(v.values, c.name)
		}
	}
	v.changes = v.changes[:mark]
}

func (v *variables) set(name, value string) {
	const overhead = 100 // of a map's entry and a change
	v.steps.spend(len(value) / bytesPerStep)
	was, wasSet := v.values[name]
	if !wasSet || was != value {
		v.changes = append(v.changes, change{name, was, wasSet, overhead + len(value)})
		v.values[name], v.size = value, v.size+overhead+len(value)
	}
}

// resolve puts an element's custom properties in force, and returns its other declarations
// with each var() replaced. One that cannot be replaced stays, and is dropped with its declaration.
func (v *variables) resolve(declarations []declaration) (others []declaration) {
	for _, d := range declarations {
		if d.isVariable() && d.value != "inherit" {
			v.set(d.name, d.value)
		}
	}
	made := 0 // bytes of new values
	for _, d := range declarations {
		value, ok := v.substitute(d.value, 0)
		switch {
		case made > maxVariables:
			v.size += made // so that the caller finds the limit passed
			return nil
		case !d.isVariable():
			if ok {
				d.value, made = strings.TrimSpace(value), made+len(value)
			}
			others = append(others, d)
		case !ok:
			v.set(d.name, unset)
		case value != d.value:
			v.set(d.name, value) // descendants inherit the value, not the reference
			made += len(value)
		}
	}
	return others
}

func (v *variables) substitute(value string, depth int) (string, bool) {
	if depth > maxNesting || !v.steps.spend(1+len(value)/bytesPerStep) {
		return "", false
	}
	if !usesVariable(value) {
		return value, true
	}
	v.steps.spend(declarationSteps + len(value))
	var out strings.Builder
	for s := scan(value); s.more(); s.next() {
		text, ok := s.text(), true
		if s.kind == css.FunctionToken && strings.EqualFold(text, "var(") {
			from, outside := s.to, s.depth-1
			for s.more() && s.depth > outside {
				s.next()
			}
			text, ok = v.lookup(value[from:s.from], depth)
		}
		if !ok || out.Len()+len(text) > maxValue {
			return "", false
		}
		out.WriteString(text)
	}
	return out.String(), true
}

// lookup returns the value of var(arguments).
func (v *variables) lookup(arguments string, depth int) (string, bool) {
	name, fallback, hasFallback := strings.Cut(arguments, ",")
	value, isSet := v.values[strings.TrimSpace(name)]
	if isSet && value != unset {
		if value, ok := v.substitute(value, depth+1); ok {
			return value, true
		}
	}
	if !hasFallback {
		return "", false
	}
	return v.substitute(strings.TrimSpace(fallback), depth+1)
}
