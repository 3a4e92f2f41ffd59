// Package markup reads and writes HTML. It knows how browsers parse, and knows no policy.
//
// A [Balancer] turns source text into events that nest as a browser would nest them.
// A [Writer] turns events into markup that a browser parses back to the same tree.
//
// Only the Writer is critical to safety: it escapes every value and enforces nesting on a
// stack of its own, so a fault in the Balancer costs fidelity and nothing more.
package markup
