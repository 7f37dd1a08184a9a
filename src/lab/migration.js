// Converts the event log of release 0.1.0, which named cells, knobs and views by number.

/** @typedef {{cell?: number, knobs?: Record<string, string>, view?: number, request?: {kind: string}, files?: Record<string, string>, times?: number}} ReleasedEvent */

/* exported migrateEvents */
/**
 * @param {ReleasedEvent[]} events
 * @param {PageCell[]} cells
 * @param {() => string} createRunId
 * @returns {RoomEvent[]} in which a request has no `run` yet, and `view` counts the views of all runs
 */
function migrateEvents(events, cells, createRunId) {
  return events.map(({ cell: cellIndex, knobs = {}, ...rest }, sequence) => {
    if (cellIndex === undefined) return { ...rest, sequence };
    const cell = cells.find(({ index }) => index === cellIndex);
    // Integer keys iterate in ascending order, which is that of the cell's source.
    const values = Object.values(knobs);
    const inputs = cell?.isExercise ? cell.getPieces(Number(values[0] ?? -1)) : values;
    return { sequence, run: createRunId(), cell: cell?.id ?? String(cellIndex), inputs };
  });
}
