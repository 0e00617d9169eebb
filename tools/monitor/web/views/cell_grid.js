// Draws runs of pages as a grid of cells. The canvas is only as large as its window, and a run is three rectangles.
import { make, setText } from "../dom.js";
import * as format from "../format.js";
import { colour, onThemeChange } from "../theme.js";
import { fittingScale, layOut, pageAt } from "./cell_layout.js";
import { runLabel } from "./page_kinds.js";

const LABEL_HEIGHT = 20;
const SMALLEST_CELL_WITH_A_GAP = 4;

export class CellGrid {
  #canvas = make("canvas", { tabindex: "0", role: "application" });
  #sheet = make("div", {}, this.#canvas);
  #window = make("div", { class: "grid-window", tabindex: "-1" }, this.#sheet);
  #caption = make("small");
  #pointed = make("small", { class: "pointed" });
  /** @type {PageRun[]} */
  #runs = [];
  /** @type {import("./cell_layout.js").Stretch[]} */
  #stretches = [];
  #pageBytes = 0;
  #cellSize = 0;
  #fits = true;
  #pagesPerCell = 1;
  #columns = 1;
  /** The chosen cell's first page, counted from the grid's start, so that it stays put when the scale changes. */
  #chosenPage = -1;
  /** @type {{offsetX: number, offsetY: number} | null} the pointer's place, unless a key has been pressed since */
  #pointer = null;
  #onChoose;

