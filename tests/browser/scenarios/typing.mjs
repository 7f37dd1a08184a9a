import assert from "node:assert/strict";

const STRAY = "x dd y m r 1 a b z v M A B";

/**
 * An answer is written, and a sentence is typed with no cursor anywhere.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const { page } = lab;
  // A notebook from the first release has no cell locked.
  let room = await lab.open("03");
  const unlocked = await lab.read(room.path);
  for (const { metadata } of unlocked.cells) Object.assign(metadata, { deletable: undefined, editable: undefined });
  await lab.write(room.path, unlocked);
  await writeAndStray(lab, await lab.open("03"), 2);
  await lab.reset();
  room = await lab.open("04");
  await writeAndStray(lab, room, 1);

  await page.getByRole("link", { name: "Rust, if you know Python" }).click();
  await page.locator(".jp-MarkdownViewer td", { hasText: "counters.len()" }).waitFor();
}

/**
 * @param {import("../lib/lab.mjs").Lab} lab
 * @param {import("../lib/room.mjs").Room} room
 * @param {number} clicks on the answer's cell
 */
async function writeAndStray(lab, room, clicks) {
  const { keyboard } = room.page;
  /** @returns {Promise<{ cell_type: string, source: string, metadata: { tags?: string[] } }[]>} */
  const saved = async () => (await lab.read(room.path)).cells;
  const expected = await saved();
  const place = expected.findIndex((cell) => cell.metadata.tags?.includes("answer"));
  const answer = room.cell(place + 1);

  await answer.clickText(clicks);
  await keyboard.type("Extra counters make a drawer likelier.");
  await keyboard.press("Shift+Enter");
  await answer.clickText(2);
  await keyboard.type(" Exactly.");
  await keyboard.press("Shift+Enter");
  expected[place].source = "Extra counters make a drawer likelier. Exactly.";

  for (const cell of [room.cell(1), room.cell("room::bet()")]) {
    await cell.select();
    await keyboard.type(STRAY);
    await keyboard.press("Control+Backspace");
  }
  await room.save();
  /** @param {{ cell_type: string, source: string }} cell */
  const said = (cell) => [cell.cell_type, cell.source];
  assert.deepEqual((await saved()).map(said), expected.map(said));
}
