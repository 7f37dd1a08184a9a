// Work in the lab survives a reload, Stop, a failed restore, a changed cell and an upgrade.
//
//     node restoring.mjs BOOK chromium|firefox [SCENARIO...]

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readSolution, runScenarios } from "./page.mjs";

/** @typedef {import("./page.mjs").LabPage} LabPage */

const ROOM_06 = "06-the-machine-that-learns.html";

/** Plays against room 06's machine with the student's rule. @param {LabPage} lab @param {string} address */
async function trainMachine(lab, address) {
  await lab.open(address + ROOM_06);
  await lab.reachTheEnd();
  await lab.build("my_rule", readSolution("06", "my_rule"), true);
  const board = await lab.cell("let mine");
  const untrained = await lab.output(board);
  await lab.clickFirstButton(board, 7);
  const trained = await lab.output(board);
  assert.notEqual(trained, untrained);
  return { board, untrained, trained };
}

/** Replaces the stored text of `room`, as seen at the next reload. @param {LabPage} lab @param {string} room @param {unknown} value */
function storeRoom(lab, room, value) {
  return lab.page.evaluate(([room, text]) => localStorage.setItem(`matchbox-lab ${new URL(".", location.href).pathname} ${room}`, text), [room, JSON.stringify(value)]);
}

