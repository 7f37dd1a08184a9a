import assert from "node:assert/strict";

/**
 * Steps through alpha-beta to its first cut, back again, and on to the end.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const room = await lab.open("26");
  const trace = await room.runTo("step_alpha_beta(");
  const picture = () => trace.output.locator("img").getAttribute("src");
  assert.match(await trace.text(), /α = −∞ and β = \+∞/);
  assert.ok(!(await trace.actions()).includes("Back"));

  for (let step = 1; step < 11; step++) await trace.click("Next");
  assert.match(await trace.text(), /Back at F with 6.*α rises to 6/s);
  const beforeTheCut = await picture();

  await trace.click("Next");
  assert.match(await trace.text(), /At F, α = 6 ≥ β = 5\. Skip 1 branch.*cut off 1/s);
  assert.notEqual(await picture(), beforeTheCut);

  await trace.click("Back");
  assert.match(await trace.text(), /cut off 0/);
  assert.equal(await picture(), beforeTheCut);

  await trace.click("To the end");
  assert.match(await trace.text(), /worth 6.*to D\..*Visited 18 of 22 nodes, cut off 4/s);
  assert.ok(!(await trace.actions()).includes("Next"));
}
