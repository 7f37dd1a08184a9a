import { setTimeout as sleep } from "node:timers/promises";

/** How long a kernel or a cell may take, in milliseconds. The first cell may build labcore. */
export const PATIENCE = 15 * 60_000;

/**
 * Waits for a condition to hold. The time limit only ends a hang.
 * @param {() => boolean | Promise<boolean>} condition
 * @param {() => string | Promise<string>} failure what to say if it never does
 */
export async function until(condition, failure, milliseconds = 120_000) {
  const deadline = Date.now() + milliseconds;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(await failure());
    await sleep(200);
  }
}
