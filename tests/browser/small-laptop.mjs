// Five rooms are opened on a computer that has room for two kernels. Start the lab with `--awake 2`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { until } from "./lib/until.mjs";

const WAIT_FOR_A_FILE = `println!("Off we go");
while !std::path::Path::new("go.ipynb").exists() { std::thread::sleep(std::time::Duration::from_millis(50)); }
"all done"`;

/** @param {import("./lib/lab.mjs").Lab} lab */
export default async function (lab) {
  if (process.platform !== "linux") return console.log("Skipped: this looks for processes as Linux lists them.");
  /** @param {import("./lib/room.mjs").Room} room */
  const processOf = async (room) => `/proc/${(await room.cell("room::bet()").try("std::process::id()")).trim()}`;
  /** @param {string} process */
  const rests = (process) => until(async () => !existsSync(process), () => `${process} is still running.`);

  const first = await lab.open("01");
  const board = await first.runTo("play(&game, Chance)");
  const firsts = await processOf(first);
  const second = await lab.openFromList("02");
  await second.cell("room::open()").try("let mine = 41;");
  const seconds = await processOf(second);

  // A click on a board counts as use, although Jupyter never hears of it.
  await first.show();
  await board.click("Take 1");
  const asLeft = await board.text();
  const third = await lab.openFromList("03");
  await rests(seconds);
  assert.ok(existsSync(firsts));

  // A cell at work is never cut off.
  const slow = third.cell("room::open()");
  await slow.put(WAIT_FOR_A_FILE);
  await slow.start();
  await slow.waitForText(/Off we go/);
  for (const number of ["04", "05"]) await (await lab.openFromList(number)).cell("room::open()").run();
  await rests(firsts);
  await lab.write("notebooks/go.ipynb", { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });
  await third.show();
  await slow.waitForText(/all done/);

  // A cell wakes a room, and so does a click.
  await second.show();
  assert.equal(Number(await second.cell("room::bet()").try("mine + 1")), 42);
  await first.show();
  await board.waitForState("gone");
  await board.output.locator("img").click();
  await board.waitForState("ready");
  assert.equal(await board.text(), asLeft);
}
