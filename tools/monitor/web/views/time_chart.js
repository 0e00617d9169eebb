// A chart of a few series over time, in a card whose key gives their latest values.
import { make, setText, swatch } from "../dom.js";
import { colour, onThemeChange } from "../theme.js";

/**
 * A series is an area, stacked on those before it, unless it has a shape: then it is separate points.
 * @typedef {{label: string, colour: string, shape?: "circle" | "triangle"}} Series
 * @typedef {{x: number, y: number}} Point
 * @typedef {{points: Point[], latest: string}} Plot
 * @typedef {{from: number, to: number, label: (seconds: number) => string}} TimeAxis
 */

export class TimeChart {
  #canvas = make("canvas", { role: "img" });
  /** @type {import("chart.js").Chart<"line", Point[]> | undefined} */
  #chart;
  #series;
  #values;
  #limits;

  /**
   * @param {string} title
   * @param {string} about
   * @param {Series[]} series
   * @param {{max?: number, suggestedMax?: number}} limits of the vertical axis
   */
  constructor(title, about, series, limits = {}) {
    this.#series = series;
    this.#limits = limits;
    this.#values = series.map(() => make("strong"));
    this.#canvas.ariaLabel = `${title}: ${about}`;
    const keys = series.map((each, i) => {
      const mark = swatch(each.colour);
      if (each.shape) mark.classList.add(each.shape);
      return make("li", {}, mark, `${each.label} `, this.#values[i]);
    });
    this.element = make(
      "section",
      { class: "card", "aria-label": title },
      make("h2", {}, title, make("small", {}, about)),
      make("ul", { class: "legend" }, ...keys),
      make("div", { class: "chart" }, this.#canvas),
    );
    onThemeChange(() => this.#chart?.update());
  }

  /**
   * @param {Plot[]} plots one for each series
   * @param {TimeAxis} time
   * @param {string} unit
   */
  show(plots, time, unit) {
    const chart = (this.#chart ??= this.#create());
    for (const [i, plot] of plots.entries()) {
      chart.data.datasets[i].data = plot.points;
      setText(this.#values[i], plot.latest);
    }
    const stacked = !this.#series[0].shape;
    chart.options.scales = {
      x: axis(time.label, { min: time.from, max: time.to }, { count: 5 }),
      y: axis((value) => `${value}${unit}`, { min: 0, stacked, ...this.#limits }, { maxTicksLimit: 6, precision: 0 }),
    };
    chart.update();
  }

  #create() {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    const datasets = this.#series.map((each, i) => ({
      data: /** @type {Point[]} */ ([]),
      backgroundColor: () => colour(each.colour),
      borderWidth: 0,
      showLine: !each.shape,
      fill: each.shape ? false : i === 0 ? "origin" : "-1",
      pointStyle: each.shape,
      pointRadius: { circle: 3, triangle: 7, none: 0 }[each.shape ?? "none"],
      clip: each.shape ? 8 : 0,
    }));
    return new Chart(this.#canvas, {
      type: "line",
      data: { datasets },
      options: {
        animation: false,
        parsing: false,
        maintainAspectRatio: false,
        events: [],
        plugins: { legend: { display: false }, tooltip: { enabled: false } },
      },
    });
  }
}

/**
 * @param {(value: number) => string} label
 * @param {object} range
 * @param {object} ticks
 */
function axis(label, range, ticks) {
  const callback = (/** @type {string | number} */ value) => label(Number(value));
  return {
    type: /** @type {const} */ ("linear"),
    ...range,
    grid: { color: () => colour("line"), drawBorder: false },
    ticks: { color: () => colour("muted"), maxRotation: 0, callback, ...ticks },
  };
}
