// Checks a solved room's page against tests/notebooks/claims.json, as the notebook tests check the kernel.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {{click?: string, minimize?: string, maximize?: string}} Action
 * @typedef {{says: string, cell: string, actions?: Action[], shows: string[]}} Claim
 */

const ROOT = join(import.meta.dirname, "../../..");
/** @type {Record<string, Claim[]>} */
const CLAIMS_BY_ROOM = JSON.parse(readFileSync(join(ROOT, "tests/notebooks/claims.json"), "utf8"));

/** Must agree with `normalize_text` in tests/notebooks/claim.rs. @param {string} text */
function normalizeText(text) {
  const words = text.replace(/[*`]/g, "").split(/[|\s]+/).filter(Boolean);
  return ` ${words.map((word) => word.replace(/[.,:;]+$/, "")).join(" ")} `;
}

/** @param {import("./page.mjs").LabPage} lab @param {string} cellSelector @param {Action} action */
async function applyAction(lab, cellSelector, { click, minimize, maximize }) {
  if (click) return lab.click(cellSelector, click);
  await lab.page.locator(`${cellSelector} .mbl-slider`, { hasText: minimize ?? maximize }).locator("input").press(minimize ? "Home" : "End");
  await lab.settle();
}

/**
 * Fails unless each claim of `room` holds on its page. Every exercise must be solved, and no view clicked yet.
 * @param {import("./page.mjs").LabPage} lab @param {string} room
 */
export async function verifyClaims(lab, room) {
  const [notebookPath] = globSync(`notebooks/${room}-*.ipynb`, { cwd: ROOT });
  /** @type {{cell_type: string, source: string | string[]}[]} */
  const cells = JSON.parse(readFileSync(join(ROOT, notebookPath), "utf8")).cells;
  const mismatches = [];
  for (const { says, cell: code, actions = [], shows } of CLAIMS_BY_ROOM[room] ?? []) {
    const index = cells.findIndex((cell) => cell.cell_type === "code" && [cell.source].flat().join("").includes(code));
    assert.ok(index >= 0, `claims.json names ${JSON.stringify(code)}, which is in no cell`);
    const cellSelector = `[data-cell="${index}"]`;
    for (const action of actions) await applyAction(lab, cellSelector, action);
    const actual = normalizeText(await lab.page.$eval(`${cellSelector} .output`, (/** @type {HTMLElement} */ output) =>
      [output.innerText, ...[...output.querySelectorAll("img")].map((image) => image.alt)].join(" ")));
    const missing = shows.filter((excerpt) => !actual.includes(normalizeText(excerpt)));
    if (missing.length > 0) mismatches.push(`the claim ${JSON.stringify(says)} expects ${JSON.stringify(missing)} in:\n${actual}`);
  }
  assert.ok(mismatches.length === 0, mismatches.join("\n"));
}
