// The buttons above a board, and the pager below a long one.

import { button, element, setText } from "../dom.js";

const SPOKEN = { Sort: "Sorted, highest first.", Shuffle: "Shuffled.", Undo: "Undone.", Reset: "Reset." };

/** @param {() => void} add @param {(type: string, spoken: string) => void} act */
export function boardButtons(add, act) {
  const all = [button("Add", add), ...Object.entries(SPOKEN).map(([type, spoken]) => button(type, () => act(type, spoken)))];
  return {
    node: element("div", { class: "buttons" }, ...all),
    /** @param {string[]} tools @param {boolean} canUndo */
    update(tools, canUndo) {
      for (const tool of all) {
        const name = String(tool.textContent).toLowerCase();
        tool.toggleAttribute("hidden", !tools.includes(name));
        tool.toggleAttribute("disabled", name === "undo" && !canUndo);
      }
    },
  };
}

/** @param {(rank: number) => void} turn */
export function pager(turn) {
  let [first, step, last] = [1, 0, 1];
  const earlier = button("Earlier", () => turn(Math.max(1, first - step)));
  const later = button("Later", () => turn(first + step));
  const range = element("span");
  const jump = element("input", { type: "number", min: 1, placeholder: "Go to rank", "aria-label": "Go to rank" });
  jump.onchange = () => jump.value && turn(Math.round(Math.min(Math.max(1, jump.valueAsNumber), last)));
  const node = element("div", { class: "buttons pager" }, earlier, range, later, jump);
  return {
    node,
    /** @param {number} offset @param {number} shown @param {number} total @param {number} size */
    update(offset, shown, total, size) {
      [first, step, last] = [offset + 1, size, total];
      node.toggleAttribute("hidden", shown === total);
      if (node.hidden) return;
      earlier.disabled = offset === 0;
      later.disabled = offset + shown === total;
      const [from, to, all] = [first, offset + shown, total].map((number) => number.toLocaleString("en"));
      setText(range, `${from}–${to} of ${all}`);
    },
  };
}
