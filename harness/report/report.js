// Adds the scrubbers and the filter to a page that is complete without them.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{element: SVGGElement, track: number[]}} Mover `track` is tick, x, y, tick, x, y... */

const ZOOM_STEP = 1.6;
const MOST_ZOOM_STEPS = 6;
const LEAD_IN_SECONDS = 10;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The report has no ${selector}`);
}

/** @param {string | null | undefined} text */
function numbersIn(text) {
  return (text ?? "").split(" ").map(Number);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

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
 * Where a view of `size` starts on one axis: around `focus`, without leaving the extent.
 * @param {number} start
 * @param {number} length
 * @param {number} size
 * @param {number} focus
 */
function viewStart(start, length, size, focus) {
  if (length <= size) return start + (length - size) / 2;
  return clamp(focus - size / 2, start, start + length - size);
}

/** The picture of one test, which can show any tick. */
class Stage {
  zoomSteps = 0;

  /** @param {HTMLElement} scene */
  constructor(scene) {
    this.scene = scene;
    this.svg = find(scene, ".stage", SVGSVGElement);
    this.size = numbersIn(this.svg.getAttribute("viewBox")).slice(2);
    this.extent = numbersIn(scene.dataset.extent);
    this.origin = numbersIn(scene.dataset.origin);
    /** @type {Mover[]} */
    this.movers = [...this.svg.querySelectorAll("g")]
      .filter((element) => element.dataset.track)
      .map((element) => ({ element, track: numbersIn(element.dataset.track) }));
  }

  /** @param {number} tick */
  show(tick) {
    let focus = { x: 0, y: 0 };
    for (const { element, track } of this.movers) {
      const at = positionAt(track, tick);
      element.setAttribute("transform", `translate(${at.x} ${at.y})`);
      const run = element.dataset.run;
      if (run) {
        const place = [at.x + this.origin[0], at.y + this.origin[1]].map(Math.round);
        find(this.scene, `[data-place="${run}"]`, HTMLElement).textContent = `(${place.join(", ")})`;
        if (run === "now") focus = at;
      } else {
        const gone = element.classList.contains("vanishes") && tick > track[track.length - 3];
        element.classList.toggle("absent", gone || tick < track[0]);
      }
    }
    this.lookAt(focus);
  }

  /** @param {Point} focus */
  lookAt(focus) {
    const zoom = ZOOM_STEP ** this.zoomSteps;
    const [width, height] = this.size.map((length) => length / zoom);
    const [left, top, extentWidth, extentHeight] = this.extent;
    const x = viewStart(left, extentWidth, width, focus.x);
    const y = viewStart(top, extentHeight, height, focus.y);
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.svg.style.setProperty("--zoom", String(zoom));
  }
}

/** The controls under a picture. */
class Scrubber {
  /** The pending animation frame, or 0 while paused. */
  frame = 0;

  /** @param {HTMLElement} scene */
  constructor(scene) {
    this.stage = new Stage(scene);
    this.ticks = Number(scene.dataset.ticks);
    this.rate = Number(scene.dataset.rate);
    this.tick = Number(scene.dataset.tick);
    // The picture opens on its most telling tick, and a first play leads up to that.
    this.untouched = true;

    const controls = document.importNode(find(document, "#scrubber", HTMLTemplateElement).content, true);
    this.button = find(controls, ".play", HTMLButtonElement);
    this.slider = find(controls, "input", HTMLInputElement);
    this.clock = find(controls, ".clock", HTMLElement);
    this.speed = find(controls, "select", HTMLSelectElement);
    this.slider.max = String(this.ticks);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.slider.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.toggle();
    });
    this.button.addEventListener("click", () => this.toggle());
    find(controls, ".zoom-in", HTMLElement).addEventListener("click", () => this.zoom(1));
    find(controls, ".zoom-out", HTMLElement).addEventListener("click", () => this.zoom(-1));
    this.stage.svg.after(controls);
    this.show();
  }

  show() {
    const whole = Math.floor(this.tick);
    this.slider.value = String(whole);
    this.clock.textContent = `tick ${whole} · ${(whole / this.rate).toFixed(2)}\u00a0s`;
    this.stage.show(this.tick);
  }

  /** @param {number} tick */
  seek(tick) {
    this.pause();
    this.untouched = false;
    this.tick = clamp(tick, 0, this.ticks);
    this.show();
  }

  /** @param {number} steps */
  zoom(steps) {
    this.stage.zoomSteps = clamp(this.stage.zoomSteps + steps, -MOST_ZOOM_STEPS, MOST_ZOOM_STEPS);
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

/**
 * Gives a test its scrubber, and makes a button of every tick that it names.
 * @param {Element} card
 */
function bringToLife(card) {
  const scene = card.querySelector(".scene");
  if (!(scene instanceof HTMLElement)) return;
  const scrubber = new Scrubber(scene);
  card.addEventListener("toggle", () => card.hasAttribute("open") || scrubber.pause());
  for (const mention of card.querySelectorAll("span[data-seek]")) {
    const button = document.createElement("button");
    button.textContent = mention.textContent;
    button.dataset.seek = mention.getAttribute("data-seek") ?? "";
    button.addEventListener("click", () => {
      scrubber.seek(Number(button.dataset.seek));
      scrubber.stage.svg.scrollIntoView({ block: "nearest" });
    });
    mention.replaceWith(button);
  }
}

/**
 * A test costs nothing until it is open and near the screen, or the keyboard reaches it.
 * @param {HTMLDetailsElement[]} cards
 */
function wakeWhenSeen(cards) {
  /** @type {Set<Element>} */
  const asleep = new Set(cards);
  /** @param {Element} card */
  const wake = (card) => {
    if (card.hasAttribute("open") && asleep.delete(card)) bringToLife(card);
  };
  const observer = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && wake(entry.target)),
    { rootMargin: "800px" },
  );
  for (const card of cards) {
    card.addEventListener("focusin", () => wake(card));
    // This also fires for a card that starts open. Observing afresh reports where it is now.
    card.addEventListener("toggle", () => {
      observer.unobserve(card);
      if (card.open) observer.observe(card);
    });
    if (card.open) observer.observe(card);
  }
}

/** @param {HTMLDetailsElement[]} cards */
function addFinder(cards) {
  const finder = find(document, "#finder", HTMLElement);
  const search = find(finder, "input", HTMLInputElement);
  const verdicts = find(finder, "select", HTMLSelectElement);
  const opener = find(finder, "button", HTMLButtonElement);
  for (const verdict of new Set(cards.map((card) => card.dataset.verdict))) {
    verdicts.add(new Option(verdict));
  }
  finder.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const card of cards) {
      const words = find(card, "summary", HTMLElement).textContent.toLowerCase();
      const ofVerdict = verdicts.value === "" || verdicts.value === card.dataset.verdict;
      card.hidden = !ofVerdict || !words.includes(wanted);
    }
    const shown = cards.filter((card) => !card.hidden).length;
    find(finder, "output", HTMLElement).textContent =
      shown < cards.length ? `${shown} of ${cards.length}` : "";
  });
  let allOpen = cards.every((card) => card.open);
  const label = () => (opener.textContent = allOpen ? "Close all" : "Open all");
  opener.addEventListener("click", () => {
    allOpen = !allOpen;
    for (const card of cards) card.open = allOpen;
    label();
  });
  label();
  finder.hidden = cards.length < 2;
}

const tests = [...document.querySelectorAll("details")].filter((card) => card.matches(".test"));
wakeWhenSeen(tests);
addFinder(tests);
