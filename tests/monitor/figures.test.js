// A view's figures are right, or the page says why they are not what they seem. Each test has its own program.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "./browser.js";
import { testsWithOwnMonitors } from "./monitor_page.js";

const PLANT = "MonitorSubject$Planter.plant";
const RESTARTED = "These counts started again from zero";
// How long the VM keeps a view that is not asked for, and a little more.
const PAST_THE_VMS_PATIENCE_MILLIS = 11_000;
const check = testsWithOwnMonitors();

check(
  "the leak leads the gains, whatever garbage there was",
  { program: ["ViewSubject", "visits"] },
  async (monitor) => {
    const visit = "ViewSubject$Visits$Visit";
    await monitor.chooseFromMenu("Memory", "Lock");
    await eventually(async () => assert.ok((await monitor.counter("objects_total_allocated")) > 60_000));
    await monitor.open("Allocated classes");
    await eventually(async () => assert.ok((await monitor.rowNamed(visit)).figures[0] > 10_000));
    await monitor.chooseFromMenu("Memory", "Unlock");
    await monitor.press("Objects gained");
    for (let i = 0; i < 4; i++) await monitor.replyTo(() => monitor.press("Collect now"));
    await eventually(async () => assert.ok((await monitor.leader(visit))[2] > 100));

    await monitor.press("Pause", monitor.page);
    await monitor.press("Reset");
    await eventually(async () => assert.ok((await monitor.rows()).every((row) => row.figures[2] === 0)));
  },
);

check("an entry takes effect, or is said to match nothing", { view: "lists" }, async (monitor) => {
  const advice = /Nothing that is loaded matches.*Did you mean MonitorSubject\$Planter\?/;
  assert.match(await monitor.addEntry("Classes", "Planter", "skip"), advice);
  assert.match(await monitor.addEntry("Classes", "MonitorSubject.Planter.plant", "skip"), advice);
  assert.match(await monitor.addEntry("Classes", "java.base", "skip"), /Nothing that is loaded matches/);
  assert.match(await monitor.addEntry("Libraries", "absent.jar", "skip"), /Nothing that is loaded matches/);
  await monitor.list("Classes").getByText("Nothing that is loaded matches Planter.").waitFor();
  await monitor.open("Objects");
  await monitor.leader(PLANT);

  await monitor.open("Monitoring lists");
  assert.match(await monitor.addEntry("Classes", "MonitorSubject.Planter", "skip"), /from now on/);
  await monitor.open("Objects");
  await monitor.leader("MonitorSubject.serve");
});

check("a view that the lists exclude says so", { view: "lists" }, async (monitor) => {
  assert.match(await monitor.addEntry("Areas", "old", "monitor"), /Nothing that counts is allocated in old/);
  for (const [view, area] of Object.entries({ Objects: "young", "Off-heap": "off-heap", Trace: "young" })) {
    await monitor.open(view);
    await monitor.page.getByText(`exclude everything here: it is all allocated in ${area}`).waitFor();
    assert.equal(await monitor.page.getByText("None has been allocated yet").count(), 0);
  }
  await monitor.deleteEntry("old");
  await monitor.open("Objects");
  await monitor.leader(PLANT);
  assert.ok(await monitor.page.getByText("exclude everything").isHidden());
});

check("a command redraws a paused overview once", {}, async (monitor) => {
  const collections = await monitor.counter("full_gc_count");
  await monitor.press("Pause", monitor.page);
  await monitor.chooseFromMenu("Memory", "Full collection");
  await eventually(async () => assert.equal(await monitor.counter("full_gc_count"), collections + 1));
  await monitor.letTimePass();
  const frozen = await monitor.counter("branch_count");
  await monitor.letTimePass();
  assert.equal(await monitor.counter("branch_count"), frozen);
});

check("the counts go on after a long stop", { view: "objects" }, async (monitor) => {
  const { round } = await monitor.askServer("view", "objects");
  const [bytes] = await monitor.leader(PLANT);
  monitor.vm.kill("SIGSTOP");
  await sleep(PAST_THE_VMS_PATIENCE_MILLIS);
  await monitor.page.getByText(/This picture is \d+ s old/).waitFor();
  monitor.vm.kill("SIGCONT");
  await eventually(async () => assert.ok((await monitor.leader(PLANT))[0] > bytes));
  await monitor.letTimePass();
  assert.equal((await monitor.askServer("view", "objects")).round, round);
  assert.equal(await monitor.page.getByText(RESTARTED).count(), 0);
});

