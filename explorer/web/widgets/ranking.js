// One model's result list, and the key to its bars. A row can be looked into or marked as relevant,
// and glides to its new rank. Pointing at a document lights it in every list on the page.

import { arrange, button, calm, element, setAttribute, setText } from "../dom.js";

/** @import { Edit, Widget } from "../types.js" */
/** @typedef {[word: string, colour: string][]} Words */

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} title
 * @property {string} text
 * @property {string} score
 * @property {string} grade
 * @property {boolean} relevant
 * @property {boolean} marked
 * @property {boolean} chosen
 * @property {number[]} shares One for each word.
 *
 * @typedef {object} Ranking
 * @property {string} name
 * @property {[name: string, value: string, change: string][]} measures
 * @property {Row[]} rows
 * @property {Words} words
 * @property {string} message
 * @property {boolean} fault
 * @property {Edit} edit Marks a document.
 * @property {Edit} inspect
 */

/** @param {string} [id] */
function light(id) {
  for (const item of document.querySelectorAll(".ranking li")) item.classList.toggle("lit", item.getAttribute("data-id") === id);
}

/** @param {import("../types.js").Context} context @param {string} id */
function resultRow(context, id) {
  const [place, title, grade, bars, score] = ["place", "title", "judgment", "parts", "score"].map((part) => element("span", { class: part }));
  const open = button(place, null, { class: "open" });
  const mark = button("", null, { class: "mark" });
  const node = element("li", { "data-id": id }, open, mark);
  let drawn = "";
  open.append(title, grade, bars, score);
  node.onpointerenter = () => light(id);
  node.onpointerleave = () => light();

  /** @param {Row} row @param {number} rank @param {Ranking} list */
  function update(row, rank, list) {
    const edit = { ...list.edit, document: id, value: row.marked };
    const marked = context.valueOf(edit);
    setText(place, String(rank));
    setText(title, row.title);
    setText(grade, row.grade);
    setText(score, row.score);
    node.classList.toggle("relevant", row.relevant);
    setAttribute(open, "title", row.text.startsWith(row.title) ? row.text : `${row.title}\n${row.text}`);
    setAttribute(open, "aria-current", row.chosen);
    open.onclick = () => context.send({ ...list.inspect, document: id });
    setAttribute(mark, "aria-label", `Mark ${row.title} as relevant`);
    setAttribute(mark, "aria-pressed", marked);
    setText(mark, marked ? "★" : "☆");
    mark.onclick = () => {
      context.send({ ...edit, value: !context.valueOf(edit) });
      update(row, rank, list);
    };
    if (drawn === JSON.stringify([row.shares, list.words])) return;
    drawn = JSON.stringify([row.shares, list.words]);
    bars.replaceChildren(...list.words.flatMap(([word, colour], i) => (row.shares[i] > 0
      ? element("i", { title: word, style: `width: ${100 * row.shares[i]}%; background: ${colour}` }) : [])));
  }
  return { node, update };
}

/** @type {Widget<Ranking>} */
export function ranking(context) {
  const name = element("p", { class: "caption" });
  const measures = element("dl");
  const list = element("ol");
  const message = element("p", { role: "status" });
  /** @type {Map<string, ReturnType<typeof resultRow>>} In the order on screen. */
  let rows = new Map();
  return {
    node: element("div", { class: "view ranking" }, name, measures, element("div", { class: "scroll" }, list, message)),
    update(data) {
      setText(name, data.name);
      setAttribute(list, "aria-label", `Results of ${data.name}`);
      if (measures.textContent !== data.measures.flat().join("")) {
        measures.replaceChildren(...data.measures.map(([label, value, change]) => element("div", {},
          element("dt", {}, label), element("dd", {}, value, element("small", {}, change)))));
      }
      setText(message, data.message);
      setAttribute(message, "class", data.fault ? "problem" : "");
      message.hidden = !data.message;

      const before = [...rows.keys()];
      rows = new Map(data.rows.map(({ id }) => [id, rows.get(id) ?? resultRow(context, id)]));
      const shown = [...rows.values()];
      arrange(list, shown.map((row) => row.node));
      data.rows.forEach((row, place) => {
        shown[place].update(row, place + 1, data);
        const shift = before.includes(row.id) ? before.indexOf(row.id) - place : 0;
        if (shift && !calm()) shown[place].node.animate({ translate: [`0 ${100 * shift}%`, "0 0"] }, { duration: 180, easing: "ease-out" });
      });
    },
  };
}

/** @type {Widget<{ label: string, words: Words }>} */
export function key() {
  const node = element("p", { class: "word-key" });
  return {
    node,
    update({ label, words }) {
      node.replaceChildren(element("span", {}, label), ...words.map(([word, colour]) => element("span", { style: `border-color: ${colour}` }, word)));
    },
  };
}
