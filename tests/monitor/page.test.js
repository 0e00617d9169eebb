// Every control of the monitor's page, in a wide Chromium, against one running MonitorSubject.
// The tests run in order, and the last ones end the program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { eventually, launchBrowser, typeInto } from "./browser.js";
import { MonitorPage, choose, rowsOf, toNumber } from "./monitor_page.js";

const monitor = new MonitorPage();
let browser, page, vm;

before(async () => {
  browser = await launchBrowser();
  const program = ["--stream", "run.frames", "--interval", "100", "MonitorSubject", "<script>"];
  ({ page, vm } = await monitor.start(browser, { program }));
});

afterEach(() => monitor.assertNoComplaints());

after(async () => {
  await monitor.close();
  await browser?.close();
});

test("the overview has every counter, and they are the VM's", async () => {
  const earlier = monitor.askPeep("stat", vm.pid);
  await eventually(async () => assert.ok((await monitor.counter("branch_count")) > earlier.branch_count));
  assert.ok((await monitor.counter("branch_count")) <= monitor.askPeep("stat", vm.pid).branch_count);
  assert.equal(await monitor.counter("userCounters[3]"), 42);
  const shown = await page.$$eval("[data-counter]", (cells) => cells.map((cell) => cell.dataset.counter));
  assert.deepEqual(
    Object.keys(earlier).filter((name) => /_/.test(name) && !shown.includes(name)),
    [],
  );

  const key = (chart) => page.getByRole("region", { name: chart, exact: true }).locator("li strong").allTextContents();
  const total = async (chart) => (await key(chart)).reduce((sum, text) => sum + toNumber(text), 0);
  assert.ok(Math.abs((await total("Time")) - 100) <= 3);
  await eventually(async () => assert.equal(await total("Threads"), earlier.threadsTotal));
});

test("Pause freezes the picture, and Resume catches up", async () => {
  await monitor.press("Pause", page);
  const frozen = await monitor.counter("branch_count");
  await monitor.letTimePass();
  assert.equal(await monitor.counter("branch_count"), frozen);
  assert.equal(await page.locator("#status").textContent(), "Paused");
  await page.keyboard.press("p");
  await eventually(async () => assert.ok((await monitor.counter("branch_count")) > frozen));
});

test("a stopped VM is named as such, and its views go on when it does", async () => {
  vm.kill("SIGSTOP");
  try {
    await page.getByText("The program is stopped").waitFor();
    await monitor.open("Allocated classes");
    await monitor.letTimePass();
    assert.deepEqual(await monitor.rows(), []);
  } finally {
    vm.kill("SIGCONT");
  }
  await page.locator("#view tbody tr").first().waitFor();
});

test("the leak tops Allocated classes, and climbs", async () => {
  const [count, bytes] = await monitor.leader("MonitorSubject$Leaked");
  assert.equal(bytes, 16 * count);
  await eventually(async () => assert.ok((await monitor.rows())[0].figures[0] > count));
  await eventually(async () => assert.ok((await monitor.rows())[0].figures[2] > 0));
  assert.ok(await monitor.rowNamed("byte[]"));
  await monitor.press("Bytes");
  const sizes = (await monitor.rows()).map((row) => row.figures[1]);
  assert.deepEqual(
    sizes,
    [...sizes].sort((a, b) => b - a),
  );
});

test("names that look like markup stay text", async () => {
  await typeInto(page.getByRole("searchbox"), "<script>");
  assert.deepEqual(
    (await monitor.rows()).map((row) => row.name),
    ["<script>alert('class')x"],
  );
  await typeInto(page.getByRole("searchbox"), "");
  assert.match(await page.locator("#target").textContent(), /^MonitorSubject <script>/);
  assert.match(await monitor.chooseFromMenu("Reports", "Threads"), /<script>alert\('thread'\)<\/script>/);
  const contents = await monitor.chooseFromMenu("Reports", "Objects…", "<script>alert('class')x");
  assert.match(contents, /<script>alert\('string'\)<\/script>/);
  assert.equal(await page.locator("body script").count(), 0);
});

