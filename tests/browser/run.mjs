// Plays scenarios against a running lab: the files named, or else all of scenarios/.
//
//     MATCHBOX_LAB_URL=<the address that the command printed> node run.mjs [--firefox] [FILE...]
//
// Firefox's driver sends a double click as two single ones, so careless-clicks and hands-and-eyes fail there.
//
// hub.mjs starts a server of its own, and so also wants MATCHBOX_LAB_HOME and MATCHBOX_LAB_COURSE,
// the course folder.

import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launchBrowser } from "./lib/browser.mjs";
import { Lab } from "./lib/lab.mjs";

const { values: options, positionals: named } = parseArgs({
  options: { "leave-a-kernel-running": { type: "boolean" }, firefox: { type: "boolean" } },
  allowPositionals: true,
});

function allScenarios() {
  const folder = join(import.meta.dirname, "scenarios");
  const names = readdirSync(folder).filter((name) => name.endsWith(".mjs"));
  return names.sort().map((name) => join(folder, name));
}

/**
 * Plays one scenario, and says whether it passed.
 * @param {Lab} lab
 * @param {string} file
 */
async function play(lab, file) {
  const start = Date.now();
  /** @param {string} result */
  const report = (result) =>
    console.log(`scenario ${basename(file)} ... ${result} (${Math.round((Date.now() - start) / 1000)} s)`);
  try {
    await lab.reset();
    const scenario = await import(pathToFileURL(file).href);
    await scenario.default(lab);
    if (lab.scriptErrors.length > 0) throw new AggregateError(lab.scriptErrors, "A script in the page failed.");
    report("ok");
    return true;
  } catch (error) {
    report("FAILED");
    console.log(error);
    const path = join(mkdtempSync(join(tmpdir(), "matchbox-lab-")), "failure.png");
    await lab.page.screenshot({ path }).then(() => console.log(`The page then: ${path}`), console.log);
    return false;
  }
}

const address = process.env.MATCHBOX_LAB_URL;
if (!address) throw new Error("Set MATCHBOX_LAB_URL to the lab's address, with its token.");
const files = named.length > 0 ? named : allScenarios();
if (files.length === 0) throw new Error("There are no scenarios.");

const browser = await launchBrowser(options.firefox ? "firefox" : "chromium");
try {
  const tabs = await browser.newContext({ viewport: { width: 1280, height: 1000 } });
  const lab = new Lab(await tabs.newPage(), address);
  let failed = 0;
  for (const file of files) {
    if (!(await play(lab, file))) failed += 1;
  }
  console.log(`${files.length - failed} scenarios passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
  await lab.reset();
  if (options["leave-a-kernel-running"]) {
    const room = await lab.open("01");
    await room.runTo("room::open()");
  }
} finally {
  await browser.close();
}
