import assert from "node:assert/strict";

/** @param {import("../lib/lab.mjs").Lab} lab */
export default async function (lab) {
  const room = await lab.open("01");
  const board = await room.runTo("play(&game, Chance)");
  for (let turn = 0; turn < 5 && (await board.actions()).includes("Take 1"); turn++) {
    await board.click("Take 1");
  }
  assert.match(await board.text(), /You win|Chance wins/);
  assert.deepEqual(await board.actions(), ["New game"]);

  assert.match(await (await room.runTo("check:my_strategy")).text(), /waiting for you/);
  const answer = "fn my_strategy(game: &Stones) -> u32 { if game.left() <= 3 { game.left() } else { 2 } }";
  await room.cell("my_strategy").put(answer);
  await room.cell("my_strategy").run();
  await room.cell("check:my_strategy").run();
  assert.match(await room.cell("check:my_strategy").text(), /works!/);

  // Only the function just typed takes 2, 2 and then all 3.
  const mine = await room.runTo("play(&game, my_strategy)");
  await mine.click("Take 1");
  assert.match(await mine.text(), /my_strategy: Take 2[^]*7 stones/);
  await mine.click("Pick up 1");
  assert.match(await mine.text(), /my_strategy: Take 2[^]*4 stones/);
  await mine.click("Take 1");
  assert.match(await mine.text(), /my_strategy: Take 3\. my_strategy wins/);

  await room.shutDownKernel();
  await mine.output.scrollIntoViewIfNeeded();
  await mine.waitForState("gone");
  assert.match(await mine.text(), /only a picture just now[^]*after Restart[^]*begin again/);
}
