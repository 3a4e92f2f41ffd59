// Releases the embeds that feedhtml holds back, once the user allows their service.
(() => {
  "use strict";

  const services = Object.assign(Object.create(null), { /* services */ });
  const config = window.feedhtmlConfig ?? {};
  const labels = {
    allowed: "{service} is now allowed",
    withdraw: "Stop allowing {service}",
    offline: "Not available offline",
    ...config.labels,
  };
  const label = (key, id) => labels[key].replaceAll("{service}", () => services[id]?.Name ?? "");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const serviceOf = (element) => element.dataset.feedhtmlService;

  // ---- Consent

  const storageKey = "feedhtml-consent";
  const storage = config.storage ?? {
    load: () => JSON.parse(localStorage.getItem(storageKey)),
    save: (ids) => localStorage.setItem(storageKey, JSON.stringify(ids)),
  };
  let allowed = new Set();

  // Where storage is blocked or broken, consent lasts as long as the page.
  const attempt = (action) => Promise.resolve().then(action).catch((error) => console.warn("feedhtml:", error));

  async function loadConsent() {
    const ids = await attempt(() => storage.load());
    allowed = new Set(Array.isArray(ids) ? ids : []);
  }

  let ready = loadConsent();

  async function setConsent(id, given) {
    await ready;
    if (!services[id]) return;
    if (given) allowed.add(id);
    else allowed.delete(id);
    scan();
    document.dispatchEvent(new CustomEvent("feedhtml:consent", { detail: { service: id, allowed: given } }));
    await attempt(() => storage.save([...allowed]));
  }

  const listed = new WeakMap();

  function listConsents(list) {
    const ids = [...allowed].filter((id) => services[id]);
    if (listed.get(list) === ids.join()) return;
    listed.set(list, ids.join());
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...ids.map((id) =>
      make("button", { type: "button", textContent: label("withdraw", id), onclick: () => setConsent(id, false) })));
    if (hadFocus) focus(list.firstChild ?? list);
  }

  // ---- Iframes

  function frameURL(id, written) {
    let url;
    try {
      url = new URL(written);
    } catch {
      return null;
    }
    const { FrameHosts, HostParam } = services[id];
    const fits = (host) => [url.host, url.hostname].some((own) => (host[0] === "*" ? own.endsWith(host.slice(1)) : own === host));
    if (url.protocol !== "https:" || !FrameHosts.some(fits)) return null;
    if (HostParam && !url.searchParams.getAll(HostParam).includes(location.hostname)) url.searchParams.set(HostParam, location.hostname);
    return url.href;
  }

  // Policy.NoStyles leaves only the attributes. A script may set styles under any policy.
  function size(frame, box = frame) {
    const [width, height] = [frame.getAttribute("width"), frame.getAttribute("height")];
    if (box.hasAttribute("style") || !height) return;
    if (width) box.style.aspectRatio = `${width} / ${height}`;
    else Object.assign(box.style, { aspectRatio: "auto", height: `${height}px` });
  }

  function syncHeldFrame(box) {
    const id = serviceOf(box), frame = box.querySelector("iframe"), notice = box.querySelector(".feedhtml-notice");
    if (!services[id] || !frame || !notice) return;
    size(frame, box);
    const url = allowed.has(id) && frameURL(id, frame.dataset.feedhtmlFrame);
    if (url && !frame.hasAttribute("src") && navigator.onLine) {
      frame.title ||= services[id].Name;
      frame.src = url;
    } else if (!url && frame.hasAttribute("src")) {
      frame.removeAttribute("src");
      frame.replaceWith(frame.cloneNode()); // only a new element is sure to unload the old page
    }
    box.querySelector("iframe").hidden = !url;
    notice.hidden = Boolean(url);
  }

  function syncOpenFrame(frame) {
    size(frame);
    for (const id of frame.hasAttribute("src") ? Object.keys(services) : []) {
      const url = services[id].HostParam && frameURL(id, frame.src);
      if (url && url !== frame.src) frame.src = url;
    }
  }

  // ---- Blockquotes

  // Meta's two scripts share one global, and each keeps the one that it finds. So each is loaded
  // without it and gets its own back for a rescan, and they take turns.
  const isMeta = (id) => id === "instagram" || id === "threads";
  const metaGlobals = {};
  const rescanMeta = (_, id) => (window.instgrm = metaGlobals[id]).Embeds.process();
  const rescans = {
    x: (quotes) => new Set(quotes.map((quote) => quote.parentElement)).forEach((parent) => window.twttr.widgets.load(parent)),
    tiktok: (quotes) => window.tiktokEmbed.lib.render(quotes),
    bluesky: (quotes) => new Set(quotes.map((quote) => quote.parentElement)).forEach((parent) => window.bluesky.scan(parent)),
    instagram: rescanMeta,
    threads: rescanMeta,
  };
  const loaded = new Set(), turns = {}, started = new WeakSet(), notices = new WeakMap();

  async function loadScript(id) {
    if (isMeta(id)) window.instgrm = undefined;
    const script = make("script", { src: services[id].Script, async: true });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))).catch(() => {
      script.remove();
      throw new Error(`${script.src} did not load`);
    });
    if (isMeta(id)) metaGlobals[id] = window.instgrm;
    loaded.add(id);
  }

  // setMarked gives a held quote what its vendor's script looks for, or takes that away again.
  // One that was never held keeps its marker.
  function setMarked(quote, id, marked) {
    quote.classList.toggle(services[id].Class, marked || !isHeld(quote));
    for (const { name, value } of [...quote.attributes].filter(({ name }) => name.startsWith("data-held-"))) {
      if (marked) quote.setAttribute(name.replace("held-", ""), value);
      else quote.removeAttribute(name.replace("held-", ""));
    }
    if (marked) {
      notices.set(quote, quote.querySelector(":scope > .feedhtml-notice") ?? notices.get(quote));
      notices.get(quote)?.remove();
    } else if (notices.get(quote) && quote.isConnected) {
      quote.append(notices.get(quote));
    }
  }

  const isHeld = (quote) => quote.classList.contains("feedhtml-held-quote");
  const mayShow = (quote) => !isHeld(quote) || allowed.has(serviceOf(quote));

  // A quote whose script failed is tried again on the next click, or when the network is back.
  const failed = new Set();

  function hydrate(id, found) {
    found.forEach((quote) => started.add(quote));
    if (isMeta(id)) found.forEach((quote) => quote.classList.remove(services[id].Class)); // until its own turn
    const turn = isMeta(id) ? "meta" : id;
    turns[turn] = Promise.resolve(turns[turn]).then(() => attempt(() => takeTurn(id, found)));
  }

  async function takeTurn(id, found) {
    const quotes = found.filter((quote) => quote.isConnected && mayShow(quote));
    found.filter((quote) => !quotes.includes(quote)).forEach((quote) => started.delete(quote) && setMarked(quote, id, false));
    if (!quotes.length) return;
    quotes.forEach((quote) => setMarked(quote, id, true));
    // A script scans the page as it loads. Reddit's has no other way to.
    if (loaded.has(id) && rescans[id]) return rescans[id](quotes, id);
    await loadScript(id).catch((error) => {
      failed.add(id);
      quotes.forEach((quote) => started.delete(quote) && setMarked(quote, id, false));
      throw error;
    });
  }

  function syncQuotes() {
    for (const quote of all(".feedhtml-held-quote")) {
      if (!mayShow(quote) && started.delete(quote)) setMarked(quote, serviceOf(quote), false);
    }
    for (const [id, { Class }] of navigator.onLine ? Object.entries(services) : []) {
      if (!Class || failed.has(id)) continue;
      const open = id === "bluesky" ? "[data-bluesky-uri]" : `.${Class}`;
      const quotes = all(`.feedhtml blockquote${open}, .feedhtml-held-quote[data-feedhtml-service="${id}"]`)
        .filter((quote) => !started.has(quote) && mayShow(quote));
      if (quotes.length) hydrate(id, quotes);
    }
  }

  // ---- Offline

  const standIns = new WeakMap();

  function syncOffline(player) {
    const isGone = !navigator.onLine && !player.hidden && player.paused !== false;
    if (isGone === standIns.has(player)) return;
    player.classList.toggle("feedhtml-unavailable", isGone);
    if (isGone) {
      standIns.set(player, make("span", { className: "feedhtml-offline", textContent: label("offline") }));
      player.before(standIns.get(player));
    } else {
      standIns.get(player).remove();
      standIns.delete(player);
    }
  }

  // ---- The page

  function focus(element) {
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  const status = make("div", { className: "feedhtml-status", role: "status" });

  function scan() {
    if (!status.isConnected) document.body.append(status);
    for (const button of all(".feedhtml-notice button[hidden]")) {
      const service = services[serviceOf(button.parentElement)];
      if (!service) continue;
      button.hidden = false;
      button.setAttribute("aria-label", `${button.textContent}: ${service.Name}`);
    }
    all(".feedhtml-held-frame").forEach(syncHeldFrame);
    all(".feedhtml iframe[sandbox]").forEach(syncOpenFrame);
    syncQuotes();
    all(".feedhtml :is(audio, video, iframe)").forEach(syncOffline);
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

  document.addEventListener("click", async ({ target }) => {
    const notice = target.closest?.(".feedhtml-notice button")?.parentElement;
    if (!notice) return;
    // The button is about to go, and a vendor's script may take the quote too.
    const id = serviceOf(notice), holder = notice.parentElement;
    focus(holder.matches(".feedhtml-held-frame") ? holder : holder.parentElement);
    failed.delete(id);
    status.textContent = label("allowed", id);
    await setConsent(id, true);
  });

  const watched = ".feedhtml, .feedhtml *, [data-feedhtml-consents]";
  const matters = (node) => node instanceof Element && (node.matches(watched) || node.querySelector(watched));
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(matters))) scanSoon();
  }).observe(document.documentElement, { childList: true, subtree: true });

  addEventListener("offline", scanSoon);
  addEventListener("online", () => {
    failed.clear();
    scanSoon();
  });
  addEventListener("storage", ({ key }) => {
    if (!config.storage && (key === storageKey || key === null)) loadConsent().then(scanSoon);
  });

  window.feedhtml = {
    allow: (id) => setConsent(id, true),
    withdraw: (id) => setConsent(id, false),
    allowed: () => ready.then(() => [...allowed]),
    scan: scanSoon,
  };
  scanSoon();
})();
