package markup

import "strings"

// The insertion modes for tables and templates (HTML Standard, 13.2.6.4.9 to 16). Each reports whether
// the token must be dispatched again, which it does only after changing the stack.

func (b *Balancer) inTable(token Event) (again bool) {
	t := token.Tag
	switch {
	case token.Kind == Text:
		if b.current().traits&tableFrame != 0 && strings.Trim(b.Text(token), Spaces+"\x00") == "" {
			b.insertText(token)
			return false
		}
	case t == Table:
		return b.close(b.findInTable(Table)) && token.Kind == Start
	case t.is(tablePart):
		return token.Kind == Start && b.startTablePart(token)
	case token.Kind == End:
	case t == Script, t == Style, t == Template:
		b.inBody(token)
		return false
	case t == Input:
		kind, _ := b.attr(token, "type")
		if kind == "hidden" {
			b.insertEmpty(token)
			return false
		}
	case t == Form:
		if b.form == 0 && b.count[Template] == 0 {
			b.push(token)
			b.form = b.serial
			b.pop()
		}
		return false
	}
	if token.Kind != End && b.current().traits&tableFrame != 0 {
		b.fault(Fostered, token)
	}
	b.fostering = true
	b.inBody(token)
	b.fostering = false
	return false
}

// clearTo ends everything inside the nearest of the given elements, and reports whether there is one.
func (b *Balancer) clearTo(anyOf ...Tag) bool {
	i := b.findInTable(anyOf...)
	if i > 0 {
		b.popThrough(i+1, Misnested)
	}
	return i > 0
}

func (b *Balancer) startTablePart(token Event) (again bool) {
	if !b.clearTo(Table, Template) {
		return false
	}
	switch token.Tag {
	case Col:
		b.pushImplied(Colgroup, token)
		return true
	case Tr, Td, Th:
		b.pushImplied(Tbody, token)
		return true
	case Caption:
		b.mark()
	}
	b.push(token)
	return false
}

func (b *Balancer) inSection(token Event) (again bool) {
	t, start := token.Tag, token.Kind == Start
	switch {
	case start && (t == Tr || t == Td || t == Th):
		if !b.clearTo(Tbody, Thead, Tfoot, Template) {
			return false
		}
		if t == Tr {
			b.push(token)
		} else {
			b.pushImplied(Tr, token)
		}
		return t != Tr
	case !start && isSection(t):
		b.close(b.findInTable(t))
		return false
	case start && t.is(tablePart), !start && t == Table:
		return b.close(b.findInTable(Tbody, Thead, Tfoot))
	}
	return b.inTable(token)
}

func (b *Balancer) inRow(token Event) (again bool) {
	t, start := token.Tag, token.Kind == Start
	switch {
	case start && (t == Td || t == Th):
		if b.clearTo(Tr, Template) {
			b.push(token)
			b.mark()
		}
		return false
	case !start && t == Tr:
		b.close(b.findInTable(Tr))
		return false
	case start && t.is(tablePart), !start && t == Table:
		return b.close(b.findInTable(Tr))
	case !start && isSection(t):
		return b.findInTable(t) > 0 && b.close(b.findInTable(Tr))
	}
	return b.inTable(token)
}

func (b *Balancer) inCell(token Event) (again bool) {
	t, start := token.Tag, token.Kind == Start
	if !t.is(tablePart) && (start || t != Table) {
		b.inBody(token)
		return false
	}
	if !start && b.findInTable(t) == 0 {
		b.fault(StrayTag, token)
		return false
	}
	if !b.close(b.findInTable(Td, Th, Caption)) {
		return false
	}
	b.clearToMarker()
	return start || !t.is(cell)
}

func (b *Balancer) inColgroup(token *Event) (again bool) {
	t := token.Tag
	switch {
	case token.Kind == Text:
		rest := strings.TrimLeft(token.In(b.source), Spaces)
		space := (Range{token.From, token.To - int32(len(rest))})
		if space.To > space.From {
			b.insertText(Event{Range: space, Kind: Text})
			token.From = space.To
		}
		if IsBlank(b.Text(*token)) {
			return false
		}
	case t == Col:
		if token.Kind == Start {
			b.insertEmpty(*token)
		}
		return false
	case t == Template, t == HTML && token.Kind == Start:
		b.inBody(*token)
		return false
	}
	if !b.current().isA(Colgroup) {
		return false
	}
	b.pop()
	return token.Kind != End || token.Tag != Colgroup
}

// inTemplate lets a template stand in for whatever its first element needs as a parent.
func (b *Balancer) inTemplate(token Event) (again bool) {
	template := b.current()
	t := token.Tag
	switch {
	case token.Kind == End && t != Template:
		return false
	case token.Kind != Start, t.is(metadata):
		b.inBody(token)
		return false
	case t == Col:
		template.mode = colgroupMode
	case t == Tr:
		template.mode = sectionMode
	case t == Td, t == Th:
		template.mode = rowMode
	case t.is(tablePart):
		template.mode = tableMode
	default:
		template.mode = bodyMode
	}
	return true
}

func isSection(t Tag) bool { return t == Tbody || t == Thead || t == Tfoot }
