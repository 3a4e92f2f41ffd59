package inline_test

import "testing"

func TestAVariableSetToInheritHasItsParentsValue(t *testing.T) {
	testStyles(t, map[string]string{
		"div{--gap:4px} p{--gap:inherit;margin:var(--gap)}": "margin:4px",
		"p{--gap:inherit;margin:var(--gap,8px)}":            "margin:8px",
	})
}
