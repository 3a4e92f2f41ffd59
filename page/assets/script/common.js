// The settings and helpers that every other part uses. page.go joins the parts into one function.

const services = Object.assign(Object.create(null), { /* services */ });
const config = window.feedhtmlConfig ?? {};
const labels = {
  allowed: "{service} is now allowed",
  withdraw: "Stop allowing {service}",
  withdrawn: "{service} is no longer allowed",
  loading: "Loading {service}…",
  failed: "{service} did not load",
  retry: "Try again",
  offline: "Not available offline",
  ...config.labels,
};
const label = (key, id) => labels[key].replaceAll("{service}", () => services[id]?.Name ?? "");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const serviceOf = (element) => element.dataset.feedhtmlService;
const status = make("div", { className: "feedhtml-status", role: "status" });

function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// swap replaces an element, and keeps the keyboard's place.
function swap(old, fresh) {
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(fresh);
  if (hadFocus) focus(fresh);
}
