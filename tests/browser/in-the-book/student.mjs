// A student's days in the lab: they play, change numbers, stop a cell, come back, and hand in.
//
//     node student.mjs BOOK DESK
//
// DESK has `native.json`, the clicks and pictures of a game played by the native build. The
// student's download is left there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../lib/browser.mjs";
import { LabPage, readSolution, serve } from "./page.mjs";

const [book, desk] = process.argv.slice(2);
/** @type {{label: string, html: string}[]} */
const native = JSON.parse(readFileSync(join(desk, "native.json"), "utf8"));
const BOARD = '[data-cell="0"]';

/** The machine learns as the native one does, though the page is reloaded half way. @param {LabPage} lab @param {string} address */
async function playsAsTheNativeBuild(lab, address) {
  await lab.open(address);
  await lab.reach(BOARD);
  for (const [count, { label, html }] of native.entries()) {
    if (count === native.length / 2) await lab.open(address).then(() => lab.reach(BOARD));
    await lab.click(BOARD, label);
    const pictures = await lab.pictures(BOARD);
    assert.ok(pictures.length > 0 && pictures.every((url) => html.includes(url)), `click ${count}`);
  }
  await lab.expectSound();
}

/** @param {LabPage} lab @param {string} address */
async function changesNumbersAndStops(lab, address) {
  await lab.open(`${address}00-start.html`);
  const [pile, after] = [await lab.cell("let game"), await lab.cell("game.after")];
  await lab.reach(after);
  for (const [typed, cell, shown] of [["ten", pile, "“ten” is no u32"], ["25", after, "22"]]) {
    await lab.setLiteral(pile, typed);
    await lab.settle();
    assert.ok((await lab.output(cell)).includes(shown), await lab.output(cell));
  }
  await lab.open(`${address}00-start.html`);
  assert.equal(await lab.output(after), "22");

  await lab.open(`${address}09-curriculum.html`);
  const count = await lab.page.$$eval(".cell", (cells) => `[data-cell="${cells.find((it) => it.querySelector("pre")?.textContent === "count_games()")?.getAttribute("data-cell")}"]`);
  await lab.reach(count);
  await lab.setLiteral(count, "60");
  await lab.page.locator("#busy button").click();
  await lab.settle();
  assert.match(await lab.output(count), /You stopped this/);
  await lab.setLiteral(count, "4");
  await lab.settle();
  assert.equal(await lab.output(count), "7");
}

/** @param {LabPage} lab @param {string} address */
async function worksAndHandsIn(lab, address) {
  const { page } = lab;
  await lab.open(`${address}01-ten-stones.html`);
  const bet = await lab.cell("room::bet()");
  await lab.reach(bet);
  await page.focus(`${bet} .output button`);
  await page.keyboard.press("Enter");
  await lab.settle();
  const solution = readSolution("01", "my_strategy");
  for (const isRight of [false, true]) await lab.build("my_strategy", solution, isRight);
  const board = await lab.cell("play(&game, my_strategy)");
  await lab.reach(board);
  assert.doesNotMatch(await lab.output(board), /stand/);
  await page.type("textarea", "It may be <b>luck</b>.");

  // The answers do not depend on the log.
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, localStorage[key].replace('"log":', '"lost":'))));
  await lab.open(`${address}01-ten-stones.html`);
  await lab.reachTheEnd();
  assert.match(await lab.output(bet), /Your bet is placed/);
  assert.match(await lab.output(".check"), /works!/);
  const done = () => page.$eval('[data-map="1"] progress', (/** @type {HTMLProgressElement} */ bar) => bar.value);
  await lab.open(`${address}index.html`);
  assert.equal(await done(), 3);

  await page.type("#name", "Student 01");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const file = "Student 01 matchbox-lab.json";
  assert.equal(download.suggestedFilename(), file);
  await download.saveAs(join(desk, "class", file));
  await Promise.all([page.waitForNavigation(), page.click("#afresh")]);
  assert.deepEqual([await done(), await page.inputValue("input#name")], [0, ""]);
  await Promise.all([page.waitForNavigation(), page.setInputFiles("input#file", join(desk, "class", file))]);
  assert.equal(await done(), 3);
}

for (const kind of /** @type {const} */ (["chromium", "firefox"])) {
  const [host, browser] = await Promise.all([serve(book), launchBrowser(kind)]);
  try {
    const lab = new LabPage(await browser.newPage());
    await playsAsTheNativeBuild(lab, pathToFileURL(join(book, "lab/index.html")).href);
    await changesNumbersAndStops(lab, host.address);
    if (kind === "chromium") await worksAndHandsIn(lab, host.address);

    await lab.page.evaluate(() => navigator.serviceWorker.ready.then(() => 0));
    host.close();
    await lab.open(`${host.address}10-hexapawn.html`);
    await lab.reach(await lab.cell("play("));
    await lab.expectSound();
    console.log(`${kind}: a student's days ... ok`);
  } finally {
    host.close();
    await browser.close();
  }
}
