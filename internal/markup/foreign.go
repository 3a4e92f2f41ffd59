package markup

// The rules for SVG and MathML (HTML Standard, 13.2.6.5). They decide where such content
// ends, and so how much a caller drops with it.

// isForeign reports whether a token inside a foreign element is itself foreign content.
func (b *Balancer) isForeign(token Event) bool {
	current := b.current()
	switch {
	case token.Kind == End:
		return true
	case current.holdsHTML:
		name := token.Tag.String()
		return current.Tag.is(mathToken) && (name == "mglyph" || name == "malignmark")
	}
	return current.Namespace != InMathML || current.Tag != AnnotationXML || token.Tag != SVG
}

func (b *Balancer) inForeign(token Event) {
	switch {
	case token.Kind == Text:
		b.insertText(token)
	case b.breaksOut(token):
		i := len(b.open)
		for b.open[i-1].Namespace != InHTML && !b.open[i-1].holdsHTML {
			i--
		}
		b.popThrough(i, Misnested)
		b.dispatch(token)
	case token.Kind == Start:
		b.notRaw()
		b.startForeign(token, b.current().Namespace)
	default:
		b.endForeign(token)
	}
}

func (b *Balancer) breaksOut(token Event) bool {
	if token.Kind == End {
		return token.Tag == P || token.Tag == Br
	}
	if token.Tag == Font {
		for _, name := range []string{"color", "face", "size"} {
			if _, ok := b.attr(token, name); ok {
				return true
			}
		}
	}
	return token.Tag.is(breakout)
}

func (b *Balancer) startForeign(token Event, ns Namespace) {
	token.Namespace = ns
	if token.SelfClosed() {
		b.insertEmpty(token)
		return
	}
	b.push(token)
	e, t := b.current(), token.Tag
	switch {
	case ns == InSVG && (t == ForeignObject || t == Desc || t == Title), ns == InMathML && t.is(mathToken):
		e.traits, e.holdsHTML = special|scope, true
	case ns == InMathML && t == AnnotationXML:
		encoding, _ := b.attr(token, "encoding")
		e.traits, e.holdsHTML = special|scope, encoding == "text/html" || encoding == "application/xhtml+xml"
	}
}

func (b *Balancer) endForeign(token Event) {
	name := b.Name(token)
	for i := len(b.open) - 1; b.open[i].Namespace != InHTML; i-- {
		if b.isNamed(&b.open[i], token.Tag, name) {
			b.close(i)
			return
		}
	}
	b.dispatch(token)
}
