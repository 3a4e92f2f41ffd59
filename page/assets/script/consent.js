// Which services the user allows, where that is stored, and the buttons that withdraw it.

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
  status.textContent = label(given ? "allowed" : "withdrawn", id);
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
  if (!hadFocus) return;
  if (ids.length === 0) list.textContent = status.textContent; // the focus must rest on something visible
  focus(list); // not the next button, which a repeated key would press
}
