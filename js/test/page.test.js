import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launchBrowser, visit } from "./browser.js";
import { feedOf, goCommand, goOutput, readExample, repository, run } from "./setup.js";

const browser = await launchBrowser();
after(() => browser.close());

const open = (t, options) => visit(t, browser, join(repository, "js/site"), options);
const previewOf = (page) => page.frameLocator("#preview");
const finished = (page) => page.getByRole("status").getByText("The result is below.").waitFor();
const choose = (page, name, content) =>
  page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.querySelector("textarea").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function save(page, linkName) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(linkName).click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("the example shows its findings, its diff and the fixed file, by keyboard alone", async (t) => {
  const { page, outside } = await open(t);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await finished(page);
  await previewOf(page).locator('.group[data-rule="url-private"]').waitFor();

  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await page.locator("#diff ins", { hasText: "youtube.com/watch" }).waitFor();

  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  assert.equal(readFileSync(await download.path(), "utf8"), goOutput(["fix", "-"], readExample("feed.xml")));
  assert.deepEqual(outside, []);
});

test("pictures load only when asked for, and embeds only with consent", async (t) => {
  const { page, outside } = await open(t);
  const picture = "https://pictures.example.com/a.png";
  const feed = feedOf([`<img src="${picture}" alt="A"><video src="https://example.com/a.mp4"></video>
    <iframe src="https://www.youtube.com/embed/AAAAAAAAAAA"></iframe><script>parent.hacked = true</script>`]);
  const isPlayer = (url) => url.includes("youtube");
  await choose(page, "feed.xml", feed);
  await finished(page);
  assert.deepEqual(outside, []);

  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url() === picture),
    page.getByLabel("Load remote pictures").check(),
  ]);
  assert.ok(!outside.some(isPlayer));
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => isPlayer(request.url())),
    previewOf(page).getByRole("button", { name: /Show and allow/ }).click(),
  ]);
  assert.ok(outside.includes(picture) && outside.some(isPlayer));

  await previewOf(page).getByText("After fix").click();
  outside.length = 0;
  await choose(page, "feed.xml", feed);
  await finished(page);
  assert.ok(await previewOf(page).getByLabel("As it is").isChecked());
  await previewOf(page).getByRole("button", { name: /Show and allow/ }).waitFor();
  assert.deepEqual(outside, [], "the next feed starts closed again");
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test("the Content-Security-Policy closes the page, its worker and the preview", async (t) => {
  const { page, outside } = await open(t);
  await page.evaluate(() => (Worker.prototype.terminate = () => {}));
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.click("#example")]);
  await finished(page);
  for (const place of [page, worker, page.frames()[1]]) {
    const request = () => fetch("https://elsewhere.test/", { mode: "no-cors" }).catch(() => {});
    await place.evaluate(request);
  }
  for (const frame of page.frames().slice(0, 2)) {
    await frame.evaluate(() => Object.assign(new Image(), { src: "https://elsewhere.test/" }).decode().catch(() => {}));
  }
  // The page's own site is allowed, which shows that a worker's request would have been seen.
  await worker.evaluate(() => fetch("https://checker.test/own").catch(() => {}));
  assert.deepEqual(outside, ["https://checker.test/own"]);
});

test("a fixed file keeps its encoding, and its diff is readable", async (t) => {
  const { page } = await open(t);
  const body = '<a href="/crème">Café</a>';
  const files = {
    "latin.xml": Buffer.from(feedOf([body], "windows-1252"), "latin1"),
    "wide.xml": Buffer.from(`\ufeff${feedOf([body], "UTF-16")}`, "utf16le"),
  };
  for (const [name, input] of Object.entries(files)) {
    await choose(page, name, input);
    await finished(page);
    await previewOf(page).getByRole("link", { name: "Café", exact: true }).waitFor();
    assert.match(await page.locator("#diff ins").textContent(), /https:\/\/example.com\/cr.*Café/);
    const bytes = Buffer.from(run(goCommand, ["fix", "-"], { input }).stdout, "latin1");
    assert.deepEqual(await save(page, "Save the fixed file"), { name, bytes });
  }

  await paste(page, feedOf([body], "windows-1252"));
  await finished(page);
  const { bytes } = await save(page, "Save the fixed file");
  assert.match(bytes.toString(), /encoding="UTF-8".*Café/s);
});

