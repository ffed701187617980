// Adds the scrubbers and the filter to a page that is complete without them. The build joins this
// and the modules that it imports into one script, so their top-level names must differ.

import { Card, wakeWhenSeen } from "./card.js";
import { find } from "./dom.js";
import { Finder } from "./finder.js";

const tests = [...document.querySelectorAll("details")].filter((card) => card.matches(".test"));
wakeWhenSeen(tests.map((test) => new Card(test)));
new Finder(tests);
find(document, "#keys-help", HTMLElement).hidden = !document.querySelector(".scene");
