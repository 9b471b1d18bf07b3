// One or two rankings of a query, side by side. Pointing at a document lights it in both.

import { element } from "../dom.js";

/**
 * @typedef {{ document: string, text: string, score: number | null, grade: number | null, relevant: boolean, elsewhere: number | null }} Row
 * @typedef {{ run: string, value: string, number: string, rows: Row[] }} Side
 */

/** @param {Row} row @param {number} index @param {Side} side @param {string} rival */
function item(row, index, side, rival) {
  const kind = row.grade === null ? "unjudged" : row.relevant ? "relevant" : "";
  const grade = row.grade === null ? "unjudged" : `grade ${Number(row.grade.toPrecision(3))}`;
  const other = rival && `${row.elsewhere === null ? "not" : `#${row.elsewhere}`} in ${rival}`;
  const score = row.score !== null && `${side.number} ${Number(row.score.toPrecision(6))}`;
  return element("li", { "data-document": row.document, title: row.text || undefined },
    element("span", { class: "place" }, String(index + 1)),
    element("span", { class: `mark ${kind}` }, grade),
    element("span", { class: "passage" }, element("b", {}, row.document), " ", row.text),
    element("span", { class: "remark" }, [score, other].filter(Boolean).join(" · ")));
}

/** @type {import("../types.js").Widget<{ sides: Side[] }>} */
export function sides() {
  const node = element("div", { class: "sides" });
  /** @param {string} [id] */
  const light = (id) => {
    for (const row of node.querySelectorAll("li")) row.classList.toggle("lit", row.dataset.document === id);
  };
  node.onpointerover = ({ target }) => light(/** @type {Element} */ (target).closest("li")?.dataset.document);
  node.onpointerleave = () => light();
  return {
    node,
    update(data) {
      const names = data.sides.map(({ run }) => (run.length > 12 ? "the other" : run));
      node.replaceChildren(...data.sides.map((side, n) => element("section", {},
        element("h2", {}, side.run, element("span", {}, side.value)),
        side.rows.length
          ? element("ol", { "aria-label": `Ranking of ${side.run}` }, ...side.rows.map((row, i) => item(row, i, side, names[1 - n] ?? "")))
          : element("p", { class: "remark" }, "This run has no results for the query."))));
    },
  };
}
