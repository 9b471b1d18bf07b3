// The values on a card: a probability for each column, or a grade.

import { button, element, setText } from "../dom.js";
import { formatNumber } from "../number.js";
import { numberField } from "../slider.js";

/** @import { Card, Owner } from "./card.js" */
/** @import { Doc, Form } from "./replay.js" */
/** @typedef {{ node: HTMLElement, draw(doc: Doc): void }} Cell */

const GRADES = [0, 1, 2, 3, null];
const UNIT = { low: 0, high: 1, step: 0.01 };
const gradeName = (/** @type {number | null} */ grade) => (grade === null ? "unjudged" : `grade ${formatNumber(grade)}`);

/** @type {Element | null} The card under the pointer, unless the focus has moved since. */
let pointed = null;
addEventListener("focusin", () => (pointed = null));
// The keys 0 to 3 and ? grade that card, or else the one with the focus.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (!(target instanceof Element) || target.matches("input[type=text], input[type=number], textarea, select") || ctrlKey || metaKey || altKey) return;
  const choices = (pointed ?? target.closest(".card"))?.querySelectorAll(".grades button") ?? [];
  /** @type {HTMLElement | undefined} */ ([...choices].find((choice) => choice.textContent === key))?.click();
});

/** @param {Card} card @param {number} column @param {Owner} owner */
const setter = (card, column, owner) => (/** @type {number | null} */ value, /** @type {number | undefined} */ gesture = undefined) =>
  owner.send({ type: "SetValue", board: card.board, card: card.doc.id, column, value }, { gesture });

/** @param {Card} card @param {number} place @param {Form} form @param {Owner} owner @returns {Cell} */
export function probabilityCell(card, place, form, owner) {
  const intent = form.columns[place];
  const node = element("div", { class: "cell" }, intent !== undefined && element("span", { class: "intent" }, intent));
  if (!form.editable) {
    const bar = element("span", { class: "filled" });
    const text = element("span", { class: "value" });
    node.append(element("span", { class: "track" }, bar), text);
    return { node, draw({ values }) {
      bar.style.setProperty("--filled", String(values[place]));
      setText(text, formatNumber(values[place] ?? 0));
    } };
  }
  const field = numberField({ aim: () => setter(card, form.columnIds[place], owner), problem: card.complain });
  field.input.setAttribute("aria-describedby", card.problemId);
  node.append(element("span", { class: "track" }, field.slider), field.input);
  return { node, draw({ name, values }) {
    const whose = intent === undefined ? name : `${name} for ${intent}`;
    field.input.setAttribute("aria-label", `Probability of ${whose}`);
    field.slider.setAttribute("aria-label", `Slider of ${whose}`);
    field.set(values[place] ?? 0, UNIT);
  } };
}

/** @param {Card} card @param {Form} form @param {Owner} owner @returns {Cell} */
export function gradeCell(card, form, owner) {
  /** @param {number | null} value */
  function grade(value) {
    setter(card, form.columnIds[0], owner)(value);
    owner.say(`${card.doc.name} is now ${gradeName(value)}.`);
  }
  const own = element("span", { class: "own-grade" }); // a real grade that has no button, such as 2.5
  const buttons = form.editable ? GRADES.map((value) => button(String(value ?? "?"), () => grade(value))) : [];
  const node = element("div", { class: "cell grades", role: "group" }, own, ...buttons);
  if (form.editable) {
    card.click = () => grade(GRADES[(GRADES.indexOf(card.doc.values[0]) + 1) % GRADES.length]);
    card.node.onpointermove = ({ movementX, movementY }) => {
      if (movementX || movementY) pointed = card.node;
    };
    card.node.onpointerleave = () => (pointed = null);
  }
  return { node, draw({ name, values: [value] }) {
    node.setAttribute("aria-label", `Grade of ${name}`);
    setText(own, form.editable && GRADES.includes(value) ? "" : gradeName(value));
    buttons.forEach((choice, index) => {
      choice.setAttribute("aria-pressed", String(GRADES[index] === value));
      choice.setAttribute("aria-label", `${name}: ${gradeName(GRADES[index])}`);
      choice.title = gradeName(GRADES[index]);
    });
  } };
}
