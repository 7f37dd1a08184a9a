import { basename } from "node:path/posix";
import { FRONT } from "./front.mjs";
import { Room } from "./room.mjs";
import { PATIENCE, until } from "./until.mjs";

const watched = new WeakSet();

/** A running JupyterLab, seen through one page. It is what a scenario is given. */
export class Lab {
  /** Errors that the course's own scripts have thrown since the last reset. @type {Error[]} */
  scriptErrors = [];
  #base;
  #token;
  /** The notebooks that have been opened, as they were before. @type {Map<string, object>} */
  #originals = new Map();
  /** What lay beside the notebooks before any scenario. @type {string[] | undefined} */
  #filesAtFirst;

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address any address in the lab, with the token
   */
  constructor(page, address) {
    const url = new URL(address);
    this.#base = url.origin + url.pathname.replace(/\/lab(\/.*)?$/, "");
    this.#token = url.searchParams.get("token") ?? "";
    this.page = page;
    this.#watch(page);
  }

  /** @param {import("playwright-core").Page} page */
  #watch(page) {
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => {
      // JupyterLab has complaints of its own. Its scripts come from files, and a cell's do not.
      const thrownAt = error.stack?.split("\n").find((line) => /^\s+at /.test(line)) ?? "";
      if (thrownAt && !/\/(static|extensions)\//.test(thrownAt)) this.scriptErrors.push(error);
    });
    // "Leave without saving?" Two labs may share a page, and only one may answer.
    if (!watched.has(page)) page.on("dialog", (dialog) => dialog.accept());
    watched.add(page);
  }

  /**
   * Opens a room's notebook on a new kernel, in place of the room before.
   * @param {string} number two digits, such as "01"
   */
  async open(number) {
    await this.#leave();
    return this.#openOn(this.page, number, "/lab");
  }

  /**
   * Opens one more room, in a tab of its own.
   * @param {string} number
   */
  async openBeside(number) {
    const page = await this.page.context().newPage();
    this.#watch(page);
    return this.#openOn(page, number, `/lab/workspaces/room-${number}`);
  }

  /**
   * Opens one more room in the same page, from JupyterLab's list of files.
   * @param {string} number
   */
  async openFromList(number) {
    const { path, cells } = await this.#find(number);
    await this.page.locator(".jp-DirListing-item", { hasText: basename(path) }).dblclick();
    await this.waitForKernel(this.page, path);
    return new Room(this, this.page, number, path, cells);
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} number
   * @param {string} workspace
   */
  async #openOn(page, number, workspace) {
    const { path, cells } = await this.#find(number);
    await page.goto(`${this.address(`${workspace}/tree/${path}`)}&reset`);
    await this.waitForKernel(page, path);
    return new Room(this, page, number, path, cells);
  }

  /** @param {string} number */
  async #find(number) {
    const path = (await this.#files()).find(
      (file) => file.startsWith(`notebooks/${number}-`) && file.endsWith(".ipynb"),
    );
    if (!path) throw new Error(`There is no room ${number}.`);
    const content = await this.read(path);
    if (!this.#originals.has(path)) this.#originals.set(path, content);
    return { path, cells: content.cells };
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} path the notebook that it shows
   */
  async waitForKernel(page, path) {
    // The page shows "idle" before it has a kernel at all, so ask the server first.
    const isConnected = async () => {
      /** @type {{ path: string, kernel: { connections: number } }[]} */
      const sessions = await this.#request("GET", "sessions");
      return sessions.some((session) => session.path === path && session.kernel.connections > 0);
    };
    await until(isConnected, () => `${path} never got a kernel.`, PATIENCE);
    // After a very slow start the page may never hear that the kernel is idle, until a cell is run.
    const statuses = ':is([data-status="idle"], [data-status="unknown"], [data-status="starting"])';
    const indicator = page.locator(`${FRONT} .jp-Notebook-ExecutionIndicator${statuses}`);
    await indicator.waitFor({ state: "attached", timeout: PATIENCE });
  }

  /** @param {string} path from the lab's base URL, beginning with a slash */
  address(path) {
    return `${this.#base}${path}?token=${this.#token}`;
  }

  /** @param {string} path a notebook */
  async read(path) {
    return (await this.#request("GET", `contents/${path}`)).content;
  }

  /**
   * @param {string} path
   * @param {object} content a notebook
   */
  async write(path, content) {
    await this.#request("PUT", `contents/${path}`, { type: "notebook", format: "json", content });
  }

  /** Shuts down every kernel, and leaves the page as it is. */
  async shutDownKernels() {
    for (const session of await this.#request("GET", "sessions")) {
      await this.#request("DELETE", `sessions/${session.id}`);
    }
  }

  /** Undoes what the last scenario saved: its notebooks, its progress and its machines. */
  async reset() {
    await this.#leave();
    for (const [path, content] of this.#originals) await this.write(path, content);
    const files = await this.#files();
    this.#filesAtFirst ??= files;
    for (const path of files) {
      if (!this.#filesAtFirst.includes(path)) await this.#request("DELETE", `contents/${path}`);
    }
    this.#originals.clear();
    this.scriptErrors = [];
  }

  async #leave() {
    for (const page of this.page.context().pages()) {
      if (page !== this.page) await page.close();
    }
    await this.page.goto("about:blank");
    await this.shutDownKernels();
  }

  /** @returns {Promise<string[]>} */
  async #files() {
    const { content } = await this.#request("GET", "contents/notebooks");
    return content.map((/** @type {{ path: string }} */ file) => file.path);
  }

  /**
   * Calls Jupyter's REST interface.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async #request(method, path, body) {
    const response = await fetch(`${this.#base}/api/${path}`, {
      method,
      headers: { Authorization: `token ${this.#token}` },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
}
