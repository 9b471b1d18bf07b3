// Headline numbers, and one sentence about them.

import { element, setAttribute, setText } from "../dom.js";

/** @type {import("../types.js").Widget<{ numbers: [string, string, string][], sentence: string }>} */
export function readout() {
  const list = element("dl");
  const words = element("p", { class: "sentence", "aria-live": "polite" });
  return {
    node: element("div", { class: "view readout" }, list, words),
    update({ numbers, sentence }) {
      if (list.children.length !== numbers.length) {
        list.replaceChildren(...numbers.map(() => element("div", {}, element("dt"), element("dd"))));
      }
      numbers.forEach(([label, value, tone], index) => {
        const entry = list.children[index];
        setAttribute(entry, "data-tone", tone);
        setText(entry.children[0], label);
        setText(entry.children[1], value);
      });
      list.toggleAttribute("hidden", !numbers.length);
      words.toggleAttribute("hidden", !sentence);
      setText(words, sentence);
    },
  };
}