await runScenarios({
  async opensVersion1(lab, address) {
    // A download from release 0.1.0: a bet, an exercise, a changed literal, and three games.
    const { rooms } = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));
    await lab.open(`${address}index.html`);
    await storeRoom(lab, "6", rooms[6]);
    await lab.open(address + ROOM_06);
    for (const stage of ["migrated", "reloaded"]) {
      await lab.settle();
      assert.match(await lab.output(await lab.cell("room::board(&machine)")), /Won 0, lost 3\.[^]*take 3 at 6 and take 2 at 2/, stage);
      assert.match(await lab.output(await lab.cell("room::bet()")), /Your bet is placed/);
      assert.match(await lab.output('.check[data-name="my_rule"]'), /works!/);
      assert.equal(await lab.page.locator(`${await lab.cell("let machine")} input.knob`).nth(1).inputValue(), "1.5");
      await lab.page.locator("#reminder").waitFor();
      assert.equal(await lab.page.locator(".warning:visible, .stale:visible, .undo button").count(), 0);
      await lab.reload();
    }
    const { files, chosen } = JSON.parse(await lab.readStoredRoom("6"));
    assert.deepEqual({ files, chosen }, { files: rooms[6].files, chosen: rooms[6].chosen });
  },

  async keepsTrainingUnderAChangedExercise(lab, address) {
    const { board, untrained, trained } = await trainMachine(lab, address);
    const check = '.check[data-name="my_rule"]';
    await lab.page.locator('.exercise[data-name="my_rule"] fieldset input:not(:checked)').first().check();
    assert.doesNotMatch(await lab.page.innerText(check), /works!/);
    assert.match(await lab.page.innerText(check), /another piece/);

    assert.match(await lab.build("my_rule", readSolution("06", "my_rule"), false), /Not yet/);
    await lab.reload();
    assert.equal(await lab.output(board), trained);
    assert.match(await lab.page.innerText(`${board} .stale`), /It is kept/);
    await lab.build("my_rule", readSolution("06", "my_rule"), true);
    assert.equal(await lab.page.locator(".stale:visible").count(), 0);

    for (let run = 0; run < 5; run++) await lab.page.click(`${board} .run`);
    await lab.settle();
    await lab.reload();
    assert.equal(await lab.output(board), untrained);
    await lab.page.click(`${board} .undo button`);
    await lab.settle();
    assert.equal(await lab.output(board), trained);
    await lab.clickFirstButton(board);
    await lab.expectSound();
  },

  async keepsTheStoredLogWhenARestoreFails(lab, address) {
    const { board, trained } = await trainMachine(lab, address);
    const storedText = await lab.readStoredRoom("6");
    await lab.page.addInitScript(() => sessionStorage.hasNoChunks && Object.defineProperty(window, "matchboxChunks", { get: () => ({}) }));
    await lab.page.evaluate(() => (sessionStorage.hasNoChunks = true));
    await lab.page.reload();
    await lab.page.getByText("a part of the page did not load").waitFor();
    assert.equal(await lab.readStoredRoom("6"), storedText);
    await lab.page.evaluate(() => sessionStorage.clear());

    // As after a new build, in which one cell is gone and another no longer accepts its input.
    const room = JSON.parse(storedText);
    const machineCellId = await lab.page.getAttribute(await lab.cell("let machine"), "data-id");
    room.log.find((/** @type {{cell?: string}} */ { cell }) => cell === machineCellId).inputs[0] = "six";
    room.log.push({ sequence: 9999, run: "removed", cell: "removed", inputs: [] });
    await storeRoom(lab, "6", room);
    await lab.reload();
    assert.match(await lab.page.innerText("#warning"), /could not be brought back/);
    assert.equal(await lab.output(board), trained);
    assert.deepEqual(JSON.parse(await lab.readStoredRoom("6")).undoPoints[0].log, room.log);
  },

  async boundsTheLog(lab, address) {
    await lab.open(`${address}01-ten-stones.html`);
    await lab.reachTheEnd();
    const readLog = async () => JSON.parse(await lab.readStoredRoom("1")).log;
    const initialLog = await readLog();
    for (const code of ["let game", "play_many("]) {
      const cell = await lab.cell(code);
      for (let run = 0; run < 10; run++) await lab.page.click(`${cell} .run`);
    }
    await lab.settle();
    assert.ok((await readLog()).length <= 2 * initialLog.length, `${initialLog.length} events grew to ${(await readLog()).length}`);

    const overfullLog = Array.from({ length: 3100 }, (_, sequence) => ({ sequence, files: {} }));
    await storeRoom(lab, "1", { version: 1, files: {}, chosen: {}, written: {}, log: overfullLog });
    await lab.reload();
    await lab.reachTheEnd();
    assert.equal((await readLog()).length, 3000);
    assert.match(await lab.page.innerText("#warning"), /history is full/);
  },

  async stopsAndRestoresRoom33(lab, address) {
    const { page } = lab;
    await page.addInitScript(() => {
      const { put } = IDBObjectStore.prototype;
      Reflect.set(window, "checkpointWriteCount", 0);
      IDBObjectStore.prototype.put = function (...parameters) {
        Reflect.set(window, "checkpointWriteCount", Reflect.get(window, "checkpointWriteCount") + 1);
        return put.apply(this, parameters);
      };
    });
    await lab.open(`${address}33-it-teaches-itself.html`);
    const pupil = await lab.cell("pupil.watch()");
    await lab.reach(pupil);
    await page.locator(pupil).getByRole("button", { name: "Train to" }).click();
    await page.locator(`${pupil} .mbl-status`).filter({ hasText: /played ([57]\d\d|\d,\d+) games/ }).waitFor();
    await page.click("#busy button");
    await lab.settle();
    const readStatus = async () => (await lab.output(pupil)).match(/played [\d,]+ games against itself.Train to 4,000/)?.[0];
    const status = await readStatus();
    // An exam that Stop interrupted is finished after a reload. Training is not.
    await lab.reload();
    assert.ok(status);
    assert.equal(await readStatus(), status);
    const stopped = await lab.output(pupil);

    await lab.reload();
    assert.equal(await lab.output(pupil), stopped);
    assert.equal(await page.evaluate("checkpointWriteCount"), 0, "the restore trained again");

    // Without checkpoints, as on another computer, the restore is slow enough to stop.
    const storedText = await lab.readStoredRoom("33");
    await lab.open(`${address}index.html`);
    await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("matchbox-lab").onsuccess = () => resolve(0))));
    await page.goto(`${address}33-it-teaches-itself.html`);
    await page.locator("#busy", { hasText: "Bringing back" }).getByRole("button").click();
    await page.getByText("Nothing is lost").waitFor();
    assert.equal(await lab.readStoredRoom("33"), storedText);
    await page.getByRole("button", { name: "Try again" }).click();
    await page.waitForSelector("body[data-ready]");
    await lab.settle();
    assert.equal(await lab.output(pupil), stopped);
    assert.notEqual(await page.evaluate("checkpointWriteCount"), 0);

    // labcore/tests/networks/claims.rs expects the same figures natively.
    await lab.click(pupil, "Train to 4,000 games");
    await page.locator(pupil).getByRole("button", { name: "Train to 8,000 games" }).waitFor();
    await lab.settle();
    const trained = await lab.output(pupil);
    assert.match(trained, /After 2,000 games it won 51% against the stronger search/);
    assert.match(trained, /against 500 rounds goes from 6% to 58%/);
  },

  async showsRoom13sMachineInRoom14(lab, address) {
    const readRoom14 = async () => {
      await lab.open(`${address}14-can-you-beat-it.html`);
      const cell = await lab.cell("saved_machine");
      await lab.reach(cell);
      return lab.output(cell);
    };
    assert.match(await readRoom14(), /has not saved/);
    await lab.open(`${address}13-boxes-learn-hexapawn.html`);
    await lab.reachTheEnd();
    assert.match(await readRoom14(), /your machine from room 13, with 200 games/);
    await lab.open(`${address}13-boxes-learn-hexapawn.html`);
    await lab.setLiteral(await lab.cell("let mut champion"), "150");
    await lab.settle();
    assert.match(await readRoom14(), /with 150 games/);
  },
});
