// node report.test.js PEEP SUBJECT_JAR opens pages of `peep show --format html` as files, and works them with keys and
// clicks: in Chromium wide and narrow, and in Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { NARROW, WIDE, eventually, launchBrowser, openPage, typeInto } from "./browser.js";

const [peep, jar] = process.argv.slice(2).map((path) => resolve(path));
const scratch = mkdtempSync(join(tmpdir(), "peep-report-"));
const env = { ...process.env, PEEP_DIR: join(scratch, "peep"), XDG_CACHE_HOME: join(scratch, "cache") };
const runPeep = (...words) => execFileSync(peep, words, { cwd: scratch, env, encoding: "utf8" });
const readSample = () => JSON.parse(readFileSync(new URL("../tools/reports/sample.json", import.meta.url), "utf8"));
const ODD_NAME = `</script><!--<img src=x onerror=alert(1)>&amp;"'é`;
const LEAVES = 6000;
let page, complaints;

/** Writes NAME.html from NAME.json, or from the report that is given. */
function makePage(name, report, ...options) {
  if (report) writeFileSync(join(scratch, `${name}.json`), JSON.stringify(report));
  runPeep("show", `${name}.json`, "--format", "html", "-o", `${name}.html`, ...options);
}

/** Main.main calls a hundred groups, and those call `count` leaves. Leaf N runs N + 1 bytecodes on each of its lines. */
function largeReport(count, lines) {
  const methods = [{ class: "big.Main", name: "main", file: "Main.java" }];
  const stacks = [[-1, 0]];
  const bytecodes = [];
  const add = (parent, owner, name) =>
    stacks.push([parent, methods.push({ class: `big.${owner}`, name, file: `${owner}.java` }) - 1]) - 1;
  for (let group = 0; group < 100; group++) add(0, "Group", `group${group}_`);
  for (let leaf = 0; leaf < count; leaf++) {
    const stack = add(1 + (leaf % 100), "Leaf", `leaf${leaf}_`);
    for (let line = 1; line <= lines; line++) bytecodes.push({ stack, line, bytecodes: leaf + 1 });
  }
  return { format: 1, counters: {}, methods, stacks, profiles: { bytecodes } };
}

before(() => {
  const storm = new URL("../../programs/ExceptionStorm.java", import.meta.url);
  writeFileSync(join(scratch, "ExceptionStorm.java"), readFileSync(storm));
  runPeep("run", "--seed", "1", "--profile", "alloc,bytecodes,throws", "--report", "storm.json", "ExceptionStorm.java");
  runPeep("run", "--seed", "1", "--profile", "locks,time", "--report", "locks.json", "-cp", jar, "Profiled", "locks");
  writeFileSync(join(scratch, "blank.html"), "");
  makePage("storm");
  makePage("locks");
  makePage("sample", readSample());
  makePage("classes", readSample(), "--by", "class", "--limit", "1");
  makePage("large", largeReport(LEAVES, 1));
  makePage("huge", largeReport(LEAVES, 9));
  const odd = readSample();
  odd.methods[0].name = odd.methods[0].file = odd.profiles.alloc[0].class = ODD_NAME;
  odd.profiles.throws = [];
  makePage("odd", odd);
});

after(() => rmSync(scratch, { recursive: true }));

const visit = (name, hash = "") => page.goto(pathToFileURL(join(scratch, `${name}.html`)) + hash);
// A search by role is slow among thousands of frames.
const searchBox = () => page.locator("header").getByRole("searchbox", { name: "Search frames" });
const link = (name) => page.locator("header").getByRole("link", { name, exact: true });
const search = (text) => typeInto(searchBox(), text);
const frame = (view, name) => page.locator(`#${view} .flame button:text-is(${JSON.stringify(name)})`);
const matches = (view) => page.locator(`#${view} output`).textContent();
const highlighted = (view) => page.locator(`#${view} .match`).allTextContents();
const focused = () => page.evaluate(() => /** @type {HTMLElement} */ (document.activeElement).title.split("\n")[0]);
const grouped = (number) => number.toLocaleString("en-US");

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** In percent of the graph's. */
async function widthOf(view, name) {
  const [part, whole] = [await frame(view, name).boundingBox(), await frame(view, "all").boundingBox()];
  return Math.round((100 * part.width) / whole.width);
}

