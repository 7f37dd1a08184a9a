import assert from "node:assert/strict";

// Desktop VS Code gives each notebook's outputs an address like this, which Chromium cannot have.
const WEBVIEW = { protocol: "vscode-webview:", hostname: "0a1b2c" };

// A dark theme, and what the Jupyter extension adds in any theme.
const THEME = `--vscode-editor-foreground: rgb(204, 204, 204); --vscode-editor-background: rgb(31, 31, 31);
  --jp-content-font-color1: black; --jp-layout-color0: white`;

/**
 * A real kernel's outputs, in a stand-in for VS Code. `book/vs-code.md` lists what it stands in for.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const room = await lab.open("01");
  await room.runTo("room::open()");
  await room.cell("room::bet()").try("play(&Stones::new(21), |_: &Stones| 1)");
  await room.save();
  const html = (await lab.read(room.path)).cells[3].outputs[0].data["text/html"];

  const page = await lab.page.context().newPage();
  page.on("pageerror", (error) => lab.scriptErrors.push(error));
  // Any local page will do, except those of the API, which may run no script.
  await page.goto(lab.address("/static/lab/package.json"));
  await page.setContent(`<body style="${THEME}"></body>`);
  const heard = await page.evaluateHandle(render, { html, webview: WEBVIEW });
  const board = page.locator(".mbl-live");
  /** @param {number} left */
  const myTurnWith = (left) => page.locator(`[data-state=ready] img[alt*="${left} stones"]`).waitFor();

  await myTurnWith(21);
  const take = board.getByRole("button", { name: "Take 1", exact: true });
  assert.equal(await take.evaluate((button) => getComputedStyle(button).color), "rgb(204, 204, 204)");
  await take.click();
  await myTurnWith(19);
  await take.press("Enter");
  await myTurnWith(17);
  await page.keyboard.press("Space");
  await myTurnWith(15);
  for (const key of ["x", "ArrowDown", "Escape", "F2", "Control+s", "Shift+Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await heard.jsonValue(), ["Escape", "F2", "Control", "s", "Enter"]);

  const { port, token } = await board.evaluate((root) => ({ ...root.dataset }));
  const answer = await fetch(`http://127.0.0.1:${port}/`, {
    method: "POST",
    headers: { Origin: `${WEBVIEW.protocol}//${WEBVIEW.hostname}` },
    body: JSON.stringify({ token }),
  });
  assert.equal(answer.status, 200);
  assert.equal(answer.headers.get("Access-Control-Allow-Origin"), "*");
}

/**
 * Shows an output, and gives the keys that VS Code would take for its own shortcuts.
 * @param {{html: string, webview: object}} output
 */
function render({ html, webview }) {
  const output = document.body.appendChild(document.createElement("div"));
  output.innerHTML = html;
  // What runs is a copy at the output's end, so it does not have the view beside it.
  const copy = document.createElement("script");
  copy.text = `((location) => { ${output.querySelector("script")?.text} })(${JSON.stringify(webview)})`;
  output.appendChild(copy).remove();
  /** @type {string[]} */
  const heard = [];
  window.addEventListener("keydown", ({ key }) => heard.push(key));
  return heard;
}
