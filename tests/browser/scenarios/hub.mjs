import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Lab } from "../lib/lab.mjs";
import { until } from "../lib/until.mjs";

const BASE_URL = "/user/ada/";

/**
 * Boards on a server that is set up as JupyterHub sets up a user's: under a base URL, and with
 * no way from the page to the kernel but jupyter-server-proxy.
 * @param {Lab} ordinaryLab
 */
export default async function (ordinaryLab) {
  const folder = mkdtempSync(join(tmpdir(), "matchbox-lab-hub-"));
  const token = randomUUID();
  const server = startServer(folder, token);
  const ended = once(server, "exit");
  try {
    await until(() => portOf(folder) !== undefined, () => "The hub's server did not start.");
    const address = `http://127.0.0.1:${portOf(folder)}${BASE_URL}lab?token=${token}`;
    await until(() => fetch(address).then(() => true, () => false), () => "It does not answer.");
    const lab = new Lab(ordinaryLab.page, address);
    // Both servers show one course folder, and later scenarios need room 01 as it was.
    await play(lab).finally(() => lab.reset());
  } finally {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  }
}

/** @param {Lab} lab */
async function play(lab) {
  const { page } = lab;
  const room = await lab.open("01");
  await room.runTo("room::open()");
  const [board, settings] = [room.cell("room::bet()"), room.cell("play(&game, Chance)")];
  await board.try("play(&Stones::new(21), |_: &Stones| 1)");

  /** @param {number} left */
  async function takeOne(left) {
    const [answer] = await Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes('"click"') ?? false),
      board.click("Take 1"),
    ]);
    assert.match(new URL(answer.url()).pathname, new RegExp(`^${BASE_URL}proxy/\\d+/$`));
    assert.match(await board.text(), new RegExp(`Your turn[^]*\\b${left} stones`));
  }

  // As through a tunnel: the page seems to be beside the kernel, and finds that it is not.
  await takeOne(19);

  // Browsers keep names that end in .localhost on this computer, yet to the kernel it is foreign.
  await room.save();
  await page.goto(lab.address(`/lab/tree/${room.path}`).replace("127.0.0.1", "hub.localhost"));
  await lab.waitForKernel(page, room.path);
  await board.waitForText(/19 stones/);
  await takeOne(17);

  // A server that is not a hub must be listed, and the board says so.
  await settings.try('unsafe { std::env::remove_var("JUPYTERHUB_SERVICE_PREFIX") }');
  await board.waitForText(/add hub\.localhost to MATCHBOX_LAB_HOSTS/);
  await settings.try('unsafe { std::env::set_var("MATCHBOX_LAB_HOSTS", "hub.localhost") }');
  await board.output.locator("img").click();
  await board.waitForState("ready");
  await takeOne(15);

  await room.shutDownKernel();
  await board.waitForText(/only a picture/);
}

/**
 * @param {string} folder for the server's own files
 * @param {string} token
 */
function startServer(folder, token) {
  const { MATCHBOX_LAB_HOME: home, MATCHBOX_LAB_COURSE: course } = process.env;
  if (!home || !course) throw new Error("Set MATCHBOX_LAB_HOME and MATCHBOX_LAB_COURSE.");
  // With this policy the browser itself refuses to let the page call any other port.
  const headers = { "Content-Security-Policy": "connect-src 'self'" };
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--log-level=CRITICAL"],
    `--ServerApp.base_url=${BASE_URL}`,
    "--ServerApp.local_hostnames=hub.localhost",
    `--ServerApp.tornado_settings=${JSON.stringify({ headers })}`,
  ];
  const env = {
    ...process.env,
    JUPYTERHUB_SERVICE_PREFIX: BASE_URL,
    JUPYTER_TOKEN: token,
    JUPYTER_CONFIG_DIR: join(folder, "config"),
    JUPYTER_DATA_DIR: join(folder, "data"),
    JUPYTER_RUNTIME_DIR: folder,
  };
  const python = join(home, "python/bin/python");
  return spawn(python, ["-m", "jupyterlab", ...options], { cwd: course, env, stdio: "ignore" });
}

/**
 * The port that the server has written down, once it has.
 * @param {string} folder
 */
function portOf(folder) {
  const name = readdirSync(folder).find((file) => /^jpserver-\d+\.json$/.test(file));
  return name && readFileSync(join(folder, name), "utf8").match(/"port": (\d+),/)?.[1];
}
