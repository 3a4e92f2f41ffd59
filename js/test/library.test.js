import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { corpus, goOutput, installation, libraryPath, parseLines, readExample, repository, run } from "./setup.js";

const { sanitize, check, fix } = await import(pathToFileURL(libraryPath));

const link = "https://bees.example.com/notes/week-12/";
const post = readExample("post.html");
const mebibyte = 1 << 20;

/** Runs a module in a process of its own, where the package is installed, and returns what it prints. */
function runModule(source) {
  const args = ["--expose-gc", "--input-type=module", "--eval", source];
  const { status, stdout, stderr } = run(process.execPath, args, { cwd: installation });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

function assertSanitizesAsGo(items) {
  const input = items.map((item) => JSON.stringify(item)).join("\n");
  for (const extended of [false, true]) {
    const wanted = parseLines(goOutput(["sanitize", "--jsonl", `--extended=${extended}`], input));
    assert.equal(wanted.length, items.length);
    for (const [i, item] of items.entries()) {
      const { html, services, truncated, image = "" } = wanted[i];
      const got = sanitize(item.html, { link: item.link, feedURL: item.feed_url, extended });
      assert.deepEqual(got, { html, services, truncated, image }, item.id);
    }
  }
}

test("sanitize gives what the Go command gives", () => {
  assertSanitizesAsGo([
    { id: "example", link, html: post },
    { id: "relative link", link: "/a/", feed_url: "https://example.com/feed", html: '<img src="b.png" width="600">' },
    { id: "empty", html: "" },
    { id: "awkward characters", html: "\ufeffa\0b \ud800 \udc00\ud800 😀 \u2028 <p title='\0\udfff'>é\r\n" },
    { id: "deep", html: "<div><b>".repeat(20_000) },
  ]);
});

test("sanitize gives what the Go command gives on the corpus", { skip: !corpus }, () => {
  assertSanitizesAsGo(parseLines(readFileSync(join(corpus, "bodies.jsonl"), "utf8")));
});

test("check and fix give what the Go command gives", () => {
  const pick = ({ rule, severity, line, column, message, fix, snippet }) =>
    [rule, severity, line, column, message, fix, snippet];
  const wanted = parseLines(goOutput(["check", "--all", "--format=json", "--link", link, "-"], post));
  assert.notEqual(wanted.length, 0);
  assert.deepEqual(check(post, { link }).map(pick), wanted.map(pick));
  assert.deepEqual(check("<p>Fine.</p>"), []);

  assert.notEqual(fix(post, { link }), post);
  assert.equal(fix(post, { link }), goOutput(["fix", "--link", link, "-"], post));
});

test("a finding's offsets index the string", () => {
  const body = '\ufeff😀 é \ud800 \0 <a href="http://10.0.0.1/😀">x</a> 日本 <p onclick="é">y</p>';
  const sources = check(body, { link }).map(({ offset, end }) => body.slice(offset, end));
  assert.ok(sources.includes('href="http://10.0.0.1/😀"'), sources);
  assert.ok(sources.includes('onclick="é"'), sources);
});

test("fix takes stylesheets and rules to ignore, and keeps all else", () => {
  assert.match(fix('<p class="a">x</p>', { css: ".a { font-weight: bold }" }), /style="font-weight: ?bold"/);
  assert.match(fix('<p class="a">x</p>', { css: [".a{font-style:normal}", ".a{font-style:italic}"] }), /italic/);

  const relative = '<p>😀\r\n<a href="b">b</a></p>';
  assert.equal(fix(relative, { link }), relative.replace('"b"', `"${link}b"`));
  assert.equal(fix(relative, { link, ignore: ["url-relative"] }), relative);
  assert.throws(() => fix(relative, { link, ignore: ["url-relativ"] }), /url-relativ/);
});

test("every plain field of Policy is an option", () => {
  const source = readFileSync(join(repository, "policy.go"), "utf8").match(/^type Policy struct \{(.*?)^\}/ms)[1];
  const fields = [...source.matchAll(/^\t([A-Z]\w*) +(?!func)\S/gm)].map(([, name]) => name.toLowerCase());
  assert.ok(fields.length > 20);
  assert.throws(() => sanitize("", { unknown: 1 }), ({ message }) => {
    const options = message.split("the names are ")[1].toLowerCase().split(", ");
    assert.deepEqual(options.sort(), [...fields, "link", "feedurl", "extended", "hold"].sort());
    return true;
  });
});

test("options take effect, and overrule extended", () => {
  const html = (body, options) => sanitize(body, options).html;
  const image = '<img src="https://example.com/a.png">';
  const player = '<iframe src="https://tube.example.org/embed/1"></iframe>';
  const players = [{ host: "tube.example.org", service: "tube" }];

  assert.match(html(image, { extended: true }), /loading="lazy"/);
  assert.match(html(image, { extended: true, deferImages: undefined, link: null }), /loading="lazy"/);
  assert.doesNotMatch(html(image, { extended: true, deferImages: false }), /loading/);
  assert.equal(html('<p id="a">x</p>', { idPrefix: "post-7-" }), '<p id="post-7-a">x</p>');
  assert.match(html('<a href="magnet:?xt=1">x</a>', { linkSchemes: ["magnet"] }), /href="magnet:/);
  assert.equal(sanitize(post, { maxBytes: 100 }).truncated, true);
  assert.deepEqual(sanitize(player, { players }).services, ["tube"]);
  assert.match(html(player, { players, hold: true, labels: { notice: "Inhalt" } }), /Inhalt/);
  assert.deepEqual(sanitize(player).services, [], "an earlier call's options must not last");
});

test("an error names its cause, and the next call works", () => {
  const failures = [
    [() => sanitize(undefined), /the body must be a string, not undefined/],
    [() => check(Buffer.from("<p>")), /the body must be a string, not an instance of Buffer/],
    [() => sanitize("", link), /options must be a plain object, not a string/],
    [() => sanitize("", { feedUrl: link }), /options.feedUrl is unknown; did you mean feedURL\?/],
    [() => check("", { extended: true }), /options.extended is unknown; the names are link, feedURL/],
    [() => sanitize("", { extended: "yes" }), /options.extended must be true or false/],
    [() => sanitize("", { link: (url) => url }), /options.link must be a string, not a function/],
    [() => sanitize("", { maxBytes: -1 }), /options.maxBytes must be a whole number of 0 or more, not -1/],
    [() => sanitize("", { players: [{ hots: "a.example" }] }), /options.players\[0\].hots is unknown/],
    [() => sanitize("", { linkSchemes: ["javascript"] }), /"javascript" can run script/],
    [() => sanitize("a".repeat(16 * mebibyte + 1)), /too large.*16 MiB/],
    [() => check("é".repeat(9 * mebibyte)), /too large.*16 MiB/],
    [() => fix("<p>x</p>", { css: " ".repeat(17 * mebibyte) }), /stylesheet is too large/],
  ];
  for (const [call, message] of failures) {
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), String(message));
    assert.equal(sanitize("<b>x").html, "<b>x</b>");
  }
});

