import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { launchBrowser, visit } from "./browser.js";
import { goOutput, installation, readExample, temporaryFolder } from "./setup.js";

const browser = await launchBrowser();
after(() => browser.close());

function writePage(folder, specifier) {
  writeFileSync(join(folder, "index.html"), `<!DOCTYPE html><link rel="icon" href="data:,">
<script type="module">import { sanitize } from "${specifier}"; window.sanitize = sanitize;</script>`);
}

async function assertSanitizes(t, folder) {
  const { page, outside } = await visit(t, browser, folder);
  await page.waitForFunction(() => window.sanitize);
  const post = readExample("post.html");
  assert.equal(await page.evaluate((body) => window.sanitize(body).html, post), goOutput(["sanitize"], post));
  assert.deepEqual(outside, []);
}

test("the library works in a browser as it is", async (t) => {
  writePage(installation, "./node_modules/feedhtml/src/browser.js");
  await assertSanitizes(t, installation);
});

test("the library works in a browser after Vite has bundled it", async (t) => {
  const root = temporaryFolder(t, installation);
  writePage(root, "feedhtml");
  await build({ root, base: "./", configFile: false, logLevel: "error" });
  await assertSanitizes(t, join(root, "dist"));
});