  /**
   * @param {string} title
   * @param {(run: PageRun, page: number, pagesPerCell: number) => void} onChoose
   */
  constructor(title, onChoose) {
    this.#onChoose = onChoose;
    this.#canvas.ariaLabel = `${title}. The arrow keys move among the pages, and Enter identifies one.`;
    const heading = make("h2", {}, title, this.#caption, this.#pointed);
    this.element = make("section", { class: "card grid", "aria-label": title }, heading, this.#window);
    new ResizeObserver(() => this.#draw()).observe(this.#window);
    onThemeChange(() => this.#draw());
    this.#window.addEventListener("scroll", () => this.#draw());
    this.#canvas.addEventListener("click", (event) => this.#choose(this.#cellUnder(event), true));
    this.#canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => this.#point({ offsetX, offsetY }));
    this.#canvas.addEventListener("pointerleave", () => this.#point(null));
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {PageRun[]} runs
   * @param {number} pageBytes
   */
  show(runs, pageBytes) {
    this.#runs = runs;
    this.#pageBytes = pageBytes;
    this.#draw();
  }

  /**
   * @param {number} cellSize in pixels
   * @param {boolean} fits whether a cell may stand for several pages, so that all are in sight
   */
  setScale(cellSize, fits) {
    this.#cellSize = cellSize;
    this.#fits = fits;
    this.#draw();
  }

  clearChoice() {
    this.#chosenPage = -1;
    this.#draw();
  }

  get #cellCount() {
    return this.#stretches.at(-1)?.endCell ?? 0;
  }

  get #chosenCell() {
    return Math.min(Math.floor(this.#chosenPage / this.#pagesPerCell), this.#cellCount - 1);
  }

  /** @param {{offsetX: number, offsetY: number}} place */
  #cellUnder({ offsetX, offsetY }) {
    const row = Math.floor((offsetY + this.#window.scrollTop) / this.#cellSize);
    return row * this.#columns + Math.min(Math.floor(offsetX / this.#cellSize), this.#columns - 1);
  }

  /** @param {{offsetX: number, offsetY: number} | null} pointer */
  #point(pointer) {
    this.#pointer = pointer;
    this.#showLabel();
  }

  #showLabel() {
    const cell = this.#pointer ? this.#cellUnder(this.#pointer) : this.#chosenCell;
    const found = pageAt(this.#stretches, this.#pagesPerCell, cell);
    const place = found?.run.address ? ` at ${format.address(found.run.address + found.page * this.#pageBytes)}` : "";
    setText(this.#pointed, found ? runLabel(found.run) + place : "");
  }

  /**
   * @param {number} cell
   * @param {boolean} identify
   */
  #choose(cell, identify) {
    const found = pageAt(this.#stretches, this.#pagesPerCell, cell);
    if (!found) return;
    this.#chosenPage = cell * this.#pagesPerCell;
    this.#draw();
    if (identify) this.#onChoose(found.run, found.page, this.#pagesPerCell);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [at, row, last] = [this.#chosenCell, this.#columns, this.#cellCount - 1];
    const screen = row * Math.floor(this.#window.clientHeight / this.#cellSize);
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row, PageUp: -screen, PageDown: screen };
    const move = { ...moves, Home: -Infinity, End: Infinity, Enter: 0, " ": 0 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    this.#pointer = null;
    const cell = Math.max(0, Math.min(at + move, last));
    const top = Math.floor(cell / row) * this.#cellSize;
    const lowest = top + this.#cellSize - this.#window.clientHeight;
    this.#window.scrollTop = Math.max(lowest, Math.min(this.#window.scrollTop, top));
    this.#choose(cell, move === 0);
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#window;
    const context = this.#canvas.getContext("2d");
    if (!context || width === 0 || this.#runs.length === 0) return;
    this.#arrange(width, height);
    const top = this.#window.scrollTop;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, -top * devicePixelRatio);
    context.clearRect(0, top, width, height);
    this.#drawRuns(context);
    if (this.#cellSize >= SMALLEST_CELL_WITH_A_GAP) this.#drawGaps(context, top, height);
    this.#drawLabels(context, top, height);
    if (this.#chosenPage >= 0) this.#drawChoice(context);
    this.#showLabel();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #arrange(width, height) {
    this.#columns = Math.max(Math.floor(width / this.#cellSize), 1);
    const room = this.#columns * Math.floor(height / this.#cellSize);
    this.#pagesPerCell = this.#fits ? fittingScale(this.#runs, room) : 1;
    this.#stretches = layOut(this.#runs, this.#pagesPerCell);
    this.#sheet.style.height = `${Math.max(Math.ceil(this.#cellCount / this.#columns) * this.#cellSize, height)}px`;
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (this.#canvas.width !== pixels.width || this.#canvas.height !== pixels.height) {
      Object.assign(this.#canvas, pixels);
      Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const total = format.bytes(this.#runs.reduce((sum, run) => sum + run.pages, 0) * this.#pageBytes);
    const cell = `${format.counted(this.#pagesPerCell, "page")} (${format.bytes(this.#pagesPerCell * this.#pageBytes)})`;
    setText(this.#caption, `${total} · a cell is ${cell}`);
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawRuns(context) {
    const [size, columns] = [this.#cellSize, this.#columns];
    let isOddLibrary = false;
    let previousName;
    for (const { run, firstCell, endCell } of this.#stretches) {
      // Neighbouring libraries get different shades.
      if (run.name !== previousName) isOddLibrary = !isOddLibrary;
      previousName = run.name;
      context.fillStyle = colour(run.kind === "library" && isOddLibrary ? "library-odd" : run.kind) || colour("grey");
      for (let cell = firstCell; cell < endCell;) {
        const column = cell % columns;
        const across = Math.min(columns - column, endCell - cell);
        const down = across === columns ? Math.floor((endCell - cell) / columns) : 1;
        context.fillRect(column * size, Math.floor(cell / columns) * size, across * size, down * size);
        cell += across * down;
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} top
   * @param {number} height
   */
  #drawGaps(context, top, height) {
    const size = this.#cellSize;
    context.fillStyle = colour("gap");
    for (let column = 1; column <= this.#columns; column++) context.fillRect(column * size - 1, top, 1, height);
    for (let row = Math.floor(top / size) + 1; row * size <= top + height + 1; row++) {
      context.fillRect(0, row * size - 1, this.#columns * size, 1);
    }
  }

  /**
   * Names each run that has the room, so that the map can be read without telling colours apart.
   * @param {CanvasRenderingContext2D} context
   * @param {number} top
   * @param {number} height
   */
  #drawLabels(context, top, height) {
    const [size, columns] = [this.#cellSize, this.#columns];
    context.font = `600 13px ${getComputedStyle(this.#canvas).fontFamily}`;
    context.textBaseline = "middle";
    for (const { run, firstCell, endCell } of this.#stretches) {
      const from = Math.max(Math.ceil(firstCell / columns) * size, top);
      const to = Math.min(Math.floor(endCell / columns) * size, top + height);
      if (to - from < LABEL_HEIGHT + 4) continue;
      const text = `${runLabel(run)} · ${format.bytes(run.pages * this.#pageBytes)}`;
      const y = Math.min(from + 6, (from + to - LABEL_HEIGHT) / 2);
      context.fillStyle = colour("card");
      context.beginPath();
      context.roundRect(8, y, context.measureText(text).width + 14, LABEL_HEIGHT, 5);
      context.fill();
      context.fillStyle = colour("text");
      context.fillText(text, 15, y + LABEL_HEIGHT / 2 + 1);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawChoice(context) {
    const size = this.#cellSize;
    const x = (this.#chosenCell % this.#columns) * size;
    const y = Math.floor(this.#chosenCell / this.#columns) * size;
    context.lineWidth = 2;
    for (const [name, margin] of /** @type {const} */ ([
      ["card", 1],
      ["text", 3],
    ])) {
      context.strokeStyle = colour(name);
      context.strokeRect(x - margin, y - margin, size - 1 + 2 * margin, size - 1 + 2 * margin);
    }
  }
}
