// The picture of one test's runs on their level, and its camera.

import { clamp, find, fromTemplate, numbersIn } from "./dom.js";
import { Pins } from "./pins.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{element: SVGGElement, track: number[]}} Mover `track` is tick, x, y, tick, x, y... */

const ZOOM_STEP = 1.6;
const MOST_ZOOM_STEPS = 6;
/** In pixels of the screen. */
const PAN_STEP = 60;
/** @type {Record<string, number[] | undefined>} */
const PAN_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number[]} track
 * @param {number} tick
 * @returns {Point}
 */
function positionAt(track, tick) {
  let low = 0;
  let high = track.length / 3 - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (track[middle * 3] <= tick) low = middle;
    else high = middle;
  }
  const [fromTick, fromX, fromY] = track.slice(low * 3, low * 3 + 3);
  const [toTick, toX, toY] = track.slice(high * 3, high * 3 + 3);
  const share = clamp((tick - fromTick) / (toTick - fromTick || 1), 0, 1);
  return { x: fromX + (toX - fromX) * share, y: fromY + (toY - fromY) * share };
}

/**
 * The middle of a view of `size` on one axis: near `focus`, without leaving the extent.
 * @param {number} start
 * @param {number} length
 * @param {number} size
 * @param {number} focus
 */
function viewMiddle(start, length, size, focus) {
  if (length <= size) return start + length / 2;
  return clamp(focus, start + size / 2, start + length - size / 2);
}

/** Shows any tick. The view follows one run, until the reader pans it. */
export class Stage {
  zoomSteps = 0;
  tick = 0;
  /** Of the view, in the level. */
  middle = { x: 0, y: 0 };
  /** The picture's size on the screen. It is empty until the picture is first laid out. */
  screen = { width: 0, height: 0 };

  /** @param {HTMLElement} scene */
  constructor(scene) {
    this.scene = scene;
    this.svg = find(scene, ".stage", SVGSVGElement);
    this.size = numbersIn(this.svg.getAttribute("viewBox")).slice(2);
    this.extent = numbersIn(scene.dataset.extent);
    this.origin = numbersIn(scene.dataset.origin);
    this.pins = new Pins(this.svg);
    /** @type {Mover[]} */
    this.movers = [...this.svg.querySelectorAll("g")]
      .filter((element) => element.dataset.track)
      .map((element) => ({ element, track: numbersIn(element.dataset.track) }));

    this.controls = fromTemplate("camera");
    this.followed = find(this.controls, "select", HTMLSelectElement);
    for (const { element } of this.movers) {
      const run = element.dataset.run;
      if (run) this.followed.add(new Option(`Follow: ${run}`, run, false, run === "now"));
    }
    this.followed.addEventListener("change", () => this.aim());
    find(this.controls, ".zoom-in", HTMLElement).addEventListener("click", () => this.zoom(1));
    find(this.controls, ".zoom-out", HTMLElement).addEventListener("click", () => this.zoom(-1));
    this.listenForPanning();
    new ResizeObserver(() => this.measure()).observe(scene);
    this.measure();
  }

  measure() {
    const { clientWidth: width, clientHeight: height } = this.svg;
    if (width === 0) return;
    this.screen = { width, height };
    this.zoom(0);
  }

  listenForPanning() {
    this.svg.tabIndex = 0;
    this.svg.addEventListener("keydown", (event) => {
      const direction = PAN_KEYS[event.key];
      if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.pan(direction[0] * PAN_STEP, direction[1] * PAN_STEP);
    });
    let last = { x: 0, y: 0 };
    this.svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      this.svg.setPointerCapture(event.pointerId);
      last = { x: event.clientX, y: event.clientY };
    });
    this.svg.addEventListener("pointermove", (event) => {
      if (!event.isPrimary || !this.svg.hasPointerCapture(event.pointerId)) return;
      // A hand that shakes in a click doesn't let go of the run.
      const [right, down] = [last.x - event.clientX, last.y - event.clientY];
      if (this.followed.value && Math.hypot(right, down) < 4) return;
      this.pan(right, down);
      last = { x: event.clientX, y: event.clientY };
    });
  }

  /** Pixels of the level for each of the screen. A tall picture keeps its height on any screen. */
  get scale() {
    const isTall = this.scene.classList.contains("tall");
    const whole = isTall ? this.size[1] / this.screen.height : this.size[0] / this.screen.width;
    return whole / ZOOM_STEP ** this.zoomSteps;
  }

  /** @param {string} run Today's stands in for one that isn't drawn. */
  follow(run) {
    this.followed.value = run;
    if (this.followed.selectedIndex < 0) this.followed.value = "now";
  }

  /** @param {number} steps */
  zoom(steps) {
    this.zoomSteps = clamp(this.zoomSteps + steps, -MOST_ZOOM_STEPS, MOST_ZOOM_STEPS);
    if (this.screen.width === 0) return;
    this.pins.spread(this.scale);
    for (const dot of this.svg.querySelectorAll(".runner .pin")) {
      dot.setAttribute("transform", `scale(${this.scale})`);
    }
    this.aim();
  }

  /**
   * Moves the view by pixels of the screen, but no further than anything is drawn.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { x, y, width, height } = this.svg.getBBox();
    this.followed.value = "";
    this.middle = {
      x: clamp(this.middle.x + right * this.scale, x, x + width),
      y: clamp(this.middle.y + down * this.scale, y, y + height),
    };
    this.aim();
  }

  /** @param {number} tick */
  show(tick) {
    this.tick = tick;
    for (const { element, track } of this.movers) {
      const at = positionAt(track, tick);
      element.setAttribute("transform", `translate(${at.x} ${at.y})`);
      const run = element.dataset.run;
      if (run) {
        const place = [at.x + this.origin[0], at.y + this.origin[1]].map(Math.round);
        find(this.scene, `[data-place="${run}"]`, HTMLElement).textContent = `(${place.join(", ")})`;
      } else {
        const gone = element.classList.contains("vanishes") && tick > track[track.length - 3];
        element.classList.toggle("absent", gone || tick < track[0]);
      }
    }
    this.aim();
  }

  aim() {
    if (this.screen.width === 0) return;
    const [width, height] = [this.screen.width * this.scale, this.screen.height * this.scale];
    const runner = this.movers.find(({ element }) => element.dataset.run === this.followed.value);
    if (runner) {
      const focus = positionAt(runner.track, this.tick);
      const [left, top, extentWidth, extentHeight] = this.extent;
      this.middle = {
        x: viewMiddle(left, extentWidth, width, focus.x),
        y: viewMiddle(top, extentHeight, height, focus.y),
      };
    }
    const { x, y } = this.middle;
    this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }
}
