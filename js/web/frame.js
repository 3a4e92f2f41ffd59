// Turns this frame into the preview that the page sends. A blob: or srcdoc frame would inherit the page's
// Content-Security-Policy, which could then not be closed to pictures and players.

const chunkLength = 50_000;

// Laying out megabytes of posts takes seconds, so in a long preview only those in view are laid out.
const longPreview = 1_000_000;
const lazyLayout = ".post { content-visibility: auto; contain-intrinsic-height: auto 60rem; }";

// Consent to an embed lasts as long as this preview, so the next feed loads nothing unasked.
Object.assign(window, { feedhtmlConfig: { storage: { load: () => [], save() {} } } });

addEventListener("message", async ({ source, origin, data, ports }) => {
  if (source !== parent || origin !== location.origin) return;
  document.open();
  for (const type of /** @type {const} */ (["dragover", "drop"])) addEventListener(type, passFilesToPage);
  if (data.length > longPreview) document.adoptedStyleSheets = [await new CSSStyleSheet().replace(lazyLayout)];
  // Between chunks the browser can answer the visitor, however long the feed is.
  for (let start = 0; start < data.length; start += chunkLength) {
    document.write(data.slice(start, start + chunkLength));
    await nextTask();
  }
  document.close();
  ports[0].postMessage("shown");
});

/**
 * The preview fills the window, so the next file is likely to be dropped on it.
 * @param {DragEvent} event
 */
function passFilesToPage(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") parent.dispatchEvent(new DragEvent("drop", { dataTransfer: event.dataTransfer }));
}

// A timer would crawl while the tab is in the background.
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
