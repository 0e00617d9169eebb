// The program ends at an awkward moment. Its monitor is that of `peep run --monitor`, and so ends with it.
import assert from "node:assert/strict";
import { describe } from "node:test";
import { eventually, typeInto } from "./browser.js";
import { testsWithOwnMonitors } from "./monitor_page.js";

const checkOwn = testsWithOwnMonitors();
const check = (title, view, body) => checkOwn(title, { beside: true, view }, body);
const awaitServersEnd = (monitor) => eventually(() => assert.rejects(fetch(`${monitor.url}api/target`)));

/** Loads the page, and holds back the requests that match until `meanwhile` is done. */
async function loadSlowly({ page, url }, pattern, meanwhile) {
  let done;
  await page.route(pattern, async (route) => {
    await (done ??= meanwhile());
    await route.continue();
  });
  await page.goto(url);
}

check("an old picture gives its age", null, async (monitor) => {
  const { page } = monitor;
  await page.clock.install();
  await page.goto(`${monitor.url}#allocated`);
  await monitor.leader("MonitorSubject$Leaked");
  await monitor.open("Overview");
  await page.clock.fastForward("10:00");
  await monitor.letTimePass();
  await monitor.endProgram();
  await page.getByRole("alert").waitFor();
  assert.match(await page.locator("#view-age").textContent(), /^This picture is \d+ s old, from [\d:]+\.$/);
  await monitor.open("Allocated classes");
  await page.getByText(/This picture is 1\d min \d+ s old, .* The program ran on for 1\d min/).waitFor();
  assert.doesNotMatch(await page.locator("#notice, .view-heading").allTextContents().then(String), /last picture|now/);
});

check("the server waits for a page that is loading", null, async (monitor) => {
  await loadSlowly(monitor, /main\.js/, () => monitor.endProgram());
  await monitor.page.getByRole("alert").getByText("The program has ended").waitFor();
  assert.equal(await monitor.counter("userCounters[3]"), 42);
  await awaitServersEnd(monitor);
});

// Each spends its time waiting for its server to give up on the page.
describe("a load that is cut short", { concurrency: true }, () => {
  for (const lost of [/\.(js|css)$/, /main\.js/, /views\/map\.js/, /api\/target/]) {
    check(`a page that never gets ${lost} says why`, null, async (monitor) => {
      await loadSlowly(monitor, lost, () => monitor.endProgram().then(() => awaitServersEnd(monitor)));
      await eventually(async () =>
        assert.match(await monitor.page.locator("body").innerText(), /^The program has ended.*\s*$/),
      );
    });
  }
});

check("a dialog that is open says so, also when it is submitted", "", async (monitor) => {
  const { page } = monitor;
  await monitor.clickMenuItem("Reports", "Why alive…");
  await typeInto(page.locator("dialog input"), "Leaked");
  await monitor.endProgram();
  await page.locator("dialog").getByText("The program has ended").waitFor();
  await awaitServersEnd(monitor);
  assert.match(await monitor.replyTo(() => page.keyboard.press("Enter")), /The program has ended/);
  await page.locator("dialog").getByText("The program has ended").waitFor();
  await monitor.press("Cancel", page);
  await page.locator("#notice").getByText("The program has ended").waitFor();
});
