// A student's work: in this browser's storage, and as one file.

/**
 * @typedef {{first: string[], latest: string[], tries: number, passed?: boolean}} Chosen
 * @typedef {object} SavedRoom
 * @property {number} version
 * @property {Record<string, string>} files its progress file, and any machine that it has saved
 * @property {Record<string, Chosen>} chosen by exercise
 * @property {Record<string, string>} written by question
 * @property {number} [changedAt] when the student last did something in it, in milliseconds
 * @property {RoomEvent[]} [log] what restores its state
 * @property {UndoPoint[]} [undoPoints] earlier logs, oldest first
 * @property {ReleasedEvent[]} [events] the log of release 0.1.0, until it is migrated
 * @typedef {{name: string, course: string, downloadedAt?: number}} Student `course` tells two students of one name apart
 * @typedef {Awaited<ReturnType<typeof openSavedWork>>} SavedWork
 */

/* global openStorage, openCheckpoints, getElement, queryAll, showWarning, MAX_STORED_EVENTS */
/* exported openSavedWork */
/** Reads the stored work, and connects the section "Your work". */
async function openSavedWork() {
  const [FORMAT, VERSION] = ["matchbox-lab browser", 1];
  // One host may have the labs of several classes.
  const prefix = `matchbox-lab ${new URL(".", location.href).pathname} `;
  const [roomKey, studentKey] = [prefix + document.body.dataset.room, `${prefix}student`];
  /** Another tab has written this room, or has started afresh. This one must not write over that. */
  let isOutdated = false;
  let hasRequestedPersistence = false;

  const storage = await openStorage(prefix, (key) => {
    isOutdated ||= key === roomKey || key === null;
    dispatchEvent(new Event("lab-storage"));
  });

  /** @returns {Record<string, SavedRoom>} by room number */
  function readRooms() {
    const entries = Object.entries(storage.getEntries()).map(([key, text]) => [key.slice(prefix.length), text]);
    return Object.fromEntries(entries.filter(([name]) => /^\d+$/.test(name)).map(([name, text]) => [name, JSON.parse(text)]));
  }

  /** @returns {Student} */
  const readStudent = () => JSON.parse(storage.getEntries()[studentKey] ?? "null") ?? { name: "", course: Math.random().toString(16).slice(2) };

  /** @param {Partial<Student>} changes */
  const updateStudent = (changes) => storage.write(studentKey, JSON.stringify({ ...readStudent(), ...changes }));

  /** The last text of this room that the browser accepted. */
  let storedText = storage.getEntries()[roomKey] ?? "null";
  /** @type {SavedRoom} */
  const room = JSON.parse(storedText) ?? { version: VERSION, files: {}, chosen: {}, written: {} };
  if (room.version > VERSION) {
    isOutdated = true;
    showWarning("Your work here was saved by a later Matchbox Lab. It is left as it is, and nothing more is saved.");
  }

  /** Stores the room. Any prefix of a log is a valid log, so one that is too long is truncated. */
  async function save() {
    if (isOutdated) return;
    const hasWarning = !getElement("warning").hidden;
    if ((room.log?.length ?? 0) > MAX_STORED_EVENTS && !hasWarning) {
      showWarning("This room's history is full. Your answers are still saved, but from now on your moves are not.");
    }
    const text = JSON.stringify({ ...room, log: room.log?.slice(0, MAX_STORED_EVENTS) });
    if (await storage.write(roomKey, text)) return void (storedText = text);
    // The quota is used up. The new answers may still fit beside the log that is stored.
    const { log, undoPoints, events } = JSON.parse(storedText) ?? {};
    await storage.write(roomKey, JSON.stringify({ ...room, log, undoPoints, events }));
    if (!hasWarning) showWarning("This browser will not keep your work. Download it before you leave this page.");
  }

  /** Stores the room after something that the student did, as opposed to a cell that ran by itself. */
  function saveStudentChange() {
    room.changedAt = Math.max(Date.now(), (readStudent().downloadedAt ?? 0) + 1);
    if (!hasRequestedPersistence) navigator.storage?.persist?.().catch(() => {});
    hasRequestedPersistence = true;
    save();
    if (roomKey !== `${prefix}front`) getElement("reminder").hidden = getElement("not-downloaded").hidden = false;
  }

  /** Release 0.1.0 stored no time, so its answers count as changed at time 1. @param {SavedRoom} savedRoom */
  const getChangeTime = ({ changedAt, files, chosen, written }) => changedAt ?? Math.min(1, Object.keys({ ...files, ...chosen, ...written }).length);

  /** @param {Record<string, SavedRoom>} rooms */
  const getLastChangeTime = (rooms) => Math.max(0, ...Object.values(rooms).map(getChangeTime));

  function showDownloadState() {
    const isDownloaded = getLastChangeTime(readRooms()) <= (readStudent().downloadedAt ?? 0);
    getElement("reminder").hidden = getElement("not-downloaded").hidden = isDownloaded;
  }

  function downloadWork() {
    const name = getElement("name").value.trim();
    getElement("name-missing").hidden = Boolean(name);
    getElement("name").ariaInvalid = String(!name);
    if (!name) return getElement("name").focus();
    const [rooms, number, { course }] = [readRooms(), Date.now(), readStudent()];
    const file = { format: FORMAT, version: VERSION, name, course, number, rooms };
    const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${name} matchbox-lab.json` }).click();
    updateStudent({ name, course, downloadedAt: Math.max(number, getLastChangeTime(rooms)) });
    showDownloadState();
    if (!storage.isShared) showWarning("This browser may keep each page's work apart, and then that file holds this room only. Download in each room that you have worked in.");
  }

  /** @param {Record<string, object>} entries by key, without `prefix` */
  async function replaceAllWork(entries) {
    isOutdated = true;
    // A file may have this browser's run ids, with other moves after them.
    await openCheckpoints(prefix).removeAll();
    await Promise.all(Object.keys(storage.getEntries()).map((key) => storage.write(key, null)));
    await Promise.all(Object.entries(entries).map(([key, value]) => storage.write(prefix + key, JSON.stringify(value))));
    location.reload();
  }

  async function loadWork() {
    const text = await getElement("file").files?.[0]?.text();
    getElement("file").value = "";
    const file = await new Response(text).json().catch(() => null);
    const isRoom = (/** @type {any} */ value) => value?.files && value.chosen && value.written;
    if (file?.format !== FORMAT || file.version !== VERSION || !Object.values(file.rooms ?? [0]).every(isRoom)) {
      showWarning("That is not a file from “Download your work”, or it is from a later Matchbox Lab. Choose another.");
    } else if (confirm("This takes the place of the work that is in this browser now. Go on?")) {
      replaceAllWork({ ...file.rooms, student: { name: file.name ?? "", course: file.course, downloadedAt: getLastChangeTime(file.rooms) } });
    }
  }

  function showProgress() {
    const rooms = readRooms();
    for (const entry of queryAll(document, "[data-map]")) {
      const number = entry.dataset.map ?? "";
      const { files = {}, chosen = {}, written = {} } = rooms[number] ?? {};
      const answers = JSON.parse(files[`room-${number.padStart(2, "0")}.progress.json`] ?? "{}").answers ?? {};
      const completed = [
        ...Object.values(answers).filter(({ latest }) => latest.right !== false),
        ...Object.values(chosen).filter(({ passed }) => passed),
        ...Object.values(written).filter((text) => text.trim()),
      ];
      entry.querySelector("progress")?.setAttribute("value", String(completed.length));
    }
  }

  /** The text of the file `name` that another room has saved, if one has. @param {string} name */
  const findFile = (name) => Object.values(readRooms()).find(({ files }) => name in files)?.files[name];

  getElement("name").value = readStudent().name;
  getElement("name").oninput = () => updateStudent({ name: getElement("name").value.trim() });
  getElement("download").onclick = downloadWork;
  getElement("load").onclick = () => getElement("file").click();
  getElement("file").onchange = loadWork;
  getElement("afresh").onclick = () => confirm("This removes the work in every room. Have you downloaded it?") && replaceAllWork({});
  for (const type of ["focus", "pointerdown", "keydown"]) {
    addEventListener(type, () => isOutdated && room.version === VERSION && location.reload());
  }
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("lab-storage", showDownloadState);
  showDownloadState();
  showProgress();

  return { room, roomKey, save, saveStudentChange, findFile, isOutdated: () => isOutdated };
}