check(
  "a hidden tab keeps its counts, and one that slept is told that it lost them",
  { view: null },
  async (monitor) => {
    const { page } = monitor;
    const setHidden = (value) =>
      page.evaluate((value) => Object.defineProperty(document, "hidden", { value, configurable: true }), value);
    const viewRound = async () => (await monitor.askServer("view", "objects")).round;
    let [seconds, reminders, questions] = [undefined, 0, 0];
    await page.route(/api\/watch/, async (route) => {
      const body = route.request().postDataJSON();
      await route.fulfill({ response: await route.fetch({ postData: { ...body, seconds: seconds ?? body.seconds } }) });
      reminders++;
    });
    page.on("request", (request) => request.url().endsWith("api/ask") && questions++);
    await page.clock.install();
    await page.goto(`${monitor.url}#objects`);
    await monitor.leader(PLANT);
    const round = await viewRound();

    // Hidden, its timers run once a minute.
    await setHidden(true);
    await monitor.letTimePass();
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    const letMinutePass = async () => {
      const earlier = reminders;
      await page.clock.fastForward(60_000);
      await eventually(() => assert.ok(reminders > earlier));
    };
    const asked = questions;
    for (let minute = 0; minute < 3; minute++) await letMinutePass();
    assert.deepEqual([questions, await viewRound()], [asked, round]);

    // Asleep, they do not run at all, and its lease runs out.
    seconds = 1;
    await eventually(async () => {
      await letMinutePass();
      await sleep(5000);
      assert.ok((await viewRound()) > round);
    });
    seconds = undefined;
    await setHidden(false);
    await page.clock.resume();
    await page.getByText(RESTARTED).waitFor();
    await monitor.replyTo(() => monitor.press("Reset"));
    await monitor.letTimePass();
    assert.equal(await page.getByText(RESTARTED).count(), 0);
  },
);

check("a class leaves the views with its last copy", { program: ["ViewSubject", "plugins"] }, async (monitor) => {
  const [plugin, litter] = ["ViewSubject$Plugin", "ViewSubject$Litter"];
  const unloadOne = (file) => {
    monitor.touch(file);
    return eventually(async () =>
      assert.match(await monitor.chooseFromMenu("Memory", "Collect classes"), /\$Plugin$/m),
    );
  };
  const count = async (name) => (await monitor.rowNamed(name)).figures[0];
  const awaitMore = async (name) => {
    const earlier = await eventually(() => count(name));
    await eventually(async () => {
      await monitor.chooseFromMenu("Memory", "Partial collection");
      assert.ok((await count(name)) > earlier);
    });
  };
  await monitor.open("Objects");
  await awaitMore(`${plugin}.run`);
  await unloadOne("keep-1");
  await monitor.letTimePass();
  await awaitMore(`${plugin}.run`);

  await monitor.open("Collected classes", "view");
  await monitor.chooseFromMenu("Memory", "Full collection");
  await awaitMore(plugin);
  await unloadOne("keep-0");
  await eventually(async () => assert.equal(await monitor.rowNamed(plugin), undefined));
  await awaitMore(litter);
  assert.equal(await monitor.page.getByText(RESTARTED).count(), 0);
});

check("a trace that cannot be written is warned of", { view: "trace", limits: "-f 200" }, async (monitor) => {
  await eventually(async () =>
    assert.notEqual(await monitor.page.getByLabel("File", { exact: true }).inputValue(), ""),
  );
  await monitor.press("Start");
  await monitor.page
    .getByRole("alert")
    .getByText(/The trace is incomplete.*File too large/)
    .waitFor();
  assert.equal(await monitor.page.getByText("Tracing:").count(), 0);
  await monitor.press("Stop");
  await monitor.page.getByText("The last trace is incomplete: File too large").waitFor();
});

check(
  "a chosen cell's label follows the map, and a paused map says what it is",
  { program: ["ViewSubject", "bursts"], view: "map" },
  async (monitor) => {
    const heap = monitor.page.getByRole("region", { name: "Java heap" });
    await heap.getByText("a cell is").waitFor();
    await heap.locator("canvas").press("Home");
    await heap.getByText(/^(New|Survivors) at 0x/).waitFor();
    monitor.askPeep("mm", monitor.vm.pid, "collect", "full");
    await heap.getByText(/^Old at 0x/).waitFor();

    await monitor.press("Pause", monitor.page);
    const identify = () => monitor.replyTo(() => heap.locator("canvas").press("Enter"));
    assert.match(await identify(), /The picture is paused.*as it is now.*objects/s);
    await monitor.endProgram();
    await monitor.page.getByRole("alert").waitFor();
    assert.match(await identify(), /The program has ended. What was on the page cannot be listed/);
  },
);
