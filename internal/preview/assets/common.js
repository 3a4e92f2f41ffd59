// What every other part uses. preview.go joins the parts into one function.

const root = document.documentElement;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const targetOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));

// What a reload keeps. It is the tab's own, so two previews do not disturb each other.
const storageKey = `feedhtml-preview ${root.dataset.source}`;
const state = { theme: "auto", column: "wide", version: "now", error: true, warning: true, note: false, rule: "", ...stored() };

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey));
  } catch {
    return null; // the browser refuses storage
  }
}

function store() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(state));
  } catch {
    // The page works without it.
  }
}

