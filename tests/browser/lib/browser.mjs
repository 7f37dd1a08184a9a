// Starts the system's own Chromium or Firefox under Playwright.

import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { findProgram } from "./programs.mjs";

/**
 * From 1.65, Playwright sends `emulation.setMediaFeaturesOverride` for every context, and Firefox
 * (153 ESR and 157) does not know that command. So Firefox gets the last release before it.
 */
function launchFirefox() {
  /** @type {typeof import("playwright-core")} */
  const { firefox } = createRequire(import.meta.url)("playwright-core-firefox");
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    // Firefox's own default, which Playwright turns off.
    firefoxUserPrefs: { "security.fileuri.strict_origin_policy": true },
  });
}

/** @param {"chromium" | "firefox"} name */
export function launchBrowser(name) {
  return name === "firefox"
    ? launchFirefox()
    : chromium.launch({
        executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
        args: ["--disable-gpu", "--disable-quic"],
      });
}
