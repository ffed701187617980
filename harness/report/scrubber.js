// Plays a picture, and goes to any of its ticks.

import { Chart } from "./chart.js";
import { clamp, find, fromTemplate } from "./dom.js";
import { Stage } from "./stage.js";

/** @typedef {{tick: number, run: string}} Moment */
/** @typedef {Moment & {words: string, isFailure: boolean}} Mark A moment that the slider shows. */

const LEAD_IN_SECONDS = 10;

/** The controls under a picture. */
export class Scrubber {
  /** The pending animation frame, or 0 while paused. */
  frame = 0;

  /**
   * @param {HTMLElement} figure
   * @param {Mark[]} marks Of those on one tick, the last is on top.
   */
  constructor(figure, marks) {
    this.picture = figure.matches(".scene") ? new Stage(figure) : new Chart(figure);
    this.figure = figure;
    this.marks = marks;
    this.ticks = Number(figure.dataset.ticks);
    this.rate = Number(figure.dataset.rate);
    this.tick = Number(figure.dataset.tick);
    // The picture opens on its most telling tick, and a first play leads up to that.
    this.untouched = true;

    const controls = find(fromTemplate("scrubber"), ".scrubber", HTMLElement);
    this.button = find(controls, ".play", HTMLButtonElement);
    this.slider = find(controls, "input", HTMLInputElement);
    this.clock = find(controls, ".clock", HTMLElement);
    this.speed = find(controls, "select", HTMLSelectElement);
    this.slider.max = String(this.ticks);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.slider.addEventListener("keydown", (event) => this.onKey(event));
    this.button.addEventListener("click", () => this.toggle());
    find(controls, ".marks", HTMLElement).append(...marks.map((mark) => this.markElement(mark)));
    if (this.picture instanceof Stage) {
      controls.append(this.picture.controls);
      this.picture.svg.addEventListener("keydown", (event) => this.onKey(event));
    }
    this.picture.svg.after(controls);
    this.show();
  }

  /** @param {Mark} mark */
  markElement(mark) {
    const element = document.createElement("i");
    element.className = mark.isFailure ? "flag" : mark.run;
    element.title = mark.words;
    element.style.left = `${(100 * mark.tick) / (this.ticks || 1)}%`;
    element.addEventListener("click", () => this.goTo(mark));
    return element;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey) return;
    const inOrder = [...this.marks].sort((a, b) => a.tick - b.tick);
    if (event.key === " ") {
      this.toggle();
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      // On a slider, Page Up goes forwards.
      const ahead = inOrder.find((mark) => mark.tick > this.tick);
      const behind = inOrder.reverse().find((mark) => mark.tick < this.tick);
      const next = event.key === "PageUp" ? ahead : behind;
      if (next) this.goTo(next);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Shows a moment of a run, and hands the keyboard to the slider.
   * @param {Moment} moment
   */
  goTo({ tick, run }) {
    if (this.picture instanceof Stage) this.picture.follow(run);
    this.seek(tick);
    this.slider.focus({ preventScroll: true });
    this.figure.scrollIntoView({ block: "nearest" });
  }

  show() {
    const whole = Math.floor(this.tick);
    this.slider.value = String(whole);
    this.clock.textContent = `tick ${whole} · ${(whole / this.rate).toFixed(2)}\u00a0s`;
    this.picture.show(this.tick);
  }

  /** @param {number} tick */
  seek(tick) {
    this.pause();
    this.untouched = false;
    this.tick = clamp(tick, 0, this.ticks);
    this.show();
  }

  toggle() {
    if (this.frame) this.seek(Math.floor(this.tick));
    else this.play();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.button.textContent = "Play";
  }

  play() {
    if (this.untouched) this.seek(this.tick - LEAD_IN_SECONDS * this.rate);
    else if (this.tick >= this.ticks) this.seek(0);
    this.button.textContent = "Pause";
    /** @type {number | undefined} */
    let last;
    /** @param {number} now */
    const advance = (now) => {
      const seconds = (now - (last ?? now)) / 1000;
      last = now;
      this.tick = Math.min(this.tick + seconds * this.rate * Number(this.speed.value), this.ticks);
      this.show();
      if (this.tick < this.ticks) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
  }
}
