// A JupyterLab extension that makes typing safe. Left alone, JupyterLab opens a text cell without a
// cursor, and takes each letter of a sentence as a command: x cuts the cell, and y makes it code.
// It also serves the "Catch up" button on a view that is out of date, and keeps a check from
// passing for code that has been edited and not run.

/**
 * The little of JupyterLab that is used here.
 * @typedef {{ focus(): void, editor: { dispatch(change: object): void } }} Editor
 * @typedef {{ id: string, type: string, getMetadata(key: string): any, sharedModel: { getSource(): string } }} Model
 * @typedef {{ node: HTMLElement, model: Model, editor: Editor | null }} Cell
 * @typedef {{ activeCell?: Cell | null, activeCellIndex: number, widgets: Cell[], mode: string, deselectAll(): void }} Notebook
 * @typedef {{ connect(slot: () => void): void }} Signal
 * @typedef {{ requestExecute(content: object, disposeOnDone?: boolean, metadata?: object): unknown }} Kernel
 * @typedef {{ kernelChanged: Signal, session: { kernel: Kernel | null } | null }} SessionContext
 * @typedef {{ content?: Notebook, sessionContext?: SessionContext }} Panel
 * @typedef {{ shell: { currentWidget: Panel | null, currentChanged: Signal }, commands: { execute(id: string): Promise<unknown> } }} App
 */

(() => {
  "use strict";

  const NAME = "matchbox-lab";
  const BLANK = "*Double-click here, and write your answer.*";
  // JupyterLab gives the class `jp-mod-dirty` to a cell whose source has changed since it ran.
  const STALE_TICK_STYLE = `
    .jp-mod-dirty + .jp-CodeCell .jp-OutputArea-output:has(.mbl-good):not(:has(.mbl-live)) {
      & > * { display: none; }
      &::before {
        content: "The cell above has changed. Run it, and then run this one again.";
        display: block; padding: 0.5em 0.8em; border-left: 4px solid var(--jp-warn-color1);
      }
    }`;

  /**
   * Puts the cursor at the end of a text cell. The first letter typed replaces a blank's prompt.
   * @param {Notebook} notebook
   * @param {Cell} cell
   */
  function beginWriting(notebook, cell) {
    const text = cell.model.sharedModel.getSource();
    notebook.mode = "edit";
    cell.editor?.focus();
    cell.editor?.editor.dispatch({ selection: { anchor: text === BLANK ? 0 : text.length, head: text.length } });
  }

  /** @param {App} app */
  function offerToCatchUp({ shell, commands }) {
    document.body.toggleAttribute("data-catches-up", true);
    window.addEventListener("click", async (event) => {
      const button = event.target instanceof Element ? event.target.closest("[data-catch-up]") : null;
      const notebook = shell.currentWidget?.content;
      if (!button || !notebook) return;
      event.stopImmediatePropagation();
      const wanted = button.getAttribute("data-catch-up")?.split(" ") ?? [];
      const own = notebook.widgets.filter((cell) => cell.node.contains(button));
      const behind = notebook.widgets.filter((cell) => wanted.includes(cell.model.id) && !own.includes(cell));
      for (const cell of [...behind, ...own]) {
        if (shell.currentWidget?.content !== notebook) return;
        notebook.deselectAll();
        notebook.activeCellIndex = notebook.widgets.indexOf(cell);
        await commands.execute("notebook:run-cell");
      }
    }, { capture: true });
  }

  /**
   * Adds the source of every code cell to each execute request, as `cellSources`. The relay refuses
   * to use a definition that is in none of them. JupyterLab has no hook for a request's metadata.
   * @param {Kernel} kernel
   * @param {Notebook} notebook
   */
  function attachCellSources(kernel, notebook) {
    kernel.requestExecute = (content, disposeOnDone, metadata) => {
      const codeCells = notebook.widgets.filter(({ model }) => model.type === "code");
      const cellSources = codeCells.map(({ model }) => model.sharedModel.getSource());
      return Object.getPrototypeOf(kernel).requestExecute.call(kernel, content, disposeOnDone, { ...metadata, cellSources });
    };
  }

  /** @param {App} app */
  function trackUnexecutedEdits({ shell }) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STALE_TICK_STYLE }));
    /** @type {WeakSet<SessionContext>} */
    const tracked = new WeakSet();
    shell.currentChanged.connect(() => {
      const { content: notebook, sessionContext } = shell.currentWidget ?? {};
      if (!notebook?.widgets || !sessionContext || tracked.has(sessionContext)) return;
      tracked.add(sessionContext);
      const attach = () => {
        if (sessionContext.session?.kernel) attachCellSources(sessionContext.session.kernel, notebook);
      };
      sessionContext.kernelChanged.connect(attach);
      attach();
    });
  }

  /** @param {App} app */
  function activate(app) {
    const { shell } = app;
    offerToCatchUp(app);
    trackUnexecutedEdits(app);

    /**
     * The cell that an event is for, unless the cursor is in it already.
     * @param {Event} event
     */
    function aimedAt({ target }) {
      const notebook = shell.currentWidget?.content;
      const cell = notebook?.activeCell;
      const isFree = target instanceof Element && !target.closest("input, textarea, select, .cm-editor");
      return notebook && cell && isFree && target.closest(".jp-Notebook") ? { notebook, cell } : undefined;
    }

    // JupyterLab's own handler has run by now, and has shown the cell's text.
    document.addEventListener("dblclick", (event) => {
      const { notebook, cell } = aimedAt(event) ?? {};
      const isText = cell?.model.type === "markdown" && cell.model.getMetadata("editable") !== false;
      if (notebook && isText && cell.node.contains(/** @type {Node} */ (event.target))) beginWriting(notebook, cell);
    });

    window.addEventListener("keydown", (event) => {
      const { notebook, cell } = aimedAt(event) ?? {};
      if (!notebook || !cell) return;
      const isLetter = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
      // Ctrl+Backspace takes back a word everywhere else. Here it would merge two cells.
      if (isLetter || event.key === "Backspace") event.stopImmediatePropagation();
      const isAnswer = cell.model.getMetadata("tags")?.includes("answer");
      if (isLetter && isAnswer) beginWriting(notebook, cell);
    }, { capture: true });
  }

  // JupyterLab expects a bundler's wrapping, which for one file comes down to this.
  const plugin = { id: `${NAME}:typing`, autoStart: true, activate };
  const extensions = (/** @type {any} */ (window)._JUPYTERLAB ??= {});
  extensions[NAME] = { init() {}, get: async () => () => plugin };
})();
