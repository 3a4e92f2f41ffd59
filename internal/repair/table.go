package repair

import "slices"

// ForReaders is every repair that a Policy can switch on. What is hidden goes first, then
// content is put right, and the layout is judged on what is left.
var ForReaders = NewTable(slices.Concat(falselyHiddenRows, concealmentRows, contentRows, layoutRows))
