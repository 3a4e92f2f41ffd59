package inline

import "fmt"

// The limits keep time and memory linear in the input.
const (
	// A step is one test of an element, or a like amount of work on declarations.
	freeSteps    = 2 << 20
	stepsPerByte = 100

	// What other work costs in steps.
	bytesPerStep     = 16 // of text that is compared or hashed
	parsedPerStep    = 4  // bytes of a tag that are parsed, or attributes that are searched
	rankingSteps     = 4  // for a declaration that takes part in the cascade
	declarationSteps = 20 // for one that is lexed, besides one for each byte

	// One long declaration may be copied into every element.
	freeGrowth    = 1 << 20
	growthPerByte = 4

	// A part is a simple selector, a layer or a declaration. Each takes far more room than its text.
	maxSheetParts = 2_000_000 // in the publisher's stylesheets
	maxBodyParts  = 30_000    // in the style elements of one body

	freeElements    = 50_000
	bytesPerElement = 8

	maxNesting       = 32     // of blocks, of brackets in a selector, and of var()
	maxCompounds     = 32     // in one selector
	maxDeclarations  = 4096   // that apply to one element
	maxWithAncestors = 25_000 // declarations of an element and those around it, which are all kept while it is styled
	maxValue         = 4096   // bytes of a value that var() makes
	maxClasses       = 1024   // of one element; no rule is looked up for later ones
	maxDepth         = 512    // deeper elements count as siblings, as they do in Chromium
)

// A budget is the steps that are left for one body. Once it is spent, nothing matches.
type budget int

func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}

func tooLarge(what string, limit int) error {
	return fmt.Errorf("%s is %w: the limit is %d MiB", what, ErrTooLarge, limit>>20)
}

func tooComplex(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrTooComplex, fmt.Sprintf(format, args...))
}