test("Collect now raises the full count, and the garbage tops Collected classes until Reset", async () => {
  await monitor.open("Collected classes", "view");
  const fullCollections = monitor.askPeep("stat", vm.pid).full_gc_count;
  await monitor.letTimePass();
  await monitor.replyTo(() => monitor.press("Collect now"));
  await eventually(() => assert.ok(monitor.askPeep("stat", vm.pid).full_gc_count > fullCollections));
  const [count, bytes] = await monitor.leader("MonitorSubject$Garbage");
  assert.equal(bytes, 8 * count);
  assert.equal(await monitor.rowNamed("MonitorSubject$Leaked"), undefined);

  await monitor.chooseFromMenu("Memory", "Lock");
  await monitor.press("Reset");
  await page.getByText("Nothing has been reclaimed yet").waitFor();
  assert.deepEqual(await monitor.rows(), []);
  assert.equal(monitor.askPeep("mm", vm.pid, "info", "config")["lock-count"], 1);
  await monitor.chooseFromMenu("Memory", "Unlock");
  assert.match(await monitor.chooseFromMenu("Memory", "Unlock"), /Failed: .*lock/);
});

test("the busy method tops Methods running", async () => {
  await monitor.open("Methods running");
  await monitor.leader("MonitorSubject.spin");
});

test("each kind of allocation is charged to its method, exactly", async () => {
  await monitor.open("Strings");
  await monitor.leader("MonitorSubject.label");
  await monitor.open("Off-heap");
  const [offHeapBytes, blocks] = await monitor.leader("MonitorSubject.buffer");
  assert.equal(offHeapBytes, 1000 * blocks);
  await monitor.open("Objects");
  const [bytes, objects] = await monitor.leader("MonitorSubject$Planter.plant");
  assert.equal(bytes, 16 * objects);
});

test("a view gathers while any tab shows it, and starts afresh once none has", async () => {
  const planted = async (tab) => (await rowsOf(tab)).find((row) => row.name.endsWith(".plant"))?.figures[1] ?? 0;
  const second = await page.context().newPage();
  await second.goto(`${monitor.url}#objects`);
  await eventually(async () => assert.ok((await planted(second)) > 20_000));
  const gathered = await planted(second);
  await monitor.open("Trace", "trace");
  await eventually(async () => assert.ok((await planted(second)) > gathered));

  // Sooner than the VM would close it by itself, and each question here puts that off.
  await second.close({ runBeforeUnload: true });
  let most = 0;
  await eventually(async () => {
    const { rows } = await monitor.askServer("view", "objects");
    const count = rows.find((row) => row.name.endsWith(".plant"))?.count ?? 0;
    most = Math.max(most, count, gathered);
    assert.ok(count < most);
  });
});

test('a "don\'t monitor" entry moves the charge to the caller', async () => {
  await monitor.open("Monitoring lists");
  assert.match(await monitor.addEntry("Classes", "MonitorSubject$Planter", "skip"), /from now on/);
  await monitor.open("Objects", "view");
  await monitor.replyTo(() => monitor.press("Reset"));
  await monitor.leader("MonitorSubject.serve");
  assert.equal(await monitor.rowNamed("MonitorSubject$Planter.plant"), undefined);
  await monitor.deleteEntry("MonitorSubject$Planter");
});

test('a library can be picked, and a "monitor" entry overrules the rest', async () => {
  await monitor.press("java.base");
  assert.match(await monitor.addEntry("Libraries", "", "monitor"), /Monitor java.base, from now on/);
  await page.getByText("Don't monitor (ignored)").waitFor();
  await monitor.open("Objects", "view");
  await monitor.replyTo(() => monitor.press("Reset"));
  await monitor.leader("(unmonitored)");
  await monitor.deleteEntry("java.base");
});

