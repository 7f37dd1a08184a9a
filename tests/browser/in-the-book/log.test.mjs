// Tests `src/lab/log.js` without a browser, against a model of a room.
//
//     node --test log.test.mjs

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";

/** @typedef {{sequence: number, run: string, cell?: string, inputs?: string[], isStateful?: boolean, request?: {kind: string}}} LogEvent */

const source = readFileSync(new URL("../../../src/lab/log.js", import.meta.url), "utf8");
const NEEDS = { game: [], rule: [], machine: ["game", "rule"], board: ["machine"], train: ["machine"], table: ["game", "rule"] };
const analyzer = runInThisContext(`${source}; createLogAnalyzer`)(new Map(Object.entries(NEEDS)));

class Session {
  /** @type {LogEvent[]} */
  log = [];
  sequence = 0;

  constructor() {
    for (const cell of Object.keys(NEEDS)) this.run(cell);
  }

  /** @param {string} cell */
  run(cell, input = "0") {
    this.log = [...this.log, { sequence: ++this.sequence, run: `r${this.sequence}`, cell, inputs: [input], isStateful: cell === "machine" }];
  }

  /** @param {string} cell */
  click(cell) {
    const run = this.log.findLast((event) => event.cell === cell)?.run ?? "";
    this.log = [...this.log, { sequence: ++this.sequence, run, request: { kind: "click" } }];
  }
}

/** Replays `log`, and returns what each cell's latest run shows. `board` and `train` change the machine. @param {LogEvent[]} log */
function replay(log) {
  /** @type {Record<string, string[]>} */
  const valueByCell = {};
  /** @type {Record<string, string[]>} */
  const valueByRun = {};
  for (const { cell, run, inputs = [], sequence } of log) {
    if (cell === undefined) valueByRun[run].push(`click ${sequence}`);
    else if (cell === "board" || cell === "train") (valueByCell[cell] = valueByRun[run] = valueByCell.machine).push(`${cell} ${inputs}`);
    else valueByCell[cell] = valueByRun[run] = [...inputs, ...Reflect.get(NEEDS, cell).map((/** @type {string} */ need) => valueByCell[need][0])];
  }
  return valueByCell;
}

test("compacting after every run does not change what any cell shows", () => {
  let droppedCount = 0;
  for (let seed = 1; seed <= 200; seed++) {
    let state = seed;
    const random = (/** @type {number} */ bound) => (state = (state * 48271) % 2147483647) % bound;
    const [full, compacted] = [new Session(), new Session()];
    for (let step = 0; step < 60; step++) {
      const [cell, input, isClick] = [Object.keys(NEEDS)[random(6)], String(random(3)), random(3) === 0];
      for (const session of [full, compacted]) {
        if (isClick) session.click(cell === "table" ? cell : "board");
        else session.run(cell, input);
      }
      compacted.log = analyzer.compact(compacted.log);
      assert.deepEqual(replay(compacted.log), replay(full.log), `seed ${seed}, step ${step}`);
    }
    droppedCount += full.log.length - compacted.log.length;
  }
  assert.ok(droppedCount > 200 * 30, `only ${droppedCount} events were dropped`);
});

test("300 runs leave a log as short as one run does", () => {
  const session = new Session();
  for (let index = 0; index < 50; index++) for (const cell of Object.keys(NEEDS)) session.run(cell, String(index));
  assert.equal(analyzer.compact(session.log).length, 6);
});

test("a cell is stale only while something that it uses differs", () => {
  const session = new Session();
  const getStaleCells = () => Object.keys(NEEDS).filter(analyzer.inspect(session.log).isStale);
  session.run("rule", "1");
  assert.deepEqual(getStaleCells(), ["machine", "board", "train", "table"]);
  session.run("rule", "0");
  assert.deepEqual(getStaleCells(), []);
  session.run("machine");
  assert.deepEqual(getStaleCells(), ["board", "train"]);
});

test("undo brings back a machine, and keeps what was done elsewhere since", () => {
  const session = new Session();
  session.click("board");
  const point = { log: session.log, cell: "machine" };
  assert.equal(analyzer.inspect(session.log).countWork("machine"), 1);
  for (const cell of ["machine", "board", "train"]) session.run(cell);
  session.click("table");
  const state = replay(analyzer.applyUndoPoint(analyzer.compact(session.log), point));
  assert.deepEqual([state.machine, state.table], [replay(point.log).machine, replay(session.log).table]);
});

test("the undo point with the most work outlasts any number of later ones", () => {
  const session = new Session();
  /** @type {{time: number}[]} */
  let points = [];
  for (let time = 0; time < 10; time++) {
    for (let click = 0; click < (time === 0 ? 20 : 1); click++) session.click("board");
    points = analyzer.addUndoPoint(points, { log: session.log, cell: "machine", time });
    for (const cell of ["machine", "board"]) session.run(cell);
  }
  assert.deepEqual(points.map(({ time }) => time), [0, 8, 9]);
});
