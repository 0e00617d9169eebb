// A program, its monitor and a page that shows it, and the gestures that the tests of that page share.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { URL_PATTERN, WIDE, awaitText, eventually, launchBrowser, openPage, typeInto } from "./browser.js";

const [peep, jar] = process.argv.slice(2).map((path) => resolve(path));

export const toNumber = (text) => Number(text.replace("−", "-").replace(/[^\d.-]/g, ""));

/** Chooses an option with the arrow keys, which leaves the focus on the list. */
export async function choose(select, value) {
  const values = await select.evaluate((it) => [...it.options].map((option) => option.value));
  await select.press("Home");
  for (let i = 0; i < values.indexOf(value); i++) await select.press("ArrowDown");
  assert.equal(await select.inputValue(), value);
}

/** A ranking's rows: the name, and the figures that follow the share. */
export async function rowsOf(page) {
  const cells = await page.$$eval("#view tbody tr", (all) =>
    all.map((row) => [...row.cells].map((c) => c.textContent)),
  );
  return cells.map(([name, , , ...figures]) => ({ name, figures: figures.map(toNumber) }));
}

export class MonitorPage {
  folder = mkdtempSync(join(tmpdir(), "peep-monitor-"));
  #inFolder = { cwd: this.folder, env: { ...process.env, PEEP_DIR: join(this.folder, "peep") } };
  /** @type {import("playwright-core").Page} */
  page;
  #children = [];
  #complaints = [];

  /**
   * Starts everything. The page is left blank if `view` is null.
   * @param {import("playwright-core").Browser} browser
   * @param {object} choices
   * @param {string[]} [choices.program] what follows the class path
   * @param {boolean} [choices.beside] whether `peep run --monitor` serves it, and not `peep monitor`
   * @param {string} [choices.limits] options of `ulimit` for the program
   * @param {typeof WIDE} [choices.viewport]
   * @param {string | null} [choices.view]
   */
  async start(browser, { program = ["MonitorSubject"], beside = false, limits, viewport = WIDE, view = "" } = {}) {
    const words = ["run", ...(beside ? ["--monitor"] : []), "-cp", jar, ...program];
    this.vm = limits
      ? this.#spawn("bash", ["-c", `ulimit ${limits} && exec "$@"`, "bash", peep, ...words])
      : this.#spawn(peep, words);
    const ownUrl = beside && awaitText(this.vm.stderr, URL_PATTERN);
    await awaitText(this.vm.stdout, /ready/);
    this.url = await (ownUrl || this.startMonitor(this.vm.pid));
    ({ page: this.page, complaints: this.#complaints } = await openPage(browser, viewport));
    if (view !== null) await this.page.goto(`${this.url}#${view}`);
    return this;
  }

  async close() {
    for (const child of this.#children) child.kill("SIGKILL");
    await this.page?.context().close();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  #spawn(program, words) {
    this.#children.push(spawn(program, words, this.#inFolder));
    return this.#children.at(-1);
  }

  /** Returns its URL. */
  startMonitor(target) {
    return awaitText(this.#spawn(peep, ["monitor", String(target)]).stdout, URL_PATTERN);
  }

  assertNoComplaints() {
    assert.deepEqual(this.#complaints.splice(0), []);
  }

  runPeep(...words) {
    return String(execFileSync(peep, words.map(String), { ...this.#inFolder, maxBuffer: 1 << 26 }));
  }

  askPeep(...words) {
    return JSON.parse(this.runPeep(...words, "--json"));
  }

  /** Asks the server directly, behind the page's back. */
  askServer(...words) {
    return eventually(async () => {
      const reply = await fetch(`${this.url}api/ask`, { method: "POST", body: JSON.stringify({ words }) });
      assert.equal(reply.status, 200);
      return reply.json();
    });
  }

  touch(name) {
    writeFileSync(join(this.folder, name), "");
  }

  async endProgram() {
    const ended = once(this.vm, "exit");
    this.touch("release");
    await ended;
  }

  /** @param {import("playwright-core").Page | import("playwright-core").Locator} within */
  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** @param {import("playwright-core").Page | import("playwright-core").Locator} within */
  press(name, within = this.page.locator("#view")) {
    return this.button(name, within).click();
  }

  async counter(name) {
    return toNumber(await this.page.locator(`[data-counter="${name}"]`).textContent());
  }

  /** Opens a view by its link. With the first word of its request, returns once the VM has answered for it. */
  async open(name, first) {
    const isAnswer = (reply) => reply.status() === 200 && reply.request().postData()?.includes(`["${first}"`);
    const answered = first && this.page.waitForResponse(isAnswer);
    await this.page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
    await this.page.locator("nav [aria-current]", { hasText: name }).waitFor();
    await answered;
  }

  rows() {
    return rowsOf(this.page);
  }

  async rowNamed(name) {
    return (await this.rows()).find((row) => row.name === name);
  }

  /** Waits for the row to come to the top, and returns its figures. */
  leader(name) {
    return eventually(async () => {
      const [top] = await this.rows();
      assert.equal(top?.name, name);
      return top.figures;
    });
  }

  get lastMessage() {
    return this.page.locator("#messages article:not([aria-busy])").last();
  }

  /** The text of the message that `action` causes. */
  async replyTo(action) {
    await this.page.evaluate(() => document.getElementById("pane-clear").click());
    await action();
    return this.lastMessage.textContent();
  }

  async clickMenuItem(menu, item) {
    await this.page.locator("header .menu > button", { hasText: menu }).click();
    await this.page.locator(`[role=menuitem][aria-label="${item}"]`).click();
  }

  /** Returns the reply. `value` is typed into the item's dialog. */
  chooseFromMenu(menu, item, value) {
    return this.replyTo(async () => {
      await this.clickMenuItem(menu, item);
      if (value === undefined) return;
      await typeInto(this.page.locator("dialog input"), value);
      await this.page.keyboard.press("Enter");
      await this.page.locator("dialog").waitFor({ state: "detached" });
    });
  }

  /** Waits for the page to read the counters twice, by when it would have drawn anything that it was going to. */
  async letTimePass() {
    for (let i = 0; i < 2; i++) await this.page.waitForResponse(/api\/samples/);
  }

  list(title) {
    return this.page.getByRole("region", { name: title });
  }

  /** Returns the reply. An empty `pattern` leaves the field as it is. */
  async addEntry(title, pattern, mode) {
    const card = this.list(title);
    if (pattern) await typeInto(card.getByRole("textbox"), pattern);
    await choose(card.getByRole("combobox"), mode);
    const reply = await this.replyTo(() => this.press("Add", card));
    await eventually(async () => assert.equal(await card.getByRole("textbox").inputValue(), ""));
    return reply;
  }

  async deleteEntry(pattern) {
    await this.open("Monitoring lists");
    await this.press(`Delete ${pattern}`);
    await this.button(`Delete ${pattern}`).waitFor({ state: "detached" });
  }
}

/**
 * Gives the file's tests a browser, and returns a `test` under which each has a program and a page to itself.
 * @returns {(title: string, choices: Parameters<MonitorPage["start"]>[1], body: (monitor: MonitorPage) => Promise<void>) => unknown}
 */
export function testsWithOwnMonitors() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());
  return (title, choices, body) =>
    test(title, async () => {
      const monitor = new MonitorPage();
      try {
        await body(await monitor.start(browser, choices));
        monitor.assertNoComplaints();
      } finally {
        await monitor.close();
      }
    });
}
