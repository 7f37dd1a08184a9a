import assert from "node:assert/strict";
import { until } from "../lib/until.mjs";
import { usageOf } from "../lib/usage.mjs";

/** `MATCHBOX_LAB_RUNS=200` makes a measurement of this test. */
const RUNS = Number(process.env.MATCHBOX_LAB_RUNS ?? 10);

/**
 * A board's cell is run again and again, and the page reloaded. The boards that were replaced let
 * go of their threads and ports, and those still on the page go on working, even out of sight.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  if (process.platform !== "linux") return console.log("Skipped: this counts threads as Linux does.");
  const room = await lab.open("01");
  await room.runTo("room::open()");
  const farBelow = room.cell("room::exact_chance()");
  const id = (await farBelow.try("std::process::id()")).trim();
  const bare = usageOf(id);
  await farBelow.try("play(&Stones::new(10), |_: &Stones| 1)");
  await farBelow.click("Take 1");
  const board = room.cell("play(&game, Chance)");
  await board.run();
  await board.ready();

  const before = usageOf(id);
  for (let run = 0; run < RUNS; run++) await board.run();
  assert.ok(before.threads > bare.threads && before.sockets > bare.sockets);
  await room.cell(1).select();
  await room.reload();

  // Two boards are left, each with two threads and a port.
  const isBack = () => usageOf(id).threads <= bare.threads + 4 && usageOf(id).sockets <= bare.sockets + 2;
  await until(isBack, () => `Still held: ${JSON.stringify(usageOf(id))}`);
  const after = usageOf(id);
  console.table({ before, [`after ${RUNS} runs`]: after });
  // evcxr never unloads a cell's code, so a little stays behind for each run.
  assert.ok(after.ownMegabytes < before.ownMegabytes + 5 + 0.25 * RUNS);

  await farBelow.waitForText(/\b8 stones/);
  await farBelow.click("Take 1");
  assert.match(await farBelow.text(), /\b6 stones/);
  await board.click("Take 1");
  assert.match(await board.text(), /Chance: Take/);
}
