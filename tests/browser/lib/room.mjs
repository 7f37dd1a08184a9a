import { basename } from "node:path/posix";
import { Cell } from "./cell.mjs";
import { FRONT } from "./front.mjs";

/** An open notebook. */
export class Room {
  #lab;
  #cells;

  /**
   * @param {import("./lab.mjs").Lab} lab
   * @param {import("playwright-core").Page} page
   * @param {string} number
   * @param {string} path
   * @param {import("./cell.mjs").SavedCell[]} cells
   */
  constructor(lab, page, number, path, cells) {
    this.#lab = lab;
    this.#cells = cells.map((saved, index) => new Cell(page, number, index, saved));
    this.page = page;
    this.path = path;
  }

  /**
   * Finds a cell by its number from 1, by its name ("my_strategy" is the exercise and
   * "check:my_strategy" its check), or else by any text in a code cell.
   * @param {string | number} name
   */
  cell(name) {
    const cells = this.#cells;
    const found =
      typeof name === "number"
        ? cells[name - 1]
        : (cells.find((cell) => cell.isNamed(name)) ??
          cells.find((cell) => cell.isCode && cell.source.includes(name)));
    if (!found) throw new Error(`No cell is named or holds ${JSON.stringify(name)}.`);
    return found;
  }

  /**
   * Runs the code cells that have not run since they last changed, up to and including this one.
   * @param {string | number} name
   */
  async runTo(name) {
    const last = this.cell(name);
    for (const cell of this.#cells.slice(0, this.#cells.indexOf(last))) {
      if (cell.isCode && !cell.hasRun) await cell.run();
    }
    await last.run();
    return last;
  }

  /** Chooses Run All Cells from the menu, and waits for each in turn. A red output is an error. */
  async runAll() {
    await this.page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await this.page.locator('.lm-Menu [data-command="runmenu:run-all"]').click();
    for (const cell of this.#cells) if (cell.isCode) await cell.finish();
  }

  /** Clicks the notebook's tab. */
  async show() {
    await this.page.locator(".lm-DockPanel .lm-TabBar-tabLabel", { hasText: basename(this.path) }).click();
  }

  /** Presses the square Stop button. */
  async stop() {
    await this.page.locator(`${FRONT} [data-command="notebook:interrupt-kernel"]`).click();
  }

  /** Presses Restart, and agrees to it. */
  async restart() {
    const restarted = this.page.waitForResponse((response) => response.url().includes("/restart"));
    await this.page.locator(`${FRONT} [data-command="notebook:restart-kernel"]`).click();
    await this.page.locator(".jp-Dialog .jp-mod-accept").click();
    await restarted;
    await this.#lab.waitForKernel(this.page, this.path);
  }

  async save() {
    const saved = this.page.waitForResponse(
      (response) => response.request().method() === "PUT" && response.url().includes(`/contents/${this.path}`),
    );
    await this.page.locator(`${FRONT} [data-command="docmanager:save"]`).click();
    await saved;
  }

  /** Saves and reloads the page. The kernel goes on running. */
  async reload() {
    await this.save();
    await this.page.reload();
    await this.#lab.waitForKernel(this.page, this.path);
  }

  /** Ends the kernel, and leaves its outputs on the page. */
  async shutDownKernel() {
    await this.#lab.shutDownKernels();
  }
}
