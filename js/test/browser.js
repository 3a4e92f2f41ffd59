// A browser that reaches no network: it resolves no name, and every request is answered from a folder or refused.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// The site is in a subfolder, as it may be on a real server.
const home = "https://checker.test/tools/";

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM || onPath;
  if (!executablePath) throw new Error("put chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0, // Chromium has no sandbox for root
    args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic"],
  });
}

/** Opens the site in a folder. It returns the page, and the list of URLs outside the site that are asked for. */
export async function visit(t, browser, folder, options = {}) {
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  context.setDefaultTimeout(120_000);
  const outside = [];
  await context.route("**", (route) => {
    const url = route.request().url();
    const path = join(folder, url.slice(home.length) || "index.html");
    if (url.startsWith(home) && route.request().method() === "GET" && existsSync(path)) return route.fulfill({ path });
    outside.push(url);
    return route.abort();
  });

  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await context.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(home);
  return { page, outside };
}
