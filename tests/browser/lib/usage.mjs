import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/**
 * What a process holds at this moment. Only Linux tells it this way.
 * @param {string} id
 */
export function usageOf(id) {
  const status = readFileSync(`/proc/${id}/status`, "utf8");
  /** @param {string} name */
  const figure = (name) => Number(status.match(new RegExp(`^${name}:\\s+(\\d+)`, "m"))?.[1]);
  const sockets = readdirSync(`/proc/${id}/fd`).filter((file) => {
    try {
      return readlinkSync(`/proc/${id}/fd/${file}`).startsWith("socket:");
    } catch {
      // It has been closed since it was listed.
      return false;
    }
  });
  return {
    threads: figure("Threads"),
    sockets: sockets.length,
    ownMegabytes: figure("RssAnon") / 1024,
    mappedMegabytes: figure("RssFile") / 1024,
  };
}
