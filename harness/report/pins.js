// Keeps the pins of a picture from covering each other. Lengths are pixels of the screen.

import { find, newPath } from "./dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** Around the point that a pin marks, with its outline. An edit's pin stands on that point. */
const PIN_BOX = { left: -11, top: -11, right: 11, bottom: 11 };
const EDIT_BOX = { left: -11, top: -33, right: 11, bottom: 0 };
const PIN_STEP = 12;

/** Ever further from a pin's point, and upwards first, where there is most often only sky. */
function* shifts() {
  yield { x: 0, y: 0 };
  for (let reach = PIN_STEP; ; reach += PIN_STEP) {
    for (const [x, y] of [[0, -1], [1, -1], [-1, -1], [1, 0], [-1, 0]]) {
      yield { x: x * reach, y: y * reach };
    }
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export class Pins {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.pins = [...svg.querySelectorAll("g")]
      .filter((element) => element.matches(".pin:not(.runner *)"))
      .map((element) => {
        const { e: x, f: y } = element.transform.baseVal.getItem(0).matrix;
        const box = element.querySelector('[href="#edit"]') ? EDIT_BOX : PIN_BOX;
        return { element, x, y, box, head: find(element, "g", SVGGElement) };
      });
    // Under all the pins, so that none is crossed out.
    this.leaders = newPath("leader");
    svg.querySelector(".runner")?.before(this.leaders);
  }

  /**
   * Moves each pin off those before it, and draws a line back to its point.
   * @param {number} scale Pixels of the level for each of the screen.
   */
  spread(scale) {
    /** @type {Box[]} */
    const taken = [];
    let lines = "";
    for (const { element, x, y, box, head } of this.pins) {
      for (const shift of shifts()) {
        const [across, down] = [x / scale + shift.x, y / scale + shift.y];
        const place = {
          left: box.left + across,
          top: box.top + down,
          right: box.right + across,
          bottom: box.bottom + down,
        };
        if (taken.some((other) => overlap(place, other))) continue;
        taken.push(place);
        element.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
        head.style.transform = `translate(${shift.x}px, ${shift.y}px)`;
        lines += `M${x} ${y}l${shift.x * scale} ${shift.y * scale}`;
        break;
      }
    }
    this.leaders.setAttribute("d", lines);
  }
}
