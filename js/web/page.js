// Takes the visitor's feed, in whatever way it comes, and says how the work is going.

import { element } from "./element.js";
import { loadModule, review } from "./module.js";
import { goToResult, hideResult, showResult } from "./result.js";

// A text box that holds more than this makes the whole page slow.
const maxTextLength = 100_000;
const largeFile = 1_000_000; // bytes

const text = element("text", HTMLTextAreaElement);
const link = element("link", HTMLInputElement);
const fileInput = element("file", HTMLInputElement);
const pictures = element("pictures", HTMLInputElement);
const status = element("status", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const problem = element("problem", HTMLElement);

/** @type {File | undefined} What was last given. The text box shows it only if it is short and was pasted. */
let file;
let running = new AbortController();

/** @type {Promise<WebAssembly.Module> | undefined} */
let loading;

async function load() {
  showStatus("Loading the checker…", { isBusy: true });
  loading ??= loadModule((share) => (progress.value = share));
  try {
    return await loading;
  } catch (cause) {
    loading = undefined;
    throw new Error(`The checker could not be loaded (${cause}). Check your connection, and try again.`, { cause });
  }
}

/** @param {string} message */
function showStatus(message, { isBusy = false } = {}) {
  status.textContent = message;
  progress.hidden = !isBusy;
  progress.removeAttribute("value");
}

/** @param {string} message */
function showProblem(message) {
  running.abort();
  hideResult();
  showStatus("");
  problem.textContent = message;
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {File} given */
async function check(given, { keepsResult = false } = {}) {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  file = given;
  problem.textContent = "";
  if (!keepsResult) {
    pictures.checked = false;
    hideResult();
  }
  try {
    const module = await load();
    signal.throwIfAborted();
    const patience = given.size > largeFile ? " A feed of this size takes a while." : "";
    showStatus(`Checking ${given.name || "the pasted text"}…${patience}`, { isBusy: true });
    const job = { module, file: given, link: address(), loadsPictures: pictures.checked };
    const answer = await review(job, signal);
    const shown = showResult(answer);
    if (!keepsResult) goToResult();
    await shown;
    signal.throwIfAborted();
    showStatus("The result is below.");
  } catch (error) {
    if (!signal.aborted) showProblem(/** @type {Error} */ (error).message);
  }
}

function address() {
  const value = link.value.trim();
  if (value && !/^https?:\/\/[^/\s]/i.test(value)) {
    throw new Error("The address must be a full URL, such as https://example.com/feed.xml, or be left empty.");
  }
  return value;
}

/** @param {string} pasted */
function checkText(pasted) {
  if (/^\s*((https?|feed):|www\.)\S+\s*$/i.test(pasted)) {
    explainSaving();
    return;
  }
  // Pasted text is decoded already, so what it declares about its encoding no longer holds.
  const utf8 = pasted.replace(/^(\s*<\?xml\s[^>]*?encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i, "$1UTF-8");
  void check(new File([utf8], ""));
}

function explainSaving() {
  element("saving", HTMLDetailsElement).open = true;
  showProblem("This page does not fetch feeds. Save the feed as described above, and choose the file.");
}

/** @param {FileList} files */
function checkFiles(files) {
  if (files.length > 1) {
    showProblem("Give one file at a time. For a whole site, run: npx feedhtml check public/");
    return;
  }
  text.value = "";
  void check(files[0]);
}

/**
 * Takes what was pasted or dropped.
 * @param {DataTransfer | null} transfer
 */
function receive(transfer) {
  const given = transfer?.getData("text/plain");
  if (transfer?.files.length) {
    checkFiles(transfer.files);
  } else if (given) {
    text.value = given.length > maxTextLength ? "" : given;
    checkText(given);
  }
}

element("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (text.value.trim()) checkText(text.value);
  else if (file) void check(file);
  else if (link.value) explainSaving();
  else showProblem("Paste a feed or choose a file first, or try the example.");
});

element("example", HTMLButtonElement).addEventListener("click", async () => {
  const response = await fetch("example.xml").catch(() => undefined);
  if (!response?.ok) {
    showProblem("The example could not be loaded. Check your connection, and try again.");
    return;
  }
  text.value = await response.text();
  link.value = "";
  checkText(text.value);
});

element("choose", HTMLButtonElement).addEventListener("click", () => fileInput.click());
fileInput.addEventListener("change", () => {
  if (fileInput.files?.length) checkFiles(fileInput.files);
  fileInput.value = ""; // so that the same file can be chosen again after an edit
});

pictures.addEventListener("change", () => file && check(file, { keepsResult: true }));

addEventListener("paste", (event) => {
  const replacesAll = text.selectionEnd - text.selectionStart === text.value.length;
  const isLong = (event.clipboardData?.getData("text/plain").length ?? 0) > maxTextLength;
  const isEdit = event.target === text && !replacesAll && !isLong;
  if (isEdit || event.target === link) return;
  event.preventDefault();
  receive(event.clipboardData);
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (event.target === link && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive(event.dataTransfer);
});

try {
  await load();
  if (!file) showStatus("");
} catch (error) {
  showProblem(/** @type {Error} */ (error).message);
}
