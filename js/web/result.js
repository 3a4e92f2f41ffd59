// Shows a review: its preview, its diff and the fixed file.

import { element } from "./element.js";

/** @import { Review } from "./worker.js" */

// More than this is slow to lay out, and no one reads it on a page.
const maxDiffLength = 100_000;

const result = element("result", HTMLElement);
let frame = element("preview", HTMLIFrameElement);
const changes = element("changes", HTMLElement);
const previewSwitch = element("show-preview", HTMLInputElement);

for (const control of document.getElementsByName("view")) control.addEventListener("change", applyView);

function applyView() {
  frame.hidden = !previewSwitch.checked;
  changes.hidden = previewSwitch.checked;
}

export function hideResult() {
  result.hidden = true;
  replaceFrame("about:blank"); // stops whatever plays there
  forgetPreview();
}

// A preview remembers its switches and its place by the file's name, which another feed may have too.
function forgetPreview() {
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith("feedhtml-preview"));
    for (const key of keys) sessionStorage.removeItem(key);
  } catch {
    // The browser refuses storage, so nothing was remembered.
  }
}

export function goToResult() {
  result.focus({ preventScroll: true });
  result.scrollIntoView();
}

/** @param {Review} review */
export async function showResult({ preview, name, refusal, fixed = "", patch = "", diff = "" }) {
  const noChange = refusal ? `It cannot be fixed automatically: ${refusal}.` : "There is nothing to fix automatically.";
  element("outcome", HTMLElement).textContent = diff ? "" : noChange;
  offerFile(element("fixed", HTMLAnchorElement), diff ? fixed : "", name);
  offerFile(element("diff-file", HTMLAnchorElement), diff ? patch : "", `${name}.diff`);

  const caption = diff.length > maxDiffLength ? "Only the first changes are shown." : "These are all the changes.";
  element("diff-note", HTMLElement).textContent = diff ? caption : noChange;
  const hunks = diff.slice(diff.indexOf("\n@@") + 1, maxDiffLength);
  element("diff", HTMLElement).replaceChildren(...hunks.split("\n").map(diffLine));

  previewSwitch.checked = true;
  applyView();
  result.hidden = false;
  await showPreview(preview);
}

/**
 * @param {HTMLAnchorElement} link
 * @param {BlobPart} content "" hides the link
 * @param {string} name
 */
function offerFile(link, content, name) {
  URL.revokeObjectURL(link.href);
  // With this type a browser never shows the file, which is not sanitized, as a page of this site.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.hidden = content === "";
}

/** @param {string} text */
function diffLine(text) {
  const tag = { "+": "ins", "-": "del", "@": "b" }[text[0]] ?? "span";
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} html */
function showPreview(html) {
  replaceFrame("frame.html");
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    const send = () => frame.contentWindow?.postMessage(html, location.origin, [port2]);
    frame.addEventListener("load", send, { once: true });
  });
}

/**
 * Each preview needs a new document, since a Content-Security-Policy can only get stricter.
 * A new element has one, and adds nothing to the browser's history.
 * @param {string} url
 */
function replaceFrame(url) {
  const old = frame;
  frame = /** @type {HTMLIFrameElement} */ (old.cloneNode());
  frame.src = url;
  old.replaceWith(frame);
}
