// From a growing heap to the holder and the line, and the profiles so far. Each test has its own program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually } from "./browser.js";
import { testsWithOwnMonitors } from "./monitor_page.js";

const LEAK = "MonitorSubject.leaked";
const check = testsWithOwnMonitors();

/** Waits for the first finding to have that name, and a summary that matches. */
async function firstFinding(page, name, summary) {
  const finding = page.locator(".findings details").first();
  await eventually(async () => {
    assert.equal(await finding.locator("bdi").textContent(), name);
    assert.match(await finding.locator("summary").textContent(), summary);
  });
  return finding;
}

check("a mark leads from the growing holder to its line", { view: "leaks" }, async (monitor) => {
  const { page } = monitor;
  const growing = await firstFinding(page, LEAK, /\(\+[\d.]+ [KM]iB\)/);
  assert.doesNotMatch(await growing.textContent(), /born at/);
  await monitor.press("Mark");
  const finding = await firstFinding(page, LEAK, /born at MonitorSubject\$Planter\.plant\(MonitorSubject\.java:\d+\)/);
  await page
    .getByText(/since the mark$/)
    .and(page.locator(".summary"))
    .waitFor();
  assert.equal(monitor.askPeep("why", monitor.vm.pid, "--since-mark").holders[0].holder, LEAK);

  await finding.locator("summary").press("Enter");
  const before = await finding.locator("strong").textContent();
  await eventually(async () => assert.notEqual(await finding.locator("strong").textContent(), before));
  assert.ok(await finding.getByText(`static field ${LEAK}`).isVisible(), "it stays open when its figures change");
  assert.ok(await finding.locator("summary").evaluate((it) => it === document.activeElement));
});

check("the view follows a mark that is cleared elsewhere", { view: "leaks" }, async (monitor) => {
  const sinceMark = monitor.page.getByLabel("Only since the mark");
  await monitor.press("Mark");
  await eventually(async () => assert.ok((await sinceMark.isChecked()) && (await sinceMark.isEnabled())));
  monitor.runPeep("mark", monitor.vm.pid, "--clear");
  await eventually(async () => assert.ok(!(await sinceMark.isChecked()) && !(await sinceMark.isEnabled())));
  await monitor.page.getByText("Press Mark, and let the program work.").waitFor();
});

check("waste is ranked by its owner", { program: ["Leaking", "waste"] }, async (monitor) => {
  await monitor.page.getByRole("navigation").waitFor();
  await monitor.page.keyboard.press("w");
  await firstFinding(monitor.page, "Leaking$Meter.samples", /5,000 sparse collections · 5,000 of 320,000 slots/);
  const unit = monitor.page.locator(".findings details", { hasText: "Leaking$Meter.unit" });
  await unit.locator("summary").click();
  await unit.getByText('java.lang.String "events/second", of which the heap has 5,000').waitFor();
});

check(
  "the menu shows the profiles so far, and saves their report",
  { program: ["--profile", "lifetimes", "--report", "r.json", "MonitorSubject"] },
  async (monitor) => {
    for (const [item, column] of [
      ["Allocation", "live_bytes"],
      ["Lifetimes", "mean_age"],
      ["Under a JIT", "jit_bytes"],
    ]) {
      assert.match(await monitor.chooseFromMenu("Profiles", item), new RegExp(`${column}[^]*Planter\\.plant`));
    }
    assert.match(await monitor.chooseFromMenu("Profiles", "Locks"), /--profile locks/);
    const downloaded = monitor.page.waitForEvent("download");
    await monitor.clickMenuItem("Profiles", "Save the report");
    const report = JSON.parse(readFileSync(await (await downloaded).path(), "utf8"));
    assert.ok(report.run.running && report.profiles.lifetimes.length > 0);
  },
);
