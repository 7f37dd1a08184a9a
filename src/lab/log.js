// The event log from which a room's state is restored: what each event depends on, which events
// can be dropped, and which outputs are stale. It touches neither the page nor storage.

/**
 * A run of a cell (it has `cell`), a request to a view of that run (`request`), or files alone.
 * @typedef {object} RoomEvent
 * @property {number} sequence orders the events of all of a room's logs
 * @property {string} [run] a random id, from which labcore derives its checkpoints' keys
 * @property {string} [cell] the notebook cell's id, which outlives a new build
 * @property {string[]} [inputs] the cell's editable literals, or an exercise's pieces
 * @property {Record<string, string>} [files] put in the module before anything else happens
 * @property {boolean} [isStateful] the run made a variable that later cells or clicks can change
 * @property {number} [view] the index among the run's views
 * @property {{kind: string}} [request]
 * @property {number} [times] how often the request was made in succession
 * @property {number} [version] the view's count of effective clicks afterwards
 * @property {boolean} [wroteFiles]
 *
 * @typedef {object} UndoPoint
 * @property {RoomEvent[]} log as it was
 * @property {string} [cell] whose run was replaced; absent if the whole log was
 * @property {number} time in milliseconds
 */

/* exported MAX_STORED_EVENTS, createLogAnalyzer */
const MAX_STORED_EVENTS = 3000;

/** @param {Map<string, string[]>} needsByCell the cells whose names each cell uses, in page order */
function createLogAnalyzer(needsByCell) {
  const MAX_UNDO_POINTS = 3;
  /** Direct and indirect. @type {Map<string, string[]>} */
  const dependenciesByCell = new Map();
  for (const [cell, needs] of needsByCell) {
    dependenciesByCell.set(cell, [...new Set(needs.flatMap((need) => [need, ...(dependenciesByCell.get(need) ?? [])]))]);
  }

  /** @param {string | undefined} cell */
  const getDependencies = (cell) => dependenciesByCell.get(cell ?? "") ?? [];

  /** Pairs each run in `log` with the runs that it used: the latest of each dependency at that time. @param {RoomEvent[]} log */
  function indexRuns(log) {
    /** @type {Map<string, RoomEvent>} */
    const latestByCell = new Map();
    /** @type {Map<RoomEvent, RoomEvent[]>} */
    const usedByRun = new Map();
    for (const event of log) {
      if (event.cell === undefined) continue;
      usedByRun.set(event, getDependencies(event.cell).flatMap((cell) => latestByCell.get(cell) ?? []));
      latestByCell.set(event.cell, event);
    }
    return { latestByCell, usedByRun };
  }

  /**
   * Drops each superseded run, with the requests to its views, unless a remaining run used it, it
   * may have changed a remaining run's variable, or it wrote a file.
   * @param {RoomEvent[]} log
   */
  function compact(log) {
    const { latestByCell, usedByRun } = indexRuns(log);
    const liveRuns = new Set([...latestByCell.values(), ...log.filter((event) => event.wroteFiles)].map((event) => event.run));
    for (let previousSize = -1; previousSize < liveRuns.size; ) {
      previousSize = liveRuns.size;
      for (const [{ run }, used] of usedByRun) {
        if (used.some((other) => other.isStateful && liveRuns.has(other.run))) liveRuns.add(run);
        if (liveRuns.has(run)) for (const other of used) liveRuns.add(other.run);
      }
    }
    return log.filter(({ run }) => run === undefined || liveRuns.has(run));
  }

  /** Returns `log` without `run` and the runs that used it. @param {RoomEvent[]} log @param {string | undefined} run */
  function removeRun(log, run) {
    const removed = new Set([run]);
    for (const [event, used] of indexRuns(log).usedByRun) if (used.some((other) => removed.has(other.run))) removed.add(event.run);
    return log.filter((event) => !removed.has(event.run));
  }

  /** Answers questions about the latest run of each cell. @param {RoomEvent[]} log */
  function inspect(log) {
    const { latestByCell, usedByRun } = indexRuns(log);

    /** Two runs of a cell with the same signature define the same things. @param {RoomEvent | undefined} event */
    function getSignature(event) {
      const isRepeatable = event && ![event, ...(usedByRun.get(event) ?? [])].some((run) => run.isStateful);
      return isRepeatable ? JSON.stringify([event.inputs, event.files]) : event?.run;
    }

    /** Changes whenever something that `cell` uses does. @param {string} cell */
    const getDependencySignature = (cell) => getDependencies(cell).map((other) => getSignature(latestByCell.get(other))).join();

    /** Whether something that `cell` uses has changed since it ran. @param {string} cell */
    function isStale(cell) {
      const event = latestByCell.get(cell);
      return event !== undefined && usedByRun.get(event)?.map(getSignature).join() !== getDependencySignature(cell);
    }

    /** Counts the clicks, steps and repeated runs that running `cell` again would discard. @param {string} cell */
    function countWork(cell) {
      const event = latestByCell.get(cell);
      const users = event?.isStateful ? [...usedByRun].filter(([, used]) => used.includes(event)).map(([user]) => user) : [];
      const runs = new Set([event, ...users].map((run) => run?.run));
      return countActions(log.filter(({ run }) => runs.has(run))) + users.length - new Set(users.map((user) => user.cell)).size;
    }

    return { latestByCell, getDependencySignature, isStale, countWork };
  }

  /** Counts clicks and steps. A run that was never clicked has none: its steps are its own opening moves. @param {RoomEvent[]} log */
  function countActions(log) {
    const clickedRuns = new Set(log.filter(({ request }) => request?.kind === "click").map(({ run }) => run));
    const actions = log.filter(({ run, request }) => clickedRuns.has(run) && ["click", "step"].includes(request?.kind ?? ""));
    return actions.reduce((sum, { times = 1 }) => sum + times, 0);
  }

  /** Appends `point`. Past `MAX_UNDO_POINTS`, drops the earlier point with the least work. @param {UndoPoint[]} points @param {UndoPoint} point */
  function addUndoPoint(points, point) {
    const countWork = (/** @type {UndoPoint} */ { log, cell }) => (cell === undefined ? countActions(log) : inspect(log).countWork(cell));
    const dropped = points.length < MAX_UNDO_POINTS ? undefined : points.reduce((least, other) => (countWork(other) < countWork(least) ? other : least));
    return [...points.filter((other) => other !== dropped), point];
  }

  /** Returns a log with `point.cell` and its dependents as in `point.log`, and every other cell as in `log`. @param {RoomEvent[]} log @param {UndoPoint} point */
  function applyUndoPoint(log, { log: earlierLog, cell }) {
    if (cell === undefined) return earlierLog;
    const isAffected = (/** @type {RoomEvent} */ event) => event.cell === cell || getDependencies(event.cell).includes(cell);
    const affectedRuns = new Set([...earlierLog, ...log].filter(isAffected).map((event) => event.run));
    const merged = new Map([...earlierLog, ...log.filter(({ run }) => !affectedRuns.has(run))].map((event) => [event.sequence, event]));
    return compact([...merged.values()].sort((one, other) => one.sequence - other.sequence));
  }

  return { getDependencies, compact, removeRun, inspect, addUndoPoint, applyUndoPoint };
}