/** The rows of one of a view's tables, each with its cells by heading. */
async function tableOf(view, index = 0) {
  const [headings, ...rows] = await page
    .locator(`#${view} table`)
    .nth(index)
    .evaluate((table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent)));
  return rows.map((cells) => Object.fromEntries(cells.map((cell, i) => [headings[i], cell])));
}

async function column(view, heading, index = 0) {
  return (await tableOf(view, index)).map((row) => row[heading]).filter(Boolean);
}

async function assertHeadingShows(view) {
  const [header, heading] = [
    await page.locator("header").boundingBox(),
    await page.locator(`#${view} h2`).boundingBox(),
  ];
  assert.ok(heading.y >= header.y + header.height, `the header covers the heading of ${view}`);
  assert.ok(heading.y + heading.height <= page.viewportSize().height, `the heading of ${view} is off the screen`);
}

function reportTests() {
  test("the search box takes keys, and no key of the browser's is cancelled", async () => {
    await visit("sample");
    await page.evaluate(() => {
      window.cancelled = [];
      addEventListener("keydown", (event) => event.defaultPrevented && window.cancelled.push(event.key));
    });
    await search("SHOP.x");
    await press("ArrowLeft", "Delete");
    assert.equal(await searchBox().inputValue(), "SHOP.");
    assert.deepEqual(await highlighted("bytecodes"), ["Main.main", "Parser.parse"]);
    assert.equal(await matches("bytecodes"), "14.5% matches: 1,530 bytecodes.");
    await press("Escape");
    assert.deepEqual([await searchBox().inputValue(), await highlighted("bytecodes")], ["", []]);
    await press("Tab");
    assert.equal(await focused(), "all");
    await press("Control+ArrowDown", "Control+f");
    assert.deepEqual(await page.evaluate(() => window.cancelled), []);
  });

  test("a line has a frame and a row, and is found by its place or by what it called", async () => {
    await visit("storm");
    const { total, lines } = JSON.parse(runPeep("show", "storm.json", "--json"));
    const share = `${((100 * lines[0].bytes) / total.bytes).toFixed(1)}%`;
    const [place, bytes] = [`ExceptionStorm.java:${lines[0].line}`, grouped(lines[0].bytes)];
    assert.equal(await page.locator("#bytes h2").textContent(), `${grouped(total.bytes)} bytes`);
    await search("parseInt");
    assert.deepEqual(await highlighted("bytes"), ["Integer.parseInt"]);
    assert.deepEqual(await column("bytes", "line"), [place]);
    assert.equal(
      await matches("bytes"),
      `${(await column("bytes", "share"))[0]} matches: ${(await column("bytes", "bytes"))[0]} bytes.`,
    );

    await frame("bytes", "ExceptionStorm.lambda$main$0").click();
    await search(place);
    assert.equal(await matches("bytes"), `${share} matches under ExceptionStorm.lambda$main$0: ${bytes} bytes.`);
    assert.equal(await frame("bytes", place).getAttribute("title"), `${place}\n${bytes} bytes, ${share}`);
    const [first] = await tableOf("bytes");
    assert.deepEqual(
      [first.share, first.bytes, first.line, first.via],
      [share, bytes, place, "java.lang.Integer.parseInt"],
    );
    await search("no such frame");
    assert.match(await matches("bytes"), /^0\.0% matches/);
    assert.equal(await page.locator("#bytes table").count(), 0);
  });

  test("a click zooms, and the table follows", async () => {
    await visit("sample");
    assert.equal(await widthOf("bytecodes", "Parser.parse"), 14);
    await frame("bytecodes", "Parser.parse").click();
    assert.deepEqual(
      [await widthOf("bytecodes", "Parser.parse"), await widthOf("bytecodes", "Integer.valueOf")],
      [100, 33],
    );
    assert.equal(await frame("bytecodes", "(unmonitored)").count(), 0);
    assert.deepEqual(await column("bytecodes", "bytecodes"), ["800", "700", "1,500"]);
    assert.deepEqual(await column("bytecodes", "calls"), ["3", "0", "3"]);
    await frame("bytecodes", "Integer.valueOf").click();
    assert.deepEqual(await column("bytecodes", "bytecodes"), ["500", "500"]);
    assert.equal(
      await page.locator("#bytecodes h3").textContent(),
      "bytecodes by line under java.lang.Integer.valueOf",
    );
    await frame("bytecodes", "all").click();
    assert.deepEqual(await column("bytecodes", "bytecodes"), ["9,000", "800", "700", "30", "10,530"]);
  });

  test("the keyboard reaches every frame, and zooms", async () => {
    await visit("sample");
    await searchBox().click();
    // A graph is one stop, and so is a table that scrolls.
    for (let stops = 0; stops < 5 && (await page.locator("#bytecodes :focus").count()) === 0; stops++)
      await press("Tab");
    await press("ArrowDown");
    assert.equal(await focused(), "(unmonitored)");
    await press("ArrowRight", "ArrowRight", "ArrowDown", "Enter");
    assert.equal(await widthOf("bytecodes", "Parser.parse"), 100);
    await press("ArrowDown", "ArrowRight", "Space");
    assert.equal(await widthOf("bytecodes", "Parser.java:22"), 100);
    assert.equal(await page.locator("#bytecodes .details").textContent(), "Parser.java:22\n700 bytecodes, 6.6%");
    await press("ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown");
    assert.equal(await focused(), "Parser.java:22");
    await press("Escape");
    assert.deepEqual([await widthOf("bytecodes", "Parser.parse"), await focused()], [14, "Parser.java:22"]);
  });

  test("Back and a reload keep the search and the zoom", async () => {
    const assertKept = async () => {
      assert.equal(await searchBox().inputValue(), "valueOf");
      assert.deepEqual(await highlighted("bytecodes"), ["Integer.valueOf"]);
      assert.equal(await widthOf("bytecodes", "Parser.parse"), 100);
    };
    const goBack = () => page.evaluate(() => void setTimeout(() => history.back()));
    await visit("sample");
    await search("valueOf");
    await frame("bytecodes", "Parser.parse").click();
    await link("counters").click();
    await eventually(async () => assert.ok(await page.evaluate(() => location.hash && history.state)));
    await page.reload();
    await assertKept();
    // With this listener a browser does not keep the page alive, so Back must build it again.
    await page.evaluate(() => addEventListener("unload", () => {}));
    await visit("classes");
    await goBack();
    await eventually(async () => assert.equal(await page.title(), "Peep: sample.json"));
    await eventually(assertKept);
    await goBack();
    await eventually(async () => assert.equal(await page.evaluate(() => location.hash), ""));
    await assertKept();
  });

  test("a link shows its heading, and nothing is wider than the window", async () => {
    await visit("storm", "#bytecodes");
    await eventually(() => assertHeadingShows("bytecodes"));
    for (const view of ["counters", "throws", "objects", "bytes"]) {
      await link(view).click();
      await eventually(() => assertHeadingShows(view));
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
    assert.doesNotMatch((await page.locator("h2, td.number").allTextContents()).join(" "), /\d{4}/);
  });

  test("typing leaves the section that is being read in its place", async () => {
    await visit("storm");
    await link("bytecodes").click();
    const top = async () => (await page.locator("#bytecodes h2").boundingBox()).y;
    const before = await top();
    // A locator's click would scroll the page itself.
    const box = await searchBox().boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await page.keyboard.type("storm.java:13");
    assert.deepEqual(await highlighted("throws"), ["ExceptionStorm.java:13"]);
    assert.ok(Math.abs((await top()) - before) < 15, `the heading moved from ${before} to ${await top()}`);
  });

  test("each view's tables are those that the command prints", async () => {
    const rowsOf = (rows) =>
      rows.map((cells) =>
        cells
          .map((cell) => cell.replaceAll(",", ""))
          .filter(Boolean)
          .sort(),
      );
    for (const [name, views, ...options] of [
      ["storm", ["bytes", "objects", "bytecodes", "bulk", "throws"]],
      ["locks", ["time", "locks"]],
      ["classes", ["bytes", "locks"], "--by", "class", "--limit", "1"],
    ]) {
      await visit(name);
      for (const view of views) {
        const printed = runPeep("show", `${name}.json`, "--view", view, ...options).split("\n");
        const drawn = await page.$$eval(`#${view} tr`, (all) =>
          all.map((row) => [...row.cells].map((c) => c.textContent)),
        );
        // The two round a share that ends in an exact half differently.
        const withoutShares = (rows) => rowsOf(rows).map((cells) => cells.filter((cell) => !cell.endsWith("%")));
        assert.deepEqual(
          withoutShares(drawn),
          withoutShares(printed.filter((line) => line.startsWith(" ")).map((line) => line.split(/ {2,}/))),
        );
      }
    }
  });

  test("time and locks follow a zoom and a search", async () => {
    await visit("sample");
    await frame("time", "Parser.java:22").click();
    assert.deepEqual(await column("time", "nanos"), ["3,000,000", "3,000,000"]);
    await visit("locks");
    await search("Profiled$Gate");
    assert.deepEqual([await column("locks", "waiter", 1), await column("locks", "holder", 1)], [["waiter"], ["main"]]);
    assert.deepEqual(new Set(await column("locks", "class")), new Set(["Profiled$Gate"]));
  });

  test("a frame too narrow to draw is searched, and the keyboard zooms to it", async () => {
    await visit("large");
    assert.equal(await frame("bytecodes", "Leaf.leaf0_").count(), 0);
    await search("leaf0_");
    assert.equal(await matches("bytecodes"), "0.0% matches: 1 bytecodes.");
    await press("Tab", "ArrowDown", "ArrowDown", "Enter");
    assert.equal(await focused(), "big.Group.group99_");
    await press("Escape");
    await frame("bytecodes", "Group.group0_").click();
    await press("ArrowDown", ...Array(LEAVES / 100).fill("ArrowLeft"), "Enter");
    assert.equal(await widthOf("bytecodes", "Leaf.leaf0_"), 100);
  });

  test("a page that leaves frames out says so, and its totals stay exact", async () => {
    await visit("huge");
    const total = grouped((9 * LEAVES * (LEAVES + 1)) / 2);
    assert.match(await page.locator("#bytecodes p").first().textContent(), /The 20,101 narrowest frames are left out/);
    assert.deepEqual((await column("bytecodes", "method")).slice(-2), ["(53,970 more)", "(total)"]);
    assert.equal((await column("bytecodes", "bytecodes")).at(-1), total);
    await search("leaf0_");
    assert.equal(await matches("bytecodes"), "At least 0.0% matches: 9 bytecodes.");
    await search("Main.main");
    assert.equal(await matches("bytecodes"), `100.0% matches: ${total} bytecodes.`);
    await frame("bytecodes", "Group.group0_").click();
    assert.equal((await column("bytecodes", "method"))[0], "(frames left out)");
    assert.equal((await column("bytecodes", "bytecodes")).at(-1), grouped(9 * (60 + (100 * 59 * 60) / 2)));
  });

  test("names stay text, and an empty profile has no graph", async () => {
    await visit("odd");
    await search("<img");
    await frame("bytecodes", `Main.${ODD_NAME}`).click();
    assert.ok((await column("bytecodes", "line")).includes(`${ODD_NAME}:5`));
    assert.ok((await column("bytes", "class")).includes(ODD_NAME));
    assert.equal(await page.locator("img, #throws .flame").count(), 0);
  });
}

for (const [name, viewports] of /** @type {const} */ ([
  ["chromium", [WIDE, NARROW]],
  ["firefox", [WIDE]],
])) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launchBrowser(name)));
    after(() => browser.close());
    for (const viewport of viewports) {
      describe(`${viewport.width} pixels wide`, () => {
        before(async () => ({ page, complaints } = await openPage(browser, viewport)));
        after(() => page.context().close());
        // A visit to the address that is open would keep its search and its zoom.
        afterEach(async () => {
          await visit("blank");
          assert.deepEqual(complaints.splice(0), []);
        });
        reportTests();
      });
    }
  });
}
