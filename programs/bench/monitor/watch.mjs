// node watch.mjs COMMAND... runs a `peep run --monitor` of BigHeap, with the overview and the map open in two windows.
// It prints what the map did while the program worked, and then the program's own output.
import { spawn } from "node:child_process";
import { URL_PATTERN, awaitText, launchBrowser } from "../../../tests/monitor/browser.js";

const browser = await launchBrowser();
const vm = spawn(process.argv[2], process.argv.slice(3));
try {
  const result = awaitText(vm.stdout, /BigHeap .*\n/);
  const [url] = await Promise.all([awaitText(vm.stderr, URL_PATTERN), awaitText(vm.stdout, /ready/)]);
  const [overview, map] = [await browser.newPage(), await browser.newPage()];
  await overview.goto(url);
  await overview.locator("[data-counter=heap_total]").waitFor();
  await map.goto(`${url}#map`);
  await map.getByText("a cell is").first().waitFor();

  // Each drawing of the heap starts by clearing its canvas.
  await map.evaluate(() => {
    const context = document.querySelector("canvas").getContext("2d");
    const clear = context.clearRect.bind(context);
    window.redraws = 0;
    context.clearRect = (...area) => (window.redraws++, clear(...area));
  });
  const start = performance.now();
  vm.stdin.end();
  const line = await result;
  const seconds = (performance.now() - start) / 1000;
  const heapBytes = (await overview.locator("[data-counter=heap_total]").textContent()).replace(/\D/g, "");
  console.log(`redraws-per-1000-seconds ${Math.round((1000 * (await map.evaluate(() => window.redraws))) / seconds)}`);
  console.log(`heap-bytes ${heapBytes}`);
  process.stdout.write(line);
} finally {
  vm.kill();
  await browser.close();
}
