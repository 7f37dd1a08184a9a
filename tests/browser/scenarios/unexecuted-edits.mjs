import assert from "node:assert/strict";

const ANSWER = "fn stones_left(pile: u32, mine: u32, yours: u32) -> u32 { pile - mine - yours }";
const BROKEN = ANSWER.replace("- yours", "- yuors");

/**
 * A passed answer is edited and not run. Neither its old tick nor a new one is shown.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const room = await lab.open("00");
  await room.runTo("room::open()");
  await breakAndMend(room);
  // A reloaded page has a new connection to the kernel.
  await room.reload();
  await breakAndMend(room);
}

/** @param {import("../lib/room.mjs").Room} room */
async function breakAndMend(room) {
  const [answer, check] = [room.cell("stones_left"), room.cell("check:stones_left")];
  const tick = check.output.locator(".mbl-good");
  await answer.try(`${ANSWER} // Mine`);
  await check.run();
  await tick.waitFor({ state: "visible" });

  await answer.put(BROKEN);
  await tick.waitFor({ state: "hidden" });
  await check.run();
  assert.match(await check.text(), /stones_left is not as it was when it last ran/);
  assert.equal(await tick.count(), 0);

  // The kernel still has the answer, so undoing the edit is enough.
  await answer.put(`${ANSWER} // Mine`);
  await check.run();
  assert.match(await check.text(), /works!/);
}
