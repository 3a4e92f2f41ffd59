// Package feedhtml turns the untrusted HTML of a feed item into Feed HTML, the subset that
// the Feed HTML RFC defines so that a post looks the same in every reader.
//
// A reader passes each item through [Policy.Sanitize] and [Title], usually under the [Extended]
// policy, stores the result, and passes that through [Policy.Show] for each page. A feed generator
// calls [Check] to learn what readers will drop.
//
// Package feed reads and checks whole feeds, page has the stylesheet and the script for showing
// posts, fix and inline rewrite a publisher's feed, and feedhtmltest asserts conformance in tests.
//
// # Guarantees
//
// For any input, the HTML that Sanitize or Show returns is:
//
//   - In the subset. It has only allowed elements, attributes, CSS and URLs. Nothing in it runs
//     script, and no CSS loads anything.
//   - Free of relative and private URLs, unless the policy asks for them: [Policy.Footnotes] writes
//     "#id", the answers of [Policy.Media] may be paths, and [Policy.AllowPrivateHosts] keeps private hosts.
//   - Stable. It is balanced, and a browser parses it to the tree that was written, so no
//     markup can appear by parsing it again.
//   - Contained. It closes no element of the page around it, and leaves none open.
//   - Idempotent. A second pass changes nothing, unless the policy has a hook: [Policy.Hold],
//     [Policy.Link], [Policy.Frame] or [Policy.Media].
//   - Valid UTF-8, without control characters other than tab and line feed.
//
// The input is read as a browser reads it, and all that the subset allows is kept. No input
// panics. Time and memory grow linearly up to [MaxSize], past which the error is [ErrTooLarge].
// docs/limits.md lists the other limits, which are far above what real posts have.
//
// # Where a result may be placed
//
// Put it as the content of a div, article or section, in a page that is served as text/html in
// UTF-8. That element may itself be in a list item or a table cell, but not in a p, a, button,
// form control, svg or math. A result is not safe in an attribute, script, style or comment, and
// it is not XML. Do not edit it as a string afterwards.
//
// The results of [Title], [Text] and [Excerpt] are plain text, and those of [Policy.URL] and
// [Result.Image] are URLs. All of them must be escaped.
//
// # Threat model
//
// The attacker writes the whole feed: bodies, titles and links. The reader's code and its Policy
// are trusted, and so are the vendors whose embeds a user allows. The attacker wants to run script
// as the reader, to reach the user's network, to make a request that the user did not agree to,
// to change or cover the page, or to exhaust the server.
//
// Some of that is beyond any sanitizer:
//
//   - A public name can resolve, or redirect, to a private address. No check on a string can see
//     that. A media proxy must check the address that it connects to.
//   - Images and media load from their hosts, which learn the user's address. [Policy.Media]
//     sends them through a proxy, or drops them.
//   - Allowed CSS, such as a negative margin, can paint outside the post. Give the element around
//     it "contain: paint", as the stylesheet of package page does.
//   - A vendor's script runs with all the rights of the reader's page once it is loaded.
//     [Policy.Hold] keeps embeds inert until the user agrees.
//   - A post can lie: a link's text need not match where it leads.
package feedhtml
