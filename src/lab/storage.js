// Key-value storage that all of the lab's pages share.
//
// From a disk, Firefox gives each file a `localStorage` of its own. So there every page uses that
// of one file, `storage.html`, through a hidden frame.

/**
 * @typedef {object} LabStorage
 * @property {boolean} isShared false if this page can reach only its own entries
 * @property {() => Record<string, string>} getEntries
 * @property {(key: string, text: string | null) => Promise<boolean>} write null removes the key; resolves to whether the browser accepted it
 */

/* exported openStorage */
/**
 * @param {string} prefix of every key; other entries are invisible
 * @param {(key: string | null) => void} onExternalChange called when another tab writes a key, or with null when it clears all
 * @returns {Promise<LabStorage>}
 */
async function openStorage(prefix, onExternalChange) {
  const FRAME_TIMEOUT_MS = 5000;
  /** What this page has written and the browser has not accepted yet. It is still in a download. @type {Record<string, string | null>} */
  const pending = {};

  /** @returns {Record<string, string>} */
  function readLocalEntries() {
    try {
      return { ...localStorage };
    } catch {
      return {};
    }
  }

  /** @type {(key: string, text: string | null) => Promise<boolean>} */
  async function writeLocalEntry(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Resolves to `undefined` if `storage.html` does not answer within `FRAME_TIMEOUT_MS`. */
  async function connectFrame() {
    const frame = Object.assign(document.createElement("iframe"), { src: "storage.html", hidden: true });
    const { port1, port2 } = new MessageChannel();
    /** @type {Record<string, string>} */
    let entries = {};
    /** One for each write that has no reply yet, in order. @type {((isAccepted: boolean) => void)[]} */
    const callbacks = [];
    const isConnected = await new Promise((resolve) => {
      port1.onmessage = ({ data }) => {
        if (data.entries) resolve(Boolean((entries = data.entries)));
        if ("changedKey" in data) onExternalChange(data.changedKey);
        if ("isAccepted" in data) callbacks.shift()?.(data.isAccepted);
      };
      frame.onload = () => frame.contentWindow?.postMessage("connect", "*", [port2]);
      document.body.append(frame);
      setTimeout(resolve, FRAME_TIMEOUT_MS, false);
    });
    /** @type {typeof writeLocalEntry} */
    async function writeEntry(key, text) {
      port1.postMessage({ key, text });
      const isAccepted = await new Promise((resolve) => callbacks.push(resolve));
      if (isAccepted && text === null) delete entries[key];
      else if (isAccepted && text !== null) entries[key] = text;
      return isAccepted;
    }
    return isConnected ? { readEntries: () => entries, writeEntry } : undefined;
  }

  const isOnDisk = location.protocol === "file:";
  const frame = isOnDisk ? await connectFrame() : undefined;
  if (!frame) addEventListener("storage", ({ key }) => onExternalChange(key));
  const { readEntries, writeEntry } = frame ?? { readEntries: readLocalEntries, writeEntry: writeLocalEntry };

  // Move what an earlier release stored under this page's own file.
  for (const [key, text] of Object.entries(frame ? readLocalEntries() : {})) {
    if (key.startsWith(prefix) && !(key in readEntries()) && (await writeEntry(key, text))) await writeLocalEntry(key, null);
  }

  return {
    isShared: !isOnDisk || Boolean(frame),
    getEntries() {
      const entries = Object.entries({ ...readEntries(), ...pending });
      return Object.fromEntries(entries.flatMap(([key, text]) => (key.startsWith(prefix) && text !== null ? [[key, text]] : [])));
    },
    async write(key, text) {
      pending[key] = text;
      const isAccepted = await writeEntry(key, text);
      if (isAccepted && pending[key] === text) delete pending[key];
      return isAccepted;
    },
  };
}
