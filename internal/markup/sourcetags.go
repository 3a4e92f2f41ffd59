package markup

import "iter"

// SourceTags yields the start and end tags that source has, each with its own range, before any balancing.
func SourceTags(source string) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		// In a drawing, <title/> and <style/> are empty.
		s := scanner{source: source, EmptySelfClosed: true}
		for e := s.scan(false); e.Kind != EOF; e = s.scan(false) {
			if e.Kind != Text && e.To > e.From && !yield(e) {
				return
			}
		}
	}
}
