// One page of the lab in the book.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { launchBrowser } from "../lib/browser.mjs";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * The plainest of hosts: it compresses nothing, and has the book under a path of its own.
 * @param {string} folder
 */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const file = join(folder, decodeURI(request.url ?? "").replace(/^\/our%20class|^\/our class/, ""));
    if (!request.url?.startsWith("/our%20class/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": Reflect.get(TYPES, extname(file)) ?? "text/plain" }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(0)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/our%20class/lab/`, close: () => (server.close(), server.closeAllConnections()) };
}

/** @param {string} room @param {string} name */
export const readSolution = (room, name) => readFileSync(new URL(`../../../book/solutions/${room}/${name}.rs`, import.meta.url), "utf8");

/**
 * Runs each of `scenarios` in a new browser profile, and reports it. The command line is
 * `BOOK chromium|firefox [NAME...]`.
 * @param {Record<string, (lab: LabPage, address: string, book: string) => Promise<void>>} scenarios
 */
export async function runScenarios(scenarios) {
  const [book, browserName, ...selected] = process.argv.slice(2);
  const [host, browser] = await Promise.all([serve(book), launchBrowser(browserName === "firefox" ? browserName : "chromium")]);
  for (const [name, scenario] of Object.entries(scenarios).filter(([name]) => selected.length === 0 || selected.includes(name))) {
    const context = await browser.newContext({ viewport: { width: 1000, height: 700 } });
    try {
      const lab = new LabPage(await context.newPage());
      await scenario(lab, host.address, book);
      assert.deepEqual(lab.errors, []);
      console.log(`${browserName} ${name} ... ok`);
    } catch (error) {
      console.log(`${browserName} ${name} ... FAILED\n${(error instanceof Error && error.stack) || error}`.slice(0, 2500));
      process.exitCode = 1;
    }
    await context.close();
  }
  await browser.close();
  host.close();
}

export class LabPage {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {unknown[]} */
    this.errors = [];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => this.errors.push(error));
    page.on("dialog", (dialog) => dialog.accept());
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await this.page.waitForSelector("body[data-ready]", { state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body[data-ready]", { state: "attached" });
    await this.settle();
  }

  /** The stored work of the room `name`, as JSON text. @param {string} name */
  readStoredRoom(name) {
    return this.page.evaluate((name) => localStorage[Object.keys(localStorage).find((key) => key.endsWith(`/ ${name}`)) ?? ""], name);
  }

  /** Types `text` over the cell's literal at `index`, which runs the cell. @param {string} cell @param {string} text */
  async setLiteral(cell, text, index = 0) {
    const input = this.page.locator(`${cell} input.knob`).nth(index);
    await input.selectText();
    await input.pressSequentially(`${text}\n`);
  }

  /** Clicks the first enabled button of the cell's view `count` times. @param {string} cell */
  async clickFirstButton(cell, count = 1) {
    for (let index = 0; index < count; index++) {
      await this.page.locator(`${cell} .output .mbl-buttons button:enabled`).first().click();
      await this.settle();
    }
  }

  /** Waits until every cell that is running, and every animation with an end, has ended. */
  async settle() {
    const isStill = () => {
      /** @type {HTMLElement | null} */ (document.querySelector('[data-action="skip-ahead"]'))?.click();
      return !document.querySelector('[data-updating], .mbl-live:not([data-state="ready"])');
    };
    await this.page.waitForFunction(isStill, null, { polling: 25 });
  }

  /** Scrolls to a cell, which runs it and all above it. @param {string} selector */
  async reach(selector) {
    await this.page.$eval(selector, (cell) => cell.scrollIntoView({ block: "center" }));
    await this.page.waitForSelector(`${selector}[data-ran]`, { state: "attached" });
    await this.settle();
  }

  async reachTheEnd() {
    const last = await this.page.$$eval(".cell", (cells) => cells.at(-1)?.getAttribute("data-cell"));
    await this.reach(`[data-cell="${last}"]`);
  }

  /** The selector of the first cell with this in its code. @param {string} code */
  async cell(code) {
    const place = await this.page.$$eval(".cell", (cells, code) => cells.find((it) => it.querySelector("pre")?.textContent?.includes(code))?.getAttribute("data-cell"), code);
    assert.ok(place, code);
    return `[data-cell="${place}"]`;
  }

  /** @param {string} cell */
  output(cell) {
    return this.page.$eval(`${cell} .output`, (it) => [it.textContent, ...[...it.querySelectorAll("img")].map((image) => image.alt)].join(" "));
  }

  /** @param {string} cell */
  pictures(cell) {
    return this.page.$$eval(`${cell} .output img`, (/** @type {HTMLImageElement[]} */ images) => images.map((image) => image.src));
  }

  /** @param {string} cell @param {string} label */
  async click(cell, label) {
    const buttons = await this.page.$$(`${cell} .output button:enabled`);
    const labels = await Promise.all(buttons.map((it) => it.evaluate((button) => button.ariaLabel ?? button.textContent)));
    assert.ok(labels.includes(label), `${label} is not among ${labels}`);
    await buttons[labels.indexOf(label)].click();
    await this.settle();
  }

  /**
   * Builds an exercise's function so that it is this solution or, with `isRight` false, differs in one blank.
   * @param {string} name @param {string} solution @param {boolean} isRight
   */
  async build(name, solution, isRight) {
    await this.page.$eval(`.exercise[data-name="${name}"]`, (cell, { solution, isRight }) => {
      const blanks = [...cell.querySelectorAll("fieldset")].map((it) => [...it.querySelectorAll("input")]);
      const ways = blanks.reduce((ways, pieces) => ways.flatMap((way) => pieces.map((piece) => [...way, piece])), /** @type {HTMLInputElement[][]} */ ([[]]));
      const right = ways.find((way) => (way.forEach((piece) => piece.click()), cell.querySelector("pre")?.textContent === solution.trimEnd()));
      if (!right) throw new Error("No choice of pieces gives the solution.");
      if (!isRight) blanks.at(-1)?.find((piece) => !right.includes(piece))?.click();
      /** @type {HTMLElement} */ (cell.querySelector(".try")).click();
    }, { solution, isRight });
    await this.settle();
    return this.output(`.check[data-name="${name}"]`);
  }

  /** Nothing has failed, nothing scrolls sideways, and axe-core finds no fault. */
  async expectSound() {
    assert.deepEqual(this.errors, []);
    assert.deepEqual(await this.page.$$eval(".failure, .warning:not([hidden])", (all) => all.map((it) => it.textContent)), []);
    const beyond = await this.page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
    assert.equal(beyond, 0, "the page scrolls sideways");
    await this.page.evaluate(`${AXE};0`);
    // Firefox refuses axe-core's own request for a style sheet on a disk.
    const faults = await this.page.evaluate(`axe.run({ preload: location.protocol !== "file:", resultTypes: ["violations"] }).then(({ violations }) =>
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html.slice(0, 150))))`);
    assert.deepEqual(faults, []);
  }
}
