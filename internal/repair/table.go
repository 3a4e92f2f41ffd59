package repair

import "slices"

// Rows are the repairs of content. What is hidden goes first, and then the rest is put right.
var Rows = slices.Concat(falselyHiddenRows, concealmentRows, contentRows)
