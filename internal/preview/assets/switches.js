// Keeps the page in step with its switches, and both across a reload.

const controls = all(":is(.bar, .controls) [name]");
let shownVersion = "now";

// The version that is not shown waits in templates, where it loads and plays nothing.
function swapVersions() {
  for (const part of all("[data-versions]")) {
    const waiting = one(":scope > template", part), shown = [...part.childNodes].filter((node) => node !== waiting);
    part.prepend(waiting.content);
    waiting.content.append(...shown);
  }
}

function applyState() {
  const version = one("[data-versions] > template") ? state.version : "now";
  if (version !== shownVersion) swapVersions();
  shownVersion = version;
  Object.assign(root.dataset, { theme: state.theme, column: state.column });
  listFilters();
  for (const control of controls) {
    const value = control.name === "version" ? version : state[control.name];
    if (control.type === "radio") control.checked = control.value === value;
    else control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  applyFilters();
}

function change(changes) {
  notePassage();
  Object.assign(state, changes);
  applyState();
  returnToPassage();
  followScrolling();
  store();
}

for (const control of controls) {
  control.autocomplete = "off"; // the browser would restore it too, and too late
  control.addEventListener("change", ({ target: { name, type, value, checked } }) => {
    const severity = name === "rule" && all(".group").find(({ dataset }) => dataset.rule === value)?.dataset.severity;
    change({ [name]: type === "checkbox" ? checked : value, ...(severity && { [severity]: true }) });
  });
}
one("#no-match button").addEventListener("click", () => {
  change({ error: true, warning: true, rule: "" });
  focusOn(one("main"));
});

addEventListener("scroll", followScrolling, { passive: true });
addEventListener("pagehide", () => {
  notePassage();
  store();
  history.scrollRestoration = "manual"; // an edit may move the passage
});
addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "auto")));

applyState();
if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  revealLinked();
} else {
  returnToPassage();
}
followScrolling();
