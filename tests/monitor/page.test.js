// node page.test.js PEEP SUBJECT_JAR drives the monitor's page against a running MonitorSubject, in one browser.
// The tests run in order, and the last ones end the program.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { URL_PATTERN, awaitText, launchBrowser } from "./browser.js";

const [peep, jar] = process.argv.slice(2).map((path) => resolve(path));
const PATIENCE_MILLIS = 60_000;
const scratch = mkdtempSync(join(tmpdir(), "peep-monitor-"));
const inScratch = { cwd: scratch, env: { ...process.env, PEEP_DIR: join(scratch, "peep") } };
const children = [];
const complaints = [];
let browser, context, page, vm, url;

function start(...words) {
  children.push(spawn(peep, words, inScratch));
  return children.at(-1);
}

const startMonitor = (target) => awaitText(start("monitor", String(target)).stdout, URL_PATTERN);
const askPeep = (...words) => JSON.parse(execFileSync(peep, [...words.map(String), "--json"], inScratch));
const toNumber = (text) => Number(text.replace(/[^\d.]/g, ""));
const view = () => page.locator("#view");
const press = (name, within = view()) => within.getByRole("button", { name, exact: true }).click();
const counter = async (name) => toNumber(await page.locator(`[data-counter="${name}"]`).textContent());

/** Retries until `check` stops throwing. */
async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MILLIS; ; await sleep(150)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Opens a view by its link, and returns once the VM has answered for it. */
async function open(name, first) {
  const answered = first && page.waitForResponse((reply) => reply.request().postData()?.includes(`["${first}"`));
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  await answered;
}

/** A ranking's rows: the name, and the figures that follow the share. */
async function rows(tab = page) {
  const cells = await tab.$$eval("#view tbody tr", (all) => all.map((row) => [...row.cells].map((c) => c.textContent)));
  return cells.map(([name, , , ...figures]) => ({ name, figures: figures.map(toNumber) }));
}

const rowNamed = async (name, tab) => (await rows(tab)).find((row) => row.name === name);

function leader(name) {
  return eventually(async () => {
    const [top] = await rows();
    assert.equal(top?.name, name);
    return top.figures;
  });
}

/** The text of the message that `action` causes. */
async function replyTo(action) {
  await page.evaluate(() => document.querySelector("#pane-clear").click());
  await action();
  return page.locator("#messages article:not([aria-busy])").last().textContent();
}

function chooseFromMenu(menu, item, value) {
  return replyTo(async () => {
    await page.locator("header .menu > button", { hasText: menu }).click();
    await page.locator(`[role=menuitem][aria-label="${item}"]`).click();
    if (value === undefined) return;
    await page.locator("dialog input").fill(value);
    await page.keyboard.press("Enter");
  });
}

/** Waits for the page to read the counters twice, by when it would have drawn anything that it was going to. */
async function letTimePass() {
  for (let i = 0; i < 2; i++) await page.waitForResponse(/api\/samples/);
}

async function addEntry(list, pattern, mode) {
  const card = page.getByRole("region", { name: list });
  if (pattern) await card.getByRole("textbox").fill(pattern);
  await card.getByRole("combobox").selectOption(mode);
  assert.doesNotMatch(await replyTo(() => press("Add", card)), /Failed/);
  return card;
}

async function deleteEntry(pattern) {
  await open("Monitoring lists");
  await press(`Delete ${pattern}`);
  await page.getByRole("button", { name: `Delete ${pattern}` }).waitFor({ state: "detached" });
}

