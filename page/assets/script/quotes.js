// Releases and holds blockquotes.
//
// A vendor's script may fill a quote, replace it or draw beside it. So it gets a copy, in a box
// that keeps the original in a template. Putting that back undoes whatever was drawn.

const patience = 8000; // milliseconds until a box that is still empty says so
const boxesOf = (id) => all(`.feedhtml-embed[data-feedhtml-service="${id}"]`);
const originalIn = (box) => box.querySelector(":scope > template").content.firstChild;
const copyIn = (box) => box.querySelector(":scope > [data-feedhtml-copy]");
const framesIn = (box) => all("iframe", box).filter((frame) => frame.closest(".feedhtml-embed") === box);
const isDrawn = (box) => !copyIn(box) || framesIn(box).length > all("iframe", originalIn(box)).length;
const mayShow = (quote) => !quote.matches(".feedhtml-held-quote") || allowed.has(serviceOf(quote));
const unbox = (box) => swap(box, originalIn(box));

let copies = 0;

// What a vendor's script needs of a quote, and the sanitizer cannot leave on it.
const preparations = {
  // It gives its frame the quote's style.
  instagram: (copy) => Object.assign(copy.style, { width: "calc(100% - 2px)", maxWidth: "540px" }),
  // It removes the quote by its id, which must be the only one even if a post is quoted twice.
  threads: (copy) => {
    const id = `ig-tp-${/\/(?:t|post)\/([\w-]+)/.exec(copy.dataset.textPostPermalink)?.[1]}`;
    copy.id = document.getElementById(id) ? `${id}-${++copies}` : id;
  },
};

// copyOf returns a quote as its vendor wrote it, but without the class, which mark adds.
function copyOf(quote, id) {
  const copy = quote.cloneNode(true);
  copy.querySelector(":scope > .feedhtml-notice")?.remove();
  copy.classList.remove("feedhtml-held-quote", services[id].Class);
  // TikTok's script passes over a quote that has an id.
  for (const name of ["id", "tabindex", "data-feedhtml-service"]) copy.removeAttribute(name);
  for (const { name, value } of [...copy.attributes].filter(({ name }) => name.startsWith("data-held-"))) {
    copy.setAttribute(name.replace("held-", ""), value);
  }
  copy.dataset.feedhtmlCopy = "";
  preparations[id]?.(copy);
  return copy;
}

function putInBox(quote, id) {
  all(".feedhtml-embed", quote).forEach(unbox); // or the original would keep another vendor's frame
  const box = make("div", { className: "feedhtml-embed", hidden: quote.style.display === "none" }), template = make("template");
  box.dataset.feedhtmlService = id;
  if (quote.id) box.id = quote.id;
  box.append(template, copyOf(quote, id));
  swap(quote, box);
  template.content.append(quote);
  setState(box, navigator.onLine ? "loading" : "offline");
  setTimeout(() => box.isConnected && box.dataset.state === "loading" && setState(box, "failed"), patience);
}

// A box is loading, offline, failed or drawn. Until it is drawn, a notice says which.
function setState(box, state) {
  if (box.dataset.state === state) return;
  box.dataset.state = state;
  const id = serviceOf(box), old = box.querySelector(":scope > .feedhtml-notice");
  if (old?.contains(document.activeElement)) focus(box);
  old?.remove();
  if (state === "drawn") return;

  const notice = make("span", { className: "feedhtml-notice" });
  notice.dataset.feedhtmlService = id;
  notice.append(make("span", { textContent: label(state, id) }));
  if (state === "failed") {
    notice.append(make("button", { type: "button", textContent: label("retry", id), hidden: true }));
    status.textContent = label("failed", id);
  }
  notice.append(...all(":scope > .feedhtml-notice a", originalIn(box)).map((link) => link.cloneNode(true)));
  box.append(notice);
}

// retry puts back the quotes that were not drawn, for the next scan to start over.
function retry(id) {
  cancelScript(id);
  boxesOf(id).filter((box) => !isDrawn(box)).forEach(unbox);
}

function syncQuotes(id) {
  for (const box of boxesOf(id)) {
    if (!mayShow(originalIn(box))) unbox(box);
    else if (isDrawn(box)) setState(box, "drawn");
  }
  const marker = id === "bluesky" ? "[data-bluesky-uri]" : `.${services[id].Class}`;
  const quotes = all(`.feedhtml blockquote${marker}:not([data-feedhtml-copy]), .feedhtml-held-quote[data-feedhtml-service="${id}"]`).filter(mayShow);
  for (const quote of quotes) if (quote.isConnected) putInBox(quote, id);
  if (!boxesOf(id).length) cancelScript(id);
  else if (quotes.length && navigator.onLine) draw(id);
}
