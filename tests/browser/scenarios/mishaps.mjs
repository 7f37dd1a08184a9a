import assert from "node:assert/strict";

/**
 * What goes wrong in every lesson, and how the student carries on. `tests/relay` has the details.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  let room = await lab.open("06");
  let board = await room.runTo("room::board(");
  for (let game = 0; game < 2; game++) {
    while (!/You win|wins/.test(await board.text())) await board.click("Take 1");
    await board.click("New game");
  }
  await board.click("Take 1");
  const asLeft = await board.text();
  const weights = "(machine.games(), machine.chances(&Stones::new(6)))";
  const known = await room.cell("two_wins").try(weights);
  assert.match(known, /^\([23],/);

  const loop = room.cell("fn usual");
  await loop.put('let mut pile = 10; while pile > 0 { println!("{pile}"); }');
  await loop.start();
  await loop.waitForText(/the rest is left out/);
  await room.stop();
  await loop.finish({ mayFail: true });
  assert.match(await loop.text(), /You stopped this cell/);
  assert.equal(await room.cell("two_wins").try(weights), known);

  await room.cell("after_games").solve();
  await room.cell("after_games").run();
  await room.cell("check:after_games").run();
  assert.match(await room.cell("check:after_games").text(), /works!/);
  await room.cell("after_games").try("fn after_games(wins: u32) -> f64 { len(wins) }", { mayFail: true });
  await room.cell("check:after_games").run();
  assert.match(await room.cell("check:after_games").text(), /does not compile[^]*Hint 1/);

  // The next day, with no cell run.
  await room.save();
  room = await lab.open("06");
  board = room.cell("room::board(");
  await board.waitForState("ready");
  assert.equal(await board.text(), asLeft);
  const scratch = room.cell(weights);
  await scratch.run();
  assert.equal(await scratch.text(), known);

  await room.restart();
  await scratch.run({ mayFail: true });
  assert.match(await scratch.text(), /cannot find value `machine`/);
}
