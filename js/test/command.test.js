import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, watch, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { corpus, feedOf, goCommand, npmCommand, readExample, repository, run, temporaryFolder } from "./setup.js";

function assertSame(args, wantedStatus, options = {}) {
  const wanted = run(goCommand, args, { cwd: repository, ...options });
  assert.equal(wanted.status, wantedStatus, `${args}: ${wanted.stderr}`);
  assert.deepEqual(run(npmCommand, args, { cwd: repository, ...options }), wanted, String(args));
}

/** Returns the name, the mode and the bytes of each file in a folder. */
function contents(folder) {
  const names = readdirSync(folder, { recursive: true }).sort();
  return names.filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name, statSync(join(folder, name)).mode, readFileSync(join(folder, name), "latin1")]);
}

/** Has each command fix a copy of a site, and compares what they print and what they leave. */
function assertFixesSame(t, makeSite, ...flags) {
  const [wanted, got] = [goCommand, npmCommand].map((command) => {
    const cwd = temporaryFolder(t);
    makeSite(join(cwd, "public"));
    const before = contents(cwd);
    const output = run(command, ["fix", "--write", ...flags, "public/"], { cwd });
    assert.notDeepEqual(contents(cwd), before, output.stderr);
    return { output, files: contents(cwd) };
  });
  assert.deepEqual(got, wanted);
}

test("output and exit status are the Go command's", () => {
  assertSame(["check", "examples"], 1);
  assertSame(["check", "--format=json", "--all", "examples/feed.xml", "examples/reader/testfeed.xml"], 1);
  assertSame(["sanitize", "--extended", "examples/reader/testfeed.xml"], 0);
  assertSame(["fix", "examples/feed.xml"], 0);
  assertSame(["preview", "--out", "-", "examples/feed.xml"], 0);
  assertSame(["sanitize"], 0, { input: readExample("post.html") });
  assertSame(["check", "no such file.xml"], 2);
  assertSame(["check", "--no-such-flag"], 2);
});

test("a date in a named zone is read as the Go command reads it", () => {
  const date = "<pubDate>Mon, 06 Jul 2026 10:00:00 America/Los_Angeles</pubDate>";
  assertSame(["sanitize"], 0, { input: feedOf(["<p>a</p>"]).replace("<item>", `<item>${date}`) });
});

test("long arguments and a large environment pass", () => {
  const env = { ...process.env, LARGE: "x".repeat(50_000) };
  assertSame(["check", "--format=json", ...Array(600).fill("examples/post.html")], 1, { env });
});

test("fix --write leaves the files that the Go command leaves", (t) => {
  assertFixesSame(t, (site) => {
    mkdirSync(join(site, "café"), { recursive: true });
    writeFileSync(join(site, "feed.xml"), readExample("feed.xml"), { mode: 0o640 });
    writeFileSync(join(site, "café/rss.xml"), feedOf(['<img src="/shot.png" alt="é">'], "windows-1252"), "latin1");
    cpSync(join(repository, "docs/preview.png"), join(site, "shot.png"));
    symlinkSync("feed.xml", join(site, "index.xml"));
  });
});

test("an interrupted fix --write leaves no temporary file", async (t) => {
  const cwd = temporaryFolder(t);
  const names = Array.from({ length: 200 }, (_, i) => `${i}.xml`).sort();
  for (const name of names) writeFileSync(join(cwd, name), readExample("feed.xml"));
  const child = spawn(npmCommand, ["fix", "--write", "."], { cwd, stdio: "ignore" });
  const watcher = watch(cwd, () => {
    watcher.close();
    child.kill("SIGINT");
  });
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  assert.deepEqual(readdirSync(cwd).sort(), names);
});

test("the corpus is read and fixed as by the Go command", { skip: !corpus }, (t) => {
  assertSame(["check", "--all", "--format=json", join(corpus, "feeds")], 1);
  assertSame(["sanitize", "--jsonl", "--extended"], 0, { input: readFileSync(join(corpus, "bodies.jsonl")) });
  assertFixesSame(t, (site) => cpSync(join(corpus, "feeds"), site, { recursive: true }));
});

test("large output survives a slow reader, and ends quietly when the reader goes", () => {
  const input = "<p>Many words, and then é.</p>\n".repeat(100_000);
  for (const reader of ["(sleep 2; cksum)", "head -c 10"]) {
    const [wanted, got] = [goCommand, npmCommand].map((command) =>
      run("bash", ["-o", "pipefail", "-c", `cat | "$0" sanitize | ${reader}`, command], { input }));
    assert.deepEqual(got, wanted);
  }
});

test("sanitize --jsonl answers each line at once", async () => {
  const child = spawn(npmCommand, ["sanitize", "--jsonl"]);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const id of ["one", "two"]) {
    child.stdin.write(`${JSON.stringify({ id, html: `<b>${id}` })}\n`);
    assert.equal(JSON.parse((await answers.next()).value).html, `<b>${id}</b>`);
  }
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("a URL is fetched as by the Go command", async (t) => {
  const server = createServer(({ url }, response) => {
    if (url === "/moved") response.writeHead(301, { Location: "/feed" }).end();
    else if (url === "/loop") response.writeHead(302, { Location: "/loop" }).end();
    else if (url !== "/feed") response.writeHead(404).end();
    else response.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync(readExample("feed.xml")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());

  for (const [path, wantedStatus] of [["/moved", 1], ["/loop", 2], ["/gone", 2]]) {
    const args = ["check", `http://127.0.0.1:${server.address().port}${path}`];
    const [wanted, got] = await Promise.all([goCommand, npmCommand].map((command) => new Promise((resolve) => {
      execFile(command, args, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
    })));
    assert.equal(wanted.status, wantedStatus);
    assert.deepEqual(got, wanted);
  }
});

test("serving a preview is refused, with the alternative", () => {
  const { status, stderr } = run(npmCommand, ["preview", "examples/feed.xml"], { cwd: repository, timeout: 60_000 });
  assert.equal(status, 2);
  assert.match(stderr, /cannot serve a preview.*--out/);
});
