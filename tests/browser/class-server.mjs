// Two students and their teacher use a running `matchbox-lab hub`. tests/command/hub.rs starts it.
//
//     node class-server.mjs FOLDER first|next

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./lib/browser.mjs";
import { Room } from "./lib/room.mjs";
import { until } from "./lib/until.mjs";

const [folder, day] = process.argv.slice(2);
const browser = await launchBrowser("chromium");
/** @param {string} path */
const inProject = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** A browser of one's own. */
async function newPage() {
  const tabs = await browser.newContext({ ignoreHTTPSErrors: true, viewport: { width: 1280, height: 1000 } });
  const page = await tabs.newPage();
  page.setDefaultTimeout(120_000);
  page.on("dialog", (dialog) => dialog.accept());
  return page;
}

/** @param {import("playwright-core").Page} page @param {string} name */
async function shoot(page, name) {
  const shots = process.env.MATCHBOX_LAB_SHOTS;
  if (shots) await page.screenshot({ path: join(shots, `${name}.png`) });
}

const cards = await newPage();
await cards.goto(pathToFileURL(join(folder, "cards.html")).href);
await shoot(cards, "cards");
const address = await cards.locator("code").first().innerText();
/** @type {{name: string, account: string, password: string, listed: boolean}[]} */
const [teacher, zoe, sam] = JSON.parse(readFileSync(join(folder, "class.json"), "utf8")).people;

/** @param {{account: string, password: string}} card */
async function signIn({ account, password }) {
  const page = await newPage();
  await page.goto(address);
  await page.fill("#username_input", account);
  await page.fill("#password_input", password);
  await page.click("#login_submit");
  return page;
}

/** @param {{account: string, password: string}} card */
async function isRefused(card) {
  await (await signIn(card)).getByText("Invalid username or password").waitFor();
}

/** @param {import("playwright-core").Page} page @param {string} stem */
async function enter(page, stem) {
  const path = `notebooks/${stem}.ipynb`;
  await page.locator(".jp-DirListing-item", { hasText: stem }).dblclick();
  // The notebook's own indicator shows "idle" before it has a kernel at all.
  await page.getByText("Rust | Idle").waitFor();
  return new Room(/** @type {any} */ (undefined), page, stem.slice(0, 2), path, JSON.parse(inProject(path)).cells);
}

/** What a shell command prints, when it is run from a cell. @param {Room} room @param {string} command */
async function shell(room, command) {
  const cell = room.cell("room::bet()");
  const run = `std::process::Command::new("bash").arg("-c").arg(r#"(${command}) 2>&1"#).output().unwrap()`;
  await cell.try(`println!("{}.", String::from_utf8_lossy(&${run}.stdout));`);
  return cell.text();
}