test("a body is pasted or dropped, and resolved against its address", async (t) => {
  const { page } = await open(t);
  await page.fill("#link", "https://example.com/post/");
  await paste(page, '<p><a href="next">Next</a></p>');
  await finished(page);
  const { name, bytes } = await save(page, "Save the fixed file");
  assert.deepEqual([name, bytes.toString()], ["post.html", '<p><a href="https://example.com/post/next">Next</a></p>']);

  // Dropped on the preview, the file is passed on to the page.
  await page.frames()[1].evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["<p>Dropped</p>"], "<img src=x>.html"));
    setTimeout(() => document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })), 100);
  });
  await previewOf(page).getByRole("article").getByText("Dropped").waitFor();
  assert.equal(await page.textContent("#outcome"), "There is nothing to fix automatically.");
  assert.ok(await page.isHidden("#fixed"));
});

test("what is no feed gets a clear message, and the next file works", async (t) => {
  const { page, outside } = await open(t);
  const files = [
    ["feed.xml.gz", gzipSync(readExample("feed.xml")), /binary file/],
    ["shot.png", readFileSync(join(repository, "docs/preview.png")), /binary file/],
    ["sitemap.xml", "<urlset><url/></urlset>", /is not a feed: its root element is <urlset>/],
    ["data.json", '{"a": 1}', /is not a feed/],
    ["index.html", "<!DOCTYPE html><title>Home</title><p>Welcome", /whole web page/],
    ["notes.txt", "Milk and eggs", /has no HTML/],
    ["empty.xml", "", /is empty/],
  ];
  for (const [name, content, message] of files) {
    await choose(page, name, content);
    assert.match(await page.getByRole("alert").getByText(name).textContent(), message);
  }
  await paste(page, "https://example.com/feed.xml");
  assert.match(await page.getByRole("alert").textContent(), /does not fetch feeds/);
  assert.ok(await page.getByText("Save link as").isVisible());

  await choose(page, "cut.xml", readExample("feed.xml").replace("</channel>", ""));
  await finished(page);
  assert.match(await page.textContent("#outcome"), /cannot be fixed automatically: .*malformed/);
  assert.deepEqual(outside, []);
});

test("the page takes another file while it works on 5 MB, and shows all of that in the end", async (t) => {
  const { page } = await open(t);
  const paragraph = `<p>${"Some ordinary words in a post. ".repeat(30)}</p>\n`;
  const large = feedOf(Array(500).fill(`${paragraph.repeat(11)}<a href="/more">More</a>`));
  assert.ok(large.length > 5_000_000);

  await paste(page, large);
  await page.getByText("Checking the pasted text…").waitFor();
  await choose(page, "small.xml", feedOf(["<p>Small</p>"]));
  await finished(page);
  assert.equal(await previewOf(page).getByRole("article").count(), 1);

  await choose(page, "large.xml", large);
  await finished(page);
  assert.equal(await previewOf(page).locator("article").count(), 500);
});

test("a failed download of the module is explained, and tried again", async (t) => {
  const { page } = await open(t);
  await page.route("**/module.bin", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.reload();
  await page.getByRole("alert").getByText(/could not be loaded.*503/).waitFor();
  await page.click("#example");
  await finished(page);
});

test("the page fits a phone, and follows the theme", async (t) => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await open(t, { colorScheme, viewport: { width: 320, height: 640 } });
    await page.click("#example");
    await finished(page);
    await page.getByLabel("Changes").first().check();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  assert.equal(backgrounds.size, 2);
});
