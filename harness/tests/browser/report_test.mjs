// Opens a report in headless Chromium. run.sh sets SUREFOOT and CHROMIUM.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { corpusReport, HOSTILE, shaftReport, WALKS, walksReport } from "./reports.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** Nothing waits for a fixed time, so this only bounds a failure. */
const PATIENCE_MS = 180_000;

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

/**
 * Opens a test, and waits for its scrubber.
 * @param {Page} page
 * @param {string} name
 */
async function openTest(page, name) {
  const card = page.locator(".test", { has: page.locator(`.name:text-is("${name}")`) });
  if ((await card.getAttribute("open")) === null) await card.locator(".name").click();
  await card.scrollIntoViewIfNeeded();
  await card.getByRole("slider").waitFor();
  return card;
}

/**
 * Where the middle of a run's character is, in pixels from the picture's corner.
 * @param {Locator} card
 * @param {string} run
 */
function placeInView(card, run) {
  return card.locator(`.runner.${run}`).evaluate((runner) => {
    const [body, stage] = [runner, runner.closest("svg")].map((part) => part.getBoundingClientRect());
    const [x, y] = [body.x + body.width / 2 - stage.x, body.y + body.height / 2 - stage.y];
    return { x, y, isInside: x > 0 && x < stage.width && y > 0 && y < stage.height };
  });
}

/**
 * @param {Locator} card
 * @param {string} run
 */
async function isInView(card, run) {
  return (await placeInView(card, run)).isInside;
}

/**
 * In every test, each tick is a link that leads to that tick, and no number is split over two lines.
 * @param {Page} page
 */
async function checkEveryCard(page) {
  await page.getByRole("button", { name: "Open all" }).click();
  const found = await page.evaluate(() => {
    const faults = [];
    let links = 0;
    for (const card of document.querySelectorAll(".test")) {
      card.querySelector("summary").focus();
      const texts = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("button, code, .clock")) continue;
        if (/ticks? \d/.test(text.data)) faults.push(`no link: ${text.data}`);
        for (const { 0: number, index } of text.data.matchAll(/-?\d[\d.e-]*\d/g)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + number.length);
          const lines = new Set([...range.getClientRects()].map((box) => box.top));
          if (lines.size > 1) faults.push(`wrapped: ${number}`);
        }
      }
      for (const link of card.querySelectorAll("button[data-seek]")) {
        link.click();
        ++links;
        const shown = card.querySelector("input").value;
        if (link.textContent.match(/\d+/)[0] !== shown) faults.push(`${link.textContent}: ${shown}`);
      }
    }
    return { faults, links, width: document.documentElement.scrollWidth };
  });
  assert.deepEqual(found.faults, []);
  assert.ok(found.links > 50);
  assert.equal(found.width, page.viewportSize().width);
}

