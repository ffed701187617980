// The filter. Its state is the address's fragment, `#VERDICT/WORDS`, so that Back, Forward and a
// reload agree with it.

import { find } from "./dom.js";

export class Finder {
  /** The last entry in the history was made by typing, so further letters replace it. */
  isTyping = false;

  /** @param {HTMLDetailsElement[]} cards */
  constructor(cards) {
    const finder = find(document, "#finder", HTMLElement);
    this.search = find(finder, "input", HTMLInputElement);
    this.verdicts = find(finder, "select", HTMLSelectElement);
    this.output = find(finder, "output", HTMLElement);
    this.cards = cards;
    /** The names of the tests that have no card. */
    this.names = [...document.querySelectorAll("li")].filter((item) => item.matches("#unchanged *"));

    for (const count of document.querySelectorAll(".counts a")) {
      const verdict = count.getAttribute("href")?.slice(1) ?? "";
      this.verdicts.add(new Option(verdict));
      count.addEventListener("click", (event) => {
        event.preventDefault();
        this.verdicts.value = verdict;
        this.search.value = "";
        this.writeAddress(false);
        finder.scrollIntoView();
        this.verdicts.focus();
      });
    }
    this.search.addEventListener("input", () => this.writeAddress(true));
    this.verdicts.addEventListener("change", () => this.writeAddress(false));
    addEventListener("hashchange", () => this.readAddress());
    addOpener(find(finder, "button", HTMLButtonElement), cards);
    finder.hidden = cards.length + this.names.length < 2;
    if (!location.hash) return;
    this.readAddress();
    if (this.output.textContent) finder.scrollIntoView();
  }

  /** @param {boolean} typed */
  writeAddress(typed) {
    const words = this.search.value && `/${encodeURIComponent(this.search.value)}`;
    const fragment = `#${this.verdicts.value}${words}`;
    this.filter();
    if (typed && this.isTyping) history.replaceState(null, "", fragment);
    else if (fragment !== location.hash) history.pushState(null, "", fragment);
    this.isTyping = typed;
  }

  readAddress() {
    const [name, ...rest] = location.hash.slice(1).split("/");
    const words = rest.join("/").replace(/[+&]/g, encodeURIComponent);
    this.isTyping = false;
    this.verdicts.value = name;
    if (this.verdicts.selectedIndex < 0) this.verdicts.value = "";
    // Unlike decodeURIComponent, this takes an address that was cut short.
    this.search.value = new URLSearchParams(`words=${words}`).get("words") ?? "";
    this.filter();
    // The fragment may instead name a test, or a part of one.
    const target = document.getElementById(name);
    const card = this.cards.find((candidate) => candidate.contains(target));
    if (!card) return;
    card.open = true;
    target?.scrollIntoView();
  }

  filter() {
    const wanted = this.search.value.trim().toLowerCase();
    /**
     * @param {string | undefined} verdict
     * @param {string} words
     */
    const matches = (verdict, words) =>
      ["", verdict].includes(this.verdicts.value) && words.toLowerCase().includes(wanted);
    for (const card of this.cards) {
      card.hidden = !matches(card.dataset.verdict, find(card, "summary", HTMLElement).textContent);
    }
    for (const name of this.names) name.hidden = !matches("identical", `identical ${name.textContent}`);

    const all = [...this.cards, ...this.names];
    const isOn = wanted !== "" || this.verdicts.value !== "";
    this.output.textContent = isOn ? `${all.filter((test) => !test.hidden).length} of ${all.length}` : "";
    if (this.names.length === 0) return;
    const list = find(document, "#unchanged", HTMLDetailsElement);
    list.hidden = this.names.every((name) => name.hidden);
    list.open = isOn;
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLDetailsElement[]} cards
 */
function addOpener(button, cards) {
  let allOpen = cards.every((card) => card.open);
  const label = () => (button.textContent = allOpen ? "Close all" : "Open all");
  button.addEventListener("click", () => {
    allOpen = !allOpen;
    for (const card of cards) card.open = allOpen;
    label();
  });
  label();
  button.hidden = cards.length === 0;
}