test("the trace starts and stops", async () => {
  await monitor.open("Trace");
  await typeInto(page.getByLabel("File", { exact: true }), "run.trace");
  await monitor.press("Start");
  await page.getByText(/Tracing: [1-9]/).waitFor();
  await monitor.press("Stop");
  await page.getByText("Not tracing").waitFor();
  assert.match(readFileSync(join(monitor.folder, "run.trace"), "utf8"), /MonitorSubject\$Leaked/);
  assert.match(await monitor.replyTo(() => monitor.press("Start")), /Failed: .*exists/);
});

test("the map draws each page, and identifies a clicked one", async () => {
  await monitor.open("Memory map", "map");
  await monitor.press("Pause", page);
  await page.getByLabel("Fit to the window").uncheck();
  assert.equal(await page.getByLabel("Cell size").inputValue(), "8");
  const redrawn = page.waitForResponse(/api\/ask/);
  await monitor.replyTo(() => monitor.press("Full collection"));
  await redrawn;
  const [old] = monitor.askPeep("mm", vm.pid, "info", "map").runs;
  const heap = page.getByRole("region", { name: "Java heap" }).locator("canvas");
  const oldPages = async () => toNumber(await page.locator("[data-kind=old] .pages").textContent());
  await eventually(async () => assert.ok((await oldPages()) > 400 && (await oldPages()) <= old.pages));

  // The leak follows what the JDK made as it started.
  const columns = Math.floor((await heap.boundingBox()).width / 8);
  const position = { x: (300 % columns) * 8 + 3, y: Math.floor(300 / columns) * 8 + 3 };
  const pixel = await heap.evaluate((it, { x, y }) => [...it.getContext("2d").getImageData(x, y, 1, 1).data], position);
  assert.deepEqual(pixel, [0x00, 0x72, 0xb2, 0xff]);
  const pageNumber = (n) => new RegExp(`Page 0x${(old.address + n * 4096).toString(16)}.*Area: old`);
  const identified = await monitor.replyTo(() => heap.click({ position }));
  assert.match(identified, pageNumber(300));
  assert.match(identified, /25[67] objects +4,096 B +MonitorSubject\$Leaked/);
  await heap.press("ArrowRight");
  assert.match(await monitor.replyTo(() => heap.press("Enter")), pageNumber(301));

  await page.getByLabel("Cell size").press("End");
  assert.match(await monitor.replyTo(() => heap.click({ position: { x: 70, y: 10 } })), pageNumber(2));
  await page.getByLabel("Fit to the window").check();
  await page
    .getByRole("region", { name: "Java heap" })
    .getByText(/a cell is \d+ pages/)
    .waitFor();
  const outside = page.getByRole("region", { name: "Outside the heap" }).locator("canvas");
  await outside.press("End");
  assert.match(await monitor.replyTo(() => outside.press("Enter")), /Area: library.*\.so/);
  await monitor.press("Resume", page);
  await monitor.open("Trace");
});

