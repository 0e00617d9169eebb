// Which cells of the map stand for which pages. The work follows the number of runs, never the number of pages.

/** @typedef {{run: PageRun, firstPage: number, firstCell: number, endCell: number}} Stretch */

/**
 * Every run gets a cell, however small it is, so that a few survivors do not vanish from a large heap.
 * @param {PageRun[]} runs
 * @param {number} pagesPerCell
 * @returns {Stretch[]}
 */
export function layOut(runs, pagesPerCell) {
  let page = 0;
  let cell = 0;
  return runs.map((run) => {
    const [firstPage, firstCell] = [page, cell];
    page += run.pages;
    cell = Math.max(cell + 1, Math.round(page / pagesPerCell));
    return { run, firstPage, firstCell, endCell: cell };
  });
}

/**
 * The least of 1, 2, 3, 4, 6, 8, 12… pages to a cell at which the runs fit, or at which more would not help. The steps
 * are coarse so that the picture holds still while the heap grows a little.
 * @param {PageRun[]} runs
 * @param {number} cells
 */
export function fittingScale(runs, cells) {
  let scale = 1;
  while ((layOut(runs, scale).at(-1)?.endCell ?? 0) > Math.max(cells, 2 * runs.length)) {
    scale += Math.ceil(2 ** Math.floor(Math.log2(scale)) / 2);
  }
  return scale;
}

/**
 * The run that a cell shows, and the index in that run of the cell's first page.
 * @param {Stretch[]} stretches
 * @param {number} pagesPerCell
 * @param {number} cell
 */
export function pageAt(stretches, pagesPerCell, cell) {
  const stretch = stretches.find(({ firstCell, endCell }) => firstCell <= cell && cell < endCell);
  if (!stretch) return null;
  return { run: stretch.run, page: Math.min((cell - stretch.firstCell) * pagesPerCell, stretch.run.pages - 1) };
}
