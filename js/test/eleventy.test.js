import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { goCommand, installation, repository, run, temporaryFolder } from "./setup.js";

test("one line takes an Eleventy site from its build to a fixed, checked feed", (t) => {
  // Inside the installation, npm finds the packed feedhtml. Eleventy comes from this package's own dependencies.
  const site = temporaryFolder(t, installation);
  const isSource = (path) => !/node_modules|_site/.test(path);
  cpSync(join(repository, "js/examples/eleventy"), site, { recursive: true, filter: isSource });
  mkdirSync(join(site, "node_modules/.bin"), { recursive: true });
  for (const name of ["@11ty", ".bin/eleventy"]) {
    symlinkSync(join(repository, "js/node_modules", name), join(site, "node_modules", name));
  }
  const build = (...flags) => run("npm", ["run", "build", ...flags], { cwd: site });
  const checkStrictly = () => run(goCommand, ["check", "--fail-on=warning", "_site"], { cwd: site });

  assert.equal(build("--ignore-scripts").status, 0); // without postbuild
  assert.equal(checkStrictly().status, 1);

  const fixed = build();
  assert.equal(fixed.status, 0, fixed.stdout + fixed.stderr);
  assert.equal(checkStrictly().status, 0, fixed.stdout);
  const feed = readFileSync(join(site, "_site/feed.xml"), "utf8");
  assert.match(feed, /youtube.com\/watch\?v=AAAAAAAAAAA/);
  assert.match(feed, /width=(&quot;|")120/);

  appendFileSync(join(site, "posts/week-12.md"), "\n[The scales](http://192.168.1.20/)\n");
  const failed = build();
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /url-private/);
});
