// Works through every room's page at a phone's width.
//
//     node rooms.mjs BOOK chromium|firefox [ROOM...]
//
// With MATCHBOX_LAB_SHOTS set to a folder, it leaves a screenshot of each there.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../lib/browser.mjs";
import { verifyClaims } from "./claims.mjs";
import { LabPage, readSolution, serve } from "./page.mjs";

const [book, kind, ...only] = process.argv.slice(2);
/** The page aims at 9, and rounds widths. */
const MIN_LABEL_PX = 8.8;
/** @param {string} path */
const inBook = (path) => readFileSync(new URL(`../../../book/${path}`, import.meta.url), "utf8");

/** @param {LabPage} lab @param {string} room */
async function workThrough(lab, room) {
  await lab.reachTheEnd();
  assert.equal(await lab.page.$(".failure"), null, "a cell fails while nothing is solved");
  if (room === "14" && only.length === 0) assert.match(await lab.output(await lab.cell("saved_machine")), /your machine from room 13/);
  /** @param {string} selector */
  const names = (selector) => lab.page.$$eval(selector, (cells) => cells.map((it) => it.getAttribute("data-name") ?? ""));
  for (const name of await names(".exercise")) {
    const solution = readSolution(room, name);
    assert.match(await lab.build(name, solution, false), /Not yet[^]*Hint 1/, name);
    assert.match(await lab.build(name, solution, true), /works!/, name);
  }

  // The book's pictures come from the same cells on the real kernel.
  for (const name of await names('.cell:not(.exercise, .check, [data-name=""])')) {
    const [native, pictures] = [inBook(`pictures/${room}-${name}.svg`), await lab.pictures(`.cell:not(.exercise, .check)[data-name="${name}"]`)];
    assert.ok(pictures.length > 0, name);
    for (const url of pictures) {
      const svg = Buffer.from(url.split(",")[1], "base64").toString();
      assert.ok(native.includes(url) || native.includes(svg.slice(svg.indexOf(">") + 1).trim()), `${name} is not as the kernel draws it`);
    }
  }

  await verifyClaims(lab, room);

  // A Run button starts what never ends by itself.
  for (const view of await lab.page.$$(".mbl-live")) {
    const clicked = await view.evaluate((root) => {
      const button = [...root.querySelectorAll("button")].find((it) => !it.disabled && it.ariaPressed !== "true" && !/run|play$/i.test(it.dataset.action ?? ""));
      button?.click();
      return Boolean(button);
    });
    if (clicked) await lab.settle();
  }
  assert.doesNotMatch(await lab.page.$eval("main", (main) => main.textContent ?? ""), /The code behind this/);
  assert.equal(await lab.page.$('.mbl-live[data-state="gone"]'), null);
  assert.deepEqual(await lab.page.evaluate(findSmallLabels, MIN_LABEL_PX), []);
  await lab.expectSound();
}

/** Runs in the page. Lays out each picture as it is shown, and lists its labels under `minSize` pixels. @param {number} minSize */
function findSmallLabels(minSize) {
  return [...document.querySelectorAll("img")].filter((image) => image.clientWidth > 0).flatMap((image) => {
    const container = document.body.appendChild(document.createElement("div"));
    container.innerHTML = atob(image.src.split(",")[1]);
    const scale = image.clientWidth / Number(image.getAttribute("width"));
    const sizes = [...container.querySelectorAll("text")].map((label) => {
      const { a, b } = label.getScreenCTM() ?? new DOMMatrix();
      return Math.hypot(a, b) * parseFloat(getComputedStyle(label).fontSize) * scale;
    });
    container.remove();
    // A picture at its full size has the labels that its room chose.
    return scale < 0.99 && Math.min(...sizes) < minSize ? [`${Math.min(...sizes).toFixed(1)} px in ${image.alt.slice(0, 60)}`] : [];
  });
}

const [host, browser] = await Promise.all([serve(book), launchBrowser(kind === "firefox" ? kind : "chromium")]);
const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
const pages = readdirSync(join(book, "lab")).filter((name) => /^\d\d.*html$/.test(name));
assert.ok(pages.length >= 35);
for (const name of pages.filter((name) => only.length === 0 || only.includes(name.slice(0, 2)))) {
  const [lab, room, start] = [new LabPage(await context.newPage()), name.slice(0, 2), Date.now()];
  try {
    // Every other room is seen in the dark.
    if (kind === "chromium") await lab.page.emulateMedia({ colorScheme: Number(room) % 2 ? "dark" : "light" });
    await lab.open(host.address + name);
    await workThrough(lab, room);
    console.log(`${kind} ${name} ... ok (${Math.round((Date.now() - start) / 1000)} s)`);
  } catch (error) {
    console.log(`${kind} ${name} ... FAILED\n${String(error).slice(0, 1500)}`);
    process.exitCode = 1;
  }
  const shots = process.env.MATCHBOX_LAB_SHOTS;
  if (shots) await lab.page.screenshot({ path: `${shots}/${room}.png`, fullPage: true });
  await lab.page.close();
}
await browser.close();
host.close();
