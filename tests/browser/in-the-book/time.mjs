// Times the lab in Chromium, on a slow line and a slow processor. The benchmark runs this.
//
//     node time.mjs BOOK [NATIVE_SECONDS]
//
// NATIVE_SECONDS is what one native core takes to train room 33's pupil for 4,000 games.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../lib/browser.mjs";
import { LabPage, serve } from "./page.mjs";

/** @param {number[]} numbers */
const median = (numbers) => Math.round(numbers.sort((one, other) => one - other)[numbers.length >> 1] * 10) / 10;

const [host, browser] = await Promise.all([serve(process.argv[2]), launchBrowser("chromium")]);
for (const name of ["index.html", "00-start.html", "27-connect-four.html"]) {
  /** @type {number[][]} */
  const [times, sizes, clicks] = [[], [], []];
  for (let run = 0; run < 5; run++) {
    const visitor = await browser.newContext({ viewport: { width: 1280, height: 1000 } });
    const lab = new LabPage(await visitor.newPage());
    const devtools = await visitor.newCDPSession(lab.page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", { offline: false, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8, latency: 40 });
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await lab.page.addInitScript(() => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector('.mbl-live[data-state="ready"] img')) return;
        watcher.disconnect();
        const loaded = performance.getEntries().reduce((sum, entry) => sum + (Reflect.get(entry, "transferSize") ?? 0), 0);
        Reflect.set(window, "firstBoard", [performance.now(), loaded / 1000]);
      });
      watcher.observe(document, { subtree: true, attributes: true });
    });
    await lab.open(host.address + name);
    const [time, size] = /** @type {number[]} */ (await (await lab.page.waitForFunction("window.firstBoard")).jsonValue());
    times.push(time);
    sizes.push(size);

    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    for (let click = 0; click < 5; click++) {
      await lab.settle();
      clicks.push(await lab.page.$eval(".mbl-live:has(img)", (board) => new Promise((resolve) => {
        const start = performance.now();
        new MutationObserver(() => resolve((board.getBoundingClientRect(), performance.now() - start))).observe(board.children[0], { subtree: true, attributes: true, childList: true, characterData: true });
        /** @type {HTMLElement} */ (board.querySelector("button:enabled")).click();
      })));
    }
    await visitor.close();
  }
  console.log(`${name}: first board ${median(times)} ms, after ${median(sizes)} kB; a click ${median(clicks)} ms`);
}

/** @param {string} directory */
function measureMegabytes(directory) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return (files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / 1e6).toFixed(2);
}
console.log(`size: the lab ${measureMegabytes(join(process.argv[2], "lab"))} MB, with the book ${measureMegabytes(process.argv[2])} MB`);

/** The median of five reloads, from the start of navigation until `text` is in a view that answers. @param {LabPage} lab @param {string} text */
async function timeRestore(lab, text) {
  const times = [];
  for (let run = 0; run < 5; run++) {
    await lab.page.reload();
    const isRestored = (/** @type {string} */ text) => [...document.querySelectorAll('[data-ready] .mbl-live[data-state="ready"]')].some((view) => view.textContent.includes(text)) && performance.now();
    times.push(Number(await (await lab.page.waitForFunction(isRestored, text)).jsonValue()));
  }
  return median(times);
}

const lab = new LabPage(await browser.newPage());
await lab.open(`${host.address}33-it-teaches-itself.html`);
const pupil = await lab.cell("pupil.watch()");
await lab.reach(pupil);
// Only the steps that add games are timed. The others are exams.
await lab.page.evaluate(() => {
  const views = Reflect.get(window, "matchboxLab");
  const { ask } = views;
  let previousCount = "0";
  views.trainingSeconds = 0;
  views.ask = async (/** @type {string} */ view, /** @type {{kind: string}} */ request) => {
    const start = performance.now();
    const reply = await ask(view, request);
    const gameCount = reply.html.match(/played <strong>([\d,]+)/)?.[1] ?? previousCount;
    if (gameCount !== previousCount) views.trainingSeconds += (performance.now() - start) / 1000;
    previousCount = gameCount;
    return reply;
  };
});
lab.page.setDefaultTimeout(900_000);
await lab.click(pupil, "Train to 4,000 games");
const trainingSeconds = await lab.page.evaluate(() => Reflect.get(window, "matchboxLab").trainingSeconds);
const nativeSeconds = Number(process.argv[3]);
const comparison = nativeSeconds ? `, ${(trainingSeconds / nativeSeconds).toFixed(2)} times one native core's ${nativeSeconds.toFixed(1)} s` : "";
console.log(`room 33: 4,000 games in ${trainingSeconds.toFixed(1)} s${comparison}; restored in ${await timeRestore(lab, "4,000 games")} ms`);

await lab.open(`${host.address}01-ten-stones.html`);
const match = await lab.cell("play_many(");
await lab.reach(match);
for (const [runCount, newRunCount] of [[30, 30], [300, 270]]) {
  for (let run = 0; run < newRunCount; run++) await lab.page.click(`${match} .run`);
  await lab.settle();
  console.log(`room 01 after ${runCount} cell runs: restored in ${await timeRestore(lab, "Take 1")} ms`);
}
await browser.close();
host.close();
