import assert from "node:assert/strict";

/**
 * Five rooms are open at once. Their cells are built side by side, and each keeps its own game.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const rooms = [await lab.open("01")];
  for (const number of ["02", "03", "04", "05"]) rooms.push(await lab.openBeside(number));
  const cells = rooms.map((room) => room.cell("room::open()"));
  for (const [place, cell] of cells.entries()) {
    await cell.put(`${cell.source};\nlet board = play(&Stones::new(${10 + place}), |_: &Stones| 1); board.clone()`);
  }
  for (const cell of cells) await cell.start();
  for (const cell of cells) await cell.finish();
  for (const cell of cells) await cell.click("Take 2");
  for (const cell of cells) await cell.put("board.position().left()");
  for (const cell of cells) await cell.start();
  for (const [place, cell] of cells.entries()) {
    await cell.finish();
    assert.equal(Number(await cell.text()), 7 + place);
  }
}