test("the HTML report", async (suite) => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-report-"));
  suite.after(() => rmSync(folder, { recursive: true }));
  const walks = walksReport(join(folder, "walks"));
  const shaft = shaftReport(join(folder, "shaft"));
  const weakJump = corpusReport(join(folder, "weak-jump.html"), "jump.speed=395");
  const slowRun = corpusReport(join(folder, "slow-run.html"), "run.max_speed=270");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
    timeout: PATIENCE_MS,
  });
  suite.after(() => browser.close());

  /**
   * Fails, too, on any console message, dialog or request for another file.
   * @param {string} name
   * @param {string} url
   * @param {import("playwright-core").BrowserContextOptions} options
   * @param {(page: Page, card: Locator) => Promise<void>} visit Gets the first test with a picture.
   */
  const check = (name, url, options, visit) =>
    suite.test(name, async () => {
      const page = await browser.newPage({ offline: true, ...options });
      page.setDefaultTimeout(PATIENCE_MS);
      /** @type {string[]} */
      const surprises = [];
      page.on("console", (message) => surprises.push(message.text()));
      page.on("pageerror", (error) => surprises.push(error.message));
      page.on("request", (request) => request.url().startsWith(url) || surprises.push(request.url()));
      page.on("dialog", (dialog) => {
        surprises.push(dialog.message());
        return dialog.dismiss();
      });
      await page.goto(url);
      assert.deepEqual(surprises, []);
      const card = page.locator(".test:has(figure)").first();
      await card.scrollIntoViewIfNeeded();
      await visit(page, card);
      await page.close();
      assert.deepEqual(surprises, []);
    });

  await check("scrubs, plays and filters", walks, {}, async (page, card) => {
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
  await check("keeps names as text, on a phone in the dark", walks, phone, async (page, card) => {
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

  await check("reads without JavaScript", walks, { javaScriptEnabled: false }, async (page, card) => {
    assert.equal(await page.locator("h1").textContent(), "8 of 8 tests failed");
    assert.match(await page.locator("#tuning").innerText(), /Top speed px\/s\s+300\s+240\s+▼ -20%/);
    assert.equal(await drawnX(card.locator(".stage .path.recorded")), (100 + 600) / 2);
    assert.equal(await drawnX(card.locator(".runner.now")), 500, "it shows the failing tick");
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
    await page.getByRole("link", { name: "drifted" }).click();
    assert.equal(await page.locator(":target + .test .name").textContent(), "walk-1");
  });

  await check("leads back to a failure, and keeps the keys working", weakJump, {}, async (page) => {
    const card = await openTest(page, "forgiveness/air-jump");
    const slider = card.getByRole("slider");
    await card.getByRole("button", { name: "Play" }).click();
    await card.locator(".failures").getByRole("button", { name: "tick 57" }).click();
    assert.equal(await slider.inputValue(), "57");
    const mark = card.locator(".marks .flag").first();
    assert.match(await mark.getAttribute("title"), /failed: .* at tick 57$/);
    const share = await mark.evaluate((element) => parseFloat(element.style.left) / 100);
    assert.equal(Math.round(share * Number(await slider.getAttribute("max"))), 57);

    await page.keyboard.press("ArrowLeft");
    assert.equal(await slider.inputValue(), "56");
    await page.keyboard.press("PageDown");
    assert.equal(await slider.inputValue(), "1", "the mark before is the first difference");
    await mark.click();
    assert.equal(await slider.inputValue(), "57");
    await page.keyboard.press("Space");
    await card.getByText(`tick ${await slider.getAttribute("max")} ·`).waitFor();
    await checkEveryCard(page);
  });

  await check("starts with the first failure, and follows any run", slowRun, {}, async (page) => {
    const card = await openTest(page, "playground");
    assert.match(await card.locator(".cause").textContent(), /^now dies at tick 392; repaired/);
    const failed = await card.locator(".failures button").allTextContents();
    assert.deepEqual(failed, [392, 392, 794, 965, 965, 1005].map((tick) => `tick ${tick}`));
    assert.match(await card.textContent(), /A window is the number of ticks/);

    const followed = card.getByLabel("Run to follow");
    const lastJump = card.locator("tr:has(.bars)").last().getByRole("button");
    await lastJump.last().click();
    assert.equal(await followed.inputValue(), "repaired");
    assert.deepEqual([await isInView(card, "repaired"), await isInView(card, "now")], [true, false]);
    await followed.selectOption("now");
    assert.deepEqual([await isInView(card, "repaired"), await isInView(card, "now")], [false, true]);
    await lastJump.first().click();
    assert.equal(await followed.inputValue(), "recorded");

    await card.locator(".name").click();
    await card.locator("summary").getByRole("button", { name: "tick 392" }).click();
    assert.equal(await card.getByRole("slider").inputValue(), "392");
    assert.ok(await isInView(card, "now"));
  });

  await check("pans by pointer and by keyboard", slowRun, {}, async (page) => {
    const card = await openTest(page, "playground");
    await card.locator(".stage").hover();
    const stage = await card.locator(".stage").boundingBox();
    const start = await placeInView(card, "now");
    const moved = async () => {
      const { x, y } = await placeInView(card, "now");
      return [x - start.x, y - start.y].map((length) => Math.round(length) + 0);
    };
    await page.mouse.move(stage.x + 300, stage.y + 100);
    await page.mouse.down();
    await page.mouse.move(stage.x + 400, stage.y + 120, { steps: 2 });
    await page.mouse.up();
    assert.deepEqual(await moved(), [100, 20]);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await moved(), [40, 20]);
    const view = await card.locator(".stage").getAttribute("viewBox");
    await card.getByRole("slider").fill("10");
    assert.equal(await card.locator(".stage").getAttribute("viewBox"), view, "it follows no run now");
    await card.getByRole("slider").fill("392");
    await card.getByLabel("Run to follow").selectOption("now");
    assert.deepEqual(await moved(), [0, 0]);
  });

  await check("keeps pins apart and numbers whole, on a phone", slowRun, phone, async (page) => {
    const card = await openTest(page, "playground");
    for (let zoom = 0; zoom < 4; ++zoom) {
      const pins = await card
        .locator(".pin use")
        .evaluateAll((all) => all.map((pin) => pin.getBoundingClientRect().toJSON()));
      assert.ok(pins.length > 5 && pins.every((pin) => pin.width > 12));
      const cover = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.deepEqual(pins.filter((a) => pins.some((b) => a !== b && cover(a, b))), []);
      await card.getByRole("button", { name: "Zoom out" }).click();
    }
    await checkEveryCard(page);
  });

  await check("puts tighter jumps first, and keeps the filter in step", weakJump, {}, async (page) => {
    const drifted = await page
      .locator(".test.is-drifted")
      .evaluateAll((cards) => cards.map((card) => [card.open, card.querySelector(".tighter") !== null]));
    assert.deepEqual(drifted.slice(0, 4), [[true, true], [true, true], [true, true], [false, false]]);

    const total = await page.locator(".test, #unchanged li").count();
    const filter = async () => [
      await page.getByLabel("Verdict").inputValue(),
      await page.getByRole("searchbox").inputValue(),
      await page.locator(".test:visible, #unchanged li:visible").count(),
    ];
    const says = (text) => page.locator("#finder output", { hasText: text }).waitFor({ state: "attached" });
    await page.getByRole("searchbox").pressSequentially("ground/ice");
    assert.deepEqual(await page.locator("#unchanged li:visible").allTextContents(), ["ground/ice"]);
    assert.equal(await page.locator("#finder output").textContent(), `1 of ${total}`);
    await page.getByRole("link", { name: "drifted" }).click();
    assert.deepEqual(await filter(), ["drifted", "", drifted.length]);
    await page.goBack();
    await says(/^1 of/);
    assert.deepEqual(await filter(), ["", "ground/ice", 1]);
    await page.goBack();
    await says(/^$/);
    assert.deepEqual(await filter(), ["", "", await page.locator(".test").count()]);
    await page.goForward();
    await page.goForward();
    await page.reload();
    assert.deepEqual(await filter(), ["drifted", "", drifted.length]);
    await page.evaluate(() => (location.hash = "#/ground/ice"));
    await says(/^1 of/);
    assert.deepEqual(await filter(), ["", "ground/ice", 1]);
  });

  await check("copies the next command by keyboard", walks, {}, async (page, card) => {
    await card.getByRole("slider").waitFor();
    const command = await card.locator(".next code").textContent();
    assert.match(command, /<script>.* --set run.max_speed=240 --repair$/);
    await card.locator(".facts button").last().focus();
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").textContent(), command);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator(":focus").textContent(), "Copied");
    await page.getByRole("searchbox").press("ControlOrMeta+v");
    assert.equal(await page.getByRole("searchbox").inputValue(), command);
  });

  await check("shows a tall level at a size to read", shaft, {}, async (page, card) => {
    for (const viewport of [page.viewportSize(), phone.viewport]) {
      await page.setViewportSize(viewport);
      for (const tick of ["0", "200"]) {
        await card.getByRole("slider").fill(tick);
        assert.ok(await isInView(card, "now"));
      }
      const level = await card.locator(".stage > use").first().boundingBox();
      assert.ok(level.width > 100, `a level of 132 px is drawn ${level.width} px wide`);
    }
  });
});