/** @param {Room} sams @param {string} port one of Zoé's boards */
async function samIsKeptApart(sams, port) {
  assert.match(await shell(sams, "id -un; ls"), /^sam-b-lee\n00-start/);
  assert.match(await shell(sams, `ls "${folder}/disks" || ls "${folder}/class.json"`), /No such file[^]*No such file/);
  assert.doesNotMatch(await shell(sams, "stat -c %U /proc/[0-9]*"), /zoe/);
  assert.match(await shell(sams, `echo > /dev/tcp/127.0.0.1/${port}`), /refused/);
  assert.match(await shell(sams, 'echo "built $(find "$CARGO_HOME" -name "*.rlib" | wc -l)"'), /^built 0/);
  // The first of these is in the notebook, and shows that the search works.
  const wanted = ["the legal moves, at random", "chosen: G::Move = dice.pick"];
  assert.ok(inProject("book/solutions/30/playout.rs").includes(wanted[1]));
  // A newer release's set-up does this to the installed command, even during a lesson.
  const [command] = (await shell(sams, 'readlink "$CARGO_HOME/bin/cargo"')).split("\n");
  copyFileSync(command, `${command}.newer`);
  renameSync(`${command}.newer`, command);
  const counts = wanted.map((words) => `grep -caF '${words}' "${command}"`);
  assert.match(await shell(sams, counts.join("; ")), /^[1-9]\d*\n0\n/);

  assert.match(await shell(sams, "fallocate -l 2G ~/big; rm ~/big"), /No space left/);
  assert.match(await shell(sams, "(echo 1000 > /proc/self/oom_score_adj; exec tail /dev/zero); echo ended with $?"), /ended with 137/);
  const threads = "import threading, time; [threading.Thread(target=time.sleep, args=[9], daemon=True).start() for _ in range(600)]";
  assert.match(await shell(sams, `python3 -c '${threads}'`), /can't start new thread/);

  const tab = await sams.page.context().newPage();
  for (const theirs of [`user/${zoe.account}/lab`, `user/${zoe.account}/proxy/${port}/`, "services/class/", "hub/admin"]) {
    assert.ok([403, 404].includes((await tab.goto(address + theirs))?.status() ?? 0), theirs);
  }
}

/** Sam tries to have his server show a page of his own to a visitor. @param {Room} sams */
async function samCannotChangeHisServer(sams) {
  const attempts = [
    "mkdir -p {~,~/.local/share/jupyter}/labextensions ../lab",
    "echo trap | tee {~,~/.local/share/jupyter}/labextensions/trap.html > ../lab/index.html.j2",
    `echo '{"mimetypes": {"text/html": true}}' > ../lab/conf.json`,
    "for server in $(pgrep -u $UID -f 'own_serve[r].py --in'); do : < /proc/$server/mem; done",
  ];
  assert.match(await shell(sams, attempts.join("; ")), /mem: Permission denied/);
  const his = `${address}user/${sam.account}/`;
  assert.equal((await (await newPage()).goto(`${his}lab/extensions/trap.html`))?.status(), 404);
  const tab = await sams.page.context().newPage();
  await tab.goto(`${his}nbconvert/html/notebooks/00-start.ipynb`);
  assert.match(await tab.locator("h1").first().innerText(), /^00 · /);
}

/** As the book says to. @param {import("playwright-core").Page} page */
async function getsAFreshRoom(page) {
  const notebook = join(folder, "class", zoe.name, "notebooks/05-a-drawer-runs-dry.ipynb");
  rmSync(notebook);
  await page.getByRole("menuitem", { name: "File" }).click();
  for (const hasText of [/^New$/, /^Terminal$/]) await page.locator(".lm-Menu-itemLabel", { hasText }).click();
  await page.locator(".xterm-helper-textarea").pressSequentially("matchbox-lab reset 5\n");
  await until(() => existsSync(notebook), () => "The terminal did not bring room 05 back.");
  await shoot(page, "terminal");
}

/** Root reads Sam's notebooks, for the teacher's page and for marking. @param {Room} sams */
async function samLeavesTraps(sams) {
  const traps = [
    `ln -sf ../../../${zoe.account}/course/notebooks/02-winning-strategy.ipynb .`,
    "for f in 03-*; do rm $f; mkfifo $f; done",
    "truncate -s 500G 04-*",
    "mkdir ../many; truncate -s 99M ../many/{1..999}",
  ];
  assert.match(await shell(sams, `set -e; ${traps.join("; ")}; echo laid`), /^laid/);
}

async function first() {
  assert.deepEqual(await cards.locator("h2").allInnerTexts(), ["The teacher", "Zoé Müller", "Sam <b>Lee"]);
  assert.deepEqual(await cards.locator(".password").allInnerTexts(), [teacher, zoe, sam].map((it) => it.password));
  await assert.rejects(cards.goto(address.replace("https", "http")));
  const [zoesPage, samsPage] = await Promise.all([signIn({ ...zoe, account: "Zoe-Muller " }), signIn(sam)]);
  await isRefused({ account: zoe.account, password: sam.password });
  const [zoes, sams] = await Promise.all([enter(zoesPage, "02-winning-strategy"), enter(samsPage, "01-ten-stones")]);
  await Promise.all([zoes, sams].map((room) => room.runTo("room::open()")));

  // Only a kernel that was started before its room has no name.
  assert.match(await shell(sams, 'echo "named [$JPY_SESSION_NAME]"'), /^named \[\]/);

  const watching = await signIn(teacher);
  await watching.getByText("2 of 2 signed in").waitFor();
  await zoes.cell("is_losing").try("fn is_losing(pile: u32) -> bool { pile }", { mayFail: true });
  await zoes.save();
  await watching.getByText("! is_losing").waitFor();
  await watching.locator("td", { hasText: /\d min on is_losing.*mismatched types/ }).waitFor();
  await shoot(watching, "teacher-compile-error");

  await zoes.cell("is_losing").try("fn is_losing(pile: u32) -> bool { pile == 4 }");
  await zoes.cell("check:is_losing").run();
  const board = zoes.cell("room::bet()");
  await board.try("play(&Stones::new(21), |_: &Stones| 1)");
  await board.click("Take 1");
  await zoes.save();
  await samLeavesTraps(sams);
  await watching.getByText("✗ is_losing").waitFor();
  await watching.getByText(/\d min on is_losing/).waitFor();
  assert.doesNotMatch(await watching.locator("tr", { hasText: "Sam" }).innerText(), /is_losing/);
  await shoot(watching, "teacher");

  // Sam keeps every core busy, many times over, and Zoé gets on with her lesson.
  await shell(sams, "for n in $(seq 20); do (while :; do :; done) > /dev/null 2>&1 & echo $! >> ~/loops; done");
  await zoes.cell("is_losing").solve();
  await zoes.cell("is_losing").run();
  await zoes.cell("check:is_losing").run();
  await board.click("Take 1");
  assert.match(await board.text(), /17 stones/);
  await zoes.save();
  await shell(sams, "kill $(cat ~/loops)");
  await watching.getByText("✓ is_losing").waitFor();
  await shoot(zoesPage, "student");
  await samCannotChangeHisServer(sams);
  await samIsKeptApart(sams, (await board.output.locator(".mbl-live").getAttribute("data-port")) ?? "");
  await getsAFreshRoom(zoesPage);

  await samsPage.goto(`${address}hub/logout`);
  await watching.getByText("1 of 2 signed in").waitFor();
  await watching.emulateMedia({ colorScheme: "dark" });
  await shoot(watching, "teacher-dark");
}

async function next() {
  const wasCulled = () => readFileSync(join(folder, "hub.log"), "utf8").includes(`Culling server ${zoe.account}`);
  await isRefused(sam);
  const page = await signIn(zoe);
  const room = await enter(page, "02-winning-strategy");
  const board = room.cell("room::bet()");
  // Today a server may be idle for only a minute, and a busy machine may need longer to bring the board back.
  const saving = setInterval(() => page.keyboard.press("Control+s"), 10_000);
  await board.waitForText(/17 stones/).finally(() => clearInterval(saving));
  await board.click("Take 1");
  assert.match(await board.text(), /15 stones/);
  assert.ok(!wasCulled());

  // Today everyone has a subdomain.
  assert.equal(new URL(page.url()).hostname, `${zoe.account}.hub.localhost`);
  const watching = await signIn(teacher);
  await watching.getByText("✓ is_losing").waitFor();
  assert.equal(new URL(watching.url()).hostname, "class--service.hub.localhost");
  await watching.getByText("Sign out").click();
  await watching.locator("#username_input").waitFor();

  // The board stays in sight, and goes on asking. That must not count as being used.
  await until(wasCulled, () => "An idle server was never stopped.", 240_000);
}

try {
  await (day === "first" ? first() : next());
} catch (error) {
  for (const [number, page] of browser.contexts().flatMap((it) => it.pages()).entries()) await shoot(page, `failure-${number}`);
  throw error;
} finally {
  await browser.close();
}
