package markup

// inBody applies the "in body" insertion mode (HTML Standard, 13.2.6.4.7).
func (b *Balancer) inBody(token Event) {
	switch token.Kind {
	case Text:
		b.reopen()
		b.insertText(token)
	case Start:
		if token.Tag.is(closesP) {
			b.startBlock(token)
		} else {
			b.startInline(token)
		}
	case End:
		if !b.endInBody(token) {
			b.fault(StrayTag, token)
		}
	}
}

func (b *Balancer) startBlock(token Event) {
	switch token.Tag {
	case Form:
		if b.form != 0 && b.count[Template] == 0 {
			return
		}
	case Li:
		b.closePeer(Li, Li)
	case Dd, Dt:
		b.closePeer(Dd, Dt)
	}
	b.close(b.find(P, Button))

	switch {
	case token.Tag == Hr:
		if b.find(Select) > 0 {
			b.endImplied(Unknown)
		}
		b.insertEmpty(token)
		return
	case token.Tag.is(heading) && b.current().traits&heading != 0:
		b.popThrough(len(b.open)-1, Misnested)
	case token.Tag.String() == "xmp":
		b.reopen()
	}
	b.push(token)
	b.afterPre = token.Tag == Pre || token.Tag == Listing
	if token.Tag == Form && b.count[Template] == 0 {
		b.form = b.serial
	}
}

// closePeer ends the list item that a new one follows.
func (b *Balancer) closePeer(one, other Tag) {
	for i := len(b.open) - 1; i > 0; i-- {
		e := &b.open[i]
		if e.isA(one) || e.isA(other) {
			b.close(i)
			return
		}
		if e.traits&special != 0 && !e.isA(Address) && !e.isA(Div) && !e.isA(P) {
			return
		}
	}
}

func (b *Balancer) startInline(token Event) {
	t := token.Tag
	switch {
	case t.is(formatting):
		b.startFormatting(token)
		return
	case t.is(tablePart):
		b.fault(StrayTag, token)
		return
	case t == HTML, t == Head, t == Body:
		b.fault(PageTag, token)
		return
	case t == Frame, t == Frameset:
		return
	case t == Image:
		token.Tag = Img
	}
	if !b.endBefore(token.Tag) {
		return
	}
	if takesFormatting(token.Tag) {
		b.reopen()
	}
	t = token.Tag // an image has become an img
	switch {
	case t.is(void):
		b.insertEmpty(token)
	case t == SVG:
		b.startForeign(token, InSVG)
	case t == Math:
		b.startForeign(token, InMathML)
	default:
		b.push(token)
		if setsMarker(t) {
			b.mark()
		}
	}
}

// endBefore ends what the start of a t implies the end of, and reports whether t is inserted.
func (b *Balancer) endBefore(t Tag) bool {
	switch t {
	case Button:
		b.close(b.find(Button))
	case Input:
		b.close(b.find(Select))
	case Select:
		return !b.close(b.find(Select))
	case Option, Optgroup:
		switch {
		case b.find(Select) == 0:
			if b.current().isA(Option) {
				b.pop()
			}
		case t == Option:
			b.endImplied(Optgroup)
		default:
			b.endImplied(Unknown)
		}
	case Rb, Rtc:
		if b.find(Ruby) > 0 {
			b.endImplied(Unknown)
		}
	case Rp, Rt:
		if b.find(Ruby) > 0 {
			b.endImplied(Rtc)
		}
	}
	return true
}

// takesFormatting reports whether open formatting is reopened before an inline t.
func takesFormatting(t Tag) bool {
	return !t.is(rawText | metadata | unformatted)
}

// endInBody reports whether the end tag ended anything.
func (b *Balancer) endInBody(token Event) bool {
	t := token.Tag
	switch {
	case t.is(formatting):
		return b.endFormatting(token)
	case t == P:
		if b.close(b.find(P, Button)) {
			return true
		}
		b.pushImplied(P, token)
		b.pop()
		return false
	case t == Li:
		return b.close(b.find(Li, Ol, Ul))
	case t.is(heading):
		return b.endHeading()
	case t == Br:
		b.inBody(Event{Range: Range{token.From, token.From}, Kind: Start, Tag: Br})
		return true
	case t == HTML, t == Head, t == Body:
		b.fault(PageTag, token)
		return true
	case t == Form && b.count[Template] == 0:
		return b.endForm()
	case t == Template:
		return b.endTemplate()
	case t.is(tablePart), t == Table, t.is(rawText):
		return b.endOther(token)
	case t.is(closesP | scope), t == Button:
		closed := b.close(b.find(t))
		if closed && setsMarker(t) {
			b.clearToMarker()
		}
		return closed
	}
	return b.endOther(token)
}

func (b *Balancer) endHeading() bool {
	for i := len(b.open) - 1; i > 0 && b.open[i].traits&scope == 0; i-- {
		if b.open[i].traits&heading != 0 {
			return b.close(i)
		}
	}
	return false
}

func (b *Balancer) endForm() bool {
	i := b.findID(b.form)
	b.form = 0
	if i > 0 {
		b.endImplied(Unknown)
		b.remove(i)
	}
	return i > 0
}

func (b *Balancer) endTemplate() bool {
	if b.count[Template] == 0 {
		return false
	}
	i := len(b.open) - 1
	for !b.open[i].isA(Template) {
		i--
	}
	b.clearToMarker()
	return b.close(i)
}

func (b *Balancer) endOther(token Event) bool {
	if b.count[token.Tag] == 0 {
		return false
	}
	name := b.Name(token)
	for i := len(b.open) - 1; i > 0; i-- {
		e := &b.open[i]
		if e.Namespace == InHTML && b.isNamed(e, token.Tag, name) {
			return b.close(i)
		}
		if e.traits&special != 0 {
			break
		}
	}
	return false
}

func (b *Balancer) isNamed(e *element, t Tag, name string) bool {
	if t != Unknown || e.Tag != Unknown {
		return e.Tag == t
	}
	return e.To > e.From && beginsWithName(e.In(b.source)[1:], name)
}
