// What must stay in sight in a small window.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { eventually, launchBrowser } from "./browser.js";
import { MonitorPage } from "./monitor_page.js";

for (const name of /** @type {const} */ (["chromium", "firefox"])) {
  describe(name, () => {
    const monitor = new MonitorPage();
    let browser, page;

    before(async () => {
      browser = await launchBrowser(name);
      ({ page } = await monitor.start(browser));
    });

    afterEach(() => monitor.assertNoComplaints());

    after(async () => {
      await monitor.close();
      await browser?.close();
    });

    /** Across, all of the element's text lies within the message pane. */
    async function assertWholeInPane(locator) {
      const { left, right, pane } = await locator.evaluate((element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        const boxes = [...range.getClientRects()];
        // A space at the end of a wrapped line may hang over its edge.
        const right = Math.max(...boxes.map((box) => box.right)) - 8;
        const pane = document.querySelector("#messages").getBoundingClientRect().toJSON();
        return { left: Math.min(...boxes.map((box) => box.left)), right, pane };
      });
      assert.ok(pane.left <= left && right <= pane.right, `${left} to ${right} is not in ${JSON.stringify(pane)}`);
    }

    it("a reply is in sight after a wide report was scrolled", async () => {
      await page.setViewportSize({ width: 500, height: 720 });
      await monitor.chooseFromMenu("Reports", "Classes");
      const log = page.locator("#messages");
      await log.hover();
      await page.mouse.wheel(400, 0);
      await eventually(async () => assert.ok((await log.evaluate((it) => it.scrollLeft)) > 100));
      await monitor.clickMenuItem("Memory", "Unlock");
      await assertWholeInPane(page.locator(".failed pre"));
    });

    it("sentences wrap, and Download is whole", async () => {
      for (const width of [768, 400]) {
        await page.setViewportSize({ width, height: 720 });
        await monitor.chooseFromMenu("Memory", "Full collection");
        await assertWholeInPane(monitor.lastMessage.locator("pre"));
      }
      await monitor.chooseFromMenu("Reports", "Why alive…", "MonitorSubject$Leaked");
      await assertWholeInPane(monitor.button("Download"));
    });

    it("a table's rows do not wrap", async () => {
      await monitor.chooseFromMenu("Reports", "Areas");
      assert.doesNotMatch((await page.locator("#messages .sentences").allTextContents()).join(), /off-heap +\d/);
    });

    it("a class's name breaks only after its package", async () => {
      await monitor.open("Allocated classes");
      const cell = page.locator('tbody th[title="java.util.concurrent.ConcurrentHashMap$Node"]');
      await cell.waitFor();
      for (const width of [960, 901, 768, 600, 400]) {
        await page.setViewportSize({ width, height: 720 });
        const countLines = (all) =>
          all.map((it) => Math.round(it.offsetHeight / parseFloat(getComputedStyle(it).lineHeight)));
        assert.deepEqual(await cell.locator("span").evaluateAll(countLines), [1, 1], `at ${width} pixels`);
      }
    });

    it("the menus stay within the window", async () => {
      for (const size of [
        { width: 640, height: 480 },
        { width: 320, height: 480 },
        { width: 1000, height: 400 },
      ]) {
        await page.setViewportSize(size);
        for (const menu of ["Memory", "Reports", "Profiles"]) {
          await page.locator("header .menu > button", { hasText: menu }).click();
          const { x, y, width, height } = await page.getByRole("menu", { name: menu }).boundingBox();
          assert.ok(x >= 0 && x + width <= size.width && y + height <= size.height, `${menu} at ${size.width} pixels`);
          await page.keyboard.press("Escape");
        }
      }
    });

    it("an enlarged pane shrinks with the window", async () => {
      await page.setViewportSize({ width: 1280, height: 900 });
      for (let i = 0; i < 20; i++) await page.getByRole("separator").press("ArrowUp");
      assert.equal((await page.locator("#pane").boundingBox()).height, 675);
      for (const width of [1280, 400]) {
        await page.setViewportSize({ width, height: 450 });
        const [view, pane] = [await page.locator("main").boundingBox(), await page.locator("#pane").boundingBox()];
        assert.ok(view.height > 100 && pane.y + pane.height <= 450.5, JSON.stringify({ view, pane }));
      }
    });
  });
}
