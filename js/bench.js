// Times sanitize beside sanitize-html and DOMPurify with jsdom, on a file of JSON lines with html, link and feed_url.
//
//	js/build && npm ci --prefix js && node js/bench.js BODIES.jsonl

import { readFileSync } from "node:fs";
import createDOMPurify from "dompurify";
import { sanitize } from "feedhtml";
import { JSDOM } from "jsdom";
import sanitizeHTML from "sanitize-html";

const rounds = 5;

if (process.argv.length !== 3) {
  console.error("usage: node js/bench.js BODIES.jsonl");
  process.exit(2);
}
const items = readFileSync(process.argv[2], "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
const megabytes = items.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0) / 1e6;

// The others have their defaults, except that sanitize-html keeps images, as any reader would have it do.
const purifier = createDOMPurify(new JSDOM("").window);
const allowedTags = [...sanitizeHTML.defaults.allowedTags, "img"];
const sanitizers = {
  "feedhtml": ({ html, link, feed_url: feedURL }) => sanitize(html, { link, feedURL }),
  "feedhtml, extended": ({ html, link, feed_url: feedURL }) => sanitize(html, { link, feedURL, extended: true }),
  "sanitize-html": ({ html }) => sanitizeHTML(html, { allowedTags }),
  "DOMPurify with jsdom": ({ html }) => purifier.sanitize(html),
};

// They take turns, so that a busy moment of the machine does not fall on one alone. Round 0 warms them up.
const seconds = Object.fromEntries(Object.keys(sanitizers).map((name) => [name, []]));
for (let round = 0; round <= rounds; round++) {
  for (const [name, sanitizer] of Object.entries(sanitizers)) {
    const start = performance.now();
    for (const item of items) sanitizer(item);
    if (round > 0) seconds[name].push((performance.now() - start) / 1000);
    await new Promise(setImmediate); // lets jsdom's documents be collected
  }
}

const median = (name) => seconds[name].sort((a, b) => a - b)[Math.floor(rounds / 2)];
console.log(`${items.length} bodies, ${megabytes.toFixed(1)} MB, median of ${rounds} rounds, Node ${process.version}`);
console.table(Object.fromEntries(Object.keys(sanitizers).map((name) => [name, {
  "MB/s": Number((megabytes / median(name)).toFixed(1)),
  "time ÷ feedhtml's": Number((median(name) / median("feedhtml")).toFixed(2)),
}])));