test("a body of the greatest size crosses whole", () => {
  const body = "é😀 ".repeat(Math.floor(16 * mebibyte / 7));
  assert.ok(sanitize(body).html === body);
});

test("a call works after the stack has run out inside Go", () => {
  const { crashes, html } = runModule(`
    import { sanitize } from "feedhtml";
    let crashes = 0;
    sanitize("<b>x");
    function callAt(depth) {
      return depth > 0 ? callAt(depth - 1) : sanitize("<b>x");
    }
    for (let depth = 1000; crashes < 3 && depth < 100000; depth += 5) {
      try {
        callAt(depth);
      } catch (error) {
        if (/wasm/.test(error.stack)) crashes++;
        sanitize("");
      }
    }
    console.log(JSON.stringify({ crashes, html: sanitize("<i>y").html }));`);
  assert.deepEqual({ crashes, html }, { crashes: 3, html: "<i>y</i>" });
});

test("memory does not grow over 100,000 calls", () => {
  const growth = runModule(`
    import { sanitize, check, fix } from "feedhtml";
    function memoryAfter(calls) {
      for (let i = 0; i < calls; i++) {
        const call = i % 20 === 0 ? fix : i % 20 === 1 ? check : sanitize;
        try {
          call("<p>Post <a href=/" + i + ">" + i + "</a>", i % 20 === 2 ? { extensions: ["?"] } : { link: "${link}" });
        } catch {}
      }
      gc();
      gc();
      const { heapUsed, external } = process.memoryUsage(); // external includes the module's memory
      return heapUsed + external;
    }
    const before = memoryAfter(20_000);
    console.log(memoryAfter(100_000) - before);`);
  // The two collectors' cycles move the figure by a few MiB. A leak of 100 bytes a call would add 10 MiB.
  assert.ok(growth < 6 * mebibyte, `it grew by ${growth} bytes`);
});

test("the package sets no global", () => {
  const added = runModule(`
    const before = new Set(Object.getOwnPropertyNames(globalThis));
    (await import("feedhtml")).sanitize("<p>");
    console.log(JSON.stringify(Object.getOwnPropertyNames(globalThis).filter((name) => !before.has(name))));`);
  assert.deepEqual(added, []);
});

test("the library's module is at most 3 MB compressed", () => {
  const { length } = gzipSync(readFileSync(join(libraryPath, "../../dist/library.wasm")));
  assert.ok(length <= 3_000_000, `it has ${length} bytes`);
});
