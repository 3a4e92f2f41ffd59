// Reviews one file with the Go program in js/wasm/page.

import { createRuntime } from "./go.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {File} file it has no name if it was pasted
 * @property {string} link where the feed or the post is published, or ""
 * @property {boolean} loadsPictures
 *
 * @typedef {object} Review
 * @property {string} preview a whole HTML document
 * @property {string} name what to call the fixed file
 * @property {string} [refusal] why the file cannot be fixed, in which case the rest is missing
 * @property {BlobPart} [fixed] in the file's own encoding
 * @property {BlobPart} [patch] the diff in that encoding
 * @property {string} [diff] the diff as text, or "" if nothing has changed
 */

// The start of a file tells what kind it is.
const sniffLength = 1024;

onmessage = ({ data }) => review(data).then(postMessage, postMessage);

/**
 * @param {Job} job
 * @returns {Promise<Review>}
 */
async function review({ module, file, link, loadsPictures }) {
  const { go, globals: program } = createRuntime();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  const subject = file.name || "The pasted text";
  if (file.size > program.maxSize) throw new Error(`${subject} is over the limit of 64 MiB.`);

  /**
   * @param {Uint8Array} bytes
   * @param {string} name
   * @param {boolean} isBody
   */
  function run(bytes, name, isBody) {
    const settings = { Source: name, IsBody: isBody, Origin: { URL: link }, HoldMedia: !loadsPictures };
    const answer = program.review(bytes, JSON.stringify(settings));
    if (!answer) throw new Error(`${subject} made the checker crash, perhaps for lack of memory.`);
    if (answer.error && !answer.isNotFeed) throw new Error(`${subject} cannot be read: ${answer.error}.`);
    return { ...answer, name };
  }

  const bytes = new Uint8Array(await file.arrayBuffer());
  const isJSON = /^\s*\{/.test(await file.slice(0, sniffLength).text());
  const asFeed = run(bytes, file.name || (isJSON ? "feed.json" : "feed.xml"), false);
  if (!asFeed.isNotFeed) return asFeed;

  const text = program.decodeHTML(bytes);
  const objection = whyNotBody(file.name, text, asFeed.error);
  if (objection) throw new Error(`${subject} ${objection}`);
  const utf8 = new TextEncoder().encode(text);
  const asBody = run(utf8, file.name || "post.html", true);
  // A body is fixed as UTF-8. If the file was anything else, a byte order mark tells editors and browsers so.
  if (asBody.fixed && utf8.length !== bytes.length) asBody.fixed = new Blob(["\ufeff", asBody.fixed]);
  return asBody;
}

/**
 * Any text can be read as HTML, so a wrong file would otherwise pass as a post with no problems.
 * @param {string} name
 * @param {string} text
 * @param {string} notFeed what the feed parser said, such as "not a feed: it begins with text"
 */
function whyNotBody(name, text, notFeed) {
  if (!text.trim()) return "is empty.";
  if (text.includes("\0")) {
    return "is not a feed or HTML, but a binary file such as a picture or an archive. Unpack an archive first.";
  }
  if (/<(!doctype html|html)[\s>]/i.test(text.slice(0, sniffLength))) {
    return "is a whole web page, not a feed. Look on that page for a link called RSS, Atom or Feed, " +
      "and save what it leads to. Or paste only the HTML of one post.";
  }
  if (/\.(xml|rss|atom|rdf|json|svg)$/i.test(name) || /^\s*(<\?xml|\{\s*"|\[\s*\{)/.test(text)) {
    return `is ${notFeed}.`;
  }
  return /<[a-z]/i.test(text) ? "" : "is not a feed, and has no HTML in it.";
}
