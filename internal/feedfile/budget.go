package feedfile

// A result can be far larger than its file: items copy a base into each relative URL, and the
// feed's authors, and an Element takes more memory than its tag. Each has a budget of so many
// bytes for each byte of the file, and a fixed amount.
const (
	copiedPerByte = 4
	copiedFreely  = 256 << 10

	elementsPerByte = 6
	elementsFreely  = 4 << 20

	// Very short items take most of the memory that a file may, so for them a budget counts only
	// the bytes beyond minItemSize in each, at this rate.
	perSpareByte = 5
)

// A budget is how many more bytes may be used.
type budget struct {
	left       int
	isExceeded bool // something was refused
}

// allowance returns the part of a budget that grows with the file.
func (f *File) allowance(perByte int) int {
	spare := len(f.Source) - minItemSize*(len(f.items)-freeItems)
	return min(perByte*len(f.Source), perSpareByte*spare)
}

// spend reports whether n more bytes may be used, and if so takes them.
func (b *budget) spend(n int) bool {
	if n > b.left {
		b.isExceeded = true
		return false
	}
	b.left -= n
	return true
}
