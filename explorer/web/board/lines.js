// The labelled lines that are drawn between a board's cards, as at the cutoff.

import { element } from "../dom.js";

/** @param {HTMLElement} list */
export function cutLines(list) {
  const node = element("div", { class: "lines" });
  /** @type {[number, string][]} How many of the list's cards are above each line. */
  let lines = [];

  function draw() {
    node.replaceChildren(...lines.map(([count, label]) => {
      const above = /** @type {HTMLElement | undefined} */ (list.children[count - 1]);
      const line = element("div", { class: "cut" }, element("span", {}, label));
      line.style.top = `${above ? above.offsetTop + above.offsetHeight : -8}px`;
      return line;
    }));
  }
  const resizing = new ResizeObserver(draw);
  resizing.observe(list);

  return {
    node,
    /** @param {[number, string][]} all By rank. @param {number} offset */
    update(all, offset) {
      const before = JSON.stringify(lines);
      lines = all.flatMap(([rank, label]) => (rank >= offset && rank <= offset + list.children.length ? [[rank - offset, label]] : []));
      if (JSON.stringify(lines) !== before) draw();
    },
    destroy: () => resizing.disconnect(),
  };
}
