// A room's page: runs each cell as the reader reaches it, and again when what it uses has changed.
// A cell in which the student has played or trained is never run again unasked. It is marked stale.

/* global PageCell, createEngine, createLogAnalyzer, openSavedWork, frameFigures, offerFitButtons, holdScrollPosition */
/* global queryAll, getElement, createElement, createButton, showWarning */
(() => {
  const STALE_NOTES = {
    untried: "You have chosen another piece above. Press its Try button to see what it does.",
    failed: "A cell above has stopped, so this is from before your change.",
    kept: "This is from before your change above. It is kept because you played or trained here. Press Run to start it again with the change.",
    blocked: "This is from before your change above. First press Run on the cell above that was kept.",
  };
  // `live.js` finds this, and puts its own `connect` in it.
  const views = { connect() {} };
  Reflect.set(window, "matchboxLab", views);

  /** @param {SavedWork} saved */
  async function startRoom(saved) {
    const { chosen, written } = saved.room;
    const cells = queryAll(document, "[data-cell]").map((element) => new PageCell(element));
    const analyzer = createLogAnalyzer(new Map(cells.map(({ id, neededIndices }) => [id, cells.filter(({ index }) => neededIndices.includes(index)).map((cell) => cell.id)])));
    const engine = createEngine(saved, cells, analyzer, showRestoredOutputs);
    /** For each cell whose last run failed, its dependencies' signature then. @type {Map<string, string>} */
    const failures = new Map();
    /** The cells above this index have been scrolled to. */
    let reachedCount = 0;
    let [updates, pendingUpdateCount] = [Promise.resolve(), 0];

    const inspectLog = () => analyzer.inspect(engine.getLog());
    /** @type {(one: unknown, other: unknown) => boolean} */
    const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);
    /** @param {PageCell} cell */
    const getTriedPieces = (cell) => chosen[cell.name]?.latest ?? [];

    /** @param {PageCell} cell */
    function getImportedFiles({ importedFile }) {
      const text = importedFile && saved.findFile(importedFile);
      return importedFile && text ? { [importedFile]: text } : undefined;
    }

    /** @param {PageCell} cell @param {string} printed */
    function showOutput(cell, printed) {
      const verdict = cell.showPrinted(printed);
      const attempt = verdict && chosen[verdict.exercise];
      if (attempt && attempt.passed !== (verdict.result === "passed")) {
        attempt.passed = verdict.result === "passed";
        saved.save();
      }
      views.connect();
    }

    /** @param {Map<string | undefined, string>} printedByRun */
    function showRestoredOutputs(printedByRun) {
      const { latestByCell } = inspectLog();
      failures.clear();
      cells.forEach((cell, index) => {
        const event = latestByCell.get(cell.id);
        if (!event) return cell.clearOutput();
        if (!cell.isExercise) cell.writeInputs(event.inputs ?? []);
        showOutput(cell, printedByRun.get(event.run) ?? "");
        reachedCount = Math.max(reachedCount, index + 1);
      });
      scheduleUpdate();
    }

    function showStaleNotes() {
      const state = inspectLog();
      const untried = cells.filter((cell) => cell.isExercise && !isEqual(cell.getKnobs(cell.readInputs()), cell.getKnobs(getTriedPieces(cell))));
      for (const cell of cells) {
        const dependencies = analyzer.getDependencies(cell.id);
        let note = "";
        if (state.isStale(cell.id) && pendingUpdateCount === 0) note = state.countWork(cell.id) > 0 ? STALE_NOTES.kept : STALE_NOTES.blocked;
        if (dependencies.some((id) => failures.has(id))) note = STALE_NOTES.failed;
        if (untried.some(({ id }) => dependencies.includes(id))) note = STALE_NOTES.untried;
        cell.showStaleNote(state.latestByCell.has(cell.id) && !failures.has(cell.id) ? note : "");
      }
    }

    function showUndoButtons() {
      for (const container of queryAll(document, ".undo")) container.replaceChildren();
      for (const point of engine.getUndoPoints()) {
        const cell = cells.find(({ id }) => id === point.cell);
        const time = new Date(point.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
        const button = createButton(`Bring back ${cell ? "what was here" : "this room as it was"} on ${time}`, () => scheduleJob(() => engine.undo(point)));
        (cell?.element.querySelector(".undo") ?? getElement("undo-room")).append(button);
      }
    }

    /** @param {PageCell} cell @param {boolean} isUndoable */
    async function runCell(cell, isUndoable) {
      const inputs = cell.isExercise ? getTriedPieces(cell) : cell.readInputs();
      cell.element.ariaBusy = "true";
      try {
        showOutput(cell, await engine.runCell({ cell: cell.id, inputs, files: getImportedFiles(cell) }, isUndoable));
        failures.delete(cell.id);
      } catch (error) {
        failures.set(cell.id, inspectLog().getDependencySignature(cell.id));
        cell.setOutput(Object.assign(createElement("p", error instanceof Error ? error.message : "", "failure"), { role: "alert" }));
      }
      cell.element.ariaBusy = null;
    }

    /** Runs `requested`, and every reached cell that has not run or is stale. @param {PageCell} [requested] */
    async function updateCells(requested) {
      /** Whether an undo point now holds the work in `requested` and in the cells that use it. */
      let hasUndoPoint = false;
      for (const cell of cells.slice(0, reachedCount)) {
        const state = inspectLog();
        const [latest, dependencies] = [state.latestByCell.get(cell.id), analyzer.getDependencies(cell.id)];
        const hasWork = state.countWork(cell.id) > 0;
        if (cell === requested) {
          await runCell(cell, hasWork);
          hasUndoPoint = hasWork;
        } else if (failures.has(cell.id)) {
          if (failures.get(cell.id) !== state.getDependencySignature(cell.id)) await runCell(cell, hasWork);
        } else if (!latest || (cell.isExercise && !isEqual(latest.inputs, getTriedPieces(cell)))) {
          await runCell(cell, false);
        } else if (state.isStale(cell.id) && !dependencies.some((id) => state.isStale(id))) {
          if (!hasWork || (hasUndoPoint && dependencies.includes(requested?.id ?? ""))) await runCell(cell, false);
        }
      }
    }

    /** Runs `job` after the earlier ones. @param {() => Promise<void>} job */
    function scheduleJob(job) {
      document.body.toggleAttribute("data-updating", ++pendingUpdateCount > 0);
      updates = updates.then(job).catch(reportError).then(() => {
        document.body.toggleAttribute("data-updating", --pendingUpdateCount > 0);
        showStaleNotes();
        showUndoButtons();
      });
    }

    /** @param {PageCell} [requested] */
    const scheduleUpdate = (requested) => scheduleJob(() => updateCells(requested));

    /** @param {PageCell} cell */
    const markReached = (cell) => (reachedCount = Math.max(reachedCount, cells.indexOf(cell) + 1));

    /** @param {PageCell} cell */
    function requestRun(cell) {
      markReached(cell);
      scheduleUpdate(cell);
    }

    /** @param {PageCell} cell */
    function tryPieces(cell) {
      const latest = cell.readInputs();
      const { first = latest, tries = 0, passed } = chosen[cell.name] ?? {};
      // With the same pieces the check does not run again, so its verdict stands.
      chosen[cell.name] = { first, latest, tries: tries + 1, passed: passed && isEqual(latest, getTriedPieces(cell)) };
      saved.saveStudentChange();
      markReached(cells[cells.indexOf(cell) + 1]);
      scheduleUpdate(cell);
    }

    /** Runs each cell again whose file another room has saved since. */
    function updateImports() {
      for (const cell of cells.filter(({ importedFile }) => importedFile)) {
        scheduleJob(async () => {
          const latest = inspectLog().latestByCell.get(cell.id);
          if (latest && !isEqual(latest.files, getImportedFiles(cell))) await updateCells(cell);
        });
      }
    }

    /** @type {(view: string, request: {kind: string}) => Promise<ViewReply>} */
    async function askView(view, request) {
      const reply = await engine.askView(view, request);
      return { ...reply, html: frameFigures(reply.html) };
    }

    Object.assign(views, { ask: askView });
    for (const area of queryAll(document, "textarea")) {
      area.value = written[area.dataset.question ?? ""] ?? "";
      area.oninput = () => {
        written[area.dataset.question ?? ""] = area.value;
        saved.saveStudentChange();
      };
    }
    for (const cell of cells) {
      cell.writeInputs(cell.isExercise ? getTriedPieces(cell) : cell.readInputs());
      cell.element.oninput = () => cell.showInputs();
      for (const knob of cell.knobs) knob.onchange = () => requestRun(cell);
      for (const choice of cell.choicesByBlank.flat()) choice.onchange = showStaleNotes;
      for (const button of queryAll(cell.element, ".run")) button.onclick = () => requestRun(cell);
      for (const button of queryAll(cell.element, ".try")) button.onclick = () => tryPieces(cell);
    }
    scheduleJob(engine.start);
    await updates;
    updateImports();
    addEventListener("lab-storage", updateImports);
    // A restored view has its height once it has answered its first request.
    await engine.waitUntilIdle();

    const observer = new IntersectionObserver((entries) => {
      const visible = cells.filter(({ element }) => entries.some(({ target, isIntersecting }) => isIntersecting && target === element));
      const previousCount = reachedCount;
      visible.forEach(markReached);
      if (reachedCount > previousCount) scheduleUpdate();
    });
    cells.forEach(({ element }) => observer.observe(element));
  }

  const releaseScrollPosition = holdScrollPosition();
  offerFitButtons();
  openSavedWork().then(startRoom).then(() => {
    releaseScrollPosition();
    document.body.toggleAttribute("data-ready", true);
    // The rest of the book can wait until the first board is there.
    if (location.protocol !== "file:") setTimeout(() => navigator.serviceWorker?.register("../offline.js").catch(() => {}), 2000);
  }, (error) => showWarning(`The lab cannot run in this browser. Try a newer one. (${error.message})`));
})();
