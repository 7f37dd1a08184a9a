import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

const NOTEBOOKS = new URL("../../../notebooks/", import.meta.url);

/**
 * On a small laptop's screen, by mouse and by keys. One kernel shows the views of every room.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const { page } = lab;
  await page.setViewportSize({ width: 1280, height: 800 });
  try {
    const room = await lab.open("01");
    await room.runTo("room::open()");
    const cell = room.cell("play(&game, Chance)");
    await keysStayInASlider(room, cell);
    await aDoubleClickIsOneMove(cell);
    await everyViewFits(room, cell);

    await page.setViewportSize({ width: 820, height: 800 });
    await cell.try("labcore::rooms::room22::spreadsheet()");
    const scale = await cell.output.locator("img").evaluate((image) => image.clientWidth / 840);
    assert.ok(scale * 16 >= 12, `the sheet's numbers are ${scale * 16} pixels high`);
  } finally {
    await page.setViewportSize({ width: 1280, height: 1000 });
  }
}

/**
 * @param {import("../lib/room.mjs").Room} room
 * @param {import("../lib/cell.mjs").Cell} cell
 */
async function keysStayInASlider({ page }, cell) {
  await cell.try("labcore::rooms::room19::copier()");
  await cell.ready();
  const slider = cell.output.locator("input");
  const before = Number(await slider.inputValue());
  await slider.focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowDown", "x"]) await page.keyboard.press(key);
  await cell.ready();
  assert.equal(Number(await slider.inputValue()), before - 3);
  assert.ok(await slider.evaluate((input) => input === document.activeElement && input.checkVisibility()));
}

/** @param {import("../lib/cell.mjs").Cell} cell */
async function aDoubleClickIsOneMove(cell) {
  await cell.try("labcore::rooms::room21::table()");
  await cell.click("Draw a marble");
  await cell.click(/A blue marble/.test(await cell.text()) ? "Take 1" : "Take 2", { clickCount: 2 });
  assert.match(await cell.text(), /Make your own move/);
}

/**
 * Each view, with its buttons and what they change, is no taller than the notebook's window.
 * @param {import("../lib/room.mjs").Room} room
 * @param {import("../lib/cell.mjs").Cell} cell
 */
async function everyViewFits({ page }, cell) {
  const window = await page.locator(".jp-Notebook:visible").evaluate((notebook) => notebook.clientHeight);
  const calls = new Set(['labcore::rooms::room08::table(&[(1.005, 0.125); 12])']);
  for (const name of readdirSync(NOTEBOOKS).filter((name) => name.endsWith(".ipynb"))) {
    for (const { source } of JSON.parse(readFileSync(new URL(name, NOTEBOOKS), "utf8")).cells) {
      const call = source.join("").match(/^room::(?!bet|open)(\w+\(\d?\))$/)?.[1];
      if (call) calls.add(`labcore::rooms::room${name.slice(0, 2)}::${call}`);
    }
  }
  assert.ok(calls.size > 40);
  const faults = [];
  for (const call of calls) {
    await cell.try(call);
    await cell.ready();
    const { height, scrolls } = await cell.output.evaluate((output) => ({
      height: output.querySelector(".mbl-live :is(button, input)") ? (output.querySelector(".mbl-view")?.clientHeight ?? 0) : 0,
      scrolls: [...output.querySelectorAll(".mbl-wide")].some((it) => it.scrollWidth > it.clientWidth),
    }));
    if (height > window || scrolls) faults.push(`${call}: ${scrolls ? "scrolls sideways" : `${height} > ${window}`}`);
  }
  assert.deepEqual(faults, []);
}
