// Headless browsers for the tests and the benchmark, and what it takes to work a page as a user does.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// The packages are installed beside the monitor, where an import from this folder would not look.
/** @type {typeof import("../../tools/monitor/node_modules/playwright-core")} */
const { chromium, firefox } = createRequire(new URL("../../tools/monitor/", import.meta.url))("playwright-core");

/** How long anything may take on a loaded machine. No test depends on something happening sooner. */
export const PATIENCE_MILLIS = 60_000;
export const WIDE = { width: 1280, height: 720 };
export const NARROW = { width: 400, height: 720 };

/** @param {...string} names */
function findProgram(...names) {
  const search = `${names.map((name) => `command -v ${name}`).join(" || ")} || true`;
  const path = execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  if (!path) throw new Error(`${names[0]} is not on PATH`);
  return path;
}

// Each is told not to call home, and can look up no name in case it tries. No switch stops Chromium from asking the
// kernel whether IPv6 has a route, by connecting a UDP socket on which it sends nothing.
const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: findProgram("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ^NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    }),
  // This channel drives a stock Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("firefox-esr", "firefox"),
      // Without this, a release build ignores services.settings.server.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
      firefoxUserPrefs: {
        "browser.region.network.url": "",
        "dom.push.connection.enabled": false,
        "network.captive-portal-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
      },
    }),
};

/** @param {keyof typeof LAUNCHERS} name */
export function launchBrowser(name = "chromium") {
  return LAUNCHERS[name]();
}

/**
 * A page with storage of its own, ready for `goto` of an http: or a file: URL. `complaints` collects what must never
 * happen: an uncaught error, an alert, a breach of the page's policy, and a request to another machine.
 * @param {import("playwright-core").Browser} browser
 * @param {{width: number, height: number}} viewport
 */
export async function openPage(browser, viewport = WIDE) {
  const context = await browser.newContext({ viewport, colorScheme: "light" });
  context.setDefaultTimeout(PATIENCE_MILLIS);
  const page = await context.newPage();
  /** @type {string[]} */
  const complaints = [];
  const isLocal = (/** @type {string} */ url) => /^(http:\/\/127\.0\.0\.1:|file:|data:|blob:|about:)/.test(url);
  page.on("pageerror", (error) => complaints.push(error.stack || error.message));
  page.on("dialog", (dialog) => complaints.push(`a script ran: ${dialog.message()}`));
  page.on("console", (line) => /Content.Security|Trusted/.test(line.text()) && complaints.push(line.text()));
  page.on("request", (request) => isLocal(request.url()) || complaints.push(request.url()));
  return { page, complaints };
}

/**
 * Replaces a field's text by clicking it and pressing keys. Playwright's `fill` sends no key, and so cannot notice a
 * handler that swallows them.
 * @param {import("playwright-core").Locator} field
 * @param {string} text
 */
export async function typeInto(field, text) {
  const { keyboard } = field.page();
  await field.click();
  await keyboard.press("Control+a");
  await keyboard.press("Backspace");
  await keyboard.type(text);
}

/**
 * Retries until `check` stops throwing.
 * @template Result
 * @param {() => Result | Promise<Result>} check
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MILLIS; ; await sleep(150)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The first match of `pattern` in a stream's text. The stream goes on flowing. */
export function awaitText(stream, pattern) {
  return new Promise((resolve, reject) => {
    let text = "";
    stream.on("data", (chunk) => {
      const match = pattern.exec((text += chunk));
      if (match) resolve(match[0]);
    });
    stream.on("end", () => reject(new Error(`the output ended with no ${pattern}:\n${text}`)));
  });
}

export const URL_PATTERN = /http:\S+(?=\n)/;
