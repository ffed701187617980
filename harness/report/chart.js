// The plot of one field over time, for a game with no position.

import { find, newPath } from "./dom.js";

/** As in picture.cpp. */
const CHART_WIDTH = 1000;

/** Shows any tick as a line across the plot. */
export class Chart {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.svg = find(figure, ".stage", SVGSVGElement);
    this.ticks = Number(figure.dataset.ticks);
    this.cursor = this.svg.appendChild(newPath("cursor"));
  }

  /** @param {number} tick */
  show(tick) {
    this.cursor.setAttribute("d", `M${(CHART_WIDTH * tick) / this.ticks} -10v220`);
  }
}
