// The page's arithmetic, which needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as format from "../../tools/monitor/web/format.js";
import { fittingScale, layOut, pageAt } from "../../tools/monitor/web/views/cell_layout.js";

const runsOf = (...sizes) => sizes.map((pages) => ({ kind: "old", area: "old", address: 0, pages }));
const cellsOf = (stretches) => stretches.map(({ firstCell, endCell }) => [firstCell, endCell]);

test("sizes carry their unit", () => {
  const sizes = [0, 1023, 4096, 1536, 2 ** 20, 150 * 2 ** 20, 2 ** 31].map(format.bytes);
  assert.deepEqual(sizes, ["0 B", "1023 B", "4 KiB", "1.5 KiB", "1.0 MiB", "150 MiB", "2.0 GiB"]);
});

test("an age has its two largest units", () => {
  const ages = [-5, 59_400, 59_600, 3_599_000, 90_060_000].map(format.duration);
  assert.deepEqual(ages, ["0 s", "59 s", "1 min 0 s", "59 min 59 s", "25 h 1 min"]);
});

test("a small share is not shown as none", () => {
  assert.deepEqual([0, 0.2, 49.6].map(format.percent), ["0%", "<1%", "50%"]);
});

test("arrays are named as in Java source", () => {
  const names = ["[B", "[[J", "[Ljava.lang.String;", "a.B$C", "[Q"].map(format.className);
  assert.deepEqual(names, ["byte[]", "long[][]", "java.lang.String[]", "a.B$C", "[Q"]);
});

test("at one page to a cell, each cell is its page", () => {
  const runs = runsOf(3, 1, 5);
  const stretches = layOut(runs, 1);
  assert.deepEqual(cellsOf(stretches), [
    [0, 3],
    [3, 4],
    [4, 9],
  ]);
  assert.deepEqual(pageAt(stretches, 1, 8), { run: runs[2], page: 4 });
  assert.equal(pageAt(stretches, 1, 9), null);
});

test("a small run keeps a cell, and no cell points past its run", () => {
  const runs = runsOf(64, 1, 127);
  const stretches = layOut(runs, 64);
  assert.deepEqual(cellsOf(stretches), [
    [0, 1],
    [1, 2],
    [2, 3],
  ]);
  assert.deepEqual(pageAt(stretches, 64, 1), { run: runs[1], page: 0 });
});

test("the scale is the least that fits, even with no room at all", () => {
  assert.equal(fittingScale(runsOf(8192), 8192), 1);
  assert.equal(fittingScale(runsOf(524288), 8191), 96);
  assert.equal(fittingScale(runsOf(4, 4), 0), 2);
});
