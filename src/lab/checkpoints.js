// labcore's checkpoints, in IndexedDB. They only make a replay quick, so a browser that refuses
// them costs time and nothing else, and every error here is ignored.

/* exported openCheckpoints */
/** @param {string} prefix is put before every key in the database */
function openCheckpoints(prefix) {
  const STORE_NAME = "checkpoints";
  /** The latest text of each key, for the replay after Stop. @type {Map<string, string>} */
  const cache = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const toPromise = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

  /** @type {(keyPrefix: string) => IDBKeyRange} */
  const createKeyRange = (keyPrefix) => IDBKeyRange.bound(prefix + keyPrefix, `${prefix}${keyPrefix}\uffff`);

  /** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => unknown} useStore */
  async function runTransaction(mode, useStore) {
    try {
      if (!database) {
        const request = indexedDB.open("matchbox-lab", 1);
        request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
        database = toPromise(request);
      }
      await useStore((await database).transaction(STORE_NAME, mode).objectStore(STORE_NAME));
    } catch {
      // See the top of this file.
    }
  }

  return {
    /** Returns the entries of `runs`. @param {Set<string>} runs @returns {Promise<[string, string][]>} */
    async load(runs) {
      const cachedRuns = new Set([...cache.keys()].map((key) => key.split("-")[0]));
      const missingRuns = [...runs].filter((run) => !cachedRuns.has(run));
      if (missingRuns.length > 0) {
        await runTransaction("readonly", (store) => Promise.all(missingRuns.map(async (run) => {
          const range = createKeyRange(`${run}-`);
          const [keys, texts] = await Promise.all([toPromise(store.getAllKeys(range)), toPromise(store.getAll(range))]);
          keys.forEach((key, index) => cache.set(String(key).slice(prefix.length), texts[index]));
        })));
      }
      return [...cache].filter(([key]) => runs.has(key.split("-")[0]));
    },

    /** @param {Record<string, string | null>} changes null deletes a key */
    update(changes) {
      const entries = Object.entries(changes);
      for (const [key, text] of entries) {
        if (text === null) cache.delete(key);
        else cache.set(key, text);
      }
      runTransaction("readwrite", (store) => entries.map(([key, text]) => (text === null ? store.delete(prefix + key) : store.put(text, prefix + key))));
    },

    /** Deletes the entries of every run except `runs`. @param {Set<string>} runs */
    retain(runs) {
      const isUnused = (/** @type {string} */ key) => !runs.has(key.split("-")[0]);
      for (const key of [...cache.keys()].filter(isUnused)) cache.delete(key);
      runTransaction("readwrite", async (store) => {
        const keys = await toPromise(store.getAllKeys(createKeyRange("")));
        for (const key of keys) if (isUnused(String(key).slice(prefix.length))) store.delete(key);
      });
    },

    removeAll: () => runTransaction("readwrite", (store) => toPromise(store.delete(createKeyRange("")))),
  };
}
