// Opens a report in headless Chromium. run.sh sets SUREFOOT and CHROMIUM.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** Nothing waits for a fixed time, so this only bounds a failure. */
const PATIENCE_MS = 180_000;
const HOSTILE = `"'><img src=x onerror=alert(1)><script>alert(2)<!-- &amp; {script}`;
/** More than start open. */
const WALKS = 6;

const LEVEL = `spawn = [100, 400]
[[solid]]
rect = [0, 400, 4000, 64]
[[solid]]
rect = [200, 300, 64, 8]
path = [[0, 0], [600, 0]]
speed = 60
`;

/**
 * Records runs at 5 px a tick, and reports on them at 4. The platform moves 1 px a tick.
 * @param {string} folder
 * @returns {string} The report's URL.
 */
function makeReport(folder) {
  /** @param {string[]} words */
  const surefoot = (...words) => spawnSync(process.env.SUREFOOT ?? "", words, { cwd: folder }).status;
  const header = "level level.toml\ntuning instant\nset run.max_speed=300\n";
  writeFileSync(join(folder, "level.toml"), LEVEL);
  writeFileSync(join(folder, `${HOSTILE}.inputs`), `${header}100 right\nexpect x > 550\n`);
  for (let i = 1; i <= WALKS; ++i) writeFileSync(join(folder, `walk-${i}.inputs`), `${header}50 right\n`);
  assert.equal(surefoot("test", "--update"), 0);
  writeFileSync(join(folder, "unreadable.inputs"), `${header}1 </code></details><b>bold\n`);
  assert.equal(surefoot("test", "--set", "run.max_speed=240", "--repair", "--html", "report.html"), 2);
  return pathToFileURL(join(folder, "report.html")).href;
}

/**
 * The middle of what `element` draws, in pixels of the level.
 * @param {Locator} element
 */
function drawnX(element) {
  return element.evaluate((drawn) => {
    const { left, right, top } = drawn.getBoundingClientRect();
    const toLevel = drawn.closest("svg").getScreenCTM().inverse();
    const origin = parseFloat(drawn.closest(".scene").dataset.origin);
    return Math.round(new DOMPoint((left + right) / 2, top).matrixTransform(toLevel).x + origin);
  });
}

test("the HTML report", async (suite) => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-report-"));
  suite.after(() => rmSync(folder, { recursive: true }));
  const url = makeReport(folder);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
    timeout: PATIENCE_MS,
  });
  suite.after(() => browser.close());

  /**
   * Fails, too, on any console message, dialog or request for another file.
   * @param {string} name
   * @param {import("playwright-core").BrowserContextOptions} options
   * @param {(page: Page, card: Locator) => Promise<void>} visit Gets the repaired test's card.
   */
  const check = (name, options, visit) =>
    suite.test(name, async () => {
      const page = await browser.newPage({ offline: true, ...options });
      page.setDefaultTimeout(PATIENCE_MS);
      /** @type {string[]} */
      const surprises = [];
      page.on("console", (message) => surprises.push(message.text()));
      page.on("pageerror", (error) => surprises.push(error.message));
      page.on("request", (request) => request.url() === url || surprises.push(request.url()));
      page.on("dialog", (dialog) => {
        surprises.push(dialog.message());
        return dialog.dismiss();
      });
      await page.goto(url);
      assert.deepEqual(surprises, []);
      const card = page.locator(".test.is-repaired");
      await card.scrollIntoViewIfNeeded();
      await visit(page, card);
      await page.close();
      assert.deepEqual(surprises, []);
    });

  await check("scrubs, plays and filters", {}, async (page, card) => {
    const slider = card.getByRole("slider");
    await slider.fill("40");
    assert.equal(await drawnX(card.locator(".runner.recorded")), 100 + 40 * 5);
    assert.equal(await drawnX(card.locator(".runner.now")), 100 + 40 * 4);
    assert.equal(await drawnX(card.locator(".actor")), 232 + 40);
    await slider.press("ArrowRight");
    assert.equal(await card.locator('[data-place="now"]').textContent(), "(264, 400)");
    await card.getByRole("button", { name: "Zoom in" }).click();
    assert.equal(await drawnX(card.locator(".runner.now")), 264);
    await card.getByRole("button", { name: "tick 1", exact: true }).first().press("Enter");
    assert.equal(await slider.inputValue(), "1");

    await card.getByLabel("Speed").selectOption("4");
    await slider.press("Space");
    await card.getByText(`tick ${await slider.getAttribute("max")} ·`).waitFor();
    assert.equal(await drawnX(card.locator(".runner.now")), 500);
    assert.ok((await drawnX(card.locator(".runner.repaired"))) > 550);

    await page.getByRole("searchbox").fill(`WALK-${WALKS}`);
    const last = page.locator(".test:visible");
    assert.equal(await last.count(), 1);
    assert.equal(await last.locator("input").count(), 0, "a closed test has no scrubber yet");
    await last.locator("summary").press("Enter");
    await last.getByRole("slider").fill("10");
    assert.equal(await drawnX(last.locator(".runner.now")), 140);
  });

  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  await check("keeps names as text, on a phone in the dark", phone, async (page, card) => {
    await card.getByRole("slider").waitFor();
    assert.equal(await card.locator(".name").textContent(), HOSTILE);
    assert.match(await page.locator(".test.is-error .facts").textContent(), /<\/details><b>bold/);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 1);
    const { width, background } = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      background: getComputedStyle(document.body).backgroundColor,
    }));
    assert.equal(width, 360);
    assert.ok(background.match(/\d+/g).every((channel) => Number(channel) < 64), background);
  });

  await check("reads without JavaScript", { javaScriptEnabled: false }, async (page, card) => {
    assert.equal(await page.locator("h1").textContent(), "8 of 8 tests failed");
    assert.match(await page.locator("#tuning").innerText(), /Top speed px\/s\s+300\s+240\s+▼ -20%/);
    assert.equal(await drawnX(card.locator(".stage .path.recorded")), (100 + 600) / 2);
    assert.equal(await drawnX(card.locator(".runner.now")), 500, "it shows the failing tick");
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
  });
});
