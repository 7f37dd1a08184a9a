import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../lib/until.mjs";

/** @typedef {import("../lib/cell.mjs").Cell} Cell */
/** @typedef {import("../lib/room.mjs").Room} Room */

/**
 * Boards, as they are really treated. The parts share one kernel.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const room = await lab.open("01");
  await room.runTo("room::open()");
  const [first, second] = [room.cell("room::bet()"), room.cell("play(&game, Chance)")];
  await first.try("fn one(_: &Stones) -> u32 { 1 } let board = play(&Stones::new(10), one); board.clone()");
  await second.try("game_tree(&Stones::new(4))");

  await doubleClicks(first, second);
  await keyboardAndFinishedGame(room, first);
  await staleClick(room, first, second);
  await foldedAway(first);
  await networkDown(room, first);
  await badRequests(first);
  await reloaded(room, first);
  await kernelShutDown(room, first);
  await portTakenOver(room, first);
}

/**
 * @param {Cell} board
 * @param {Cell} tree
 */
async function doubleClicks(board, tree) {
  await board.click("Take 1", { clickCount: 2 });
  assert.match(await board.text(), /Your turn[^]*\b8 stones/);
  await tree.click("Start", { clickCount: 2 });
  assert.match(await tree.text(), /4 nodes shown/);
  await tree.click("Minimax values", { clickCount: 2 });
  assert.equal(await tree.button("Minimax values").getAttribute("aria-pressed"), "true");
}

/**
 * @param {Room} room
 * @param {Cell} board
 */
async function keyboardAndFinishedGame({ page }, board) {
  const focus = () => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  await board.button("Take 2").focus();
  for (const [shown, focused] of [["5 stones", "Take 2"], ["2 stones", "Take 2"], ["You win", "New game"]]) {
    await page.keyboard.press("Enter");
    await board.ready();
    assert.match(await board.text(), new RegExp(shown));
    assert.equal(await focus(), focused);
  }

  const finished = await board.text();
  await board.output.locator("img").click();
  await board.output.getByText("Take 1", { exact: true }).click({ force: true });
  await board.ready();
  assert.equal(await board.text(), finished);
  await board.click("New game");
  assert.match(await board.text(), /Won 1, lost 0[^]*10 stones/);
}

/**
 * Code makes a move, and a click that was aimed at the old picture arrives after it.
 * @param {Room} room
 * @param {Cell} board
 * @param {Cell} code
 */
async function staleClick({ page }, board, code) {
  /** @type {(() => Promise<void>)[]} */
  const heldBack = [];
  const listener = await listenerOf(board);
  await page.route(listener, (route) => void heldBack.push(() => route.continue()));
  // The click then waits its turn behind a question whose answer is the new picture.
  await page.waitForRequest(listener);
  await board.click("Take 3", { wait: false });
  await code.try("board.play(1)");
  await page.route(listener, (route) => route.continue());
  for (const letGo of heldBack) await letGo();
  await board.ready();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  assert.match(await board.text(), /Your turn[^]*\b8 stones/);
}

/** @param {Cell} board */
async function foldedAway(board) {
  await board.fold();
  // Long enough for the view to notice that it has left the page.
  await sleep(5000);
  await board.fold();
  await board.click("Take 1");
  assert.match(await board.text(), /\b6 stones/);
}

/**
 * @param {Room} room
 * @param {Cell} board
 */
async function networkDown({ page }, board) {
  await page.route(await listenerOf(board), (route) => route.abort());
  await board.waitForState("gone");
  await page.unrouteAll();
  await board.waitForState("ready");
  assert.doesNotMatch(await board.text(), /only a picture/);
}

/**
 * The listener in a real kernel refuses each, and goes on serving.
 * @param {Cell} board
 */
async function badRequests(board) {
  const { port, token } = await board.output.locator(".mbl-live").evaluate((view) => ({ ...view.dataset }));
  /** @param {{ host?: string, [key: string]: unknown }} changes */
  const post = ({ host = "127.0.0.1", ...changes }) => {
    const body = JSON.stringify({ token, request: { kind: "look" }, ...changes });
    return `POST / HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  };
  /** @param {string} request */
  async function statusOf(request) {
    const socket = connect(Number(port), "127.0.0.1");
    socket.write(request);
    const [response] = await once(socket, "data");
    socket.destroy();
    return Number(String(response).split(" ")[1]);
  }
  const bad = [post({ token: "0" }), post({ host: "school.example" }), post({ more: "a".repeat(99_000) })];
  assert.deepEqual(await Promise.all([...bad, post({}).slice(0, -1)].map(statusOf)), [403, 421, 413, 408]);
  assert.equal(await statusOf(post({})), 200);
}

/**
 * @param {Room} room
 * @param {Cell} board
 */
async function reloaded(room, board) {
  await room.reload();
  // The file holds the picture of 10 stones, from when the cell was run.
  await board.waitForText(/\b6 stones/);
  await board.click("Take 1");
  assert.match(await board.text(), /\b4 stones/);
}

/**
 * @param {Room} room
 * @param {Cell} board
 */
async function kernelShutDown(room, board) {
  await room.shutDownKernel();
  await board.output.locator('[data-action="move-1"]').click({ force: true });
  await board.waitForState("gone");
  assert.match(await board.text(), /only a picture[^]*coming back[^]*\b4 stones/);
}

/**
 * Another program now answers where the kernel did. What it says must not get into the page.
 * @param {Room} room
 * @param {Cell} board
 */
async function portTakenOver({ page }, board) {
  const reply = { html: "An impostor", version: 0, pause: null, skippable: false };
  let asked = 0;
  await page.route(await listenerOf(board), (route) => {
    asked += 1;
    return route.fulfill({ json: { proof: "0", reply }, headers: { "Access-Control-Allow-Origin": "*" } });
  });
  // A view asks one thing at a time, so by the second question it has judged the first answer.
  const askAgain = () => board.output.locator("img").click().then(() => asked >= 2);
  await until(askAgain, () => "The board never asked.");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  assert.match(await board.text(), /only a picture[^]*\b4 stones/);
}

/** @param {Cell} board */
async function listenerOf(board) {
  return `http://127.0.0.1:${await board.output.locator(".mbl-live").getAttribute("data-port")}/`;
}
