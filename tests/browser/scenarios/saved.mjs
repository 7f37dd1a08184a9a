import assert from "node:assert/strict";

/**
 * A notebook is run with nothing solved and saved, and then met again: from a stranger in the dark theme, and as a web page.
 * @param {import("../lib/lab.mjs").Lab} lab
 */
export default async function (lab) {
  const { page } = lab;
  const room = await lab.open("01");
  await room.runAll();
  assert.match(await room.cell("check:my_strategy").text(), /waiting for you/);
  await room.cell("room::exact_chance()").try(
    "let mut machine = Matchboxes::new(Stones::new(4)); let record = machine.self_play(50); " +
      "stacked(&[&machine, &record, &game_tree(&Hexapawn::new()), &ConnectFour::new(7, 6)])",
  );
  await room.save();
  const notebook = await lab.read(room.path);
  const count = JSON.stringify(notebook).match(/<img /g)?.length ?? 0;
  assert.ok(count >= 6);

  // Jupyter trusts only what it has signed, and any change spoils the signature.
  notebook.cells[0].source += " ";
  for (const cell of notebook.cells) cell.metadata.trusted = false;
  const path = "notebooks/from-a-stranger.ipynb";
  await lab.write(path, notebook);
  await room.shutDownKernel();
  await page.goto(`${lab.address(`/lab/tree/${path}`)}&reset`);
  await page.locator("img.mbl-picture").first().waitFor({ state: "attached" });
  await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
  await chooseTheme(page, "JupyterLab Dark");
  try {
    await expectPictures(page, count);
    assert.equal(await page.locator(".jp-OutputArea :is(script, style)").count(), 0, "it is untrusted");
  } finally {
    await chooseTheme(page, "JupyterLab Light");
  }

  const exported = await (await fetch(lab.address(`/nbconvert/html/${room.path}`))).text();
  const offline = await page.context().browser()?.newPage({ offline: true });
  assert.ok(offline);
  try {
    await offline.setContent(exported);
    await expectPictures(offline, count);
  } finally {
    await offline.close();
  }
}

/**
 * Every picture is drawn, and every live view owns up to being no more than that.
 * @param {import("playwright-core").Page} page
 * @param {number} count
 */
async function expectPictures(page, count) {
  const pictures = page.locator("img.mbl-picture");
  await pictures.nth(count - 1).waitFor({ state: "attached" });
  assert.equal(await pictures.count(), count);
  for (const picture of await pictures.all()) {
    await picture.scrollIntoViewIfNeeded();
    const [width, paper] = await picture.evaluate(async (/** @type {HTMLImageElement} */ image) => {
      await image.decode();
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas?.drawImage(image, 0, 0, image.width, image.height);
      return [image.clientWidth, canvas?.getImageData(image.width / 2, image.height / 2, 1, 1).data[3]];
    });
    assert.ok(width && width > 40);
    assert.equal(paper, 255, "a dark page would show through");
  }
  const views = await page.locator(".mbl-live").all();
  assert.equal(views.length, 4);
  for (const view of views) await view.getByText("only a picture").waitFor();
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function chooseTheme(page, name) {
  await page.getByRole("menuitem", { name: "Settings", exact: true }).click();
  await page.locator(".lm-Menu").getByText("Theme", { exact: true }).click();
  await page.locator(".lm-Menu").getByText(name, { exact: true }).click();
  await page.locator(`body[data-jp-theme-name="${name}"]`).waitFor({ state: "attached" });
  await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
}
