// Keeps the page in step with consent, the network and new posts.

const quotedServices = Object.keys(services).filter((id) => services[id].Class);

function scan() {
  if (!status.isConnected) document.body.append(status);
  quotedServices.forEach(syncQuotes);
  for (const button of all(".feedhtml-notice button[hidden]")) {
    const service = services[serviceOf(button.parentElement)];
    if (!service) continue;
    button.hidden = false;
    button.setAttribute("aria-label", `${button.textContent}: ${service.Name}`);
  }
  all(".feedhtml-held-frame").forEach(syncHeldFrame);
  all(".feedhtml iframe[sandbox]:not(.feedhtml-embed *)").forEach(syncOpenFrame);
  all(`${mediaScope} :is(audio, video, iframe)`).forEach(syncOffline);
  all("[data-feedhtml-consents]").forEach(listConsents);
}

const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve();
});
ready = Promise.all([ready, parsed]);

let due = false;

async function scanSoon() {
  if (due) return;
  due = true;
  await ready;
  due = false;
  scan();
}

// Our buttons go when they are pressed, so the second click of a double click would hit what moved up.
let pressedOurs = false;
document.addEventListener("click", (event) => {
  if (event.detail > 1 && pressedOurs) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    pressedOurs = Boolean(event.target.closest?.(":is(.feedhtml-notice, [data-feedhtml-consents]) button"));
  }
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  const notice = target.closest?.(".feedhtml-notice button")?.parentElement;
  if (!notice) return;
  const id = serviceOf(notice), holder = notice.parentElement;
  focus(holder);
  if (!holder.matches(".feedhtml-embed")) return setConsent(id, true);
  status.textContent = label("loading", id);
  retry(id);
});

const watched = `${mediaScope}, ${mediaScope} *, [data-feedhtml-consents]`;
const matters = (node) => node instanceof Element && (node.matches(watched) || node.querySelector(watched));
new MutationObserver((changes) => {
  if (changes.some(({ addedNodes }) => [...addedNodes].some(matters))) scanSoon();
}).observe(document.documentElement, { childList: true, subtree: true });

addEventListener("offline", scanSoon);
addEventListener("online", () => {
  quotedServices.forEach(retry);
  all(`${mediaScope} img`).filter((img) => img.complete && !img.naturalWidth).forEach((img) => refetch(img, "src", "srcset"));
  scanSoon();
});
for (const type of ["load", "error"]) {
  document.addEventListener(type, ({ target }) => {
    if (navigator.onLine || !target.matches?.(`${mediaScope} :is(audio, video, source, iframe)`)) return;
    onlineFrames.delete(target); // a frame "loads" the browser's error page
    scanSoon();
  }, { capture: true });
}
addEventListener("storage", ({ key }) => {
  if (!config.storage && (key === storageKey || key === null)) loadConsent().then(scanSoon);
});
// A page that comes out of the back/forward cache has missed what was withdrawn on later pages.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) loadConsent().then(scanSoon);
});

window.feedhtml = {
  allow: (id) => setConsent(id, true),
  withdraw: (id) => setConsent(id, false),
  allowed: () => ready.then(() => [...allowed]),
  scan: scanSoon,
};
scanSoon();
