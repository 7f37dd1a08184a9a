// For the benchmarks: prints the seconds from each click to the frame that draws its result.

const CLICKS_A_BOARD = 25;

/**
 * Runs in the page. The opponent's answer comes later, after its pause, and is not waited for.
 * @param {Element} output
 * @param {number} turn picks the button
 * @returns {Promise<number>}
 */
function timeOneClick(output, turn) {
  const buttons = output.querySelectorAll("[data-action]:enabled");
  const view = /** @type {Element} */ (output.querySelector(".mbl-live")?.firstElementChild);
  return new Promise((done) => {
    const start = performance.now();
    const watcher = new MutationObserver(async () => {
      watcher.disconnect();
      await Promise.all([...view.querySelectorAll("img")].map((picture) => picture.decode()));
      // A timer set during a frame fires once that frame has been drawn.
      requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    });
    watcher.observe(view, { subtree: true, childList: true, attributes: true, characterData: true });
    /** @type {HTMLElement} */ (buttons[turn % buttons.length]).click();
  });
}

/** @param {import("./lib/lab.mjs").Lab} lab */
export default async function (lab) {
  for (const number of ["01", "27"]) {
    const board = await (await lab.open(number)).runTo("play(");
    await board.output.scrollIntoViewIfNeeded();
    for (let turn = 0; turn < CLICKS_A_BOARD; turn++) {
      await board.ready();
      console.log(`click ${await board.output.evaluate(timeOneClick, turn)}`);
    }
  }
}
