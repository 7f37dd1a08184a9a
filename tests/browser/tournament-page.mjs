// Replays a game on a tournament's page. tests/marking/tournament.rs writes the page.
//
//     node tournament-page.mjs PAGE

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./lib/browser.mjs";

const browser = await launchBrowser("chromium");
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(pathToFileURL(process.argv[2]).href);
  /** @type {{players: {id: number, name: string}[], games: {x: number, o: number, moves: string, winner: number | null, isForfeit: boolean, stones: {pile: number} | null}[]}} */
  const { players, games } = JSON.parse((await page.locator("#results").textContent()) ?? "");
  const isBetweenLeaders = (/** @type {{x: number, o: number}} */ { x, o }) =>
    players.slice(0, 2).every(({ id }) => id === x || id === o);
  const game = games.filter(isBetweenLeaders)[0];
  const countPlayedStones = () => page.locator("#board .stone:is(.x, .o)").count();
  const readStatus = () => page.locator("#status").innerText();

  assert.equal(await page.locator("#board .stone").count(), game.stones?.pile ?? 42);
  assert.equal(await countPlayedStones(), game.stones ? 0 : 2);
  await page.keyboard.press("ArrowRight");
  assert.equal(await countPlayedStones(), game.stones ? Number(game.moves[0]) : 3);
  assert.match(await readStatus(), game.stones ? /^Move 1: .* takes \d, and leaves \d+\.$/ : /^Move 3: .* plays column \d\.$/);
  await page.keyboard.press("ArrowRight");
  const directory = process.env.MATCHBOX_LAB_SHOTS;
  if (directory) await page.screenshot({ path: join(directory, `tournament-${game.stones ? "stones" : "connect-four"}.png`) });

  await page.click("#end");
  assert.equal(await countPlayedStones(), game.stones?.pile ?? game.moves.length);
  const winner = players.find(({ id }) => id === game.winner);
  assert.equal(await readStatus(), winner ? `${winner.name} wins.` : "A draw.");

  const forfeit = games.filter(({ isForfeit }) => isForfeit)[0];
  await page.click(`[data-pair="${forfeit.x} ${forfeit.o}"]`);
  await page.click("#end");
  assert.match(await readStatus(), / wins by default\.$/);
} finally {
  await browser.close();
}
