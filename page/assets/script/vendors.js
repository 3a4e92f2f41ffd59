// Loads each vendor's script, and has it draw the quotes in that vendor's boxes.

const loaded = new Set(), awaited = new Map();

// Meta's two scripts share one global, and each keeps the one that it finds. So the global is
// cleared while either is awaited, and their quotes are marked only when their own is there.
const isMeta = (id) => id === "instagram" || id === "threads";
const metaGlobals = {};

function rescanMeta(_, id) {
  window.instgrm = metaGlobals[id];
  try {
    window.instgrm.Embeds.process();
  } finally {
    if ([...awaited.keys()].some(isMeta)) window.instgrm = undefined;
  }
}

// A script scans the page as it loads. Reddit's has no other way to.
const rescans = {
  x: (quotes) => quotes.forEach((quote) => window.twttr.widgets.load(quote.parentElement)),
  tiktok: (quotes) => window.tiktokEmbed.lib.render(quotes),
  bluesky: (quotes) => quotes.forEach((quote) => window.bluesky.scan(quote.parentElement)),
  instagram: rescanMeta,
  threads: rescanMeta,
};

// mark gives the vendor's class to the copies that have not had it yet, and returns those.
function mark(id) {
  const quotes = boxesOf(id).map(copyIn).filter((copy) => copy?.dataset.feedhtmlCopy === "");
  for (const quote of quotes) {
    quote.dataset.feedhtmlCopy = "marked";
    quote.classList.add(services[id].Class);
  }
  return quotes;
}

// rescan reports whether the vendor's script took the call. A blocker may have served an empty one.
function rescan(id) {
  try {
    rescans[id](mark(id), id);
    return true;
  } catch (error) {
    console.warn("feedhtml:", error);
    return false;
  }
}

function draw(id) {
  if (loaded.has(id) && rescans[id] && rescan(id)) return;
  loaded.delete(id);
  if (!isMeta(id)) mark(id);
  if (!awaited.has(id)) loadScript(id);
}

// Under Trusted Types, a script's URL must come from a policy. Ours gives only those of the table.
let trustedURLs;

function scriptURL(id) {
  try {
    trustedURLs ??= trustedTypes.createPolicy("feedhtml", { createScriptURL: (service) => services[service].Script });
    return trustedURLs.createScriptURL(id);
  } catch {
    return services[id].Script; // the browser has no Trusted Types, or the page does not list our policy
  }
}

function loadScript(id) {
  const fail = () => {
    cancelScript(id);
    boxesOf(id).filter((box) => box.dataset.state === "loading").forEach((box) => setState(box, "failed"));
  };
  const succeed = () => {
    awaited.delete(id);
    if (isMeta(id)) metaGlobals[id] = window.instgrm;
    if (!isMeta(id) || rescan(id)) loaded.add(id);
    else fail();
  };
  if (isMeta(id)) window.instgrm = undefined;
  try {
    awaited.set(id, make("script", { src: scriptURL(id), async: true, onload: succeed, onerror: fail }));
    document.head.append(awaited.get(id));
  } catch (error) {
    console.warn("feedhtml:", error); // Trusted Types refused the URL
    fail();
  }
}

// A script that is only removed still runs when it arrives. One in another document does not.
function cancelScript(id) {
  if (awaited.has(id)) new Document().adoptNode(Object.assign(awaited.get(id), { onload: null, onerror: null }));
  awaited.delete(id);
}