test("every item of the menus is a request that the VM takes", async () => {
  /** @type {Record<string, [item: string, reply: RegExp, typed?: string][]>} */
  const expected = {
    Memory: [
      ["Partial collection", /partial collection freed/],
      ["Full collection", /full collection freed/],
      ["Collect strings", /string/],
      ["Collect classes", /Unloaded/],
      ["Check the heap", /heap/],
      ["Trim the heap", /bytes/],
      ["Swap out a class…", /MonitorSubject/, "MonitorSubject"],
      ["Swap out the coldest", /method/],
      ["Swap out all", /method/],
    ],
    Reports: [
      ["Areas", /off-heap/],
      ["Map", /libjvm\.so/],
      ["Arrays", /\[B/],
      ["References…", /into +from/, "young old"],
      ["Classes", /MonitorSubject\$Leaked/],
      ["Layouts…", /next/, "MonitorSubject$Leaked"],
      ["Modules", /java\.base/],
      ["Module ages", /age_ms/],
      ["Configuration", /allowed-memory-percent/],
      ["Why alive…", /MonitorSubject\.leaked/, "MonitorSubject$Leaked"],
      ["Heap dump…", /run\.hprof/, "run.hprof"],
    ],
  };
  for (const [menu, items] of Object.entries(expected)) {
    for (const [item, pattern, value] of items) {
      await monitor.chooseFromMenu(menu, item, value);
      assert.equal(await page.locator("#messages .failed").count(), 0, item);
      assert.match(await page.locator("#messages pre").textContent(), pattern);
    }
  }
  assert.equal(readFileSync(join(monitor.folder, "run.hprof")).toString("latin1", 0, 12), "JAVA PROFILE");
});

test("the keyboard alone downloads a report, resizes the pane and changes the view", async () => {
  await page.getByRole("button", { name: "Reports" }).focus();
  const downloaded = page.waitForEvent("download");
  for (const key of ["ArrowDown", "Space", "End", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  const file = await downloaded;
  assert.equal(file.suggestedFilename(), "peep-everything.txt");
  assert.match(readFileSync(await file.path(), "utf8"), /allowed-memory-percent[^]*MonitorSubject\$Leaked/);

  const height = async () => (await page.locator("#pane").boundingBox()).height;
  const usual = await height();
  await page.getByRole("separator").press("ArrowUp");
  assert.equal(await height(), usual + 32);
  await page.getByRole("separator").dragTo(page.locator("h1"));
  assert.equal(await height(), 540);
  await page.getByRole("separator").dragTo(page.locator("#messages"), { targetPosition: { x: 9, y: 440 } });
  await page.keyboard.press("0");
  await page.getByRole("heading", { name: "Monitoring lists" }).waitFor();
});

test("the settings are shown and changed", async () => {
  await monitor.press("Settings…", page);
  await typeInto(page.getByLabel("Allowed memory"), "150");
  await typeInto(page.getByLabel("Collect memory"), "20");
  await typeInto(page.getByLabel("Overhead limit"), "99");
  await monitor.press("Apply", page);
  await eventually(() => {
    const config = monitor.askPeep("mm", vm.pid, "info", "config");
    const names = ["allowed-memory-percent", "collect-memory-percent", "overhead-percent-exit"];
    assert.deepEqual(
      names.map((name) => config[name]),
      [150, 20, 99],
    );
  });
  await page.locator("dialog").waitFor({ state: "detached" });
  await monitor.press("Settings…", page);
  assert.equal(await page.getByLabel("Allowed memory").inputValue(), "150");
  await monitor.press("Cancel", page);
});

test("the colours follow the system until the user chooses", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.notEqual(await background(), light));
  await monitor.press("Light", page);
  assert.equal(await background(), light);
});

test("when the program ends there is a notice, and the last picture stays", async () => {
  await monitor.open("Allocated classes");
  await monitor.leader("MonitorSubject$Leaked");
  await monitor.endProgram();
  await page.getByRole("alert").getByText("The program has ended.").waitFor();
  assert.equal((await monitor.rows())[0].name, "MonitorSubject$Leaked");
  assert.ok(await page.getByRole("button", { name: "Collect now" }).isDisabled());
  await monitor.open("Overview");
  assert.ok((await monitor.counter("full_gc_count")) >= 5);
});

test("a recording plays in the overview", async () => {
  const frames = monitor
    .runPeep("decode", "run.frames", "--json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await page.goto("about:blank");
  const refused = [];
  page.on("response", (reply) => reply.ok() || refused.push(reply.url()));
  await page.goto(await monitor.startMonitor("run.frames"));
  await choose(page.getByLabel("Speed"), "64");
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await monitor.counter("branch_count"), frames.at(-1).branch_count);
  await page.getByLabel("Position").press("Home");
  for (let i = 0; i < 20; i++) await page.keyboard.press("ArrowRight");
  assert.equal(await monitor.counter("bytes_total_allocated"), frames[20].bytes_total_allocated);
  assert.match(await page.locator("#position").textContent(), /^Frame 21 of/);

  await choose(page.getByLabel("Speed"), "0.25");
  await page.keyboard.press("p");
  assert.equal(await page.locator("#status").textContent(), "Playing");
  assert.deepEqual(refused, []);
});
