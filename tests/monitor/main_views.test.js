// A walk through every view, by keys and clicks, in each browser and at each width that page.test.js leaves out.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { NARROW, WIDE, eventually, launchBrowser, typeInto } from "./browser.js";
import { MonitorPage } from "./monitor_page.js";

for (const [name, viewport] of /** @type {const} */ ([
  ["chromium", NARROW],
  ["firefox", WIDE],
  ["firefox", NARROW],
])) {
  describe(`${name}, ${viewport.width} pixels wide`, () => {
    const monitor = new MonitorPage();
    let browser, page;

    before(async () => {
      browser = await launchBrowser(name);
      ({ page } = await monitor.start(browser, { viewport }));
    });

    afterEach(async () => {
      monitor.assertNoComplaints();
      const overflowing = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.tagName);
      assert.deepEqual(await page.$$eval("html, main", overflowing), []);
    });

    after(async () => {
      await monitor.close();
      await browser?.close();
    });

    const hasInk = (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.some((value) => value !== 0);
    };

    it("the overview counts and draws, and P pauses it", async () => {
      await eventually(async () => assert.equal(await monitor.counter("userCounters[3]"), 42));
      await eventually(async () => assert.ok(await page.locator(".chart canvas").first().evaluate(hasInk)));
      await page.keyboard.press("p");
      await page.locator("#status", { hasText: "Paused" }).waitFor();
      const frozen = await monitor.counter("branch_count");
      await page.keyboard.press("p");
      await eventually(async () => assert.ok((await monitor.counter("branch_count")) > frozen));
    });

    it("the map identifies a page, by a click and by keys", async () => {
      await page.keyboard.press("2");
      const heap = page.getByRole("region", { name: "Java heap" }).locator("canvas");
      await eventually(async () => assert.ok(await heap.evaluate(hasInk)));
      const clicked = await monitor.replyTo(() => heap.click({ position: { x: 3, y: 3 } }));
      assert.match(clicked, /Page 0x.*objects/s);
      await page.keyboard.press("ArrowRight");
      const chosen = await monitor.replyTo(() => page.keyboard.press("Enter"));
      assert.notEqual(/0x\w+/.exec(chosen)[0], /0x\w+/.exec(clicked)[0]);
    });

    it("each ranking has its leader", async () => {
      for (const [key, leader] of [
        ["3", "MonitorSubject.spin"],
        ["6", "MonitorSubject$Planter.plant"],
        ["7", "MonitorSubject.label"],
        ["8", "MonitorSubject.buffer"],
        ["4", "MonitorSubject$Leaked"],
      ]) {
        await page.keyboard.press(key);
        await monitor.leader(leader);
      }
    });

    it("the filter takes keys that are shortcuts elsewhere", async () => {
      await typeInto(page.getByRole("searchbox"), "p1");
      assert.equal(await page.locator("#status").textContent(), "Live");
      await page.getByText("No name matches the filter.").waitFor();
      await typeInto(page.getByRole("searchbox"), "garbage");
      await monitor.leader("MonitorSubject$Garbage");
    });

    it("a collection fills Collected classes", async () => {
      await monitor.open("Collected classes");
      await eventually(async () => {
        assert.match(await monitor.replyTo(() => monitor.press("Collect now")), /full collection freed/);
        assert.equal((await monitor.rows())[0]?.name, "MonitorSubject$Garbage");
      });
    });

    it("Leaks opens the leading holder, and Waste has rows", async () => {
      await page.keyboard.press("l");
      await page.locator(".findings summary", { hasText: "MonitorSubject.leaked" }).click();
      await page.getByText("static field MonitorSubject.leaked").waitFor();
      await monitor.open("Waste");
      await page.locator(".findings summary", { hasText: "equal strings" }).first().waitFor();
    });

    it("a trace starts and stops", async () => {
      await monitor.open("Trace");
      await typeInto(page.getByLabel("File", { exact: true }), "walk.trace");
      await page.keyboard.press("Enter");
      await page.getByText(/Tracing: [1-9]/).waitFor();
      await monitor.press("Stop");
      await page.getByText(/The last trace is in .*walk.trace/).waitFor();
    });

    it("a list takes an entry, and gives it up", async () => {
      await monitor.open("Monitoring lists");
      assert.match(await monitor.addEntry("Classes", "MonitorSubject$Planter", "monitor"), /from now on/);
      await monitor.deleteEntry("MonitorSubject$Planter");
    });

    it("a menu's dialog leads to a report", async () => {
      const reply = await monitor.chooseFromMenu("Reports", "Why alive…", "Leaked");
      assert.match(reply, /MonitorSubject\.leaked/);
    });

    it("the end of the program is announced", async () => {
      await monitor.endProgram();
      await page.getByRole("alert").getByText("The program has ended.").waitFor();
    });
  });
}
