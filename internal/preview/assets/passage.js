// Keeps the passage that is being read in its place, while the page changes around it. A passage
// is known by its post and its words, since pixels and elements do not outlast an edit.

const blocks = ".title, .feedhtml, .feedhtml :is(p, li, dt, dd, h1, h2, h3, h4, h5, h6, pre, tr, blockquote, figure, div, img, video)";
const blocksOf = (row) => all(blocks, row).filter((block) => block.offsetHeight > 0);
const wordsOf = (block) => (block.src?.split("/").pop() ?? block.textContent).replace(/\s+/g, "").slice(0, 60);
const readingLine = () => one(".bar").getBoundingClientRect().bottom;
const rowAtLine = () => all(".row:not([hidden])").find((row) => row.getBoundingClientRect().bottom > readingLine() + 24);

// The passage stays the same until the page is scrolled, so that switching back and forth does not drift.
let settledAt = null;

function notePassage() {
  if (settledAt === scrollY) return;
  const row = scrollY > 0 && rowAtLine();
  state.passage = null;
  if (!row) return;

  // The block that begins just below the bar, or else the innermost that passes under it.
  const line = readingLine(), candidates = blocksOf(row);
  const boxes = candidates.map((block) => block.getBoundingClientRect());
  let index = boxes.findIndex(({ top }) => top >= line && top < line + 80);
  if (index < 0) index = boxes.findLastIndex(({ top, bottom }) => top < line && bottom > line);
  const { top, height } = boxes[index] ?? row.getBoundingClientRect();
  state.passage = {
    key: row.dataset.key, id: row.id, index, words: index < 0 ? null : wordsOf(candidates[index]),
    gap: Math.max(top - line, 0), shareRead: Math.max(line - top, 0) / height,
  };
}

function returnToPassage() {
  const { passage } = state;
  if (passage) {
    const twins = all(".row").filter((row) => row.dataset.key === passage.key);
    const row = twins.find(({ id }) => id === passage.id) ?? twins[0] ?? document.getElementById(passage.id);
    if (row && !row.hidden) {
      const { top, height } = (blockIn(row, passage) ?? row).getBoundingClientRect();
      scrollBy(0, top - readingLine() - passage.gap + passage.shareRead * height);
    } else {
      scrollTo(0, 0);
    }
  }
  settledAt = scrollY;
}

// blockIn returns the nearest block that has the passage's words, or else the one in its position.
function blockIn(row, { index, words }) {
  const candidates = blocksOf(row);
  const same = candidates.flatMap((block, i) => (wordsOf(block) === words ? [i] : []));
  same.sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
  return candidates[same[0] ?? Math.min(index, candidates.length - 1)];
}

// followScrolling shows in the list which post is being read.
function followScrolling() {
  const link = one(`nav a[href="#${rowAtLine()?.id}"]`), old = one("nav [aria-current]");
  if (link === old) return;
  old?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  if (link) scrollWithin(one("nav"), link);
}

// scrollWithin brings an element into view in a box that scrolls, and leaves the page where it is.
function scrollWithin(box, element) {
  const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
}

