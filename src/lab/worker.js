// Runs a room's module, off the page's thread. `host.rs` is the other side.

/**
 * A `RoomEvent`, with its cell and inputs resolved for this build.
 * @typedef {object} Command
 * @property {string} [run]
 * @property {number} [cellIndex]
 * @property {Record<string, string>} [knobs] by knob number
 * @property {Record<string, string>} [files]
 * @property {string} [view] a `data-view` attribute: the run's id, a hyphen, and the index among its views
 * @property {{kind: string}} [request]
 * @property {number} [times]
 * @property {boolean} [draws] whether the view's reply is needed
 *
 * @typedef {object} CommandResult
 * @property {string} printed
 * @property {string} failure why the cell stopped; empty if it did not
 * @property {string} reply the view's reply, as JSON
 * @property {boolean} isStateful
 * @property {number} viewCount how many views it printed
 *
 * @typedef {{chunks: string[], entryPoint: string, checkpoints: [string, string][]}} WorkerSetup
 */

/* exported labWorker */
/** A page that is opened from a disk may load no worker's file, so this function's text is used. */
function labWorker() {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** labcore behaves as in a notebook when it finds this. */
  const ENVIRONMENT = encoder.encode("EVCXR_IS_RUNTIME=1\0");
  const NO_SUCH_FILE = 8;
  /** @type {any} */
  let room;
  let [printed, answer, isStateful] = ["", "", false];
  /** The values that the latest runs gave, and those that the module has now. @type {Record<string, string>[]} */
  const [latestKnobs, moduleKnobs] = [{}, {}];
  /** @type {Map<string, {number: number, knobs: Record<string, string>}>} */
  const viewsByName = new Map();

  const memory = () => new DataView(room.memory.buffer);
  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(room.memory.buffer, address, length);
  /** @type {(address: number, value: number) => number} */
  const put = (address, value) => (memory().setUint32(address, value, true), 0);

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const offered = {
    reply: (address, length) => (answer = decoder.decode(bytes(address, length))),
    mark_stateful: () => (isStateful = true),
    attempt(address) {
      try {
        room.work(address);
        return true;
      } catch {
        return false;
      }
    },
    fd_write(_stream, pieces, count, written) {
      let total = 0;
      for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
        const [address, length] = [piece, piece + 4].map((at) => memory().getUint32(at, true));
        const text = decoder.decode(bytes(address, length), { stream: true });
        if (text.includes(" played…")) postMessage({ progress: text.trim() });
        else printed += text;
        total += length;
      }
      return put(written, total);
    },
    clock_time_get(_clock, _precision, address) {
      memory().setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get: (count, size) => put(count, 1) + put(size, ENVIRONMENT.length),
    environ_get: (list, text) => (bytes(text, ENVIRONMENT.length).set(ENVIRONMENT), put(list, text)),
    // Only hash maps ask. The games' dice have seeds.
    random_get: () => 0,
  };

  /** @param {string} base64 */
  async function decompressChunk(base64) {
    const text = atob(base64);
    const compressed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) compressed[index] = text.charCodeAt(index);
    const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  /** `chunks.rs` describes the format. @param {Uint8Array[]} chunks */
  function assembleModule(chunks) {
    const offsets = chunks.map((chunk, index) => (index === 0 ? chunk.indexOf(10) + 1 : 0));
    /** @type {[number, number][]} */
    const parts = JSON.parse(decoder.decode(chunks[0].subarray(0, offsets[0])));
    const module = new Uint8Array(parts.reduce((sum, [, length]) => sum + length, 0));
    let position = 0;
    for (const [index, length] of parts) {
      module.set(chunks[index].subarray(offsets[index], (offsets[index] += length)), position);
      position += length;
    }
    return module;
  }

  /** @param {WorkerSetup} setup */
  async function instantiateModule({ chunks, entryPoint, checkpoints }) {
    const module = assembleModule(await Promise.all(chunks.map(decompressChunk)));
    const system = new Proxy(offered, { get: (_, name) => offered[String(name)] ?? (() => NO_SUCH_FILE) });
    room = (await WebAssembly.instantiate(module, { page: system, wasi_snapshot_preview1: system })).instance.exports;
    // A WASI reactor runs its constructors here. It must be called once, before any other export.
    room._initialize();
    room[entryPoint]();
    for (const [key, text] of checkpoints) call("put_checkpoint", `${key}\n${text}`);
  }

  /** @type {(name: string, text: string, ...numbers: unknown[]) => string} */
  function call(name, text, ...numbers) {
    const given = encoder.encode(text);
    bytes(room.room_for(given.length), given.length).set(given);
    answer = "";
    room[name](...numbers);
    return answer;
  }

  /** @param {Record<string, string>} knobs */
  function setKnobs(knobs) {
    for (const [knob, text] of Object.entries(knobs)) if (moduleKnobs[knob] !== text) call("turn_knob", (moduleKnobs[knob] = text), Number(knob));
  }

  /** @type {(command: Command) => CommandResult} */
  function executeCommand({ run = "", cellIndex, knobs, files = {}, view = "", request, times = 1, draws = false }) {
    let [failure, reply, viewCount] = ["", "", 0];
    [printed, isStateful] = ["", false];
    for (const [name, text] of Object.entries(files)) call("put_file", `${name}\n${text}`);
    if (cellIndex !== undefined) {
      setKnobs(Object.assign(latestKnobs, knobs));
      failure = call("run_cell", run, cellIndex);
      // A view's number depends on which runs were replayed. Its name does not.
      printed = printed.replace(/(<div class="mbl-live"[^>]* data-view=")(\d+)/g, (_, opening, number) => {
        const name = `${run}-${viewCount++}`;
        viewsByName.set(name, { number: Number(number), knobs: { ...latestKnobs } });
        return opening + name;
      });
    }
    const target = viewsByName.get(view);
    if (target) {
      // A view keeps the functions that it was made with, whatever has been tried since.
      setKnobs(target.knobs);
      while (times-- > 0) {
        reply = call("ask_view", JSON.stringify(request), target.number, draws && times === 0);
        postCheckpoints();
      }
    }
    postCheckpoints();
    return { printed, failure, reply, isStateful, viewCount };
  }

  function postCheckpoints() {
    const changes = call("take_checkpoint_changes", "");
    if (changes !== "{}") postMessage({ checkpoints: JSON.parse(changes) });
  }

  /** Executes `commands` up to the first that fails. @param {MessageEvent<{setup?: WorkerSetup, commands: Command[]}>} message */
  onmessage = async ({ data: { setup, commands } }) => {
    try {
      if (setup) await instantiateModule(setup);
      /** @type {CommandResult[]} */
      const results = [];
      for (const command of commands) if (!results.at(-1)?.failure) results.push(executeCommand(command));
      postMessage({ results, files: JSON.parse(call("files", "")) });
    } catch (error) {
      postMessage({ crash: String(error) });
    }
  };
}
