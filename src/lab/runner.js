// Starts and ends a room's worker, and offers Stop while that is busy.

/* global labWorker, getElement, queryAll */
/* exported StopError, createRunner */
/** The chunks' scripts are deferred, and come after this one. */
const chunksLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** The student pressed Stop. */
class StopError extends Error {}

/**
 * @param {(changes: Record<string, string | null>) => void} onCheckpoints
 * @param {() => void} onIdleStop called if Stop is pressed between two jobs, as between steps of training
 */
function createRunner(onCheckpoints, onIdleStop) {
  const [SHOW_DELAY_MS, HIDE_DELAY_MS] = [600, 300];
  const workerUrl = URL.createObjectURL(new Blob([`(${labWorker})()`], { type: "text/javascript" }));
  const indicator = getElement("busy");
  const [label, stopButton] = /** @type {HTMLElement[]} */ ([...indicator.children]);
  /** @type {Worker | undefined} */
  let worker;
  let indicatorTimer = 0;

  /** @param {boolean} isHidden @param {number} delay */
  function scheduleIndicator(isHidden, delay) {
    clearTimeout(indicatorTimer);
    indicatorTimer = window.setTimeout(() => (indicator.hidden = isHidden), delay);
  }

  function terminate() {
    worker?.terminate();
    worker = undefined;
  }

  /**
   * Terminates the worker if it rejects.
   * @param {{setup?: WorkerSetup, commands: Command[]}} message @param {string} description
   * @returns {Promise<{results: CommandResult[], files: Record<string, string>}>}
   */
  async function post(message, description) {
    label.textContent = description;
    scheduleIndicator(false, SHOW_DELAY_MS);
    try {
      return await new Promise((resolve, reject) => {
        const target = worker;
        if (!target) return reject(new Error("the worker has ended"));
        stopButton.onclick = () => reject(new StopError("You stopped this. All else is as it was."));
        target.onerror = () => reject(new Error("the browser did not start a worker"));
        target.onmessage = ({ data }) => {
          if (data.progress) label.textContent = data.progress;
          else if (data.checkpoints) onCheckpoints(data.checkpoints);
          else if (data.crash) reject(new Error(data.crash));
          else resolve(data);
        };
        target.postMessage(message);
      });
    } catch (error) {
      terminate();
      indicator.hidden = true;
      throw error;
    } finally {
      stopButton.onclick = onIdleStop;
      scheduleIndicator(true, HIDE_DELAY_MS);
    }
  }

  return {
    terminate,
    isStarted: () => worker !== undefined,

    /** Replaces the worker, and executes `commands` in the new one. @param {[string, string][]} checkpoints @param {Command[]} commands */
    async start(checkpoints, commands) {
      terminate();
      // The first worker starts up while the chunks' scripts are still loading.
      worker = new Worker(workerUrl);
      await chunksLoaded;
      const chunks = queryAll(document, "script[data-chunk]").map((script) => Reflect.get(window, "matchboxChunks")?.[script.getAttribute("src") ?? ""]);
      if (!chunks.every(Boolean)) throw new Error("a part of the page did not load");
      const setup = { chunks, entryPoint: document.body.dataset.entryPoint ?? "", checkpoints };
      return post({ setup, commands }, commands.length > 0 ? "Bringing back your work…" : "Loading…");
    },

    /** @param {Command} command */
    execute: (command) => post({ commands: [command] }, "Working…"),
  };
}
