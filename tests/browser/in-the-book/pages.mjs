// The lab's pages around the cells: downloads, loading, scrolling, the keyboard, links and size.
//
//     node pages.mjs BOOK chromium|firefox [SCENARIO...]

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runScenarios } from "./page.mjs";

/** @typedef {import("./page.mjs").LabPage} LabPage */

/** Places the bet of the room at `url`. @param {LabPage} lab @param {string} url */
async function placeBet(lab, url) {
  await lab.open(url);
  const bet = await lab.cell("room::bet()");
  await lab.reach(bet);
  await lab.clickFirstButton(bet);
}

/** Presses Download, and returns the file's contents. @param {LabPage} lab */
async function downloadWork({ page }) {
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => (Reflect.set(window, "lastBlob", blob), createObjectURL(blob));
  });
  await page.locator("#download").dispatchEvent("click");
  return JSON.parse(await page.evaluate(() => Reflect.get(window, "lastBlob")?.text() ?? "null"));
}

await runScenarios({
  async remindsToDownload(lab, address) {
    const { page } = lab;
    await page.addInitScript(() => isSecureContext && (navigator.storage.persist = async () => Reflect.set(window, "hasAskedToPersist", true)));
    await lab.open(`${address}06-the-machine-that-learns.html`);
    await lab.reachTheEnd();
    assert.equal(await page.isVisible("#not-downloaded"), false, "reading is not work");
    await placeBet(lab, `${address}01-ten-stones.html`);
    assert.deepEqual([await page.isVisible("#not-downloaded"), await page.evaluate("hasAskedToPersist")], [true, true]);
    await page.locator("#reminder").waitFor();

    await page.fill("#name", " ");
    assert.equal(await downloadWork(lab), null);
    assert.ok(await page.isVisible("#name-missing"));
    await page.fill("#name", "Student 03");
    await lab.open(`${address}index.html`);
    assert.deepEqual([await page.inputValue("#name"), await page.isVisible("#not-downloaded")], ["Student 03", true]);
    assert.equal((await downloadWork(lab)).name, "Student 03");
    await lab.reload();
    assert.equal(await page.isVisible("#not-downloaded"), false);
  },

  async sharesWorkBetweenPagesOnADisk(lab, _address, book) {
    const address = `${pathToFileURL(join(book, "lab")).href}/`;
    // Release 0.1.0 wrote to the page's own storage.
    await lab.open(`${address}index.html`);
    await lab.page.evaluate(() => localStorage.setItem(`matchbox-lab ${new URL(".", location.href).pathname} 3`, '{"version":1,"files":{},"chosen":{},"written":{"old":"text"}}'));
    await lab.reload();
    for (const name of ["01-ten-stones.html", "02-winning-strategy.html"]) await placeBet(lab, address + name);
    await lab.page.fill("#name", "Student 04");
    const { rooms } = await downloadWork(lab);
    assert.deepEqual(Object.keys(rooms), ["1", "2", "3"]);
    assert.ok("room-01.progress.json" in rooms[1].files);
    assert.equal(await lab.page.isVisible("#warning"), false);

    await Promise.all([lab.page.waitForEvent("load"), lab.page.locator("#afresh").dispatchEvent("click")]);
    await lab.open(`${address}01-ten-stones.html`);
    const bet = await lab.cell("room::bet()");
    await lab.reach(bet);
    assert.doesNotMatch(await lab.output(bet), /Your bet is placed/);
  },

  async keepsTheScrollPosition(lab, address) {
    await lab.open(`${address}02-winning-strategy.html`);
    const getPlaceholder = (/** @type {Element[]} */ outputs) => getComputedStyle(outputs[outputs.length - 1], "::before").content;
    assert.match(await lab.page.$$eval(".cell:not(.exercise) .output", getPlaceholder), /Loading/);
    await lab.reachTheEnd();
    const cell = await lab.cell("minimax(&");
    await lab.reach(cell);
    const getTop = () => lab.page.$eval(cell, (element) => element.getBoundingClientRect().top);
    await lab.page.waitForFunction(() => document.querySelector("main")?.children[history.state?.anchor.index]?.getBoundingClientRect().top === (history.state?.anchor.top ?? 0));
    const expectedTop = await getTop();
    await lab.reload();
    assert.ok(Math.abs((await getTop()) - expectedTop) < 2, `${await getTop()} is not ${expectedTop}`);
  },

  async passesASheetWithOneTab(lab, address) {
    const { page } = lab;
    await lab.open(`${address}22-spreadsheet-to-code.html`);
    await lab.reachTheEnd();
    const tabStopCounts = await page.$$eval(".mbl-figure:has(.mbl-spot)", (figures) => figures.map((figure) => [...figure.querySelectorAll("button")].filter((spot) => spot.tabIndex >= 0).length));
    assert.deepEqual([...new Set(tabStopCounts)], [1]);
    await page.locator('.mbl-spot[aria-label="B4"]').first().focus();
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await lab.settle();
    assert.match(await page.$eval(".mbl-figure:focus-within img", (image) => image.getAttribute("alt") ?? ""), /^C5: =/);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(".mbl-spot:focus").count(), 0);
  },

  async linksTheBookAndTheLab(lab, address) {
    await lab.page.setViewportSize({ width: 1400, height: 700 });
    await lab.page.goto(`${address}../reference/labcore.html`);
    await lab.page.locator("nav.sidebar").getByRole("link", { name: "Play in the lab" }).click();
    await lab.page.waitForURL(`${address}index.html`);
    const iconUrl = await lab.page.$eval("link[rel=icon]", (/** @type {HTMLLinkElement} */ link) => link.href);
    assert.equal((await fetch(iconUrl)).status, 200);
  },

  async storesUnder8Megabytes(_lab, _address, book) {
    const { files } = JSON.parse(readFileSync(join(book, "offline.js"), "utf8").match(/^self.BOOK = (.*);/)?.[1] ?? "");
    const byteCount = files.reduce((/** @type {number} */ sum, /** @type {string} */ file) => sum + statSync(join(book, file)).size, 0);
    assert.ok(files.includes("lab/index.html") && byteCount < 8e6, `a first visit stores ${byteCount} bytes`);
  },
});
