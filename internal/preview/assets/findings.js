// Filters the findings, shows their marks in the posts, and leads from one to the next.

const severities = ["error", "warning", "note"];
const stepper = one(".stepper");
const groupOf = (finding) => finding.closest(".group");
const shownFindings = (within) => all(".group:not([hidden]) .finding", within);
let current = null;

// No filter hides a malformed feed, since readers may show nothing of it.
const passes = ({ dataset }) => "malformed" in dataset || (state[dataset.severity] && (!state.rule || state.rule === dataset.rule));

function applyFilters() {
  const hasFilters = !one(".filters").hidden;
  for (const group of all(".group")) group.hidden = hasFilters && !passes(group);

  // Someone who asks for less than the errors and warnings is looking for posts that have it.
  const isSearch = hasFilters && Boolean(state.rule || (!(state.error && state.warning) && severities.some((s) => state[s])));
  for (const link of all("nav a")) {
    const row = targetOf(link), found = tally(shownFindings(row), "severity");
    row.hidden = link.parentElement.hidden = found.size === 0 && (isSearch || row.id === "feed");
    one(".counts", link).replaceChildren(...severities.filter((s) => found.has(s)).map((severity) => (
      make("span", { className: `count ${severity}`, textContent: plural(found.get(severity), severity) })
    )));
  }
  one("#no-match").hidden = !isSearch || Boolean(one(".row:not([hidden])"));
  drawMarks();
  choose(current?.isConnected && !groupOf(current).hidden ? current : null);
}

function tally(findings, by) {
  const counts = new Map();
  for (const { dataset } of findings.map(groupOf)) counts.set(dataset[by], (counts.get(dataset[by]) ?? 0) + 1);
  return counts;
}

// listFilters writes into the filters how many findings each stands for.
function listFilters() {
  const menu = one(".filters select");
  menu.replaceChildren(new Option("Every rule", ""));
  for (const severity of severities) {
    const findings = all(`.group.${severity} .finding`), options = make("optgroup", { label: `${severity}s` });
    one(`.filters .${severity} b`).textContent = findings.length;
    for (const [rule, n] of [...tally(findings, "rule")].sort((a, b) => b[1] - a[1])) options.append(new Option(`${rule} (${n})`, rule));
    if (findings.length > 0) menu.append(options);
  }
  if (![...menu.options].some(({ value }) => value === state.rule)) menu.append(new Option(`${state.rule} (0)`, state.rule));
}

// ---- Marks

const pinsOfTheUnseen = new WeakMap();

// isHollow reports whether an element has nothing in it that takes up room. An empty span is a pin already.
const isHollow = (element) => (
  element.matches("a, picture, figure, div, p") && !element.textContent.trim() && !one("img, audio, video, hr", element)
);

// markOf returns the element that shows a finding's place. What has no box of its own, such as a
// hidden paragraph or an empty link, gets a pin before it.
function markOf(finding) {
  const place = targetOf(finding);
  if (!place?.closest(".feedhtml")) return place?.matches(".title") ? place : null;
  if (pinsOfTheUnseen.has(place)) return pinsOfTheUnseen.get(place);
  const shown = (place.matches("source, track, audio *, video *") && place.closest("picture, audio, video")) || place;
  let unseen = isHollow(shown) ? shown : null;
  for (let element = shown; !element.matches(".feedhtml"); element = element.parentElement) {
    if (element.style?.display === "none") unseen = element;
  }
  if (!unseen) return shown;
  pinsOfTheUnseen.set(place, make("span"));
  unseen.before(pinsOfTheUnseen.get(place));
  return pinsOfTheUnseen.get(place);
}

function drawMarks() {
  for (const mark of all("[data-mark]")) delete mark.dataset.mark;
  for (const finding of shownFindings().reverse()) { // the gravest comes last, and wins
    const mark = markOf(finding), { severity, rule } = groupOf(finding).dataset;
    if (mark) Object.assign(mark.dataset, { mark: severity, rule });
  }
}

// ---- The current finding

function choose(finding) {
  for (const old of all(".finding[aria-current]")) old.removeAttribute("aria-current");
  for (const old of all("[data-chosen]")) delete old.dataset.chosen;
  current = finding;
  const findings = shownFindings(), words = one(".current");
  stepper.hidden = findings.length === 0;
  words.className = `current ${finding ? groupOf(finding).dataset.severity : ""}`;
  if (!finding) return words.replaceChildren(make("p", { textContent: `${plural(findings.length, "finding")} to go through` }));

  const group = groupOf(finding), mark = markOf(finding);
  finding.setAttribute("aria-current", "true");
  if (mark) Object.assign(mark.dataset, { mark: group.dataset.severity, rule: group.dataset.rule, chosen: "" });
  const count = make("a", { href: `#${finding.id}`, textContent: `${findings.indexOf(finding) + 1} of ${findings.length}`, title: "Show in the list (Esc)" });
  const line = make("p");
  line.append(count, " ", make("b", { textContent: group.dataset.severity }), " ", one(".message", finding).textContent);
  const fix = one(`#${finding.id} + .fix`, group) ?? one(":scope > .fix", group);
  words.replaceChildren(line, fix.cloneNode(true));
}

function unfold(element) {
  for (let box = element.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
}

// reveal chooses a finding, scrolls to its place, and returns what it scrolled to.
function reveal(finding) {
  choose(finding);
  const place = markOf(finding) ?? finding;
  [finding, place].forEach(unfold);
  place.scrollIntoView({ block: place.getBoundingClientRect().height > innerHeight / 2 ? "start" : "center" });
  scrollWithin(finding.closest(".findings"), finding);
  return place;
}

function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// step goes on from the current finding, or else from the post that is being read.
function step(by) {
  const findings = shownFindings(), row = rowAtLine();
  if (findings.length === 0) return null;
  const isInRow = (finding) => !row || row.compareDocumentPosition(finding) & Node.DOCUMENT_POSITION_FOLLOWING;
  const next = current ? findings.indexOf(current) + by : Math.max(findings.findIndex(isInRow), 0) + Math.min(by, 0);
  return reveal(findings.at(next % findings.length));
}

function backToList() {
  unfold(current);
  current.scrollIntoView({ block: "nearest" });
  focusOn(current);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.closest(".finding")) {
    event.preventDefault();
    focusOn(reveal(target.closest(".finding")));
  } else if (target.matches(".malformed")) {
    event.preventDefault();
    focusOn(reveal(targetOf(target)));
  } else if (target.closest(".current a")) {
    event.preventDefault();
    backToList();
  } else if (target.dataset.step) {
    step(Number(target.dataset.step));
  } else if (target.closest("nav a, .to-findings")) {
    choose(null);
    one("#panel").hidePopover();
  } else if (target.closest("[data-mark]") && !target.closest("a[href], button, summary")) {
    const finding = shownFindings(target.closest(".row")).find((f) => markOf(f) === target.closest("[data-mark]"));
    if (!finding) return;
    choose(finding);
    unfold(finding);
    scrollWithin(finding.closest(".findings"), finding);
  }
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey || target.matches("select") || one("#panel").matches(":popover-open")) return;
  const place = (key === "n" && step(1)) || (key === "p" && step(-1));
  if (place) focusOn(place);
  if (key === "Escape" && current) backToList();
});

// revealLinked follows a URL that names a finding or its place.
function revealLinked() {
  const isLinked = (finding) => location.hash === `#${finding.id}` || location.hash === finding.hash;
  const finding = shownFindings().find(isLinked);
  if (finding) reveal(finding);
}

