// Runs a room's cells and its views' requests, and logs them. After Stop, a failed cell or a
// reload, it restores the room's state by replaying that log. labcore's checkpoints make it quick.

/** @typedef {{html: string, version: number, pause: number | null}} ViewReply */

/* global createRunner, StopError, openCheckpoints, migrateEvents, showWarning, createButton, getElement, MAX_STORED_EVENTS */
/* exported createEngine */
/**
 * @param {SavedWork} saved
 * @param {PageCell[]} cells
 * @param {ReturnType<typeof createLogAnalyzer>} analyzer
 * @param {(printedByRun: Map<string | undefined, string>) => void} onLogReplaced called when the outputs on the page no longer match the log
 */
function createEngine(saved, cells, analyzer, onLogReplaced) {
  const { room } = saved;
  const checkpoints = openCheckpoints(`${saved.roomKey} `);
  const runner = createRunner((changes) => saved.isOutdated() || checkpoints.update(changes), stopLastView);
  /** The views that Stop has halted. They take no step until they are clicked. @type {Set<string>} */
  const stoppedViews = new Set();
  /** The module's files. @type {Record<string, string>} */
  let files = {};
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  const getLog = () => room.log ?? [];
  const getUndoPoints = () => room.undoPoints ?? [];
  const getAllEvents = () => [getLog(), ...getUndoPoints().map(({ log }) => log)].flat();
  /** @param {RoomEvent[]} events */
  const getRuns = (events) => new Set(events.flatMap(({ run }) => run ?? []));
  /** @param {Omit<RoomEvent, "sequence">} event */
  const getViewName = ({ run, view }) => `${run}-${view}`;
  const createRunId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

  if (room.events) room.log = migrateEvents(room.events, cells, createRunId);
  delete room.events;

  /** Runs `job` after all earlier jobs. @type {<T>(job: () => Promise<T>) => Promise<T>} */
  function enqueue(job) {
    const result = queue.then(job);
    queue = result.catch(() => {});
    return result;
  }

  /** @param {Omit<RoomEvent, "sequence">} event @param {boolean} draws @returns {Command} */
  function createCommand(event, draws) {
    const { run, files, request, times, inputs = [] } = event;
    const cell = cells.find(({ id }) => id === event.cell);
    return { run, files, request, times, draws, view: request && getViewName(event), cellIndex: cell?.index, knobs: cell?.getKnobs(inputs) };
  }

  /** Starts a new worker, and replays `log` up to the first cell that fails. @param {RoomEvent[]} log */
  async function replay(log) {
    const lastByView = new Map(log.filter(({ request }) => request).map((event) => [getViewName(event), event]));
    const commands = log.map((event) => createCommand(event, lastByView.get(getViewName(event)) === event));
    const response = await runner.start(await checkpoints.load(getRuns(log)), commands);
    files = response.files;
    return response.results;
  }

  /** Gives each request of a migrated log its run, from the number of views that each run prints. @param {RoomEvent[]} log */
  async function resolveViews(log) {
    if (!log.some(({ request, run }) => request && !run)) return log;
    const runs = log.filter(({ request }) => !request);
    // Without the clicks a run may train differently, so it must not store checkpoints under its own id.
    const results = await replay(runs.map((event) => ({ ...event, run: createRunId() })));
    const views = results.flatMap(({ viewCount }, index) => Array.from({ length: viewCount }, (_, view) => ({ run: runs[index].run, view })));
    return log.map((event) => (event.request && !event.run ? { ...event, ...views[event.view ?? 0] } : event));
  }

  /** Replays as much of `storedLog` as this build can. It changes nothing that is stored. @param {RoomEvent[]} storedLog */
  async function replayValidEvents(storedLog) {
    for (let log = storedLog; ; ) {
      const unknown = log.find(({ cell }) => cell !== undefined && !cells.some(({ id }) => id === cell));
      const results = unknown ? [] : await replay(log);
      const failed = unknown ?? log.find((_, index) => results[index]?.failure);
      if (failed) {
        log = analyzer.removeRun(log, failed.run);
        continue;
      }
      /** @type {(ViewReply | null)[]} */
      const replies = results.map(({ reply }) => JSON.parse(reply || "null"));
      const hasDiverged = log.some(({ request, version }, index) => request && (!results[index].reply || (replies[index] && version !== undefined && version !== replies[index].version)));
      // The log that goes on must describe this build's state, or every later restore would differ too.
      log = log.map((event, index) => (results[index].isStateful ? { ...event, isStateful: true } : replies[index] ? { ...event, version: replies[index].version } : event));
      return {
        log: log.filter(({ request }, index) => !request || results[index].reply),
        isExact: !hasDiverged && log.length === storedLog.length,
        printedByRun: new Map(log.flatMap(({ cell, run }, index) => (cell === undefined ? [] : [[run, results[index].printed]]))),
        movingViews: log.filter((_, index) => typeof replies[index]?.pause === "number"),
      };
    }
  }

  /** Resolves to true to try the restore again, or to false to start from an empty log. @param {unknown} error */
  async function askToRetry(error) {
    const cause = error instanceof StopError ? "You stopped bringing back your work." : `The lab could not start (${error instanceof Error && error.message}). Reload the page, or try a newer browser.`;
    document.body.toggleAttribute("data-halted", true);
    const shouldRetry = await new Promise((resolve) => {
      const buttons = [createButton("Try again", () => resolve(true)), createButton("Start this room's cells again", () => resolve(false))];
      showWarning(`${cause} Nothing is lost.`, ...buttons.slice(0, getLog().length > 0 ? 2 : 1));
    });
    document.body.toggleAttribute("data-halted", false);
    getElement("warning").hidden = true;
    return shouldRetry;
  }

  /** @param {string} [cell] */
  function addUndoPoint(cell) {
    room.undoPoints = analyzer.addUndoPoint(getUndoPoints(), { log: getLog().slice(0, MAX_STORED_EVENTS), cell, time: Date.now() });
  }

  /** Resolves once a worker has the log's state. @param {boolean} isNewLog whether the page shows other runs than the log's */
  async function restore(isNewLog) {
    for (let isAbandoned = false; ; ) {
      try {
        const { log, isExact, printedByRun, movingViews } = await replayValidEvents(isAbandoned ? [] : await resolveViews(getLog()));
        if (!isExact || isAbandoned) addUndoPoint();
        if (!isExact) showWarning("Some of your moves in this room could not be brought back, perhaps because the lab has changed. Your answers are safe, and the earlier version is kept.");
        room.log = log;
        const newerFiles = Object.entries(room.files).filter(([name, text]) => files[name] !== text);
        if (newerFiles.length > 0) await executeEvent({ files: Object.fromEntries(newerFiles) });
        for (const { run, view } of movingViews) await executeEvent({ run, view, request: { kind: "pause" } });
        if (!isExact || isAbandoned) saved.save();
        if (isNewLog || !isExact || isAbandoned) onLogReplaced(printedByRun);
        return;
      } catch (error) {
        runner.terminate();
        isAbandoned = !(await askToRetry(error));
      }
    }
  }

  /** Executes `event`, and logs it unless it fails or only looks. @param {Omit<RoomEvent, "sequence">} event */
  async function executeEvent(event) {
    const { results: [result], files: newFiles } = await runner.execute(createCommand(event, true));
    if (result.failure) {
      runner.terminate();
      throw new Error(`This cell stopped: ${result.failure}`);
    }
    const writtenFiles = Object.entries(newFiles).filter(([name, text]) => text !== (event.files?.[name] ?? files[name]));
    files = newFiles;
    if (event.request?.kind === "look" || (event.request && !result.reply)) return result;
    Object.assign(room.files, Object.fromEntries(writtenFiles));
    appendEvent({
      ...event,
      ...(event.request && { version: JSON.parse(result.reply).version }),
      ...(result.isStateful && { isStateful: true }),
      ...(writtenFiles.length > 0 && { wroteFiles: true }),
    });
    if (["click", "slide"].includes(event.request?.kind ?? "")) saved.saveStudentChange();
    else saved.save();
    return result;
  }

  /** @param {Omit<RoomEvent, "sequence">} event */
  function appendEvent(event) {
    const [log, last] = [getLog(), getLog().at(-1)];
    // Events are replaced and never mutated, because undo points share them.
    const canMerge = last?.request?.kind === "step" && event.request?.kind === "step" && getViewName(last) === getViewName(event);
    if (canMerge) room.log = [...log.slice(0, -1), { ...last, ...event, times: (last.times ?? 1) + 1 }];
    else room.log = [...log, { ...event, sequence: getAllEvents().reduce((next, { sequence }) => Math.max(next, sequence + 1), 0) }];
    if (event.cell === undefined) return;
    room.log = analyzer.compact(room.log);
    if (room.log.length <= log.length && !saved.isOutdated()) checkpoints.retain(getRuns(getAllEvents()));
  }

  /** @param {Omit<RoomEvent, "sequence">} event */
  async function executeInWorker(event) {
    if (!runner.isStarted()) await restore(false);
    return executeEvent(event);
  }

  function stopLastView() {
    const last = getLog().at(-1);
    if (last?.request?.kind === "step") stoppedViews.add(getViewName(last));
  }

  /** @param {string} name @param {{kind: string}} request @returns {Promise<ViewReply>} */
  async function askView(name, request) {
    const [run, view] = name.split("-");
    if (["click", "slide"].includes(request.kind)) stoppedViews.delete(name);
    const isHalted = stoppedViews.has(name) && ["step", "skip"].includes(request.kind);
    // A request can still be queued when its view's cell runs again. It must not reach the log.
    const isReplaced = ![...analyzer.inspect(getLog()).latestByCell.values()].some((event) => event.run === run);
    if (isReplaced) return { html: "", version: 0, pause: null };
    try {
      const { reply } = await executeInWorker({ run, view: Number(view), request: isHalted ? { kind: "pause" } : request });
      return { ...JSON.parse(reply), ...(stoppedViews.has(name) && { pause: null }) };
    } catch (error) {
      if (!(error instanceof StopError) || request.kind === "look") throw error;
      stoppedViews.add(name);
      return askView(name, { kind: "look" });
    }
  }

  return {
    getLog,
    getUndoPoints,
    start: () => enqueue(() => restore(true)),
    waitUntilIdle: () => enqueue(async () => {}),

    /** @type {typeof askView} */
    askView: (name, request) => enqueue(() => askView(name, request)),

    /**
     * Resolves to what the cell printed. With `isUndoable`, the log as it was becomes an undo point.
     * @param {Pick<RoomEvent, "cell" | "inputs" | "files">} event @param {boolean} isUndoable
     */
    runCell: (event, isUndoable) => enqueue(async () => {
      const previousPoints = room.undoPoints;
      if (isUndoable) addUndoPoint(event.cell);
      try {
        return (await executeInWorker({ ...event, run: createRunId() })).printed;
      } catch (error) {
        if (isUndoable) room.undoPoints = previousPoints;
        throw error;
      }
    }),

    /** Work that this replaces becomes an undo point in its turn. @param {UndoPoint} point */
    undo: (point) => enqueue(async () => {
      if (!getUndoPoints().includes(point)) return;
      room.undoPoints = getUndoPoints().filter((other) => other !== point);
      if (point.cell === undefined || analyzer.inspect(getLog()).countWork(point.cell) > 0) addUndoPoint(point.cell);
      room.log = analyzer.applyUndoPoint(getLog(), point);
      saved.saveStudentChange();
      await restore(true);
    }),
  };
}
