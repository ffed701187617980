// One test: its scrubber, its links to ticks, and its next command.

import { find } from "./dom.js";
import { Scrubber } from "./scrubber.js";

/** @param {Element} mention An element that names a tick. */
function momentOf(mention) {
  return {
    tick: Number(mention.getAttribute("data-seek")),
    run: mention.closest("[data-follow]")?.getAttribute("data-follow") ?? "now",
  };
}

/**
 * The ticks that a test names, with the failures last. It leaves out the jumps whose windows didn't
 * shrink, and the ticks that a repair moved something from.
 * @param {Element} card
 */
function marksOf(card) {
  return [...card.querySelectorAll("[data-seek]")]
    .filter((mention) => !mention.closest("summary, :is(ol, table) [data-follow=recorded]"))
    .filter((mention) => mention.closest("tr")?.querySelector(".flag") !== null)
    .map((mention) => ({
      ...momentOf(mention),
      words: (mention.closest(".facts li, .keys span:not([data-seek], [data-follow])") ?? mention).textContent,
      isFailure: mention.closest(".failures") !== null,
    }))
    .sort((a, b) => Number(a.isFailure) - Number(b.isFailure));
}

/** @param {Element} line The one with the next command. */
function addCopyButton(line) {
  const command = find(line, "code", HTMLElement);
  const select = () => getSelection()?.selectAllChildren(command);
  const button = line.appendChild(document.createElement("button"));
  button.textContent = "Copy";
  button.ariaLive = "polite";
  command.addEventListener("focus", select);
  button.addEventListener("click", () => {
    select();
    // navigator.clipboard is missing over plain HTTP, which is how many CI servers show the page.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}

/** Costs next to nothing until it is woken. */
export class Card {
  isAwake = false;
  /** @type {Scrubber | undefined} */
  scrubber;

  /** @param {HTMLDetailsElement} element */
  constructor(element) {
    this.element = element;
    this.figure = element.querySelector("figure");
    // These show while the test is closed. The keyboard finds the same ticks inside.
    for (const button of this.linkTicks(find(element, "summary", HTMLElement))) button.tabIndex = -1;
    element.addEventListener("focusin", () => this.wake());
    element.addEventListener("toggle", () => element.open || this.scrubber?.pause());
  }

  wake() {
    if (this.isAwake || !this.element.open) return;
    this.isAwake = true;
    if (this.figure) this.scrubber = new Scrubber(this.figure, marksOf(this.element));
    this.linkTicks(this.element);
    this.element.querySelectorAll(".next").forEach(addCopyButton);
  }

  /**
   * Makes a button of every tick that `part` names, if there is a picture to show it in.
   * @param {Element} part
   */
  linkTicks(part) {
    if (!this.figure) return [];
    return [...part.querySelectorAll("span[data-seek]")].map((mention) => {
      const moment = momentOf(mention);
      const button = document.createElement("button");
      button.textContent = mention.textContent;
      button.dataset.seek = String(moment.tick);
      button.addEventListener("click", (event) => {
        event.preventDefault();
        this.element.open = true;
        this.wake();
        this.scrubber?.goTo(moment);
      });
      mention.replaceWith(button);
      return button;
    });
  }
}

/**
 * Wakes each test once it is open and near the screen.
 * @param {Card[]} cards
 */
export function wakeWhenSeen(cards) {
  /** @type {Map<Element, Card>} */
  const byElement = new Map(cards.map((card) => [card.element, card]));
  const observer = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && byElement.get(entry.target)?.wake()),
    { rootMargin: "800px" },
  );
  for (const { element } of cards) {
    // This also fires for a card that starts open. Observing afresh reports where it is now.
    element.addEventListener("toggle", () => {
      observer.unobserve(element);
      if (element.open) observer.observe(element);
    });
    if (element.open) observer.observe(element);
  }
}
