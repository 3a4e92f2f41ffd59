// What the tests share. They run on the packed package, which .ci/js installs in an empty folder.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set: run the tests with .ci/js`);
  return process.env[name];
}

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const installation = setting("FEEDHTML_INSTALLATION");
export const goCommand = setting("FEEDHTML_COMMAND");
export const npmCommand = join(installation, "node_modules/.bin/feedhtml");
export const libraryPath = createRequire(join(installation, "index.js")).resolve("feedhtml");

/** A folder of real feeds and bodies, which is not part of the repository. It may be "". */
export const corpus = process.env.FEEDHTML_CORPUS ?? "";

export const readExample = (name) => readFileSync(join(repository, "examples", name), "utf8");
export const parseLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** Runs a program. Its output comes as Latin-1, in which equal strings are equal bytes. */
export function run(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: Infinity, ...options });
  if (error) throw error;
  return { status, stdout: stdout.toString("latin1"), stderr: stderr.toString("latin1") };
}

/** Returns what the Go command prints, as text. */
export function goOutput(args, input) {
  return Buffer.from(run(goCommand, args, { input }).stdout, "latin1").toString();
}

/** Returns a folder that is removed when the test ends. */
export function temporaryFolder(t, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "feedhtml-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Returns an RSS feed with a post for each body. */
export function feedOf(bodies, encoding = "UTF-8") {
  const items = bodies.map((body, i) => `<item><title>Post ${i + 1}</title><link>https://example.com/${i + 1}/</link>
<description><![CDATA[${body}]]></description></item>\n`);
  return `<?xml version="1.0" encoding="${encoding}"?>
<rss version="2.0"><channel><title>Notes</title><link>https://example.com/</link><description>Notes</description>
${items.join("")}</channel></rss>\n`;
}
