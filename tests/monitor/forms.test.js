// Fields, dialogs and shortcuts, under the hands of a hasty user.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { eventually, launchBrowser, typeInto } from "./browser.js";
import { MonitorPage } from "./monitor_page.js";

const monitor = new MonitorPage();
let browser, page, pid;

const exists = (name) => existsSync(join(monitor.folder, name));
const awaitValue = (field, value) => eventually(async () => assert.equal(await field.inputValue(), value));
const awaitNoDialog = () => page.locator("dialog").waitFor({ state: "detached" });

/** Both clicks come before the VM's answer to the first, however fast that would be. */
async function doubleClick(button) {
  /** @type {(value?: unknown) => void} */
  let release;
  const clicked = new Promise((resolve) => (release = resolve));
  await page.route(/api\/(ask|command)/, (route) => clicked.then(() => route.continue()));
  await button.dblclick();
  release();
  await page.unrouteAll({ behavior: "wait" });
}

before(async () => {
  browser = await launchBrowser();
  ({ page } = await monitor.start(browser));
  pid = monitor.vm.pid;
});

afterEach(() => monitor.assertNoComplaints());

after(async () => {
  await monitor.close();
  await browser?.close();
});

test("each heap dump is offered a free name, and one that is taken can be mended", async () => {
  const field = page.locator("dialog input");
  await monitor.clickMenuItem("Reports", "Heap dump…");
  await awaitValue(field, `peep-${pid}.hprof`);
  await page.keyboard.press("Enter");
  await awaitNoDialog();

  await monitor.clickMenuItem("Reports", "Heap dump…");
  await awaitValue(field, `peep-${pid}-2.hprof`);
  await typeInto(field, `peep-${pid}.hprof`);
  await page.keyboard.press("Enter");
  await page
    .locator("dialog")
    .getByText(/exists/)
    .waitFor();
  await typeInto(field, "other.hprof");
  await page.keyboard.press("Enter");
  await awaitNoDialog();
  assert.ok(exists("other.hprof"));
});

test("each trace is offered a free name, and double clicks start and stop it once", async () => {
  await monitor.open("Trace");
  await awaitValue(page.getByLabel("File", { exact: true }), `peep-${pid}-1.trace`);
  await monitor.press("Clear", page);
  await doubleClick(monitor.button("Start"));
  await page.getByText("Tracing:").waitFor();
  await doubleClick(monitor.button("Stop"));
  await awaitValue(page.getByLabel("File", { exact: true }), `peep-${pid}-2.trace`);
  assert.deepEqual(await page.locator("#messages pre").allTextContents(), ["Started.", "Stopped."]);
  await page.reload();
  await awaitValue(page.getByLabel("File", { exact: true }), `peep-${pid}-2.trace`);
});

test("a trace's name is trimmed", async () => {
  await typeInto(page.getByLabel("File", { exact: true }), "  spaced.trace ");
  await monitor.replyTo(() => page.keyboard.press("Enter"));
  await monitor.replyTo(() => monitor.press("Stop"));
  assert.ok(exists("spaced.trace"));
});

test("a double click opens the settings once, and they take any spelling of a whole number", async () => {
  await doubleClick(monitor.button("Settings…"));
  await typeInto(page.getByLabel("Allowed memory").last(), "20.0");
  await monitor.letTimePass();
  assert.equal(await page.locator("dialog").count(), 1);
  await typeInto(page.getByLabel("Collect memory"), "1e1");
  await page.keyboard.press("Enter");
  await awaitNoDialog();
  const config = monitor.askPeep("mm", pid, "info", "config");
  assert.deepEqual([config["allowed-memory-percent"], config["collect-memory-percent"]], [20, 10]);
});

test("a double click deletes one entry", async () => {
  await monitor.open("Monitoring lists");
  for (const pattern of ["first", "second"]) await monitor.addEntry("Classes", pattern, "skip");
  await monitor.press("Clear", page);
  await doubleClick(monitor.button("Delete first"));
  await monitor.button("Delete first").waitFor({ state: "detached" });
  await monitor.letTimePass();
  assert.deepEqual(await page.locator("#messages pre").allTextContents(), ["Deleted first."]);
});

test("the shortcuts work from a checkbox and from a list", async () => {
  await monitor.list("Classes").getByRole("combobox").press("2");
  await page.getByLabel("Fit to the window").click();
  await page.keyboard.press("p");
  assert.equal(await page.locator("#status").textContent(), "Paused");
  await page.keyboard.press("9");
  await page.getByRole("heading", { name: "Trace" }).waitFor();
});
