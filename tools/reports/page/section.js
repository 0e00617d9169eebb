// One view: its flame graph, and the tables that follow the graph's zoom and the search.
import { FlameGraph } from "./flame_graph.js";
import { Profile, ROLES, pathTo, totalOf } from "./profile.js";
import { drawTable } from "./tables.js";
import { element, inDigitGroups, shareOf } from "./text.js";

/** @import { ViewData } from "./profile.js" */

const HINT = "Click a frame to zoom in, or Tab to the graph and use the arrows and Enter. Escape or “all” zooms out.";

export class Section {
  #profile;
  #graph;
  #matches = element("output");
  #tables = element("div");

  /**
   * Draws nothing before `show`.
   * @param {Element} place
   * @param {ViewData} data
   * @param {() => void} onZoom
   */
  constructor(place, data, onZoom) {
    this.#profile = new Profile(data);
    if (data.total === 0) {
      place.replaceChildren(this.#tables);
      return;
    }
    this.#graph = new FlameGraph(this.#profile, (frame) => {
      this.#profile.zoomed = frame;
      this.#draw();
      onZoom();
    });
    const notes = element("p", "", ...ROLES.map((role) => element("span", role, role)), " ", HINT);
    if (data.omittedFrames > 0) {
      notes.append(` The ${inDigitGroups(data.omittedFrames)} narrowest frames are left out of this page.`);
    }
    place.replaceChildren(
      notes,
      element("p", "", this.#matches),
      this.#graph.element,
      this.#graph.details,
      this.#tables,
    );
  }

  /** The names that lead to the zoomed frame. */
  get zoom() {
    return pathTo(this.#profile.zoomed)
      .slice(1)
      .map((frame) => frame.name);
  }

  /**
   * @param {string[]} zoom
   * @param {string} sought
   */
  show(zoom, sought) {
    this.#profile.zoomAlong(zoom);
    this.#profile.search(sought);
    this.#draw();
  }

  /** @param {string} sought */
  search(sought) {
    this.#profile.search(sought);
    this.#graph?.highlight();
    this.#drawTables();
  }

  #draw() {
    this.#graph?.draw();
    this.#drawTables();
  }

  #drawTables() {
    const { data, root, zoomed, isSearching } = this.#profile;
    const under = zoomed === root ? "" : ` under ${zoomed.name}`;
    const rows = data.tables.map((table) => this.#profile.chosenRows(table));
    this.#tables.replaceChildren(
      ...data.tables.flatMap((table, i) => [
        element("h3", "", table.title + under + (isSearching ? ", where a frame matches" : "")),
        drawTable(data, table, rows[i]),
      ]),
    );
    const found = totalOf(rows[0]);
    const share = (data.omittedFrames > 0 && found < zoomed.total ? "At least " : "") + shareOf(found, data.total);
    this.#matches.value = isSearching ? `${share} matches${under}: ${inDigitGroups(found)} ${data.measure}.` : "";
  }
}