before(async () => {
  vm = start("run", "--stream", "run.frames", "--interval", "100", "-cp", jar, "MonitorSubject", "<script>");
  [browser] = await Promise.all([launchBrowser(), awaitText(vm.stdout, /ready/)]);
  url = await startMonitor(vm.pid);
  context = await browser.newContext({ viewport: { width: 1280, height: 720 }, colorScheme: "light" });
  context.setDefaultTimeout(PATIENCE_MILLIS);
  page = await context.newPage();
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("dialog", (dialog) => complaints.push(`a script ran: ${dialog.message()}`));
  page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && complaints.push(line.text()));
  page.on("request", (request) => request.url().includes("//127.0.0.1:") || complaints.push(request.url()));
  await page.goto(url);
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  for (const child of children) child.kill("SIGKILL");
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

test("the overview has every counter, and they are the VM's", async () => {
  const earlier = askPeep("stat", vm.pid);
  await eventually(async () => assert.ok((await counter("branch_count")) > earlier.branch_count));
  assert.ok((await counter("branch_count")) <= askPeep("stat", vm.pid).branch_count);
  assert.equal(await counter("userCounters[3]"), 42);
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
  await press("Pause", page);
  const frozen = await counter("branch_count");
  await letTimePass();
  assert.equal(await counter("branch_count"), frozen);
  assert.equal(await page.locator("#status").textContent(), "Paused");
  await page.keyboard.press("p");
  await eventually(async () => assert.ok((await counter("branch_count")) > frozen));
});

test("a stopped VM is named as such, and its views go on when it does", async () => {
  vm.kill("SIGSTOP");
  try {
    await page.getByText("The program is stopped").waitFor();
    await open("Allocated classes");
    await letTimePass();
    assert.deepEqual(await rows(), []);
  } finally {
    vm.kill("SIGCONT");
  }
  await page.locator("#view tbody tr").first().waitFor();
});

test("the leak tops Allocated classes, and climbs", async () => {
  const [count, bytes] = await leader("MonitorSubject$Leaked");
  assert.equal(bytes, 16 * count);
  await eventually(async () => assert.ok((await rows())[0].figures[0] > count));
  assert.ok((await rows())[0].figures[2] > 0);
  assert.ok(await rowNamed("byte[]"));
  await press("Bytes");
  const sizes = (await rows()).map((row) => row.figures[1]);
  assert.deepEqual(
    sizes,
    [...sizes].sort((a, b) => b - a),
  );
});

test("names that look like markup stay text", async () => {
  await page.getByRole("searchbox").fill("<script>");
  assert.deepEqual(
    (await rows()).map((row) => row.name),
    ["<script>alert('class')x"],
  );
  await page.getByRole("searchbox").fill("");
  assert.match(await page.locator("#target").textContent(), /^MonitorSubject <script>/);
  assert.match(await chooseFromMenu("Reports", "Threads"), /<script>alert\('thread'\)<\/script>/);
  const contents = await chooseFromMenu("Reports", "Objects…", "<script>alert('class')x");
  assert.match(contents, /<script>alert\('string'\)<\/script>/);
  assert.equal(await page.locator("body script").count(), 0);
});

test("Collect now raises the full count, and the garbage tops Collected classes until Reset", async () => {
  await open("Collected classes", "view");
  const fullCollections = askPeep("stat", vm.pid).full_gc_count;
  await letTimePass();
  await replyTo(() => press("Collect now"));
  await eventually(() => assert.ok(askPeep("stat", vm.pid).full_gc_count > fullCollections));
  const [count, bytes] = await leader("MonitorSubject$Garbage");
  assert.equal(bytes, 8 * count);
  assert.equal(await rowNamed("MonitorSubject$Leaked"), undefined);

  await chooseFromMenu("Memory", "Lock");
  await press("Reset");
  await page.getByText("Nothing has been reclaimed yet").waitFor();
  assert.deepEqual(await rows(), []);
  assert.equal(askPeep("mm", vm.pid, "info", "config")["lock-count"], 1);
  await chooseFromMenu("Memory", "Unlock");
  assert.match(await chooseFromMenu("Memory", "Unlock"), /Failed: .*lock/);
});

test("the busy method tops Methods running", async () => {
  await open("Methods running");
  await leader("MonitorSubject.spin");
});

test("each kind of allocation is charged to its method, exactly", async () => {
  await open("Strings");
  await leader("MonitorSubject.label");
  await open("Off-heap");
  const [offHeapBytes, blocks] = await leader("MonitorSubject.buffer");
  assert.equal(offHeapBytes, 1000 * blocks);
  await open("Objects");
  const [bytes, objects] = await leader("MonitorSubject$Planter.plant");
  assert.equal(bytes, 16 * objects);
});

test("a view gathers while any tab shows it, and starts afresh once none has", async () => {
  const planted = async (tab) => (await rowNamed("MonitorSubject$Planter.plant", tab))?.figures[1] ?? 0;
  const askForView = () => fetch(`${url}api/ask`, { method: "POST", body: '{"words": ["view", "objects"]}' });
  const second = await context.newPage();
  await second.goto(`${url}#objects`);
  await eventually(async () => assert.ok((await planted(second)) > 20_000));
  const gathered = await planted(second);
  await open("Trace", "trace");
  await eventually(async () => assert.ok((await planted(second)) > gathered));

  // Sooner than the VM would close it by itself, and each question here puts that off.
  await second.close({ runBeforeUnload: true });
  let most = 0;
  await eventually(async () => {
    const { rows } = await (await askForView()).json();
    const count = rows.find((row) => row.name.endsWith(".plant"))?.count ?? 0;
    most = Math.max(most, count, gathered);
    assert.ok(count < most);
  });
});

test('a "don\'t monitor" entry moves the charge to the caller', async () => {
  await open("Monitoring lists");
  await addEntry("Classes", "MonitorSubject$Planter", "skip");
  await open("Objects", "view");
  await replyTo(() => press("Reset"));
  await leader("MonitorSubject.serve");
  assert.equal(await rowNamed("MonitorSubject$Planter.plant"), undefined);
  await deleteEntry("MonitorSubject$Planter");
});

test('a library can be picked, and a "monitor" entry overrules the rest', async () => {
  await press("java.base");
  const card = await addEntry("Libraries", "", "monitor");
  await card.getByText("Don't monitor (ignored)").waitFor();
  await open("Objects", "view");
  await replyTo(() => press("Reset"));
  await leader("(unmonitored)");
  await deleteEntry("java.base");
});

test("the trace starts and stops", async () => {
  await open("Trace");
  await page.getByLabel("File").fill("run.trace");
  await press("Start");
  await page.getByText(/Tracing: [1-9]/).waitFor();
  await press("Stop");
  await page.getByText("Not tracing").waitFor();
  assert.match(readFileSync(join(scratch, "run.trace"), "utf8"), /MonitorSubject\$Leaked/);
  assert.match(await replyTo(() => press("Start")), /Failed: .*exists/);
});

test("the map draws each page, and identifies a clicked one", async () => {
  await open("Memory map", "map");
  await press("Pause", page);
  await page.getByLabel("Fit to the window").uncheck();
  assert.equal(await page.getByLabel("Cell size").inputValue(), "8");
  const redrawn = page.waitForResponse(/api\/ask/);
  await replyTo(() => press("Full collection"));
  await redrawn;
  const [old] = askPeep("mm", vm.pid, "info", "map").runs;
  const heap = page.getByRole("region", { name: "Java heap" }).locator("canvas");
  const oldPages = async () => toNumber(await page.locator("[data-kind=old] .pages").textContent());
  await eventually(async () => assert.ok((await oldPages()) > 400 && (await oldPages()) <= old.pages));

  // The leak follows what the JDK made as it started.
  const columns = Math.floor((await heap.boundingBox()).width / 8);
  const position = { x: (300 % columns) * 8 + 3, y: Math.floor(300 / columns) * 8 + 3 };
  const pixel = await heap.evaluate((it, { x, y }) => [...it.getContext("2d").getImageData(x, y, 1, 1).data], position);
  assert.deepEqual(pixel, [0x00, 0x72, 0xb2, 0xff]);
  const pageNumber = (n) => new RegExp(`Page 0x${(old.address + n * 4096).toString(16)}.*Area: old`);
  const identified = await replyTo(() => heap.click({ position }));
  assert.match(identified, pageNumber(300));
  assert.match(identified, /25[67] objects +4,096 B +MonitorSubject\$Leaked/);
  await heap.press("ArrowRight");
  assert.match(await replyTo(() => heap.press("Enter")), pageNumber(301));

  await page.getByLabel("Cell size").fill("32");
  assert.match(await replyTo(() => heap.click({ position: { x: 70, y: 10 } })), pageNumber(2));
  await page.getByLabel("Fit to the window").check();
  await page
    .getByRole("region", { name: "Java heap" })
    .getByText(/a cell is \d+ pages/)
    .waitFor();
  const outside = page.getByRole("region", { name: "Outside the heap" }).locator("canvas");
  await outside.press("End");
  assert.match(await replyTo(() => outside.press("Enter")), /Area: library.*\.so/);
  await press("Resume", page);
  await open("Trace");
});

test("every item of the menus is a request that the VM takes", async () => {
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
      await chooseFromMenu(menu, item, value);
      assert.equal(await page.locator("#messages .failed").count(), 0, item);
      assert.match(await page.locator("#messages pre").textContent(), pattern);
    }
  }
  assert.equal(readFileSync(join(scratch, "run.hprof")).toString("latin1", 0, 12), "JAVA PROFILE");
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
  await press("Settings…", page);
  await page.getByLabel("Allowed memory").fill("150");
  await page.getByLabel("Collect memory").fill("20");
  await page.getByLabel("Overhead limit").fill("99");
  await press("Apply", page);
  await eventually(() => {
    const config = askPeep("mm", vm.pid, "info", "config");
    const names = ["allowed-memory-percent", "collect-memory-percent", "overhead-percent-exit"];
    assert.deepEqual(
      names.map((name) => config[name]),
      [150, 20, 99],
    );
  });
  await press("Settings…", page);
  assert.equal(await page.getByLabel("Allowed memory").inputValue(), "150");
  await press("Cancel", page);
});

test("the colours follow the system until the user chooses", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.notEqual(await background(), light));
  await press("Light", page);
  assert.equal(await background(), light);
});

test("when the program ends there is a notice, and the last picture stays", async () => {
  await open("Allocated classes");
  await leader("MonitorSubject$Leaked");
  writeFileSync(join(scratch, "release"), "");
  await once(vm, "exit");
  await page.getByRole("alert").getByText("The program has ended.").waitFor();
  assert.equal((await rows())[0].name, "MonitorSubject$Leaked");
  assert.ok(await page.getByRole("button", { name: "Collect now" }).isDisabled());
  await open("Overview");
  assert.ok((await counter("full_gc_count")) >= 5);
});

test("a recording plays in the overview", async () => {
  const decoded = execFileSync(peep, ["decode", "run.frames", "--json"], { ...inScratch, maxBuffer: 1 << 26 });
  const frames = String(decoded)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await page.goto(await startMonitor("run.frames"));
  await page.getByLabel("Speed").selectOption("64");
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await counter("branch_count"), frames.at(-1).branch_count);
  await page.getByLabel("Position").fill("20");
  assert.equal(await counter("bytes_total_allocated"), frames[20].bytes_total_allocated);
  assert.match(await page.locator("#position").textContent(), /^Frame 21 of/);
});
